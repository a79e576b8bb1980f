"""The figures that the site serves, by name."""

from collections.abc import Callable
from functools import partial

import numpy as np

from benchmark_core.comparison.ranking import Ranking
from benchmark_core.figures import heatmaps, scores, selections, tradeoffs
from benchmark_core.figures.style import Figure, empty_figure
from ivsweb.leaderboard import advice, analyses, gate
from ivsweb.leaderboard.board import featured, load_entries, series
from ivsweb.leaderboard.scope import Scope

HEATMAP_ROWS = 200


def boxplots(scope: Scope) -> Figure:
    entries = featured(scope)
    sa = gate.replicate_scores(scope, [entry.pk for entry in entries])
    return scores.boxplots(sa, series(entries), scope.names)


def bars(scope: Scope) -> Figure:
    entries = featured(scope)
    grid = gate.tallies(scope, [entry.pk for entry in entries])
    return scores.bars(grid.scores(scope.gamma), series(entries), scope.names)


def heatmap(scope: Scope) -> Figure:
    grid = gate.tallies(scope, scope.chosen_ids or None)
    grid = grid.of_entries(Ranking(grid, scope.gamma).rows[:HEATMAP_ROWS])
    sa = np.where(grid.complete, grid.scores(scope.gamma).sa, np.nan)
    return heatmaps.heatmap(sa, series(load_entries(grid.entries)), scope.names)


def critical_difference(scope: Scope) -> Figure:
    comparison = analyses.compare(scope)
    if comparison.critical is None:
        return empty_figure("This needs two datasets that every entry covers.")
    entries = [row.entry for row in comparison.rows]
    return tradeoffs.critical_difference_diagram(comparison.critical, series(entries))


def efficiency(scope: Scope, origin: str, time_title: str) -> Figure:
    timed = analyses.timed_entries(scope, origin)
    standings, entries = [each.standing for each in timed], [each.entry for each in timed]
    return tradeoffs.accuracy_against_time(standings, series(entries), time_title)


def properties(scope: Scope) -> Figure:
    found = advice.profiles(scope, [entry.pk for entry in featured(scope)])
    groups = {
        f"{group.label} ({len(group.datasets)})": [group.standings.get(entry.pk) for entry in found.entries]
        for group in found.groups
    }
    return scores.intervals(groups, series(found.entries)) if groups else empty_figure()


BOARD_FIGURES: dict[str, Callable[[Scope], Figure]] = {
    "boxplots": boxplots,
    "bars": bars,
    "heatmap": heatmap,
    "critical-difference": critical_difference,
    "measured-times": partial(efficiency, origin="site", time_title="CPU seconds a replicate, measured"),
    "reported-times": partial(efficiency, origin="upload", time_title="Seconds a replicate, self-reported"),
    "properties": properties,
}

ENTRY_FIGURES: dict[str, Callable[[analyses.Explained], Figure]] = {
    "picks": lambda found: selections.picks(found.summary, *series([found.entry])),
    "order": lambda found: selections.pick_order(found.summary, *series([found.entry])),
    "steps": lambda found: selections.step_scores(found.steps, *series([found.entry])),
}
