"""The search over sets of inputs: add while that shortens the description, then try to drop and swap."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from benchmark_core.selectors.base import Floats, Search
from benchmark_core.selectors.swap.faint import faint_inputs
from benchmark_core.selectors.swap.growth import grow
from benchmark_core.selectors.swap.model import Model, Output, fit
from benchmark_core.selectors.swap.noise import scales, with_spread
from benchmark_core.selectors.swap.screens import Screen, pairs, singles, spreaders, teams, triples
from benchmark_core.selectors.swap.shapes import inputs_of, substitute
from benchmark_core.selectors.swap.table import Table

DOUBT = 3.0  # nats: an input that saves less is dropped at the end, and judged again as a faint one
TWIN = 0.3  # the least correlation at which one input is tried in another's place


class SwapSearch:
    def __init__(self, X: Floats, y: Floats, max_inputs: int) -> None:
        self.table = Table(X)
        self.scales = scales(y)
        self.max_inputs = max_inputs
        self.found = Search()
        self.visits: Counter[frozenset[int]] = Counter()
        self.model = with_spread(fit(self.table, self.scales[0], [], np.ones(len(y))))

    def run(self) -> Search:
        while better := next(filter(self.is_better, self.trials()), None):
            self.move(better)
        while lean := next(filter(self.is_close, map(self.without, reversed(self.model.inputs))), None):
            self.move(lean)
        for j in self.model.output.spread_inputs:
            self.admit(j, "spread", np.nan, self.model.residual)
        for j, saving, residual in faint_inputs(self.model):
            self.admit(j, "faint", saving, residual)
        return self.found

    def admit(self, j: int, move: str, saving: float, residual: Floats) -> None:
        if j not in self.found.selected and len(self.found.selected) < self.max_inputs:
            self.record(j, move, saving, residual, accepted=not saving <= 0)
            if not saving <= 0:
                self.found.selected.append(j)

    def is_close(self, trial: Model) -> bool:
        return self.model.saving(trial) < DOUBT

    def trials(self) -> Iterator[Model]:
        """Rivals to the present model. The dear ones are built only if the cheap ones lead nowhere."""
        yield from self.additions(self.model, singles, teams)
        yield from self.rescalings()
        yield from self.removals()
        yield from self.additions(self.model, pairs, triples, spreaders)
        yield from self.unweighted_additions()

    def additions(self, model: Model, *screens: Screen) -> Iterator[Model]:
        outside = [j for j in range(self.table.p) if j not in model.inputs]
        for screen in screens if outside else ():
            for seeds in screen(model, outside):
                inputs = inputs_of([*model.terms, *seeds])
                if len(inputs) <= self.max_inputs:
                    yield grow(model, inputs, seeds, rival=model)

    def unweighted_additions(self) -> Iterator[Model]:
        """Rows that the weights dismiss as noise may be the very rows in which a missing input acts."""
        model, even = self.model, np.ones(self.table.n)
        if np.log(model.weights).std() > 0.3:
            output = Output(model.output.values, model.output.log_slope, even)
            plain = fit(self.table, output, model.terms, even)
            for trial in self.additions(plain, singles, pairs, triples):
                if trial.saving(plain) > 0:
                    yield with_spread(trial)

    def rescalings(self) -> Iterator[Model]:
        """Rebuild the model from nothing: on the plain scale, and on the best of the other scales."""
        model = self.model
        others = [
            trial for trial in self.on_every_scale(model) if trial.output.values is not model.output.values
        ]
        inputs = list(dict.fromkeys([*model.inputs, *model.output.spread_inputs]))[: self.max_inputs]
        plain = replace(self.scales[0], degrees=model.output.degrees)
        for output in [
            plain,
            *(trial.output for trial in others[:1] if trial.output.values is not plain.values),
        ]:
            empty = fit(self.table, output, [], np.ones(self.table.n))
            yield grow(with_spread(grow(empty, inputs)), inputs, rival=model)

    def without(self, j: int) -> Model:
        """The model rebuilt without an input. Its terms are offered again, on the inputs most like it."""
        model = self.model
        others = [i for i in model.inputs if i != j]
        lost = [term for term in model.terms if j in inputs_of([term])]
        rest = fit(
            self.table, model.output, [term for term in model.terms if term not in lost], model.weights
        )
        stripped = [short for term in lost if (short := tuple(f for f in term if f.input != j))]
        stand_ins = [substitute(term, j, i) for i in self.twins(j) if i in others for term in lost]
        return grow(rest, others, stripped + stand_ins[:30], rival=model)

    def twins(self, j: int) -> list[int]:
        likeness = np.abs(self.table.values @ self.table.values[j]) / self.table.n
        return [i for i in np.argsort(-likeness).tolist() if i != j and likeness[i] > TWIN]

    def removals(self) -> Iterator[Model]:
        """The model without each input, and then with an outsider in its place."""
        model, table = self.model, self.table
        outside = [i for i in range(table.p) if i not in model.inputs]
        for j in reversed(model.inputs):
            others = [i for i in model.inputs if i != j]
            yield (without := self.without(j))

            loss = model.saving(without)
            for twin in [i for i in self.twins(j) if i in outside][:2]:
                terms = [substitute(term, j, twin) for term in model.terms]
                swapped = fit(table, model.output, terms, model.weights)
                if model.saving(swapped) < 0.25 * loss + 3:
                    yield grow(swapped, [*others, twin], rival=model)
            for seeds in (
                islice(singles(without, outside, 0.1 * min(loss, table.n / 2)), 1) if outside else ()
            ):
                yield grow(without, inputs_of([*without.terms, *seeds]), seeds, rival=model)

    def is_better(self, trial: Model) -> bool:
        """Refitting the noise changes the yardstick, so only a limit on returns rules out a cycle."""
        inputs = frozenset(trial.inputs)
        margin = 2.0 if inputs == set(self.model.inputs) else 0.0
        allowed = self.visits[inputs] < 3 or inputs < set(self.model.inputs)
        return allowed and trial.saving(self.model) > margin

    def move(self, trial: Model) -> None:
        saving = trial.saving(self.model)
        self.visits[frozenset(trial.inputs)] += 1
        best = self.on_every_scale(trial)[0]
        if best.output.values is not trial.output.values and (other := with_spread(best)).saving(trial) > 0:
            trial = other
        model = grow(with_spread(trial), trial.inputs)

        leaving = [j for j in self.model.inputs if j not in model.inputs]
        entering = [j for j in model.inputs if j not in self.model.inputs]
        self.model = model
        for j in leaving:
            self.record(j, "swap out" if entering else "drop", saving, model.residual, accepted=True)
        for j in entering:
            self.record(j, "swap in" if leaving else "add", saving, model.residual, accepted=True)
        self.found.selected = [j for j in self.found.selected if j not in leaving] + entering

    def on_every_scale(self, model: Model) -> list[Model]:
        """The same terms fitted to each scale of the output, the best first."""
        trust = model.weights / model.output.precision
        outputs = [replace(scale, degrees=model.output.degrees) for scale in self.scales]
        return sorted((fit(self.table, each, model.terms, trust) for each in outputs), key=lambda m: m.misfit)

    def record(self, j: int, move: str, saving: float, residual: Floats, accepted: bool) -> None:
        r2 = 1 - residual.var() / self.model.output.values.var()
        self.found.steps.append({"input": j, "move": move, "score": saving, "r2": r2, "accepted": accepted})
