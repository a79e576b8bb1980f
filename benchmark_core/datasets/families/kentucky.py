"""Kentucky: modelled runoff from a real river's lagged flow and effective rainfall."""

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets import camels
from benchmark_core.datasets.portable import each, lagged
from benchmark_core.datasets.recipe import MeasuredRecipe

DAYS = 4749
DEPTH = 10
FLOW_LAGS, RAIN_LAGS = range(1, DEPTH + 1), range(DEPTH + 1)
CUBIC_METRES_PER_CUBIC_FOOT = 0.0283168
WETNESS_KEPT = 0.95  # from one day to the next


class Kentucky(MeasuredRecipe):
    casting = "Any two of the flow columns play the first two parts, and any two rainfall columns the others."

    def __init__(self) -> None:
        super().__init__(
            name="Kentucky",
            family="Kentucky",
            n=DAYS - DEPTH,
            candidates=(
                *(f"Qt.t-{lag}" for lag in FLOW_LAGS),
                *(f"Ert.t-{lag}" if lag else "Ert.t" for lag in RAIN_LAGS),
            ),
            relevant=["Qt.t-1", "Qt.t-2", "Ert.t", "Ert.t-1"],
            properties={"partially_synthetic": True, "non_gaussian": True, "collinear": True},
            story=(
                "The candidates are a river's flow (m³/s) on the last ten days, and its effective rainfall "
                "today and on those days. Effective rainfall is rain times the catchment's wetness relative "
                "to its wettest day; wetness gains each day's rain and loses 5% a day. The output is a "
                "modelled flow, and the noise ε is standard normal. All replicates hold the same records."
            ),
            layout="In the equations, Q is the flow (the Qt columns) and E the effective rainfall (Ert).",
            formulas=(
                r"\ln(#0) = 0.338 + f + g + 0.1\,\varepsilon",
                r"f = 1.089\,\ln(#1) - 0.184\,\ln(#2)",
                r"g = 0.0617 \sqrt{#3} + 0.0616 \sqrt{#4}",
            ),
            symbols=["y", "Q_{t-1}", "Q_{t-2}", "E_t", "E_{t-1}"],
            origin="Missouri's Current River, from CAMELS-US, is a stand-in for the original's catchment.",
            choices=(
                "We chose the river, the wetness index, the noise and the equation's form. Its coefficients "
                "are a least-squares fit to the measured flow."
            ),
            credits=[camels.CREDIT],
        )

    def records(self) -> np.ndarray:
        cubic_feet, rain = camels.read_series("rainfall_runoff_07068000.csv", ("flow_cfs", "rain_mm")).T
        showers: list[float] = rain[1:].tolist()
        wetness = np.array(list(accumulate(showers, lambda w, r: r + WETNESS_KEPT * w, initial=0.0)))
        flow = cubic_feet * CUBIC_METRES_PER_CUBIC_FOOT
        effective_rain = rain * wetness / wetness.max()
        return np.hstack([lagged(flow, FLOW_LAGS, DEPTH), lagged(effective_rain, RAIN_LAGS, DEPTH)])

    def draw_roles(self, stream: RandomState) -> list[int]:
        # A dry day has no logarithm, so rainfall cannot play a flow's part.
        flows = stream.permutation(len(FLOW_LAGS))
        rains = len(FLOW_LAGS) + stream.permutation(len(RAIN_LAGS))
        return [*flows[:2].tolist(), *rains[:2].tolist()]

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        q1, q2 = each(math.log, X[:, roles[:2]].T)
        r1, r2 = np.sqrt(X[:, roles[2:]].T)
        signal = 0.338 + 1.089 * q1 - 0.184 * q2 + 0.0617 * r1 + 0.0616 * r2
        return each(math.exp, signal + 0.1 * stream.standard_normal(len(X)))


RECIPES = (Kentucky(),)
