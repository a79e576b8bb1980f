"""Blind rounds: the suite's recipes, with true inputs that only the dependence of y on X gives away."""

import hashlib
import secrets
from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.families import RECIPES
from benchmark_core.datasets.generated import GeneratedSource
from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.datasets.portable import keyed_stream
from benchmark_core.datasets.recipe import RecastableRecipe
from benchmark_core.problems import InputError

SHOWN_REPLICATES = 10


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_digest(seed: str) -> str:
    """What a round publishes from its start. `printf %s SEED | sha256sum` prints the same."""
    return hashlib.sha256(seed.encode()).hexdigest()


def is_shown(number: int) -> bool:
    """Whether the board counts this replicate while the round is open. The others decide the final ranks."""
    return number <= SHOWN_REPLICATES


class BlindSource(GeneratedSource):
    """The inputs, their order, the truth and the noise each come from a stream of their own."""

    def __init__(self, recipe: RecastableRecipe, round_name: str, seed: str) -> None:
        self.info = _blind_info(recipe, round_name)
        self._recipe = recipe
        self._seed = seed

    def _table(self, number: int) -> tuple[Cells, np.ndarray]:
        X = self._recipe.inputs(self._stream(number, "inputs"))
        y = self._recipe.respond(X.values, self._cast(number), self._stream(number, "noise"))
        order = self._order(number)
        return Cells(X.text.take(order, axis=1), X.values.take(order, axis=1)), y

    def _roles(self, number: int) -> list[int]:
        order = self._order(number)
        return [order.index(column) for column in self._cast(number)]

    def _cast(self, number: int) -> list[int]:
        """Which of the recipe's columns play the parts, before the shuffle."""
        return self._recipe.draw_roles(self._stream(number, "truth"))

    def _order(self, number: int) -> list[int]:
        return self._stream(number, "order").permutation(self.info.p).tolist()

    def _stream(self, number: int, purpose: str) -> RandomState:
        return keyed_stream(self._seed, self.info.name, self.info.version, number, purpose)


def round_sources(round_name: str, seed: str) -> dict[str, BlindSource]:
    """A round's datasets by name, in the suite's order.

    >>> sources = round_sources("R1", new_seed())
    >>> len(sources), sources["R1-TAR2"].info.candidates[:3], len(sources["R1-TAR2"].relevant(1))
    (25, ('v01', 'v02', 'v03'), 2)
    """
    if not seed:
        raise InputError(f"Round {round_name} cannot be drawn without its seed.")
    recipes = (recipe for recipe in RECIPES.values() if isinstance(recipe, RecastableRecipe))
    sources = (BlindSource(recipe, round_name, seed) for recipe in recipes)
    return {source.info.name: source for source in sources}


def _blind_info(recipe: RecastableRecipe, round_name: str) -> DatasetInfo:
    info = recipe.info
    return replace(
        info,
        name=f"{round_name}-{info.name}",
        candidates=tuple(f"v{place:0{len(str(info.p))}}" for place in range(1, info.p + 1)),
        output="y",
        description=(
            f"{recipe.story} In this blind version, each replicate's candidates are made first. A secret "
            f"draw then decides which columns play the true inputs' parts, and y is computed from them with "
            f"fresh noise. {recipe.casting} The columns are shuffled anew in every replicate, so a name "
            "means nothing from one file to the next."
        ),
        equations=recipe.equations(["y", *(f"u_{part}" for part in range(1, info.k + 1))]),
        choices=f"{info.choices} The blind draw is our own design; in the equations, u stands for a part.",
    )
