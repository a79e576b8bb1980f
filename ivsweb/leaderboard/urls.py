from django.urls import path
from django.views.generic import TemplateView

app_name = "leaderboard"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="home"),
    path("leaderboard/", page, name="board"),
    path("compare/", page, name="compare"),
    path("guidance/", page, name="guidance"),
    path("efficiency/", page, name="efficiency"),
    path("explain/<int:pk>/<slug:name>/", page, name="explain"),
]
