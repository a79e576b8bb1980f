"""Salinity: a modelled response to the lagged flows of 16 real gauges."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets import camels
from benchmark_core.datasets.portable import each, lagged, mean_and_sd
from benchmark_core.datasets.recipe import MeasuredRecipe

GAUGES = (
    *("07014500", "06921070", "06921200", "07057500", "07066000", "07067000", "07068000", "07071500"),
    *("05503800", "05507600", "12035000", "12145500", "14185000", "14222500", "14305500", "14306500"),
)
TRUE_GAUGES = ("07068000", "07066000", "14305500")
DAYS = 4125
NOISE = {"l": 0.1, "m": 0.3, "h": 0.6}


class Salinity(MeasuredRecipe):
    def __init__(self, depth: int, level: str) -> None:
        self.lags = range(1, depth + 1)
        self.noise = NOISE[level]
        relevant = [f"Q{gauge}.t-1" for gauge in TRUE_GAUGES]
        super().__init__(
            name=f"Salinity_{depth}_{level}",
            family="Salinity",
            n=DAYS - depth,
            candidates=tuple(f"Q{gauge}.t-{lag}" for gauge in GAUGES for lag in self.lags),
            relevant=relevant,
            properties={"partially_synthetic": True, "collinear": True, "high_noise": level == "h"},
            story=(
                f"The candidates are ln(1 + flow) at 16 US river gauges on each of the last {depth} days. "
                "The output is modelled, and falls as three of them rise; no salinity was measured. Each of "
                "the three is standardised over its gauge's whole record, and the noise ε is standard "
                "normal. All replicates hold the same flows."
            ),
            layout="In the equations, a is {}, b is {} and c is {}.".format(*relevant),
            formulas=(
                rf"#0 = f + {self.noise}\,\mathrm{{sd}}(f)\,\varepsilon",
                r"f = -(\tanh(0.8\,#1) + g + 0.25\,#3)",
                r"g = 0.6\,\tanh(0.7\,#2 + 0.3\,#3)",
            ),
            symbols=["y", "a", "b", "c"],
            origin="The flows, from CAMELS-US, are a stand-in for the original's River Murray records.",
            choices="We chose the gauges, the output's equation and the noise levels.",
            credits=[camels.CREDIT],
        )

    def records(self) -> np.ndarray:
        return np.hstack([lagged(gauge, self.lags, start=len(self.lags)) for gauge in _log_flows().T])

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        a, b, c = (self._standardised(X, column) for column in roles)
        signal = -(each(math.tanh, 0.8 * a) + 0.6 * each(math.tanh, 0.7 * b + 0.3 * c) + 0.25 * c)
        return signal + self.noise * mean_and_sd(signal)[1] * stream.standard_normal(len(X))

    def _standardised(self, X: np.ndarray, column: int) -> np.ndarray:
        mean, sd = mean_and_sd(_log_flows()[:, column // len(self.lags)])
        return (X[:, column] - mean) / sd


@cache
def _log_flows() -> np.ndarray:
    return each(math.log1p, camels.read_series("flows_16_gauges.csv", GAUGES))


RECIPES = tuple(Salinity(depth, level) for depth in (5, 10) for level in NOISE)
