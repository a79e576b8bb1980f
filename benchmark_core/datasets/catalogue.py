"""The open suite: the paper's 26 datasets, whose true inputs are public."""

from collections.abc import Mapping
from difflib import get_close_matches
from types import MappingProxyType

import numpy as np

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.families import RECIPES
from benchmark_core.datasets.generated import GeneratedSource
from benchmark_core.datasets.info import DatasetInfo, Replicate
from benchmark_core.datasets.portable import keyed_stream
from benchmark_core.datasets.recipe import Recipe
from benchmark_core.problems import InputError

DATASETS: Mapping[str, DatasetInfo] = MappingProxyType({name: each.info for name, each in RECIPES.items()})


class SuiteSource(GeneratedSource):
    def __init__(self, recipe: Recipe) -> None:
        self.info = recipe.info
        self._recipe = recipe

    def _table(self, number: int) -> tuple[Cells, np.ndarray]:
        return self._recipe.open_table(keyed_stream("open", self.info.name, self.info.version, number))

    def _roles(self, number: int) -> list[int]:
        return self._recipe.roles


def suite_source(name: str) -> SuiteSource:
    if name in RECIPES:
        return SuiteSource(RECIPES[name])
    spellings = {known.lower(): known for known in RECIPES}
    nearest = get_close_matches(str(name).lower(), spellings, n=1)
    hint = f"Did you mean {spellings[nearest[0]]}?" if nearest else f"It has {', '.join(RECIPES)}."
    raise InputError(f"The suite has no dataset called {name!r}. {hint}")


def load_replicate(name: str, number: int) -> Replicate:
    """One table of the suite, with exactly the values that its download holds.

    >>> replicate = load_replicate("AR9_500", 1)
    >>> replicate.X.shape, replicate.relevant
    ((500, 15), ('x.t-1', 'x.t-4', 'x.t-9'))
    """
    return suite_source(name).replicate(number)
