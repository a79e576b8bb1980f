"""What a family of datasets has to say: how its inputs are made, and how the output depends on them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.info import PROPERTIES, DatasetInfo

PAPER = (
    "Humphrey, Galelli, Castelletti, Maier, Dandy and Gibbs (2014). A new evaluation framework for input "
    "variable selection algorithms used in environmental modelling."
)
RECONSTRUCTION = (
    "This is a reconstruction: Humphrey et al. (2014) give the dataset's name and size but no equation, "
    "and their files were not available."
)


class Recipe(ABC):
    """A dataset's facts, and which columns play the parts in its equation on the open track.

    `formulas` are LaTeX lines in which `#0` is the output and `#1`, `#2`... are the parts, for which
    `symbols` stand on the open track. A blind round repeats `story`, `origin` and `choices`, so only
    `layout` may name columns.
    """

    def __init__(
        self,
        *,
        relevant: Sequence[str],
        story: str,
        layout: str,
        formulas: Sequence[str],
        symbols: Sequence[str],
        properties: dict[str, bool],
        origin: str,
        credits: Sequence[str] = (),
        output: str = "y",
        **facts: Any,
    ) -> None:
        self.story = story
        self.formulas = formulas
        self.info = DatasetInfo(
            k=len(relevant),
            output=output,
            properties=tuple(key for key in PROPERTIES if properties.get(key)),
            description=f"{story} {layout}",
            equations=self.equations(symbols),
            origin=f"{RECONSTRUCTION} {origin}",
            citation=" ".join([PAPER, *credits]),
            **facts,
        )
        self.roles = [self.info.candidates.index(name) for name in relevant]

    def equations(self, symbols: Sequence[str]) -> tuple[str, ...]:
        return tuple(re.sub(r"#(\d)", lambda part: symbols[int(part[1])], line) for line in self.formulas)

    @abstractmethod
    def open_table(self, stream: RandomState) -> tuple[Cells, np.ndarray]:
        """The inputs and the output of one replicate on the open track."""


class RecastableRecipe(Recipe):
    """A recipe whose inputs are made first, so that other columns can play the parts in a blind round."""

    casting = "Any column is as likely as any other to play a part."

    @abstractmethod
    def inputs(self, stream: RandomState) -> Cells:
        """One replicate's candidates, made with no knowledge of which will matter."""

    @abstractmethod
    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        """The output, with fresh noise, when the columns `roles` of X play the parts in order."""

    def draw_roles(self, stream: RandomState) -> list[int]:
        return stream.permutation(self.info.p)[: self.info.k].tolist()

    def open_table(self, stream: RandomState) -> tuple[Cells, np.ndarray]:
        X = self.inputs(stream)
        return X, self.respond(X.values, self.roles, stream)


class MeasuredRecipe(RecastableRecipe):
    """A recipe whose inputs are real records, which all its replicates share."""

    @abstractmethod
    def records(self) -> np.ndarray:
        """The candidates."""

    def inputs(self, stream: RandomState) -> Cells:
        return _written_records(self)


@lru_cache(maxsize=2)  # work goes dataset by dataset, and the largest holds 13 MB
def _written_records(recipe: MeasuredRecipe) -> Cells:
    return Cells.of(recipe.records())
