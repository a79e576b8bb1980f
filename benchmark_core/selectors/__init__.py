"""The algorithms. Adding one to `SELECTORS` puts it on the site, in the API and in `ivs`."""

from benchmark_core.selectors.base import Selector

SELECTORS: dict[str, type[Selector]] = {}

__all__ = ["SELECTORS", "Selector"]
