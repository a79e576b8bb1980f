"""One seeded, timed fit of a built-in selector, the same on the site and in `ivs`."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from benchmark_core.datasets.info import replicate_seed as replicate_seed
from benchmark_core.selectors import SELECTORS


@dataclass(frozen=True)
class Outcome:
    selected: tuple[str, ...]
    steps: list[dict[str, Any]]  # ready for JSON
    seconds: float  # CPU time, without compilation


def run_selector(
    name: str, X: pd.DataFrame, y: pd.Series, seed: int, parameters: Mapping[str, Any] | None = None
) -> Outcome:
    selector = SELECTORS[name](**(parameters or {}))
    if "random_state" in selector.get_params():
        selector.set_params(random_state=seed)
    warm_up(name)
    # Replicates run side by side, so threads inside one would only compete.
    with _thread_pools().limit(limits=1):
        start = time.process_time()
        selector.fit(X, y)
        seconds = time.process_time() - start
    steps = json.loads(selector.steps_.to_json(orient="records"))
    return Outcome(tuple(selector.selected_), steps, seconds)


@cache
def warm_up(name: str) -> None:
    """Compile or load the selector's kernels, so that no timed fit pays for it."""
    X = np.random.default_rng(0).normal(size=(120, 12))  # over 8 inputs, the trees use a wider kernel
    SELECTORS[name]().fit(X[:, :-1], X[:, :4].sum(axis=1) + 0.1 * X[:, -1])


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
