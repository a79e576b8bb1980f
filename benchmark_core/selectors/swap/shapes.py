"""The vocabulary of the model: a factor is a shape of one input, and a term is a product of factors."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

VALUE, RANK, HEIGHT = range(3)  # an input standardised, ranked from 0 to 1, or measured from its minimum


class Shape(NamedTuple):
    scale: int
    function: Callable[[NDArray, float], NDArray]  # of the input on that scale, and a knob
    price: float  # in nats: about the logarithm of the number of such shapes
    knobs: Sequence[float] = (0.0,)
    spacing: float = 0.0  # between the knobs, where those between them are worth trying


def _tunable(scale: int, function: Callable, price: float, first: float, last: float, count: int) -> Shape:
    return Shape(
        scale, function, price, np.linspace(first, last, count).tolist(), (last - first) / (count - 1)
    )


SHAPES = {
    "line": Shape(VALUE, lambda x, _: x, 0.0),
    "rank": Shape(RANK, lambda u, _: u, 1.5),
    "square": Shape(VALUE, lambda x, _: x * x, 1.0),
    "cube": Shape(VALUE, lambda x, _: x * x * x, 3.0),
    "sign": Shape(RANK, lambda u, _: 1.0 * (u > 0.5), 3.0),
    "log": Shape(HEIGHT, lambda h, shift: np.log(h + shift), 3.0, (0.01, 0.1, 0.5)),
    "cosine": Shape(RANK, lambda u, k: np.cos(np.pi * k * u), 4.0, (2, 3, 4, 5, 6)),
    "sigmoid": _tunable(VALUE, lambda x, centre: np.tanh(2 * (x - centre)), 4.0, -1, 1, 3),
    "rise": _tunable(VALUE, lambda x, knot: np.maximum(x - knot, 0), 4.5, -1.5, 2, 8),
    "fall": _tunable(VALUE, lambda x, knot: np.minimum(x - knot, 0), 4.5, -1.5, 1.5, 7),
    "above": _tunable(RANK, lambda u, cut: 1.0 * (u > cut), 5.0, 0.05, 0.95, 13),
    "below": _tunable(RANK, lambda u, cut: 1.0 * (u <= cut), 5.0, 0.05, 0.95, 13),
    "even wave": _tunable(VALUE, lambda x, frequency: np.cos(frequency * x), 5.5, 1, 16, 21),
    "odd wave": _tunable(VALUE, lambda x, frequency: np.sin(frequency * x), 5.5, 1, 16, 21),
}
GATES = {"rise", "fall", "above", "below"}  # left uncentred, so that they switch a product off
OPPOSITE = {"above": "below", "below": "above"}
GRID = [(name, knob) for name, shape in SHAPES.items() for knob in shape.knobs if name != "below"]
PLAIN = [(name, knob) for name, knob in GRID if name in ("line", "rank", "square", "log")]


class Factor(NamedTuple):
    input: int
    shape: str = "line"
    knob: float = 0.0


type Term = tuple[Factor, ...]  # sorted, so that a product has one spelling


def times(term: Term, factor: Factor) -> Term:
    return tuple(sorted((*term, factor)))


def inputs_of(terms: Sequence[Term]) -> list[int]:
    return list(dict.fromkeys(factor.input for term in terms for factor in term))


def splits(term: Term) -> Iterator[tuple[Term, Factor]]:
    """Each factor of a term, after the product of the others."""
    for place, factor in enumerate(term):
        yield term[:place] + term[place + 1 :], factor


def flips(term: Term) -> Iterator[Term]:
    """The term with one of its steps facing the other way."""
    for rest, factor in splits(term):
        if factor.shape in OPPOSITE:
            yield times(rest, Factor(factor.input, OPPOSITE[factor.shape], factor.knob))


def variants(term: Term) -> Iterator[Term]:
    """The term with one factor left out, or with one knob turned a little, or with a step flipped."""
    yield from flips(term)
    for rest, factor in splits(term):
        if rest:
            yield rest
        if spacing := SHAPES[factor.shape].spacing:
            for turn in (-1 / 3, -1 / 9, 1 / 9, 1 / 3):
                yield times(rest, Factor(factor.input, factor.shape, round(factor.knob + turn * spacing, 4)))


def substitute(term: Term, old: int, new: int) -> Term:
    return tuple(sorted(factor._replace(input=new) if factor.input == old else factor for factor in term))
