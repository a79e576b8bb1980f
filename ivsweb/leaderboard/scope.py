"""What a request asks to rank: a collection, some of its datasets, a gamma and some entries."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from benchmark_core.comparison.filters import DatasetFilter
from benchmark_core.comparison.grid import Column
from benchmark_core.problems import InputError
from benchmark_core.scoring import DEFAULT_GAMMA
from ivsweb.datasets.models import Collection, Track
from ivsweb.submissions.models import Entry


@dataclass(frozen=True)
class Scope:
    collection: Collection
    filter: DatasetFilter = field(default_factory=DatasetFilter)
    gamma: float = DEFAULT_GAMMA
    origin: str = "all"
    chosen: Sequence[Entry] = ()

    @cached_property
    def all_columns(self) -> list[Column]:
        datasets = self.collection.datasets.all()
        return [Column(each.pk, each.info, self.collection.counted(each.info)) for each in datasets]

    @cached_property
    def columns(self) -> list[Column]:
        return [column for column in self.all_columns if self.filter.passes(column.info)]

    @property
    def names(self) -> list[str]:
        return [column.info.name for column in self.columns]

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(column.info.family for column in self.all_columns))

    @property
    def chosen_ids(self) -> list[int]:
        return [entry.pk for entry in self.chosen]

    @property
    def reweighted(self) -> bool:
        return self.gamma != DEFAULT_GAMMA or self.filter != DatasetFilter()

    @property
    def weighting(self) -> list[tuple[str, Any]]:
        """The query parameters that say all this, but for the chosen entries."""
        values: dict[str, Any] = {
            "collection": [self.collection.slug] * bool(self.collection.pk),
            "track": [self.collection.track] * (not self.collection.pk),
            "gamma": [self.gamma] * (self.gamma != DEFAULT_GAMMA),
            "origin": [self.origin] * (self.origin != "all"),
            "dataset": self.filter.names,
            "family": self.filter.families,
            "property": self.filter.properties,
            "min_ratio": [self.filter.min_ratio] * (self.filter.min_ratio > 0),
            "max_ratio": [self.filter.max_ratio] * (self.filter.max_ratio < math.inf),
        }
        return [(name, value) for name, each in values.items() for value in each]

    @property
    def query(self) -> str:
        return urlencode(self.weighting + [("entry", pk) for pk in self.chosen_ids])

    @property
    def about(self) -> dict[str, Any]:
        """What a reader needs to know of numbers that leave the site."""
        facts = {"collection": self.collection.slug, "part": str(self.collection.part)}
        return facts | {"gamma": self.gamma, "datasets": self.names}


def resolve(query: dict[str, Any], user: Any) -> Scope:
    """Look up what a checked query names. What `user` may not see does not exist."""
    chosen = _entries(query.get("entry", []), user)
    dataset_filter = DatasetFilter(
        names=tuple(query.get("dataset", ())),
        families=tuple(query.get("family", ())),
        properties=tuple(query.get("property", ())),
        min_ratio=query.get("min_ratio", 0),
        max_ratio=query.get("max_ratio", math.inf),
    )
    collection = _collection(query, chosen, user)
    scope = Scope(collection, dataset_filter, query["gamma"], query.get("origin", "all"), chosen)

    for entry in chosen:
        if entry.collection_id != collection.pk:
            raise InputError(f"entry: Entry {entry.pk} is not on {collection}, and cannot be ranked there.")
    known = {"dataset": [column.info.name for column in scope.all_columns], "family": scope.families}
    for kind, names in known.items():
        if unknown := [name for name in query.get(kind, ()) if name not in names]:
            raise InputError(f"{kind}: {collection} has no {kind} named {unknown[0]}.")
    return scope


def current(track: str) -> Collection:
    """The track's current collection, or an empty stand-in until there is one."""
    return Collection.objects.current(track) or Collection(pk=0, track=track, title=f"The {track} track")


def _entries(numbers: list[int], user: Any) -> list[Entry]:
    found = Entry.objects.visible_to(user).select_related("collection", "owner").in_bulk(numbers)
    if missing := [number for number in numbers if number not in found]:
        raise InputError(f"entry: There is no entry {missing[0]}.")
    return [found[number] for number in dict.fromkeys(numbers)]


def _collection(query: dict[str, Any], chosen: list[Entry], user: Any) -> Collection:
    visible = Collection.objects.visible_to(user)
    if slug := query.get("collection"):
        if collection := visible.filter(slug=slug).first():
            return collection
        raise InputError(f"collection: There is no collection named {slug}.")
    if "track" not in query:
        if names := query.get("dataset"):
            if collection := visible.filter(datasets__name=names[0]).first():
                return collection
            raise InputError(f"dataset: There is no dataset named {names[0]}.")
        if chosen:
            return chosen[0].collection
    return current(query.get("track", Track.OPEN))
