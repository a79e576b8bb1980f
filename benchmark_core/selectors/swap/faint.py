"""The last look, for inputs whose effect is spread too thinly for any one term to earn its price."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.swap.model import NOISE_FLOOR, Model, input_price, redundancy

LEAST_PRICE = 1.0
DISCOUNT = 0.7  # nats off an input's price: to miss a true input is worse than to take a false one
FIRST_PRICE = 1.7  # extra for the first input, since there may well be nothing to find
# Three guesses at a faint effect, as the expected squared z-score of the input's line, of its square,
# and of the products of each with the chosen inputs, taken together.
GUESSES = np.array([[9.0, 0.0, 0.0, 0.0], [6.0, 6.0, 1.0, 0.0], [6.0, 2.0, 10.0, 3.0]])


class Verdict(NamedTuple):
    input: int
    saving: float
    residual: Floats  # of the model, once this input has joined it


def faint_inputs(model: Model) -> Iterator[Verdict]:
    """Outsiders by their pooled evidence, the strongest first. The last one falls short, if any does.

    The chosen inputs compete too, so that what their own terms missed is not credited to a look-alike.
    """
    table, root = model.table, np.sqrt(model.weights)
    basis, residual = model.basis * root, model.residual * root
    chosen, waiting = list(model.inputs), list(range(table.p))
    while set(waiting) - set(chosen) and (freedom := table.n - len(basis)) > 2:
        variance = (residual @ residual + NOISE_FLOOR * model.weights.sum()) / freedom / model.worth
        partners = _centred(table.values[model.inputs].clip(-3, 3), model.weights)
        evidence, effect = {}, {}
        for j in waiting:
            noise = np.sqrt(variance * redundancy(model.persistence * table.persistence[j]))
            features = _features(table.values[j].clip(-3, 3), partners, model.weights)
            features -= features @ basis.T @ basis
            evidence[j], coefficients = _evidence(features @ features.T, features @ residual / noise)
            effect[j] = coefficients @ features
            effect = {best: effect[best] for best in [max(effect, key=evidence.__getitem__)]}

        price = max(input_price(len(chosen), table.p) - DISCOUNT, LEAST_PRICE) + FIRST_PRICE * (not chosen)
        [(best, column)] = effect.items()
        if evidence[best] <= price:
            closest = max((j for j in waiting if j not in chosen), key=evidence.__getitem__)
            yield Verdict(closest, evidence[closest] - price, residual / root)
            return
        column /= np.linalg.norm(column)
        basis, residual = np.vstack([basis, column]), residual - column * (column @ residual)
        waiting.remove(best)
        if best not in chosen:
            chosen.append(best)
            yield Verdict(best, evidence[best] - price, residual / root)


def _features(x: Floats, partners: Floats, weights: Floats) -> Floats:
    """The line, the square, and each times every partner: weighted, and of unit length."""
    line, square = _centred(np.array([x, x * x]), weights)
    features = np.vstack([line, square, line * partners, square * partners]) * np.sqrt(weights)
    return features / (np.sqrt(np.vecdot(features, features)) + 1e-6)[:, None]


def _evidence(gram: Floats, scores: Floats) -> tuple[float, Floats]:
    """The log Bayes factor for normal coefficients against none, and their posterior mean."""
    partners = len(scores) // 2 - 1
    counts = np.array([1, 1, partners, partners])
    sizes = np.sqrt(np.repeat(GUESSES / np.maximum(counts, 1), counts, axis=1))
    precision = np.eye(len(scores)) + sizes[:, :, None] * gram * sizes[:, None, :]
    means = sizes * np.linalg.solve(precision, (sizes * scores)[..., None])[..., 0]
    each = 0.5 * (means @ scores - np.linalg.slogdet(precision)[1])
    return np.logaddexp.reduce(each) - np.log(len(GUESSES)), means[each.argmax()]


def _centred(rows: Floats, weights: Floats) -> Floats:
    return rows - (rows @ weights / weights.sum())[:, None]
