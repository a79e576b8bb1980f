from django.urls import path

from ivsweb.leaderboard import api

urlpatterns = [
    path("leaderboard/", api.Leaderboard.as_view(), name="leaderboard"),
    path("compare/", api.Compare.as_view(), name="compare"),
    path("efficiency/", api.Efficiency.as_view(), name="efficiency"),
    path("guidance/", api.Guidance.as_view(), name="guidance"),
    path("figures/<slug:figure>/", api.BoardFigure.as_view(), name="figure"),
    path("tables/<slug:table>.<slug:extension>", api.Export.as_view(), name="table"),
    path("submissions/<int:pk>/selections/", api.Selections.as_view(), name="selections"),
    path("submissions/<int:pk>/explanation/<slug:name>/", api.Explanation.as_view(), name="explanation"),
    path(
        "submissions/<int:pk>/explanation/<slug:name>/figures/<slug:figure>/",
        api.EntryFigure.as_view(),
        name="entry-figure",
    ),
]
