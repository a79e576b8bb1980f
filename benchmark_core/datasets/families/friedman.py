"""Friedman's (1991) function of five uniform inputs."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.portable import correlated_normals, each
from benchmark_core.datasets.recipe import RecastableRecipe

NOISE = {"m": 1, "h": 5}
BLOCKS = ([0, 3, 5, 6, 7], [2, 8])  # 11 of the 45 pairs among ten columns
BLOCK_CORRELATION = 0.8


class Friedman(RecastableRecipe):
    def __init__(self, collinear: bool, p: int, level: str) -> None:
        self.blocks = BLOCKS if collinear else ()
        self.noise = NOISE[level]
        relation = "independent of each other"
        layout = "The first five candidates are the true inputs."
        choices = ["A noise level of 1 fits the authors' sample file; we chose 5 for the noisy variants."]
        if collinear:
            relation = "with a quarter of all pairs correlated above 0.7"
            layout += " The correlated blocks are x1, x4, x6, x7, x8 and x3, x9."
            choices += [f"We also chose the two blocks, tied by a Gaussian copula at {BLOCK_CORRELATION}."]
        super().__init__(
            name=f"Friedman_c{25 if collinear else 0}_{p}_{level}",
            family="Friedman",
            n=250,
            candidates=tuple(f"x{i}" for i in range(1, p + 1)),
            relevant=["x1", "x2", "x3", "x4", "x5"],
            properties={"nonlinear": True, "high_noise": level == "h", "collinear": collinear},
            story=(
                f"The {p} candidates are uniform on (0, 1), {relation}. Two act through their product, one "
                "through a parabola and two linearly. The noise ε is standard normal."
            ),
            layout=layout,
            formulas=(
                rf"#0 = f + g + {self.noise if self.noise > 1 else ''}\varepsilon",
                r"f = 10\,\sin(\pi #1 #2) + 20\,(#3 - 0.5)^2",
                r"g = 10\,#4 + 5\,#5",
            ),
            symbols=["y", "x_1", "x_2", "x_3", "x_4", "x_5"],
            origin="The function is from Friedman (1991).",
            choices=" ".join(choices),
            credits=[
                "Friedman (1991). Multivariate adaptive regression splines. Annals of Statistics 19, 1–67."
            ],
        )

    def inputs(self, stream: RandomState) -> Cells:
        X = stream.random_sample((self.info.n, self.info.p))
        for block in self.blocks:
            normal = correlated_normals(stream, len(X), len(block), BLOCK_CORRELATION)
            X[:, block] = each(math.erfc, -normal / math.sqrt(2)) / 2
        return Cells.of(X)

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        x1, x2, x3, x4, x5 = X[:, roles].T
        signal = 10 * each(math.sin, math.pi * x1 * x2) + 20 * np.square(x3 - 0.5) + 10 * x4 + 5 * x5
        return signal + self.noise * stream.standard_normal(len(X))


RECIPES = tuple(
    Friedman(collinear, p, level)
    for collinear, p in [(False, 10), (False, 50), (True, 10)]
    for level in NOISE
)
