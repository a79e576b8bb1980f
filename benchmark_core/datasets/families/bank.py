"""Bank: the share of customers whom three banks turn away in a day (DELVE's bank-8 family)."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import SFC64, Generator, RandomState

from benchmark_core.datasets.csvformat import Cells
from benchmark_core.datasets.portable import each
from benchmark_core.datasets.recipe import RecastableRecipe
lazy from benchmark_core.datasets.families.bank_queues import rejection_rates

PARTS = ("a1cx", "a1cy", "b2x", "b2y", "a2pop", "a3pop", "temp", "mxql")
DRAWS = 4  # of those eight, side by side


class Bank(RecastableRecipe):
    casting = "Each part goes to one of the four columns that share its distribution."

    def __init__(self, nonlinear: bool, noisy: bool) -> None:
        self.reach, self.mean_arrivals = (1.0, 1.1) if nonlinear else (0.5, 3.1)
        self.noisy = noisy
        super().__init__(
            name=f"Bank_{'n' if nonlinear else 'f'}{'h' if noisy else 'm'}",
            family="Bank",
            n=400,
            candidates=(*PARTS, *(f"z{i}" for i in range(1, len(PARTS) * (DRAWS - 1) + 1))),
            output="rej",
            relevant=PARTS,
            properties={
                "non_gaussian": True,
                "incomplete": True,
                "nonlinear": nonlinear,
                "high_noise": noisy,
            },
            story=(
                "A row is one simulated day at three banks, and the output is the share of customers who "
                "find the queues full. Eight inputs set the day, in this order: the two coordinates of a "
                "residential area, the two of a bank, the arrival rates from two other areas, how freely "
                "customers pass over the nearest bank, and the longest queue allowed. The day runs on "
                f"{'heavily' if noisy else 'mildly'} disturbed copies of some of them, so the table does not "
                "hold all that matters. The other 24 candidates are unused draws of the same eight."
            ),
            layout=f"The eight are {', '.join(PARTS)}.",
            formulas=(
                r"#0 = \frac{\text{customers turned away}}{\text{all customers}}",
                r"P(\text{bank}) \propto \exp(-\text{distance} / #7)",
                r"\text{queue length} \le #8",
            ),
            symbols=[rf"\mathrm{{{name}}}" for name in ("rej", *PARTS)],
            origin="The queue simulation follows the bank-8 family in the DELVE collection.",
            choices="We added the 24 unused candidates.",
            credits=["DELVE (Data for Evaluating Learning in Valid Experiments), University of Toronto."],
        )

    def inputs(self, stream: RandomState) -> Cells:
        return Cells.of(np.hstack([self.draw_days(self.info.n, stream) for _ in range(DRAWS)]))

    def draw_days(self, days: int, stream: RandomState) -> np.ndarray:
        """The eight recorded inputs, a row a day."""
        places = self.reach * (2 * stream.random_sample((days, 4)) - 1)
        arrivals = self.mean_arrivals * stream.standard_exponential((days, 2))
        temperature = 1 / (1 + each(math.exp, stream.standard_normal(days) - 0.5))
        queue_limit = 5 + np.floor(4 * stream.random_sample(days))
        return np.column_stack([places, arrivals, temperature, queue_limit])

    def draw_roles(self, stream: RandomState) -> list[int]:
        return [part + len(PARTS) * int(DRAWS * stream.random_sample()) for part in range(len(PARTS))]

    def respond(self, X: np.ndarray, roles: Sequence[int], stream: RandomState) -> np.ndarray:
        # Compiled code cannot draw from a RandomState, and Numba's own takes only a 32-bit seed.
        bits = SFC64(int.from_bytes(stream.bytes(32), "big"))
        return rejection_rates(self._disturbed(X[:, roles], stream), Generator(bits))

    def _disturbed(self, recorded: np.ndarray, stream: RandomState) -> np.ndarray:
        area, bank, arrivals, exact = np.hsplit(recorded, [2, 4, 6])
        u_area, u_bank, u_arrivals = stream.random_sample((3, len(recorded), 2))
        if self.noisy:
            area = (area + u_area) / 2
            bank = (bank + u_bank - 0.5) / 1.5
            second = (arrivals[:, 0] + 3.1 * stream.standard_exponential(len(recorded))) / 2
            arrivals = np.column_stack([second, arrivals[:, 1] * (0.5 + u_arrivals[:, 1])])
        else:
            area = (area + u_area - 0.5) / 1.5
            arrivals = arrivals * (0.8 + 0.4 * u_arrivals)
        return np.ascontiguousarray(np.hstack([area, bank, arrivals, exact]))


RECIPES = tuple(Bank(nonlinear, noisy) for nonlinear in (False, True) for noisy in (False, True))
