"""The search over sets of inputs: add while that shortens the description, then try to drop and swap."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmark_core.selectors.base import Floats, Search
from benchmark_core.selectors.swap.growth import grow, reselect
from benchmark_core.selectors.swap.model import Model, fit
from benchmark_core.selectors.swap.noise import scales, with_best_tails, with_spread
from benchmark_core.selectors.swap.screens import proposals
from benchmark_core.selectors.swap.shapes import PLAIN, Factor, inputs_of, substitute
from benchmark_core.selectors.swap.table import Table

TWIN = 0.3  # the least correlation at which one input is tried in another's place


class SwapSearch:
    def __init__(self, X: Floats, y: Floats, max_inputs: int) -> None:
        self.table = Table(X)
        self.scales = scales(y)
        self.max_inputs = max_inputs
        self.found = Search()
        self.visited: list[set[int]] = [set()]
        self.spread_inputs: list[int] = []
        empty = [with_best_tails(fit(self.table, scale, [], scale.precision)) for scale in self.scales]
        self.model = min(empty, key=lambda model: model.misfit)

    def run(self) -> Search:
        for _ in range(4 * self.max_inputs):
            if not (self.take(self.additions()) or self.take(self.removals())):
                break
        for j in self.spread_inputs:
            if j not in self.found.selected and len(self.found.selected) < self.max_inputs:
                self.record(j, "spread", np.nan, self.model, accepted=True)
                self.found.selected.append(j)
        return self.found

    def additions(self) -> Iterator[Model]:
        model = self.model
        for seeds in proposals(model):
            inputs = inputs_of([*model.terms, *seeds])
            if len(inputs) <= self.max_inputs:
                yield grow(model, inputs, seeds, rival=model)

    def removals(self) -> Iterator[Model]:
        """Rebuild the model without each input, and then with the closest outsider in its place."""
        model, table = self.model, self.table
        for j in reversed(model.inputs):
            others = [i for i in model.inputs if i != j]
            lost = [term for term in model.terms if j in inputs_of([term])]
            rest = fit(table, model.output, [term for term in model.terms if term not in lost], model.weights)
            likeness = np.abs(table.values @ table.values[j]) / table.n
            twins = [i for i in np.argsort(-likeness).tolist() if i != j and likeness[i] > TWIN]
            stripped = [short for term in lost if (short := tuple(f for f in term if f.input != j))]
            stand_ins = [substitute(term, j, i) for i in twins if i in others for term in lost]
            yield grow(rest, others, stripped + stand_ins[:30], rival=model)
            for twin in [i for i in twins if i not in others][:2]:
                swapped = fit(
                    table, model.output, [substitute(t, j, twin) for t in model.terms], model.weights
                )
                if swapped.misfit - model.misfit < 0.25 * (rest.misfit - model.misfit) + 3:
                    yield grow(swapped, [*others, twin], rival=model)

    def take(self, trials: Iterator[Model]) -> bool:
        """Move to the first trial that has new inputs and a shorter description."""
        for trial in trials:
            saving = trial.saving(self.model)
            if saving <= 0:
                continue
            if set(trial.inputs) == set(self.model.inputs):
                continue
            if self.visited.count(set(trial.inputs)) < 2:
                self.move(trial, saving)
                return True
        return False

    def move(self, trial: Model, saving: float) -> None:
        leaving = [j for j in self.model.inputs if j not in trial.inputs]
        entering = [j for j in trial.inputs if j not in self.model.inputs]
        for j in leaving:
            self.record(j, "swap out" if entering else "drop", saving, trial, accepted=True)
        for j in entering:
            self.record(j, "swap in" if leaving else "add", saving, trial, accepted=True)
        self.found.selected = [j for j in self.found.selected if j not in leaving] + entering
        self.visited.append(set(trial.inputs))
        self.model, self.spread_inputs = self.rescaled(trial)

    def rescaled(self, model: Model) -> tuple[Model, list[int]]:
        """The model on whichever scale of the output describes it best, with its noise fitted afresh."""
        plain = [(Factor(j, *shape),) for j in model.inputs for shape in PLAIN]
        trust = model.weights / model.output.precision
        trials = [
            fit(self.table, replace(scale, degrees=model.output.degrees), model.terms, trust)
            for scale in self.scales
        ]
        best = min(trials, key=lambda trial: trial.misfit)
        return with_spread(model if best.output.values is model.output.values else grow(best, model.inputs))

    def record(self, j: int, move: str, saving: float, model: Model, accepted: bool) -> None:
        r2 = 1 - model.residual.var() / model.output.values.var()
        self.found.steps.append({"input": j, "move": move, "score": saving, "r2": r2, "accepted": accepted})
