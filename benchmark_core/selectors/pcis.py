"""Partial correlation input selection (PCIS), the linear counterpart of PMI."""

import numpy as np
from sklearn.utils._param_validation import StrOptions

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.forward import MAX_INPUTS, PartialSelector


class PCISSelector(PartialSelector):
    """Forward selection on the squared correlation between least-squares residuals.

    `stop` is as for PMI, with "bic" added as the default.

    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> PCISSelector().fit(X, 2 * X[:, 4] - X[:, 1]).selected_
    ['x4', 'x1']
    """

    label = "PCIS"
    summary = (
        "Partial correlation: adds the input most correlated with what a linear regression "
        "on the inputs taken so far leaves unexplained."
    )
    citation = "May, Maier, Dandy and Fernando (2008), Environmental Modelling & Software 23, 1312–1326"
    criterion = "bic"
    _parameter_constraints = {
        "stop": [StrOptions({"bic", "aic", "r2", "hampel", "none"})],
        "max_inputs": MAX_INPUTS,
    }

    def __init__(self, stop: str = "bic", max_inputs: int = 30) -> None:
        self.stop = stop
        self.max_inputs = max_inputs

    def _scores(self, u: Floats, candidates: Floats) -> Floats:
        return (candidates @ u / (len(u) - 1)) ** 2

    def _residuals(self, inputs: Floats, values: Floats) -> Floats:
        basis = np.linalg.qr(inputs.T).Q  # everything is centred, so the intercept is 0
        return values - values @ basis @ basis.T
