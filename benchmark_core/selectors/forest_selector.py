"""What the selectors built on Extra-Trees share."""

from abc import abstractmethod
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search, Selector
from benchmark_core.selectors.forest import Forest

MIN_ROWS = 4  # two folds of two rows


class ForestSelector(Selector):
    n_trees: int
    nmin: int | None
    random_state: int | np.random.RandomState | None

    _forest_class = Forest
    _parameter_constraints: dict[str, list[Any]] = {
        "n_trees": [Interval(Integral, 1, None, closed="left")],
        "nmin": [Interval(Integral, 2, None, closed="left"), None],
        "random_state": ["random_state"],
    }

    @abstractmethod
    def _search_with(self, forest: Forest, X: Floats, y: Floats) -> Search:
        """Search rows that are already shuffled."""

    def _search(self, X: Floats, y: Floats) -> Search:
        if len(y) < MIN_ROWS:
            return Search()
        random = check_random_state(self.random_state)
        order = random.permutation(len(y))
        nmin = self.nmin or min(max(len(y) // 20, 5), 50)
        return self._search_with(self._forest_class(int(self.n_trees), int(nmin), random), X[order], y[order])

    def _rescale(self, X: Floats) -> Floats:
        # Single precision is finest near 0. The median puts the bulk of a column there even beside a fill
        # value such as 1e37, which would drag the mean away, and the factor keeps that bulk from underflow.
        return (X - np.median(X, axis=0)) * 2.0**60
