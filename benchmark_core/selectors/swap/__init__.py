"""Swap: a search that adds, drops and swaps inputs under a flexible model."""

from benchmark_core.selectors.base import Floats, Search, Selector
from benchmark_core.selectors.forward import MAX_INPUTS
from benchmark_core.selectors.swap.search import SwapSearch


class SwapSelector(Selector):
    """Choose the inputs whose model gives the shortest description of the output.

    The model is a sum of products of curves, steps and waves. Its noise may be skewed, heavy-tailed,
    uneven and autocorrelated. The search is deterministic.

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
    _parameter_constraints = {"max_inputs": MAX_INPUTS}

    def __init__(self, max_inputs: int = 30) -> None:
        self.max_inputs = max_inputs

    def _search(self, X: Floats, y: Floats) -> Search:
        return SwapSearch(X, y, self.max_inputs).run()
