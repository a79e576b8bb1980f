"""The rivals to a model: one with more inputs, with fewer, with others, or on another scale."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from benchmark_core.selectors.swap.growth import grow
from benchmark_core.selectors.swap.model import Model, Output, fit
from benchmark_core.selectors.swap.noise import with_spread
from benchmark_core.selectors.swap.screens import Screen, pairs, singles, spreaders, teams, triples
from benchmark_core.selectors.swap.shapes import inputs_of, substitute

MAX_STAND_INS = 30


@dataclass(frozen=True)
class Moves:
    scales: list[Output]  # the plain one first
    max_inputs: int

    def rivals(self, model: Model) -> Iterator[Model]:
        """Lazily, so that the dear ones are built only if the cheap ones lead nowhere."""
        yield from self.additions(model, singles, teams)
        yield from self.fresh_starts(model)
        for j in reversed(model.inputs):
            yield (rest := without(model, j))
            yield from swaps(model, j, rest)
        yield from self.additions(model, pairs, triples, spreaders)
        yield from self.unweighted_additions(model)

    def additions(self, model: Model, *screens: Screen) -> Iterator[Model]:
        for screen in screens if model.outsiders and len(model.inputs) < self.max_inputs else ():
            for seeds in screen(model):
                inputs = inputs_of([*model.terms, *seeds])
                if len(inputs) <= self.max_inputs:
                    # A team enters at once, because no member need earn its price alone.
                    start = model.refit(model.terms + seeds) if screen is teams else model
                    yield grow(start, inputs, seeds, rival=model)

    def unweighted_additions(self, model: Model) -> Iterator[Model]:
        """Rows that the weights dismiss as noise may be the very rows in which a missing input acts."""
        if np.log(model.weights).std() > 0.3:
            even = np.ones(model.table.n)
            plain = fit(
                model.table, Output(model.output.values, model.output.log_slope, even), model.terms, even
            )
            for trial in self.additions(plain, singles, pairs, triples):
                if trial.saving(plain) > 0:
                    yield with_spread(trial)

    def fresh_starts(self, model: Model) -> Iterator[Model]:
        """The model rebuilt from nothing: on the plain scale, and on the best scale other than its own."""
        inputs = list(dict.fromkeys([*model.inputs, *model.output.spread_inputs]))[: self.max_inputs]
        plain = replace(self.scales[0], degrees=model.output.degrees)
        others = [each.output for each in self.rescaled(model) if not each.output.on_scale_of(model.output)]
        for output in [plain, *(other for other in others[:1] if not other.on_scale_of(plain))]:
            empty = fit(model.table, output, [], np.ones(model.table.n))
            yield grow(with_spread(grow(empty, inputs)), inputs, rival=model)

    def settle(self, model: Model) -> Model:
        """After a move: choose the scale and the noise afresh, and let the terms adapt to them."""
        best = self.rescaled(model)[0]
        if not best.output.on_scale_of(model.output) and (other := with_spread(best)).saving(model) > 0:
            model = other
        return grow(with_spread(model), model.inputs)

    def rescaled(self, model: Model) -> list[Model]:
        """The same terms fitted to each scale of the output, the best first."""
        trust = model.weights / model.output.precision
        outputs = [replace(scale, degrees=model.output.degrees) for scale in self.scales]
        fits = [fit(model.table, output, model.terms, trust) for output in outputs]
        return sorted(fits, key=lambda each: each.misfit)


def without(model: Model, j: int) -> Model:
    """The model regrown without an input, whose terms are offered again on the inputs most like it."""
    others = [i for i in model.inputs if i != j]
    rest = model.refit(model.terms_without(j))
    lost = [term for term in model.terms if term not in rest.terms]
    stripped = [short for term in lost if (short := tuple(factor for factor in term if factor.input != j))]
    stand_ins = [substitute(term, j, twin) for twin in model.table.twins(j, others) for term in lost]
    return grow(rest, others, stripped + stand_ins[:MAX_STAND_INS], rival=model)


def swaps(model: Model, j: int, rest: Model) -> Iterator[Model]:
    """An outsider in place of input j: its closest twins, then whichever best fills the gap in `rest`."""
    if not model.outsiders:
        return
    loss = model.saving(rest)
    for twin in model.table.twins(j, model.outsiders)[:2]:
        swapped = model.refit([substitute(term, j, twin) for term in model.terms])
        if model.saving(swapped) < 0.25 * loss + 3:
            yield grow(swapped, swapped.inputs, rival=model)
    # A screen sees at most half a nat a row, however much an input would save.
    least = 0.1 * min(loss, model.table.n / 2)
    for seeds in islice(singles(rest, model.outsiders, least), 1):
        yield grow(rest, inputs_of([*rest.terms, *seeds]), seeds, rival=model)
