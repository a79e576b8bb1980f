"""Selection accuracy: SA, SA_c and SA_e (Humphrey et al. 2014, equations 1 to 3)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from benchmark_core.datasets.info import DatasetInfo

DEFAULT_GAMMA = 0.7


@dataclass(frozen=True)
class Selection:
    """The inputs that an algorithm chose on one replicate, in the order chosen."""

    dataset: str
    replicate: int
    selected: tuple[str, ...]
    seconds: float | None = None


class Accuracy(NamedTuple):
    sa: Any  # floats, or arrays where the counts were arrays
    sa_c: Any
    sa_e: Any


def count_hits(selected: Iterable[str], relevant: Iterable[str]) -> tuple[int, int]:
    """The paper's k and p: how many of the selected inputs are true, and how many extraneous."""
    chosen = set(selected)
    k = len(chosen.intersection(relevant))
    return k, len(chosen) - k


def accuracy(k: Any, p: Any, n_relevant: Any, n_candidates: Any, gamma: float = DEFAULT_GAMMA) -> Accuracy:
    """The three scores from counts. They are linear, so mean counts give mean scores."""
    if not 0 <= gamma <= 1:
        raise ValueError(f"gamma must be between 0 and 1, not {gamma}")
    sa_c = k / n_relevant
    sa_e = 1 - p / (n_candidates - n_relevant)
    return Accuracy(gamma * sa_c + (1 - gamma) * sa_e, sa_c, sa_e)


def selection_accuracy(
    selected: Iterable[str], relevant: Iterable[str], candidates: Iterable[str], gamma: float = DEFAULT_GAMMA
) -> Accuracy:
    """Score one selection against the true inputs.

    >>> selection_accuracy(["a", "c"], relevant=["a", "b"], candidates=["a", "b", "c", "d"])
    Accuracy(sa=0.5, sa_c=0.5, sa_e=0.5)
    """
    chosen, true, pool = set(selected), set(relevant), set(candidates)
    if strangers := (chosen | true) - pool:
        raise ValueError(f"Not among the candidates: {', '.join(sorted(map(str, strangers)))}")
    if not 0 < len(true) < len(pool):
        raise ValueError("At least one candidate must be relevant, and at least one must not be")
    return accuracy(*count_hits(chosen, true), len(true), len(pool), gamma)


def score_report(
    selections: Iterable[Selection],
    datasets: Mapping[str, DatasetInfo],
    relevant: Callable[[str, int], Iterable[str]],
    gamma: float = DEFAULT_GAMMA,
) -> dict[str, Any]:
    """Score a results file against a collection, whose truth is `relevant(dataset, replicate)`.

    A dataset's score is the mean over the replicates present. The overall score is the mean over
    the datasets present, and is comparable with other entries' only if `complete` is true.
    """
    hits = defaultdict(list)
    for each in selections:
        hits[each.dataset].append(count_hits(each.selected, relevant(each.dataset, each.replicate)))

    totals = {name: (len(counts), *map(sum, zip(*counts, strict=True))) for name, counts in hits.items()}
    return report_totals(totals, datasets, sum(info.replicates for info in datasets.values()), gamma)


def report_totals(
    totals: Mapping[str, Sequence[int]],
    datasets: Mapping[str, DatasetInfo],
    expected: int,
    gamma: float = DEFAULT_GAMMA,
) -> dict[str, Any]:
    """The same report from each dataset's count of replicates and its sums of k and p."""
    rows: list[dict[str, Any]] = []
    for name, info in datasets.items():
        if name in totals:
            n, k, p = totals[name]
            rows.append(
                {"dataset": name, "replicates": n, **accuracy(k / n, p / n, info.k, info.p, gamma)._asdict()}
            )

    present = sum(row["replicates"] for row in rows)
    return {
        "gamma": gamma,
        **{score: fmean(row[score] for row in rows) if rows else None for score in Accuracy._fields},
        "replicates": present,
        "expected_replicates": expected,
        "complete": present == expected,
        "datasets": rows,
    }
