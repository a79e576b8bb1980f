"""The last look, for inputs whose effect is spread too thinly for any one term to earn its price."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.swap.model import NOISE_FLOOR, Model, input_price, redundancy

LEAST_PRICE = 0.8
DISCOUNT = 1.0  # nats off an input's price: to miss a true input is worse than to take a false one
MODEST = 15.0  # nats that an input saves, up to which fainter ones are no surprise
MAX_SURPRISE = 2.0
# Three guesses at a faint effect, as the expected squared z-score of the input's line, of its square,
# and of the products of each with the chosen inputs, taken together.
GUESSES = np.array([[9.0, 0.0, 0.0, 0.0], [6.0, 6.0, 1.0, 0.0], [6.0, 2.0, 10.0, 3.0]])


class Verdict(NamedTuple):
    input: int
    saving: float
    residual: Floats  # of the model, once this input has joined it


def faint_inputs(model: Model, caution: float) -> Iterator[Verdict]:
    """Outsiders by their pooled evidence, the strongest first, up to the first that falls short.

    The chosen inputs compete too, so that what their own terms missed is not credited to a look-alike.
    """
    table, root = model.table, np.sqrt(model.weights)
    partners = _centred(table.values[model.inputs].clip(-3, 3), model.weights)
    left = _Leftover(model, partners, model.basis * root, model.residual * root)
    outsiders, waiting = set(model.outsiders), list(range(table.p))
    strengths = [model.refit(model.terms_without(j)).misfit - model.misfit for j in model.inputs]
    while outsiders and table.n - len(left.basis) > 2:
        evidence = {j: left.weigh(j)[0] for j in waiting}
        price = max(input_price(table.p - len(outsiders), table.p) - DISCOUNT, LEAST_PRICE)
        price = max(price + _surprise(strengths), 0) + caution
        best = max(waiting, key=evidence.__getitem__)
        if evidence[best] <= price:
            closest = max(outsiders, key=evidence.__getitem__)
            yield Verdict(closest, evidence[closest] - price, left.residual / root)
            return
        left.absorb(best)
        waiting.remove(best)
        if best in outsiders:
            outsiders.remove(best)
            strengths.append(evidence[best])
            yield Verdict(best, evidence[best] - price, left.residual / root)


@dataclass
class _Leftover:
    """What is still unexplained. The basis and the residual carry the square roots of the weights."""

    model: Model
    partners: Floats
    basis: Floats
    residual: Floats

    def weigh(self, j: int) -> tuple[float, Floats]:
        """The log Bayes factor for a faint effect of an input, and the likeliest such effect."""
        model, n = self.model, len(self.residual)
        x = model.table.values[j].clip(-3, 3)
        line, square = _centred(np.array([x, x * x]), model.weights)
        features = np.vstack([line, square, line * self.partners, square * self.partners])
        features *= np.sqrt(model.weights)
        features /= np.sqrt(np.vecdot(features, features))[:, None] + 1e-6
        features -= features @ self.basis.T @ self.basis
        gram, scores = features @ features.T, features @ self.residual

        inflation = n / (n - len(self.basis)) * redundancy(model.persistence * model.table.persistence[j])
        variance = inflation * np.mean(self.residual**2 + NOISE_FLOOR * model.weights) / model.worth
        evidence, coefficients = _bayes_factor(gram, scores / np.sqrt(variance))
        effect = coefficients @ features
        if evidence > 0:
            # Where the effect lies in rows that are noisier than the model thinks, their own noise counts.
            leverage = effect**2 / (effect @ effect)
            errors = self.residual - effect * (effect @ self.residual) / (effect @ effect)
            local = inflation * leverage @ (errors / (1 - leverage.clip(max=0.9))) ** 2
            evidence, _ = _bayes_factor(gram, scores / np.sqrt(max(local, variance)))
        return evidence, effect

    def absorb(self, j: int) -> None:
        _, effect = self.weigh(j)
        effect /= np.linalg.norm(effect)
        self.basis = np.vstack([self.basis, effect])
        self.residual = self.residual - effect * (effect @ self.residual)


def _surprise(strengths: list[float]) -> float:
    """A faint input is cheap among modest ones, and dear where all are strong or none was found."""
    if modest := sum(strength <= MODEST for strength in strengths):
        return -0.3 * log(modest)
    return min(0.5 * log(min(strengths, default=np.inf) / MODEST), MAX_SURPRISE)


def _bayes_factor(gram: Floats, scores: Floats) -> tuple[float, Floats]:
    """Its logarithm, for normal coefficients against none, and their posterior mean."""
    partners = len(scores) // 2 - 1
    counts = np.array([1, 1, partners, partners])
    sizes = np.sqrt(np.repeat(GUESSES / np.maximum(counts, 1), counts, axis=1))
    precision = np.eye(len(scores)) + sizes[:, :, None] * gram * sizes[:, None, :]
    means = sizes * np.linalg.solve(precision, (sizes * scores)[..., None])[..., 0]
    each = 0.5 * (means @ scores - np.linalg.slogdet(precision)[1])
    return np.logaddexp.reduce(each) - np.log(len(GUESSES)), means[each.argmax()]


def _centred(rows: Floats, weights: Floats) -> Floats:
    return rows - (rows @ weights / weights.sum())[:, None]
