from django.urls import path

from ivsweb.leaderboard import views

app_name = "leaderboard"
urlpatterns = [
    path("", views.home, name="home"),
    path("leaderboard/", views.board, name="board"),
    path("compare/", views.compare, name="compare"),
    path("guidance/", views.guidance, name="guidance"),
    path("efficiency/", views.efficiency, name="efficiency"),
    path("explain/<int:pk>/<slug:name>/", views.explain, name="explain"),
]
