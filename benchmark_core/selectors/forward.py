"""The forward search that PMI and PCIS share: score, take the best, regress it out, repeat."""

from abc import abstractmethod
from numbers import Integral
from statistics import median
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search, Selector, standardise

ROUND_OFF = 1e-20  # a residual with this share of the variance, or less, is no residual
HAMPEL_THRESHOLD = 3
MAX_INPUTS = [Interval(Integral, 1, None, closed="left")]


class PartialSelector(Selector):
    """Scores the candidates against the output, once the inputs taken are regressed out of both.

    A subclass supplies the score and the regression. Their arrays hold a variable in each row.
    """

    criterion: ClassVar[str]  # the stopping rule where the Hampel distance is undefined
    stop: str
    max_inputs: int

    @abstractmethod
    def _scores(self, u: Floats, candidates: Floats) -> Floats:
        """How strongly u depends on each candidate. All are standardised."""

    @abstractmethod
    def _residuals(self, inputs: Floats, values: Floats) -> Floats:
        """What a regression on the inputs leaves of each variable of `values`."""

    def _search(self, X: Floats, y: Floats) -> Search:
        variables = np.ascontiguousarray(X.T)
        # With N - 1 inputs and an intercept, any output is fitted exactly.
        most_inputs = min(self.max_inputs, max(len(y) - 2, 1))
        search = Search()
        remaining, u, residuals = np.arange(len(variables)), y, variables
        while remaining.size:
            scores = self._scores(standardise(u), standardise(residuals.T).T)
            best = int(remaining[scores.argmax()])
            inputs = variables[[*search.selected, best]]
            (u,) = self._residuals(inputs, y[None])

            step = {"input": best, "score": scores.max(), **_fit_measures(u, len(inputs))}
            step["hampel"] = hampel_distance(scores)
            step["accepted"] = self._accepts(step, search.steps[-1] if search.steps else None)
            search.steps.append(step)
            if not step["accepted"]:
                break
            search.selected.append(best)
            if len(inputs) == most_inputs or u.var() <= ROUND_OFF:
                break

            remaining = remaining[~is_copy(variables[best], variables)[remaining]]
            residuals = self._residuals(inputs, variables[remaining])
            if not (unexplained := np.ptp(residuals, axis=1) ** 2 > ROUND_OFF).all():
                remaining, residuals = remaining[unexplained], residuals[unexplained]
        return search

    def _accepts(self, step: dict[str, Any], previous: dict[str, Any] | None) -> bool:
        if self.stop == "hampel" and step["hampel"]:
            return step["hampel"] >= HAMPEL_THRESHOLD
        if self.stop == "none" or previous is None:
            return True
        if self.stop == "r2":
            return step["r2"] > previous["r2"]
        criterion = self.criterion if self.stop == "hampel" else self.stop
        return step[criterion] < previous[criterion]


def is_copy(variable: Floats, others: Floats) -> NDArray[np.bool_]:
    """Which standardised rows repeat the variable, whatever their sign and former units."""
    return np.abs(others @ variable) > (1 - 1e-12) * (variable @ variable)


def hampel_distance(scores: Floats) -> float:
    """How many robust standard deviations the best score lies above the median; 0 with no spread."""
    deviations = scores - median(scores.tolist())
    mad = median(np.abs(deviations).tolist())
    return float(deviations.max() / (1.4826 * mad)) if mad > 1e-12 else 0.0


def _fit_measures(residual: Floats, inputs: int) -> dict[str, float]:
    n = len(residual)
    squares = float(residual @ residual)
    misfit = n * np.log(max(squares / n, ROUND_OFF))
    return {
        "r2": 1 - squares / (n - 1),
        "aic": misfit + 2 * (inputs + 1),
        "bic": misfit + np.log(n) * (inputs + 1),
    }
