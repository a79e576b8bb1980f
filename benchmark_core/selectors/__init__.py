"""The algorithms. Adding one to `SELECTORS` puts it on the site, in the API and in `ivs`."""

from benchmark_core.selectors.base import Selector
from benchmark_core.selectors.boruta import BorutaSelector
from benchmark_core.selectors.iis import IISSelector
from benchmark_core.selectors.knn_cmi import KnnCMISelector
from benchmark_core.selectors.lasso import LassoSelector
from benchmark_core.selectors.pcis import PCISSelector
from benchmark_core.selectors.pmi import PMISelector
from benchmark_core.selectors.swap import SwapSelector

SELECTORS: dict[str, type[Selector]] = {
    "pmi": PMISelector,
    "iis": IISSelector,
    "pcis": PCISSelector,
    "lasso": LassoSelector,
    "boruta": BorutaSelector,
    "knn_cmi": KnnCMISelector,
    "swap": SwapSelector,
}

__all__ = [
    "SELECTORS",
    "BorutaSelector",
    "IISSelector",
    "KnnCMISelector",
    "LassoSelector",
    "PCISSelector",
    "PMISelector",
    "Selector",
    "SwapSelector",
]
