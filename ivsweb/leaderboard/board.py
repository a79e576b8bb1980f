"""A ranking with its entries' names, which are read only for the rows that are shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmark_core.comparison.paired import tied_with_leader
from benchmark_core.comparison.ranking import Ranking, Standing
from benchmark_core.figures.style import Series, name_series
from ivsweb.leaderboard import gate
from ivsweb.leaderboard.scope import Scope
from ivsweb.submissions.models import Entry, Origin

PAGE_SIZE = 25
FEATURED = 6
_SHOWN = ("algorithm", "origin", "developed_on_suite", "withdrawn_at", "owner__username")


@dataclass(frozen=True)
class Row:
    entry: Entry
    standing: Standing
    tied_with_leader: bool | None = None


class Board:
    """Slice it for rows, as a paginator does."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.ranking = gate.ranking(scope)

    def __len__(self) -> int:
        return len(self.ranking)

    def __getitem__(self, places: slice) -> list[Row]:
        standings = self.ranking[places]
        entries = load_entries(each.entry for each in standings)
        tied = self._tied([each.entry for each in standings if each.rank and each.sa_interval])
        return [Row(entry, each, tied.get(entry.pk)) for entry, each in zip(entries, standings, strict=True)]

    def _tied(self, entries: list[int]) -> dict[int, bool]:
        if not entries:
            return {}
        scores = gate.replicate_scores(self.scope, [int(self.ranking.entries[0]), *entries])
        verdicts = tied_with_leader(scores[1:], scores[0], ranked=len(self.ranking.ranks))
        return dict(zip(entries, verdicts.tolist(), strict=True))


def load_entries(numbers: Iterable[int]) -> list[Entry]:
    wanted = [int(number) for number in numbers]
    found = Entry.objects.select_related("owner").only(*_SHOWN).in_bulk(wanted)
    return [found[number] for number in wanted]


def featured(scope: Scope, ranking: Ranking | None = None) -> list[Entry]:
    """The chosen entries. By default the best few, with half the places kept for the site's own runs."""
    if scope.chosen:
        return list(scope.chosen)
    order = (gate.ranking(scope) if ranking is None else ranking).entries.tolist()
    own = scope.collection.entries.exclude(origin=Origin.UPLOAD)
    origins = dict(own.values_list("pk", "origin"))
    methods = [pk for pk in order if origins.get(pk) != Origin.BASELINE] or order
    runs = [pk for pk in methods if pk in origins][: FEATURED // 2]
    picked = set(list(dict.fromkeys(runs + methods))[:FEATURED])
    return load_entries(pk for pk in methods if pk in picked)


def series(entries: Sequence[Entry]) -> list[Series]:
    """A figure may be saved and shown alone, so its labels say which scores are self-reported."""
    remarks: dict[str, str] = {Origin.UPLOAD: str(Origin.UPLOAD.label)}
    return name_series((entry.pk, entry.algorithm, remarks.get(entry.origin, "")) for entry in entries)
