"""Every address of the leaderboard app that reads results."""

from ivsweb.leaderboard.plots import BOARD_FIGURES, ENTRY_FIGURES
from ivsweb.leaderboard.tables import FORMATS, TABLES

RANKINGS = [
    "/leaderboard/",
    "/api/v1/leaderboard/",
    *(f"/api/v1/tables/leaderboard.{end}" for end in FORMATS),
]
ANALYSES = [
    *(f"{root}{name}/" for root in ("/", "/api/v1/") for name in ("compare", "efficiency", "guidance")),
    *(f"/api/v1/figures/{name}/" for name in BOARD_FIGURES),
    *(f"/api/v1/tables/{name}.{end}" for name in TABLES if name != "leaderboard" for end in FORMATS),
]


def about(first, second):
    """A query that suits every one of those addresses."""
    entries = [first.pk, second.pk]
    return {"collection": first.collection.slug, "entry": entries, "rows": 100, "candidates": 10}


def entry_routes(entry, dataset):
    explanation = f"/api/v1/submissions/{entry.pk}/explanation/{dataset}/"
    return [
        f"/explain/{entry.pk}/{dataset}/",
        f"/api/v1/submissions/{entry.pk}/selections/",
        explanation,
        *(f"{explanation}figures/{name}/" for name in ENTRY_FIGURES),
    ]


def ranking(client, **query):
    return client.get("/api/v1/leaderboard/", query).json()["results"]


def ranks(client, **query):
    return [(row["algorithm"], row["rank"]) for row in ranking(client, **query)]
