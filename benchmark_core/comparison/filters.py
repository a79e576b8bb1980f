"""Choosing the datasets that a ranking counts."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from benchmark_core.datasets.info import DatasetInfo


@dataclass(frozen=True)
class DatasetFilter:
    """A dataset passes with any of the names, any of the families, all the properties, and N/P in range."""

    names: Collection[str] = ()
    families: Collection[str] = ()
    properties: Collection[str] = ()
    min_ratio: float = 0
    max_ratio: float = math.inf

    def passes(self, info: DatasetInfo) -> bool:
        return (
            (not self.names or info.name in self.names)
            and (not self.families or info.family in self.families)
            and all(name in info.properties for name in self.properties)
            and self.min_ratio <= info.n / info.p <= self.max_ratio
        )
