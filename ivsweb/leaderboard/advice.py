"""Guidance for a modeller, computed from the results."""

from dataclasses import dataclass, replace
from typing import Any

from benchmark_core.comparison import guidance
from benchmark_core.comparison.filters import DatasetFilter
from benchmark_core.comparison.ranking import Ranking, Standing
from ivsweb.datasets.models import Track
from ivsweb.leaderboard import gate
from ivsweb.leaderboard.board import PAGE_SIZE, Board, Row, load_entries
from ivsweb.leaderboard.scope import Scope, resolve
from ivsweb.submissions.models import Entry, Origin


@dataclass(frozen=True)
class Advice:
    scope: Scope  # narrowed to the neighbours
    neighbours: list[guidance.Neighbour]
    rows: list[Row]
    cautions: list[str]


@dataclass(frozen=True)
class Profiles:
    """Entries against groups of datasets."""

    groups: list[guidance.Group]
    entries: list[Entry]

    @property
    def informative(self) -> bool:
        return any(entry.origin != Origin.BASELINE for entry in self.entries)

    @property
    def rows(self) -> list[tuple[Entry, list[Standing | None]]]:
        return [(entry, [group.standings.get(entry.pk) for group in self.groups]) for entry in self.entries]


def read_situation(query: dict[str, Any], user: Any) -> tuple[Scope, guidance.Situation | None]:
    """Here `property` describes the modeller's data, and filters nothing.

    Where the truth is public, a self-reported score counts only on request: anyone could copy the answer.
    """
    scope = resolve(query | {"property": ()}, user)
    if "origin" not in query and scope.collection.track != Track.BLIND:
        scope = replace(scope, origin="site")
    if "rows" not in query:
        return scope, None
    return scope, guidance.Situation(query["rows"], query["candidates"], query.get("property", ()))


def advise(scope: Scope, situation: guidance.Situation) -> Advice:
    gate.require_open(scope.collection)
    neighbours = guidance.most_similar(situation, [column.info for column in scope.columns])
    nearby = replace(scope, filter=DatasetFilter(names=[each.info.name for each in neighbours]))
    rows = [row for row in Board(nearby)[:PAGE_SIZE] if row.standing.complete]
    algorithms = {row.entry.algorithm for row in rows if row.entry.origin != Origin.BASELINE}
    return Advice(nearby, neighbours, rows, guidance.cautions(situation, neighbours, len(algorithms)))


def profiles(scope: Scope, entries: list[int] | None = None) -> Profiles:
    """SA by property, for the given entries or for the head of the board."""
    grid = gate.tallies(scope, entries)
    if entries is None:
        grid = grid.of_entries(Ranking(grid, scope.gamma).rows[:PAGE_SIZE])
    groups = guidance.by_property(grid, scope.gamma)
    covering = [pk for pk in grid.entries if any(pk in group.standings for group in groups)]
    return Profiles(groups, load_entries(covering))
