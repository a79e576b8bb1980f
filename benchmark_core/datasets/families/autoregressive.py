"""AR and TAR: linear and threshold autoregressions (Sharma 2000)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.portable import lagged
from benchmark_core.datasets.recipe import RecastableRecipe

LAGS = range(1, 16)
WARM_UP = 500
SHARMA = (
    "Sharma (2000). Seasonal to interannual rainfall probabilistic forecasts for improved water supply "
    "management: Part 1. Journal of Hydrology 239, 232–239."
)


@dataclass(frozen=True)
class Process:
    family: str
    kind: str
    lags: tuple[int, ...]
    signal: Callable[..., Any]  # of the values at those lags: numbers, or whole columns
    noise: float
    formulas: tuple[str, ...]


AR1 = Process(
    family="AR",
    kind="a first-order autoregression",
    lags=(1,),
    signal=lambda a: 0.9 * a,
    noise=0.866,
    formulas=(r"f = 0.9\,#1",),
)
AR9 = Process(
    family="AR",
    kind="a ninth-order autoregression with three terms",
    lags=(1, 4, 9),
    signal=lambda a, b, c: 0.3 * a - 0.6 * b - 0.5 * c,
    noise=1,
    formulas=(r"f = 0.3\,#1 - 0.6\,#2 - 0.5\,#3",),
)
TAR1 = Process(
    family="TAR",
    kind="a threshold autoregression whose slope changes with the sign of its one term",
    lags=(3,),
    signal=lambda a: np.where(a <= 0, -0.9 * a, 0.4 * a),
    noise=0.1,
    formulas=(r"#1 \le 0: \quad f = -0.9\,#1", r"#1 > 0: \quad f = 0.4\,#1"),
)
TAR2 = Process(
    family="TAR",
    kind="a threshold autoregression with two terms, one of which switches the regime",
    lags=(6, 10),
    signal=lambda a, b: np.where(a <= 0, -0.5 * a + 0.5 * b, 0.8 * b),
    noise=0.1,
    formulas=(r"#1 \le 0: \quad f = 0.5\,(#2 - #1)", r"#1 > 0: \quad f = 0.8\,#2"),
)


class Autoregression(RecastableRecipe):
    casting = (
        "Any lag may play any part, so y is not the series' own next value, whose equation the lags "
        "alone would reveal."
    )

    def __init__(self, name: str, n: int, process: Process) -> None:
        self.process = process
        scale = "" if process.noise == 1 else rf"{process.noise}\,"
        super().__init__(
            name=name,
            family=process.family,
            n=n,
            candidates=tuple(f"x.t-{lag}" for lag in LAGS),
            output="x.t",
            relevant=[f"x.t-{lag}" for lag in process.lags],
            properties={"high_noise": True, "collinear": True},
            story=f"The candidates are the last 15 values of {process.kind}. The noise ε is standard normal.",
            layout="The output x.t is the series' next value.",
            formulas=(rf"#0 = f + {scale}\varepsilon", *process.formulas),
            symbols=["x_t", *(f"x_{{t-{lag}}}" for lag in process.lags)],
            origin="The process and its coefficients are from Sharma (2000).",
            choices=f"Nothing in the equation is our choice. The series' first {WARM_UP} values are dropped.",
            credits=[SHARMA],
        )

    def inputs(self, stream: RandomState) -> Cells:
        return self.open_table(stream)[0]

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        return self._next(X[:, roles].T, stream.standard_normal(len(X)))

    def open_table(self, stream: RandomState) -> tuple[Cells, np.ndarray]:
        values = [0.0] * len(LAGS)
        for shock in stream.standard_normal(WARM_UP + len(LAGS) + self.info.n).tolist():
            values.append(float(self._next([values[-lag] for lag in self.process.lags], shock)))
        series = np.array(values)
        start = len(series) - self.info.n
        return Cells.of(lagged(series, LAGS, start)), series[start:]

    def _next(self, parts: Any, shock: Any) -> Any:
        return self.process.signal(*parts) + self.process.noise * shock


RECIPES = (
    Autoregression("AR1", 500, AR1),
    Autoregression("AR9_500", 500, AR9),
    Autoregression("AR9_70", 70, AR9),
    Autoregression("TAR1", 500, TAR1),
    Autoregression("TAR2", 500, TAR2),
)
