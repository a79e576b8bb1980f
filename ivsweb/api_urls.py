from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from ivsweb.datasets.api import CollectionViewSet, DatasetViewSet
from ivsweb.operations.api import HealthView
from ivsweb.runs.api import RunViewSet
from ivsweb.sharing.api import ContributionViewSet
from ivsweb.submissions.api import SubmissionViewSet

router = SimpleRouter(use_regex_path=False)
router.register("collections", CollectionViewSet, "collection")
router.register("contributions", ContributionViewSet, "contribution")
router.register("datasets", DatasetViewSet, "dataset")
router.register("runs", RunViewSet, "run")
router.register("submissions", SubmissionViewSet, "submission")

app_name = "api"
urlpatterns = [
    path("", include("ivsweb.leaderboard.api_urls")),
    *router.urls,
    path("health/", HealthView.as_view(), name="health"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
]
