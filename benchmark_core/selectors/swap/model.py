"""A fitted sum of terms, and its description length: the one currency in which all moves are judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import lgamma, log, pi, prod

import numpy as np

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.swap.shapes import SHAPES, Term, inputs_of
from benchmark_core.selectors.swap.table import Table, autocorrelation

TERM_PRICE = 1.5
NO_TREND_PRICE = 3.0  # for an input with no plain rise or fall of its own: chance has many ways to fake one
TRENDS = {"line", "rank", "log"}
CHOICE_PRICE = 3.0  # for transforming the output, and for heavy tails
NOISE_FLOOR = 1e-4  # of the output's variance: a closer fit than this earns nothing more
NORMAL = 1000.0  # degrees of freedom at which Student's t is as good as normal


@dataclass(frozen=True)
class Output:
    """The output on the scale on which it is modelled, and what is assumed of its noise."""

    values: Floats
    log_slope: float  # of the transform, summed over the rows, which makes scales comparable
    precision: Floats  # of each row's noise, with a geometric mean of 1
    degrees: float = NORMAL  # of freedom, of the noise's t distribution
    spread_inputs: tuple[int, ...] = ()  # those on which the precision depends
    spread_price: float = 0.0

    def on_scale_of(self, other: Output) -> bool:
        return self.values is other.values


@dataclass(frozen=True)
class Model:
    table: Table
    output: Output
    terms: list[Term]
    residual: Floats
    weights: Floats
    basis: Floats  # spans the constant and the terms; orthonormal under the weights
    variance: float

    @cached_property
    def inputs(self) -> list[int]:
        return inputs_of(self.terms)

    @cached_property
    def outsiders(self) -> list[int]:
        return sorted(set(range(self.table.p)) - set(self.inputs))

    @cached_property
    def misfit(self) -> float:
        """The negative log-likelihood of the output on its original scale."""
        nu, n = self.output.degrees, self.table.n
        squares = (self.output.precision * self.residual**2 + NOISE_FLOOR) / self.variance
        constant = lgamma(nu / 2) - lgamma((nu + 1) / 2) + 0.5 * log(nu * pi * self.variance)
        return n * constant + (nu + 1) / 2 * np.log1p(squares / nu).sum() - self.output.log_slope

    @cached_property
    def persistence(self) -> float:
        """The residual's autocorrelation, with what the fit absorbed of it; 0 if it may be chance."""
        found = autocorrelation(np.sqrt(self.weights) * self.residual)
        absorbed = 3 * (len(self.terms) + 1) / self.table.n
        return min(float(found) + absorbed, 0.99) if found > 2.5 / np.sqrt(self.table.n) else 0.0

    @cached_property
    def signal(self) -> Floats:
        """The weighted residual in units of its noise: its product with a unit column is a z-score."""
        return self.weights * self.residual * np.sqrt(self.worth / self.variance)

    @property
    def worth(self) -> float:
        """Weighted least squares understates a gain in the t likelihood by this factor."""
        return (self.output.degrees + 3) / (self.output.degrees + 1)

    def length(self, persistence: float) -> float:
        """The nats that it takes to state the inputs, the terms, the noise, and the output given them."""
        k, table = len(self.inputs), self.table
        trends = {term[0].input for term in self.terms if len(term) == 1 and term[0].shape in TRENDS}
        naming = sum(input_price(taken, table.p) for taken in range(k)) + NO_TREND_PRICE * (k - len(trends))
        repeats = redundancy(persistence * table.persistence[self.inputs]).mean() if k else 1.0
        prices = naming * repeats + term_prices(table, self.terms, k, persistence).sum()
        prices += self.output.spread_price + CHOICE_PRICE * (self.output.degrees < NORMAL)
        # Chance fits better the fewer rows are left over, so prices rise as the terms use the rows up.
        used = self.worth**2 * len(self.terms) + (repeats - 1) * k + 2
        return self.misfit + prices * table.n / max(table.n - used, 0.02 * table.n)

    def terms_without(self, j: int) -> list[Term]:
        return [term for term in self.terms if j not in inputs_of([term])]

    def refit(self, terms: list[Term]) -> Model:
        return fit(self.table, self.output, terms, self.weights)

    def saving(self, other: Model) -> float:
        """How much shorter this description is than the other."""
        persistence = min(self.persistence, other.persistence)
        return other.length(persistence) - self.length(persistence)


def fit(table: Table, output: Output, terms: list[Term], weights: Floats) -> Model:
    """Maximise the likelihood by reweighted least squares, starting from `weights`."""
    design = np.vstack([np.ones(table.n), table.columns(terms)])
    nu = output.degrees
    for _ in range(1 if nu == NORMAL else 4):
        used = output.precision if nu == NORMAL else weights
        gram = (design * used) @ design.T
        root = np.linalg.inv(np.linalg.cholesky(gram + np.diag(1e-10 * gram.diagonal() + 1e-30)))
        residual = output.values - root.T @ (root @ (design @ (used * output.values))) @ design
        squares = output.precision * residual**2 + NOISE_FLOOR
        trust = used / output.precision
        for _ in range(1 if nu == NORMAL else 2):
            variance = trust @ squares / trust.sum()
            trust = (nu + 1) / (nu + squares / variance)
        weights = trust * output.precision
    return Model(table, output, terms, residual, used, root @ design, variance)


def input_price(taken: int, candidates: int) -> float:
    """Naming one more input is dear while few are taken: every number of inputs is equally likely."""
    return log(max((candidates - taken) / (taken + 1), 1.5))


def term_prices(table: Table, terms: Sequence[Term], n_inputs: int, persistence: float) -> Floats:
    partner = log(n_inputs + 1)
    prices = np.array([sum([SHAPES[f.shape].price + partner for f in term]) for term in terms])
    prices += TERM_PRICE - partner
    if persistence:
        own = np.array([prod([table.persistence[f.input] for f in term]) for term in terms])
        prices *= redundancy(persistence * own)
    return prices


def redundancy(persistence: Floats) -> Floats:
    """How many rows of an autocorrelated series carry the evidence of one independent row."""
    return (1 + persistence) / (1 - persistence)
