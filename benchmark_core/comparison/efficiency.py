"""Accuracy against CPU time."""

from collections.abc import Iterable

from benchmark_core.comparison.ranking import TIE, Standing


def frontier(standings: Iterable[Standing]) -> set[int]:
    """The timed entries that no other beats on speed or accuracy without losing on the other."""
    timed = sorted((each.seconds, -each.sa, each.entry) for each in standings if each.seconds is not None)
    entries = set()
    best_sa, its_seconds = -1.0, 0.0
    for seconds, negative_sa, entry in timed:
        if -negative_sa > best_sa + TIE:
            best_sa, its_seconds = -negative_sa, seconds
        if seconds == its_seconds and -negative_sa >= best_sa - TIE:
            entries.add(entry)
    return entries
