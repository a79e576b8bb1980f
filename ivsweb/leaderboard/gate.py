"""The only way from stored results to a page, a plot or an export.

While a blind round is open, `ranking` gives rounded overall scores and everything else refuses,
whoever asks. No other module of this app reads a scorecard, a result, a step or the truth.
"""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied

from benchmark_core.comparison import grid
from benchmark_core.comparison.ranking import Ranking
from benchmark_core.scoring import Selection
from ivsweb.datasets.models import Collection, Dataset
from ivsweb.leaderboard.scope import Scope
from ivsweb.runs.models import Fit
from ivsweb.submissions.models import Entry, Origin, Scorecard

_ORIGINS = {"site": [Origin.SITE, Origin.BASELINE], "upload": [Origin.UPLOAD]}


class Sealed(PermissionDenied):
    pass


def require_open(collection: Collection) -> None:
    if collection.secret:
        raise Sealed(
            "While a blind round is open, the site shows only rounded overall scores, with every dataset "
            "and the usual gamma. Everything else opens when the round closes."
        )


def ranking(scope: Scope, entries: Sequence[int] | None = None) -> Ranking:
    """Rank the entries on the board, or the given ones, which may have left it."""
    if scope.reweighted:
        require_open(scope.collection)
    return Ranking(_tallies(scope, entries), scope.gamma, sealed=scope.collection.secret)


def tallies(scope: Scope, entries: Sequence[int] | None = None) -> grid.TallyGrid:
    require_open(scope.collection)
    return _tallies(scope, entries)


def replicate_scores(scope: Scope, entries: Sequence[int]) -> grid.Floats:
    require_open(scope.collection)
    return grid.replicate_scores(_packed("outcomes", scope.collection, entries), scope.columns, scope.gamma)


def selections(entry: Entry, dataset: Dataset | None = None) -> list[Selection]:
    """The entry's results. Unless it declares an order, names are sorted so as not to suggest one."""
    require_open(entry.collection)
    results = entry.results.filter(replicate__dataset=dataset) if dataset else entry.results.all()
    rows = results.order_by("replicate__dataset", "replicate__number").values_list(
        "replicate__dataset__name", "replicate__number", "selected", "seconds"
    )
    return [
        Selection(name, number, tuple(selected if entry.ordered else sorted(selected)), seconds)
        for name, number, selected, seconds in rows
    ]


def truth(dataset: Dataset) -> dict[int, list[str]]:
    require_open(dataset.collection)
    return dataset.published_truth() or {}


def steps(entry: Entry, dataset: Dataset) -> dict[int, list[dict[str, Any]]]:
    """The search on each replicate, for the site's own runs."""
    require_open(entry.collection)
    fits = Fit.objects.filter(run__entry=entry, replicate__dataset=dataset).order_by("replicate__number")
    return {number: steps for number, steps in fits.values_list("replicate__number", "steps") if steps}


def _tallies(scope: Scope, entries: Sequence[int] | None) -> grid.TallyGrid:
    if entries is not None:
        chosen = zip(entries, _packed("tallies", scope.collection, entries), strict=True)
        return grid.TallyGrid.unpack(list(chosen), scope.columns)
    cards = Scorecard.objects.counting(scope.collection)
    if scope.origin in _ORIGINS:
        cards = cards.filter(entry__origin__in=_ORIGINS[scope.origin])
    packed: list[Any] = list(cards.values_list("entry_id", "tallies"))
    return grid.TallyGrid.unpack(packed, scope.columns)


def _packed(column: str, collection: Collection, entries: Sequence[int]) -> list[bytes]:
    """In the order of `entries`, and empty for one that has no results yet."""
    cards = Scorecard.objects.current(collection).filter(entry__in=entries)
    found = dict(cards.values_list("entry_id", column))
    return [found.get(entry, b"") for entry in entries]
