"""The science of IVS Bench: datasets, selectors, scores and comparisons."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from benchmark_core.datasets.catalogue import DATASETS, load_replicate
    from benchmark_core.scoring import selection_accuracy

__all__ = ["DATASETS", "load_replicate", "selection_accuracy"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ivs --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "scoring" if name == "selection_accuracy" else "datasets.catalogue"
    return getattr(import_module(f"{__name__}.{home}"), name)
