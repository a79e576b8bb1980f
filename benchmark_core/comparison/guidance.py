"""Which datasets resemble a modeller's problem, and how scores vary with a dataset's properties."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from benchmark_core.comparison.grid import TallyGrid
from benchmark_core.comparison.ranking import TIE, Standing, standings_on
from benchmark_core.datasets.info import PROPERTIES, DatasetInfo

# How a dataset was made says nothing about a modeller's own data.
TRAITS = {key: label for key, label in PROPERTIES.items() if key != "partially_synthetic"}
NEIGHBOURS = 5
TRAIT_DISTANCE = 0.5  # a property that differs counts like a threefold difference in size
FAR = 1.5
FEW_ROWS = 10  # for each candidate


@dataclass(frozen=True)
class Situation:
    rows: int
    candidates: int
    properties: Collection[str] = ()


@dataclass(frozen=True)
class Neighbour:
    info: DatasetInfo
    distance: float


@dataclass(frozen=True)
class Group:
    """The datasets that share a property, and the standings of the entries that cover them."""

    label: str
    datasets: list[str]
    standings: dict[int, Standing]


def distance(situation: Situation, info: DatasetInfo) -> float:
    """Powers of ten apart in rows and in candidates, plus a half for each property that differs."""
    differing = sum((key in situation.properties) != (key in info.properties) for key in TRAITS)
    sizes = abs(math.log10(situation.rows / info.n)) + abs(math.log10(situation.candidates / info.p))
    return sizes + TRAIT_DISTANCE * differing


def most_similar(situation: Situation, datasets: Sequence[DatasetInfo]) -> list[Neighbour]:
    """The nearest few datasets, and any that are just as near as the last of them."""
    by_distance = sorted((Neighbour(d, distance(situation, d)) for d in datasets), key=lambda n: n.distance)
    reach = max((each.distance for each in by_distance[:NEIGHBOURS]), default=0)
    return [each for each in by_distance if each.distance <= reach + TIE]


def cautions(situation: Situation, neighbours: Sequence[Neighbour], algorithms: int) -> list[str]:
    """Why a ranking of so many algorithms on these neighbours may not carry over."""
    notes = []
    if algorithms < 2:
        notes.append("Too few results to advise: fewer than two algorithms cover the most similar datasets.")
    if len(neighbours) < NEIGHBOURS:
        notes.append(f"Too few datasets to generalise from: this collection has {len(neighbours)}.")
    if neighbours and neighbours[0].distance > FAR:
        notes.append("No dataset is close to your problem, so this ranking is an extrapolation.")
    covered = {key for each in neighbours for key in each.info.properties}
    if missing := [label for key, label in TRAITS.items() if key in {*situation.properties} - covered]:
        notes.append(f"None of the most similar datasets is {' or '.join(missing).lower()}.")
    return notes


def by_property(grid: TallyGrid, gamma: float) -> list[Group]:
    """Standings on all datasets, on those with each property, and on those with few rows."""
    infos = [column.info for column in grid.columns]
    members = {"All datasets": [True] * len(infos)}
    members |= {label: [key in info.properties for info in infos] for key, label in PROPERTIES.items()}
    members[f"N/P under {FEW_ROWS}"] = [info.n / info.p < FEW_ROWS for info in infos]
    groups = []
    for label, belongs in members.items():
        if places := [j for j, member in enumerate(belongs) if member]:
            covering = {key: each for key, each in standings_on(grid, places, gamma).items() if each.complete}
            groups.append(Group(label, [infos[j].name for j in places], covering))
    return groups
