"""Partial mutual information (PMI)."""

from sklearn.utils._param_validation import StrOptions

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.forward import MAX_INPUTS, PartialSelector
from benchmark_core.selectors.kernels.density import mutual_information
from benchmark_core.selectors.kernels.smoothing import kernel_residuals


class PMISelector(PartialSelector):
    """Forward selection on the mutual information between kernel-regression residuals.

    `stop` drops the first input that fails to lower the AIC ("aic"), to raise R² ("r2") or to stand
    out from the other candidates ("hampel"), and ends there. "none" goes on to `max_inputs`.

    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> PMISelector().fit(X, X[:, 4] ** 2 + X[:, 1]).selected_
    ['x1', 'x4']
    """

    label = "PMI"
    summary = (
        "Partial mutual information: adds the input that tells most about what a kernel regression "
        "on the inputs taken so far leaves unexplained."
    )
    citation = (
        "Sharma (2000), Journal of Hydrology 239, 232–239; "
        "May, Maier, Dandy and Fernando (2008), Environmental Modelling & Software 23, 1312–1326"
    )
    criterion = "aic"
    _parameter_constraints = {"stop": [StrOptions({"aic", "r2", "hampel", "none"})], "max_inputs": MAX_INPUTS}

    def __init__(self, stop: str = "aic", max_inputs: int = 30) -> None:
        self.stop = stop
        self.max_inputs = max_inputs

    def _scores(self, u: Floats, candidates: Floats) -> Floats:
        return mutual_information(u, candidates)

    def _residuals(self, inputs: Floats, values: Floats) -> Floats:
        return kernel_residuals(inputs, values)
