"""The algorithms. Adding one to `SELECTORS` puts it on the site, in the API and in `ivs`."""

from benchmark_core.selectors.base import Selector
from benchmark_core.selectors.pcis import PCISSelector
from benchmark_core.selectors.pmi import PMISelector

SELECTORS: dict[str, type[Selector]] = {
    "pmi": PMISelector,
    "pcis": PCISSelector,
}

__all__ = ["SELECTORS", "PCISSelector", "PMISelector", "Selector"]
