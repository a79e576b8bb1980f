"""Finding the best sum of terms on a given set of inputs."""

from collections.abc import Iterable, Sequence
from math import log

import numpy as np

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.stepwise import best_subset
from benchmark_core.selectors.swap.model import NOISE_FLOOR, TERM_PRICE, Model, term_prices
from benchmark_core.selectors.swap.shapes import (
    GRID,
    PLAIN,
    SHAPES,
    Factor,
    Term,
    flips,
    splits,
    times,
    variants,
)

MAX_FACTORS = 4
MAX_PARENTS = 24
MAX_TERMS = 60
MAX_ROUNDS = 8
SHORTLIST = 24
TUNED = 12  # only the newest terms have their knobs turned: the others have had their turn
GRID_PRICES = np.array([TERM_PRICE + SHAPES[name].price for name, _ in GRID], np.float32)


def grow(
    model: Model, inputs: Sequence[int], seeds: Iterable[Term] = (), rival: Model | None = None
) -> Model:
    """Improve the model with terms in `inputs`, giving up once it is unlikely to catch its rival."""
    plain = [(Factor(j, *shape),) for j in inputs for shape in PLAIN]
    seeds = list(seeds)
    for turn in range(MAX_ROUNDS if inputs else 0):
        found = [term for _, term in promising_terms(model, inputs)[:SHORTLIST]]
        found += [flip for term in found for flip in flips(term) if len(term) > 1]
        nearby = [variant for term in model.terms[-TUNED:] for variant in variants(term)]
        grown = reselect(model, [*seeds, *plain, *found, *nearby], len(inputs))
        if grown is model:
            break
        progress = model.misfit - grown.misfit
        model, seeds = grown, []
        if rival and rival.saving(model) > 3 * max(progress, 0) + 3:
            break
        if len(model.terms) >= MAX_TERMS or (turn and progress < 2):
            break
    return model


def reselect(model: Model, offered: Iterable[Term], n_inputs: int) -> Model:
    """The best subset of the model's terms and those offered. The same model, if nothing changes."""
    table = model.table
    pool = list(dict.fromkeys([*model.terms, *offered]))
    prices = term_prices(table, pool, n_inputs, model.persistence)
    columns = np.vstack([table.columns(pool), model.output.values])
    prices *= _fragility(model, columns[:-1])
    kept = choose(columns, model.weights, prices, len(model.terms), model.worth)
    terms = [pool[place] for place in kept]
    return model if terms == model.terms else model.refit(terms)


def choose(columns: Floats, weights: Floats, prices: Floats, start: int = 0, worth: float = 1.0) -> list[int]:
    """Which columns earn their price in a weighted regression of the last. Overwrites `columns`."""
    columns -= (columns @ weights / weights.sum())[:, None]
    columns *= np.sqrt(weights)
    gram = columns @ columns.T
    lengths = np.sqrt(gram.diagonal()) + 1e-9
    floor = NOISE_FLOOR * weights.sum() / lengths[-1] ** 2
    gram /= np.outer(lengths, lengths)
    return np.flatnonzero(best_subset(gram, prices, start, float(len(weights)), worth, floor)).tolist()


def promising_terms(model: Model, inputs: Sequence[int]) -> list[tuple[float, Term]]:
    """Products of a term that the model knows and a shape of one of `inputs`, by their estimated saving.

    Every such product is scored against the residual at once, from sums over each input's bins.
    """
    table, weights = model.table, model.weights
    parents = _parents(model)
    columns = np.vstack([np.ones(table.n), table.columns(parents[1:])])
    columns /= np.sqrt(np.vecdot(columns, columns) / table.n)[:, None] + 1e-30  # to fit single precision
    rows = np.vstack([columns * model.signal, columns**2 * weights, model.basis * weights])
    sums = table.sum_by_bin(inputs, rows).swapaxes(1, 2)
    shapes, m = table.binned_shapes[inputs].swapaxes(1, 2), len(parents)

    products = sums[:, :m] @ shapes  # (inputs, parents, shapes), like the arrays below
    lengths = sums[:, m : 2 * m] @ table.binned_squares[inputs].swapaxes(1, 2)
    # A lone shape often overlaps the model, and only the rest of it can explain anything.
    overlap = ((sums[:, 2 * m :] @ shapes) ** 2).sum(axis=1)
    lengths[:, 0] = np.maximum(lengths[:, 0] - overlap, 0.01 * lengths[:, 0])
    savings = products**2 / (lengths + 1e-6) / 2 - GRID_PRICES

    best = savings.argmax(axis=2)
    net = savings.max(axis=2)
    net[:, 1:] -= term_prices(table, parents[1:], len(inputs), 0) - TERM_PRICE + log(len(model.inputs) + 1)
    order = np.unravel_index(np.argsort(-net, axis=None)[: 2 * SHORTLIST], net.shape)
    return [
        (net[i, parent], times(parents[parent], Factor(inputs[i], *GRID[best[i, parent]])))
        for i, parent in zip(*order, strict=True)
    ]


def _fragility(model: Model, columns: Floats) -> Floats | float:
    """A factor on the price of terms that rest on a few rows, where single residuals can be large."""
    squares = model.weights * model.residual**2 + NOISE_FLOOR
    excess_kurtosis = np.mean(squares**2) / np.mean(squares) ** 2 - 3
    if excess_kurtosis < 1:
        return 1.0
    shares = columns**2 * model.weights
    return 1 + 0.5 * min(excess_kurtosis, 30) * np.vecdot(shares, shares) / (shares.sum(axis=1) ** 2 + 1e-30)


def _parents(model: Model) -> list[Term]:
    lines = [(Factor(j),) for j in model.inputs]
    parts = [rest for term in model.terms for rest, _ in splits(term)]
    short = [term for term in model.terms if len(term) < MAX_FACTORS]
    flipped = [flip for term in short if len(term) == 1 for flip in flips(term)]
    return list(dict.fromkeys([(), *lines, *short, *flipped, *parts]))[:MAX_PARENTS]
