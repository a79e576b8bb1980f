"""NL: a square, a cosine and a weak sine of normal inputs."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.portable import correlated_normals, each
from benchmark_core.datasets.recipe import RecastableRecipe


class Nonlinear(RecastableRecipe):
    def __init__(self, name: str, n: int, correlation: float, noise: float) -> None:
        self.correlation, self.noise = correlation, noise
        relation = f"every pair correlated at {correlation}" if correlation else "independent of each other"
        super().__init__(
            name=name,
            family="NL",
            n=n,
            candidates=tuple(f"x.{i}" for i in range(1, 16)),
            relevant=["x.2", "x.6", "x.9"],
            properties={"non_gaussian": True, "nonlinear": True, "collinear": correlation > 0},
            story=(
                f"The 15 candidates are standard normal, {relation}. Two of them act through even functions, "
                "which linear correlation cannot see, and a third acts weakly. "
                "The noise ε is standard normal."
            ),
            layout="The square is of x.2, the cosine of x.6 and the sine of x.9.",
            formulas=(rf"#0 = f + {noise}\,\varepsilon", r"f = #1^2 + \cos(#2) + 0.35\,\sin(#3)"),
            symbols=["y", "x_2", "x_6", "x_9"],
            origin="The function is the one in the R package synthesis.",
            choices="We chose the noise level and the correlation between the candidates.",
        )

    def inputs(self, stream: RandomState) -> Cells:
        return Cells.of(correlated_normals(stream, self.info.n, self.info.p, self.correlation))

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        a, b, c = X[:, roles].T
        signal = a * a + each(math.cos, b) + 0.35 * each(math.sin, c)
        return signal + self.noise * stream.standard_normal(len(X))


RECIPES = (
    Nonlinear("NL_500", 500, correlation=0, noise=0.1),
    Nonlinear("NL_70", 70, correlation=0, noise=0.1),
    Nonlinear("NL2", 500, correlation=0.75, noise=0.5),
)
