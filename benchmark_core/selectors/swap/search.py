"""The search: move to a rival while that shortens the description, then judge the doubtful inputs."""

from collections import Counter

import numpy as np

from benchmark_core.selectors.base import Floats, Search
from benchmark_core.selectors.swap.faint import faint_inputs
from benchmark_core.selectors.swap.model import NOISE_FLOOR, Model, fit
from benchmark_core.selectors.swap.moves import Moves, without
from benchmark_core.selectors.swap.noise import scales, with_spread
from benchmark_core.selectors.swap.table import Table

DOUBT = 3.0  # nats: an input that saves less is dropped at the end, and judged again as a faint one
POLISH = 2.0  # nats that a rival with the same inputs must save
MAX_VISITS = 3


class SwapSearch:
    def __init__(self, X: Floats, y: Floats, max_inputs: int, caution: float) -> None:
        self.moves = Moves(scales(y), max_inputs)
        self.caution = caution
        self.model = with_spread(fit(Table(X), self.moves.scales[0], [], np.ones(len(y))))
        self.visits: Counter[frozenset[int]] = Counter()
        self.found = Search()

    def run(self) -> Search:
        while better := next(filter(self._is_better, self.moves.rivals(self.model)), None):
            self._move_to(better)
        while leaner := self._without_a_doubtful_input():
            self._move_to(leaner)
        for j in self.model.output.spread_inputs:
            self._append(j, "spread", np.nan, self.model.residual, accepted=True)
        for j, saving, residual in faint_inputs(self.model, self.caution):
            self._append(j, "faint", saving, residual, accepted=saving > 0)
        return self.found

    def _is_better(self, rival: Model) -> bool:
        """Refitting the noise changes the yardstick, so only a limit on visits rules out a cycle."""
        inputs, present = frozenset(rival.inputs), set(self.model.inputs)
        allowed = self.visits[inputs] < MAX_VISITS or inputs < present
        return allowed and rival.saving(self.model) > (POLISH if inputs == present else 0)

    def _without_a_doubtful_input(self) -> Model | None:
        model = self.model
        # What a nearly exact fit leaves is misfit, not noise, and any related input can trim it.
        exactness = NOISE_FLOOR / np.mean(model.residual**2 + NOISE_FLOOR)
        doubt = DOUBT + self.caution + 0.15 * model.table.n * exactness**2
        leaner = (without(model, j) for j in reversed(model.inputs))
        return next((each for each in leaner if model.saving(each) < doubt), None)

    def _move_to(self, rival: Model) -> None:
        self.visits[frozenset(rival.inputs)] += 1
        saving, self.model = rival.saving(self.model), self.moves.settle(rival)
        leaving = [j for j in self.found.selected if j not in self.model.inputs]
        entering = [j for j in self.model.inputs if j not in self.found.selected]
        for j in leaving:
            self._record(j, "swap out" if entering else "drop", saving, self.model.residual, accepted=True)
            self.found.selected.remove(j)
        for j in entering:
            self._append(j, "swap in" if leaving else "add", saving, self.model.residual, accepted=True)

    def _append(self, j: int, move: str, saving: float, residual: Floats, accepted: bool) -> None:
        if j not in self.found.selected and len(self.found.selected) < self.moves.max_inputs:
            self._record(j, move, saving, residual, accepted)
            if accepted:
                self.found.selected.append(j)

    def _record(self, j: int, move: str, saving: float, residual: Floats, accepted: bool) -> None:
        r2 = 1 - residual.var() / self.model.output.values.var()
        self.found.steps.append({"input": j, "move": move, "score": saving, "r2": r2, "accepted": accepted})
