"""The tables that the site exports, by name."""

from collections.abc import Callable

from benchmark_core.comparison.ranking import Standing
from benchmark_core.exports.tables import Cell, Table
from benchmark_core.tallies import BLIND_DECIMALS
from ivsweb.leaderboard import advice, analyses
from ivsweb.leaderboard.board import Board, featured, load_entries
from ivsweb.leaderboard.scope import Scope
from ivsweb.submissions.models import Entry

ENTRY = ("entry", "algorithm", "origin", "developed_on_suite")
SCORES = ("sa", "low", "high", "sa_c", "sa_e", "replicates", "expected_replicates", "seconds")
_PRINTED = ("algorithm", "origin", "sa", "low", "high", "sa_c", "sa_e")


def _cells(entry: Entry, each: Standing) -> list[Cell]:
    """ENTRY, then SCORES."""
    who: list[Cell] = [entry.pk, entry.algorithm, entry.get_origin_display(), entry.developed_on_suite]
    scores = [each.sa, *(each.sa_interval or (None, None)), each.sa_c, each.sa_e]
    return [*who, *scores, each.replicates, each.expected_replicates, each.seconds]


def leaderboard(scope: Scope) -> Table:
    rows = [
        [row.standing.rank, *_cells(row.entry, row.standing), row.tied_with_leader] for row in Board(scope)[:]
    ]
    decimals = BLIND_DECIMALS if scope.collection.secret else Table.decimals
    return Table(
        ("rank", *ENTRY, *SCORES, "tied_with_leader"), rows, scope.about, ("rank", *_PRINTED), decimals
    )


def scores(scope: Scope) -> Table:
    """A row for each entry on each dataset."""
    rankings = analyses.by_dataset(scope, scope.chosen_ids or None)
    entries = {entry.pk: entry for entry in load_entries(set().union(*rankings.values()))}
    rows = [
        [name, standing.rank, *_cells(entries[pk], standing)]
        for name, standings in rankings.items()
        for pk, standing in standings.items()
    ]
    return Table(("dataset", "rank", *ENTRY, *SCORES), rows, scope.about, ("dataset", "rank", *_PRINTED))


def matrix(scope: Scope) -> Table:
    """SA with a row a dataset, and a column for each entry of the figures."""
    entries = featured(scope)
    rows: list[list[Cell]] = []
    for name, standings in analyses.by_dataset(scope, [entry.pk for entry in entries]).items():
        sa = {pk: each.sa for pk, each in standings.items() if each.complete}
        rows.append([name, *(sa.get(entry.pk) for entry in entries)])
    return Table(["dataset", *(f"{entry.algorithm} #{entry.pk}" for entry in entries)], rows, scope.about)


def pairs(scope: Scope) -> Table:
    """The paired tests: each pair overall, then on each dataset."""
    comparison = analyses.compare(scope)
    rows = [
        [
            *(f"{entry.algorithm} #{entry.pk}" for entry in (match.first, match.second)),
            *(
                name,
                gap.mean,
                *(gap.interval or (None, None)),
                gap.cohens_d,
                gap.superiority,
                gap.p,
                gap.p_holm,
            ),
        ]
        for match in comparison.matches
        for name, gap in [("(overall)", match.pair.overall), *match.datasets.items()]
    ]
    estimate = ("first", "second", "dataset", "difference", "low", "high", "cohens_d")
    about = scope.about | {"datasets": comparison.datasets}
    return Table((*estimate, "superiority", "p", "p_holm"), rows, about, (*estimate, "p_holm"))


def efficiency(scope: Scope) -> Table:
    rows = [
        [*_cells(each.entry, each.standing), each.on_frontier]
        for origin in ("site", "upload")
        for each in analyses.timed_entries(scope, origin, limit=None)
    ]
    return Table((*ENTRY, *SCORES, "on_frontier"), rows, scope.about, (*_PRINTED, "seconds"))


def properties(scope: Scope) -> Table:
    found = advice.profiles(scope, scope.chosen_ids or None)
    rows = [
        [group.label, len(group.datasets), *_cells(entry, group.standings[entry.pk])]
        for group in found.groups
        for entry in found.entries
        if entry.pk in group.standings
    ]
    return Table(("property", "datasets", *ENTRY, *SCORES), rows, scope.about, ("property", *_PRINTED))


TABLES: dict[str, Callable[[Scope], Table]] = {
    table.__name__: table for table in (leaderboard, scores, matrix, pairs, efficiency, properties)
}
FORMATS: dict[str, tuple[str, Callable[[Table], str]]] = {
    "csv": ("text/csv", Table.to_csv),
    "json": ("application/json", Table.to_json),
    "tex": ("application/x-tex", Table.to_latex),
}
