from django.urls import path

from ivsweb.sharing import services, views

app_name = "sharing"
urlpatterns = [
    path("", views.share, name="share"),
    path("<int:pk>/", views.contribution, name="contribution"),
    path("<int:pk>/approve/", views.decide, {"decision": services.approve}, name="approve"),
    path("<int:pk>/decline/", views.decide, {"decision": services.decline}, name="decline"),
]
