"""The analyses, each shared by its page, its API route, its figures and its tables."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from django.shortcuts import get_object_or_404

from benchmark_core.comparison import explanation
from benchmark_core.comparison.critical import CriticalDifference, critical_difference
from benchmark_core.comparison.efficiency import frontier
from benchmark_core.comparison.paired import Difference, Pair, compare_pairs
from benchmark_core.comparison.ranking import Ranking, Standing, standings_on
from benchmark_core.problems import InputError
from benchmark_core.scoring import Selection
from ivsweb.datasets.models import Dataset
from ivsweb.leaderboard import gate
from ivsweb.leaderboard.board import Row, load_entries
from ivsweb.leaderboard.scope import Scope
from ivsweb.submissions.models import Entry

MOST_TIMED = 50


class Match(NamedTuple):
    first: Entry
    second: Entry
    pair: Pair
    datasets: dict[str, Difference]

    @property
    def ids(self) -> list[int]:
        return [self.first.pk, self.second.pk]


@dataclass(frozen=True)
class Comparison:
    datasets: list[str]  # those that every entry covers
    rows: list[Row]
    matches: list[Match]
    critical: CriticalDifference | None


def compare(scope: Scope) -> Comparison:
    """Compare the chosen entries, best first, on the datasets that all of them cover."""
    grid = gate.tallies(scope, scope.chosen_ids)
    if len(scope.chosen) < 2:
        raise InputError("entry: Choose at least two entries to compare.")
    common = np.flatnonzero(grid.complete.all(axis=0)).tolist()
    if not common:
        return Comparison([], [], [], None)

    grid = grid.of_datasets(common)
    ranking = Ranking(grid, scope.gamma)
    entries = [scope.chosen[row] for row in ranking.rows]
    names = [column.info.name for column in grid.columns]
    pairs = compare_pairs(gate.replicate_scores(scope, ranking.entries.tolist())[:, common])
    return Comparison(
        names,
        [Row(*each) for each in zip(entries, ranking[:], strict=True)],
        [
            Match(
                entries[pair.first], entries[pair.second], pair, dict(zip(names, pair.datasets, strict=True))
            )
            for pair in pairs
        ],
        critical_difference(grid.scores(scope.gamma).sa[ranking.rows]) if len(common) > 1 else None,
    )


class Timed(NamedTuple):
    entry: Entry
    standing: Standing
    on_frontier: bool


def timed_entries(scope: Scope, origin: str, limit: int | None = MOST_TIMED) -> list[Timed]:
    """Complete entries of one origin that have times. Past `limit`, only those on the frontier."""
    ranking = Ranking(gate.tallies(replace(scope, origin=origin)), scope.gamma)
    standings = [each for each in ranking[:] if each.complete and each.seconds is not None]
    best = frontier(standings)
    kept = {each.entry for each in standings[:limit]} | best
    shown = [each for each in standings if each.entry in kept]
    entries = load_entries(each.entry for each in shown)
    return [Timed(entry, each, entry.pk in best) for entry, each in zip(entries, shown, strict=True)]


def by_dataset(scope: Scope, entries: list[int] | None = None) -> dict[str, dict[int, Standing]]:
    """Each dataset's own ranking, of the given entries or of the whole board."""
    grid = gate.tallies(scope, entries)
    return {name: standings_on(grid, [place], scope.gamma) for place, name in enumerate(scope.names)}


@dataclass(frozen=True)
class Explained:
    entry: Entry
    dataset: Dataset
    summary: explanation.Explanation
    selections: list[Selection]
    truth: dict[int, list[str]]
    steps: dict[int, list[dict[str, Any]]]


def explain(user: Any, pk: int, name: str) -> Explained:
    """What an entry did on the replicates of a dataset that count."""
    entry = visible_entry(user, pk)
    dataset = get_object_or_404(entry.collection.datasets, name=name)
    counted = set(entry.collection.counted(dataset.info))
    selections = [each for each in gate.selections(entry, dataset) if each.replicate in counted]
    steps = {number: each for number, each in gate.steps(entry, dataset).items() if number in counted}
    truth = gate.truth(dataset)
    chosen = {each.replicate: each.selected for each in selections}
    summary = explanation.explain(chosen, truth, dataset.info.candidates, ordered=entry.ordered)
    return Explained(entry, dataset, summary, selections, truth, steps)


def visible_entry(user: Any, pk: int) -> Entry:
    return get_object_or_404(Entry.objects.visible_to(user).select_related("collection", "owner"), pk=pk)
