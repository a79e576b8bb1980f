"""What an entry selected on one dataset, set against the truth."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from benchmark_core.scoring import count_hits

VERDICTS = {
    "exact": "Exact",
    "over": "Over-specified",
    "under": "Under-specified",
    "both": "Both",
}


@dataclass(frozen=True)
class Candidate:
    """Counts of replicates. In a blind round a column is true in some and extraneous in others."""

    name: str
    relevant: int
    picked: int
    picked_rightly: int
    steps: dict[int, int] | None  # step -> how often it was picked then, if selections are ordered


@dataclass(frozen=True)
class Explanation:
    replicates: int
    shares: dict[str, float]  # by the keys of VERDICTS
    candidates: list[Candidate]  # the true inputs first, then by how often they were picked


def verdict(selected: Collection[str], relevant: Collection[str]) -> str:
    """A key of VERDICTS.

    >>> verdict(["a", "c"], relevant=["a"]), verdict([], relevant=["a"])
    ('over', 'under')
    """
    k, p = count_hits(selected, relevant)
    if k == len(relevant):
        return "over" if p else "exact"
    return "both" if p else "under"


def explain(
    selections: Mapping[int, Sequence[str]],
    truth: Mapping[int, Collection[str]],
    candidates: Sequence[str],
    *,
    ordered: bool,
) -> Explanation:
    """Summarise selections, which like `truth` are keyed by replicate number."""
    relevant = Counter(name for number in selections for name in truth[number])
    rightly = Counter(name for number, chosen in selections.items() for name in {*chosen} & {*truth[number]})
    steps: dict[str, Counter[int]] = {name: Counter() for name in candidates}
    for chosen in selections.values():
        for step, name in enumerate(chosen, start=1):
            steps[name][step] += 1

    rows = [
        Candidate(
            name, relevant[name], at.total(), rightly[name], dict(sorted(at.items())) if ordered else None
        )
        for name, at in steps.items()
    ]
    rows.sort(key=lambda row: (-row.relevant, -row.picked))
    verdicts = Counter(verdict(chosen, truth[number]) for number, chosen in selections.items())
    shares = {key: verdicts[key] / max(len(selections), 1) for key in VERDICTS}
    return Explanation(len(selections), shares, rows)
