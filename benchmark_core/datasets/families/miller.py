"""Miller: two inputs that tell little apart and everything together, beside a decoy."""

import math

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.recipe import Recipe


class Miller(Recipe):
    """Its inputs are made from its output and give their parts away, so it has no blind version."""

    def __init__(self) -> None:
        super().__init__(
            name="Miller",
            family="Miller",
            n=200,
            candidates=("x1", "x2", "x3"),
            relevant=["x1", "x2"],
            properties={"non_gaussian": True, "collinear": True, "interdependent": True},
            story="The output is the difference of two inputs, each of which says little about it alone.",
            layout=(
                "The decoy x3, a noisy copy of the output, is the best single predictor, so a forward "
                "search takes it first. G is gamma-distributed with shape 2, and each ε is standard normal."
            ),
            formulas=(
                r"#0 = #1 - #2 = (G - 2) / \sqrt{2}",
                r"#1 = 1.2\,\varepsilon_1 + #0 / 2",
                r"#2 = 1.2\,\varepsilon_1 - #0 / 2",
                r"x_3 = #0 + 0.7\,\varepsilon_2",
            ),
            symbols=["y", "x_1", "x_2"],
            origin="The design is a classic counter-example to forward selection.",
            choices=(
                "We set the constants so that PMI and IIS go wrong as the paper describes. That they match "
                "the paper here is calibration, and is no evidence for either."
            ),
        )

    def open_table(self, stream: RandomState) -> tuple[Cells, np.ndarray]:
        n = self.info.n
        y = (stream.standard_gamma(2, n) - 2) / math.sqrt(2)
        common = 1.2 * stream.standard_normal(n)
        decoy = y + 0.7 * stream.standard_normal(n)
        return Cells.of(np.column_stack([common + y / 2, common - y / 2, decoy])), y


RECIPES = (Miller(),)
