"""Swap: a search that adds, drops and swaps inputs under a flexible model."""

from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search, Selector, standardise
from benchmark_core.selectors.forward import MAX_INPUTS
from benchmark_core.selectors.swap.search import SwapSearch

MAX_WET_SHARE = 0.8
MIN_AMOUNTS = 30
SECOND_LOOK = 1.0  # nats of extra caution, since a second search is a second chance to be wrong


class SwapSelector(Selector):
    """Choose the inputs whose model gives the shortest description of the output.

    The model is a sum of products of curves, steps and waves. Its noise may be skewed, heavy-tailed,
    uneven and autocorrelated. The search is deterministic. `caution` raises the evidence, in nats, that
    a doubtful input needs: 2 or 3 gives fewer false inputs, and misses more faint ones.

    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> sorted(SwapSelector().fit(X, np.sign(X[:, 4] * X[:, 1])).selected_)
    ['x1', 'x4']
    """

    label = "Swap"
    summary = (
        "Adds, drops and swaps inputs while that shortens the description of the output under a flexible "
        "model of curves, steps, waves and their products."
    )
    developed_on_suite = True
    _parameter_constraints = {"max_inputs": MAX_INPUTS, "caution": [Interval(Real, 0, None, closed="left")]}

    def __init__(self, max_inputs: int = 30, caution: float = 0.0) -> None:
        self.max_inputs = max_inputs
        self.caution = caution

    def _search(self, X: Floats, y: Floats) -> Search:
        found = SwapSearch(X, y, self.max_inputs, self.caution).run()
        for step in self._search_amounts(X, y):
            if step["input"] not in found.selected and len(found.selected) < self.max_inputs:
                found.selected.append(step["input"])
                found.steps.append(step)
        return found

    def _search_amounts(self, X: Floats, y: Floats) -> list[dict[str, Any]]:
        """Where the output is often at its minimum, as rain is, other inputs may set how far it rises."""
        wet = y > y.min()
        if wet.mean() > MAX_WET_SHARE or len(np.unique(y[wet])) < MIN_AMOUNTS:
            return []
        varying = np.flatnonzero(np.ptp(X[wet], axis=0) > 0)
        if not varying.size:
            return []
        table, amounts = standardise(X[np.ix_(np.flatnonzero(wet), varying)]), standardise(y[wet])
        found = SwapSearch(table, amounts, self.max_inputs, self.caution + SECOND_LOOK).run()
        entries = {step["input"]: step for step in found.steps if step["accepted"]}
        return [entries[j] | {"input": int(varying[j]), "move": "amount"} for j in found.selected]
