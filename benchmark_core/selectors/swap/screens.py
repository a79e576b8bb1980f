"""Quick looks at the inputs outside the model, each yielding groups of terms that are worth a trial."""

from collections.abc import Callable, Iterator, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.swap.growth import MAX_FACTORS, promising_terms
from benchmark_core.selectors.swap.model import TERM_PRICE, Model, input_price
from benchmark_core.selectors.swap.shapes import Factor, Term

type Screen = Callable[[Model], Iterator[list[Term]]]

SLACK = 2.5  # nats by which an estimate may fall short and still earn a trial
MAX_TEAM_CANDIDATES = 300
WORK = 5e8  # multiplications that a screen of pairs or triples may spend
LEAST_ROWS = 100  # a screen that cannot afford this many is skipped
TRIPLE_SHAPES = [("rank", 0.0), ("odd wave", 1.75), ("cosine", 2), ("cosine", 3), ("cosine", 4)]
PAIR_SHAPES = [("line", 0.0), ("square", 0.0), ("sign", 0.0), *(("cosine", k) for k in range(2, 11))]


def singles(model: Model, among: Sequence[int] = (), least: float = 0.0) -> Iterator[list[Term]]:
    """One more input, in any shape, alone or times a known term. By default, any outsider."""
    outside = list(among) or model.outsiders
    lines, residual = _unexplained(model, outside)
    savings = _saving(model, (lines @ residual) ** 2) - TERM_PRICE
    found = [(savings[i], (Factor(outside[i]),)) for i in np.argsort(-savings)[:3]]
    hurdle = input_price(len(model.inputs), model.table.p) - SLACK + least
    by_input: dict[int, list[Term]] = {}
    for saving, term in sorted(found + promising_terms(model, outside), reverse=True):
        if saving > hurdle:
            newcomer = next(factor.input for factor in term if factor.input not in model.inputs)
            by_input.setdefault(newcomer, []).append(term)
    yield from list(by_input.values())[:3]


def teams(model: Model) -> Iterator[list[Term]]:
    """Several inputs that explain more together than apart: the best pair of lines, then the best next."""
    outside = model.outsiders
    lines, residual = _unexplained(model, outside)
    keep = np.argsort(-np.abs(lines @ residual))[:MAX_TEAM_CANDIDATES]
    gram, fits = lines[keep] @ lines[keep].T, lines[keep] @ residual
    joint = fits[:, None] ** 2 + (fits - gram * fits[:, None]) ** 2 / np.maximum(1 - gram**2, 1e-5)
    pair = np.unravel_index(joint.argmax(), joint.shape)

    team: list[Term] = []
    explained, price, best, size = 0.0, 0.0, -SLACK, 0
    for place in range(min(len(keep), 8, model.table.n // 5)):
        variances = np.maximum(gram.diagonal(), 1e-5)
        i = pair[place] if place < 2 else np.argmax(fits**2 / variances)
        team.append((Factor(outside[keep[i]]),))
        explained += fits[i] ** 2 / variances[i]
        fits, gram = fits - gram[i] * fits[i] / variances[i], gram - np.outer(gram[i], gram[i]) / variances[i]
        price += TERM_PRICE + input_price(len(model.inputs) + place, model.table.p)
        saving = float(_saving(model, explained)) - price
        if place and saving > best:
            best, size = saving, place + 1
    if size:
        yield team[:size]


def pairs(model: Model) -> Iterator[list[Term]]:
    """Products of two shapes, whose inputs need have no effect alone."""
    p = model.table.p
    if p**2 * LEAST_ROWS > WORK:
        return
    shapes = PAIR_SHAPES[: max(1, int(np.sqrt(WORK / min(model.table.n, 1000)) / p))]
    factors = [Factor(j, *shape) for j in range(p) for shape in shapes]
    columns, signal = _sample(model, factors, WORK / len(factors) ** 2)
    scores = ((columns * signal) @ columns.T) ** 2 / ((columns * signal) ** 2 @ (columns**2).T + 1e-12)
    blocks = scores.reshape(p, len(shapes), p, len(shapes)).swapaxes(1, 2).reshape(p, p, -1)
    # An oblique pattern is spread over several products, so each pair is judged by all that stand out.
    evidence = np.triu(np.maximum(blocks / 2 - 2, 0).sum(axis=2), 1)
    evidence[np.ix_(model.inputs, model.inputs)] = 0
    for flat in np.argsort(-evidence, axis=None)[:2].tolist():
        a, b = divmod(flat, p)
        if evidence[a, b] > 2 * log(p) - SLACK + len(shapes) ** 2 / 20:
            cells = (divmod(cell, len(shapes)) for cell in np.argsort(-blocks[a, b])[:6].tolist())
            yield [(Factor(a, *shapes[s]), Factor(b, *shapes[t])) for s, t in cells]


def triples(model: Model) -> Iterator[list[Term]]:
    """Products of one shape of three inputs, which need have no effect even in pairs."""
    p = model.table.p
    affordable = int(3 * WORK / p**3)  # rows, summed over the shapes
    if p < 3 or affordable < LEAST_ROWS:
        return
    for shape in TRIPLE_SHAPES[: max(1, affordable // min(model.table.n, 500))]:
        columns, signal = _sample(model, [Factor(j, *shape) for j in range(p)], min(affordable, 2000))
        columns /= columns.std(axis=1, keepdims=True) + 1e-12
        best, found = 0.0, (0, 0, 0)
        for a in range(p - 2):
            first, rest = columns[a] * signal, columns[a + 1 :]
            scores = ((rest * first) @ rest.T) ** 2 / (2 * first @ first + 1e-12)
            np.fill_diagonal(scores, 0)
            if scores.max() > best:
                b, c = divmod(int(scores.argmax()), len(rest))
                best, found = scores.max(), (a, a + 1 + b, a + 1 + c)
        if best > 3 * log(p) + 2 and set(found) & set(model.outsiders):
            yield _products(found, [shape, ("line", 0.0), ("sign", 0.0)])


def spreaders(model: Model) -> Iterator[list[Term]]:
    """Inputs that set the spread of the noise are often parts of a product that the model lacks."""
    if 1 < len(inputs := model.output.spread_inputs) <= MAX_FACTORS and set(inputs) & set(model.outsiders):
        yield _products(inputs, [("line", 0.0), ("sign", 0.0)])


def _products(inputs: Sequence[int], shapes: list[tuple[str, float]]) -> list[Term]:
    return [tuple(Factor(j, *shape) for j in sorted(inputs)) for shape in shapes]


def _unexplained(model: Model, inputs: list[int]) -> tuple[Floats, Floats]:
    """The inputs' parts that the model does not span, at unit length, and the residual; both weighted."""
    root = np.sqrt(model.weights)
    lines, basis = model.table.values[inputs] * root, model.basis * root
    lines -= lines @ basis.T @ basis
    lines /= np.sqrt(np.vecdot(lines, lines) + 1e-7 * model.table.n)[:, None]
    return lines, model.residual * root


def _saving(model: Model, explained: Floats | float) -> Floats:
    """The gain in log-likelihood from explaining this much of the weighted sum of squares."""
    share = explained / (model.variance * model.weights @ (1 / model.output.precision))
    return -0.5 * model.worth * model.table.n * np.log1p(-np.minimum(share, 0.999))


def _sample(model: Model, factors: list[Factor], rows: float) -> tuple[NDArray, NDArray]:
    """The factors and the weighted residual on evenly spaced rows, in single precision."""
    every = slice(None, None, int(np.ceil(model.table.n / max(rows, LEAST_ROWS))))
    columns = np.array([model.table.columns([(factor,)])[0, every] for factor in factors], np.float32)
    return columns, model.signal[every].astype(np.float32)
