"""One of our selectors, as `ivs run` and `ivs select` take it from the command line."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from benchmark_core.cli.options import find_name
from benchmark_core.problems import InputError
from benchmark_core.selectors import SELECTORS
from benchmark_core.selectors.running import Outcome, run_selector, warm_up


class BuiltIn:
    def __init__(self, name: str, parameters: Mapping[str, Any]) -> None:
        self.name = find_name(name, SELECTORS, "built-in algorithm")
        self.label = SELECTORS[self.name].label
        self.files: list[Path] = []
        known = SELECTORS[self.name]().get_params()
        self.parameters = {
            find_name(key, known, f"{self.name} parameter"): parameters[key] for key in parameters
        }
        try:
            SELECTORS[self.name](**self.parameters)._validate_params()
        except ValueError as error:
            raise InputError(str(error)) from None
        warm_up(self.name)  # compiling must not count towards a time limit

    def fit(self, X: pd.DataFrame, y: pd.Series, seed: int) -> Outcome:
        return run_selector(self.name, X, y, self.parameters.get("random_state", seed), self.parameters)

    def select(self, X: pd.DataFrame, y: pd.Series, seed: int) -> tuple[list[str], float]:
        outcome = self.fit(X, y, seed)
        return list(outcome.selected), outcome.seconds
