"""The science of IVS Bench: datasets, selectors, scores and comparisons."""

# Lazy, so that `ivs --help` does not wait for NumPy.
lazy from benchmark_core.datasets.catalogue import DATASETS, load_replicate
lazy from benchmark_core.scoring import selection_accuracy

__all__ = ["DATASETS", "load_replicate", "selection_accuracy"]
