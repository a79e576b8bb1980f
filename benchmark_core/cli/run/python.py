"""A user's own Python algorithm: a function of X and y, or a scikit-learn selector."""

import copy
import importlib.util
import inspect
import random
import sys
import time
from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from benchmark_core.problems import InputError


class PythonObject:
    def __init__(self, module_name: str, name: str, parameters: Mapping[str, Any]) -> None:
        module = _import(module_name)
        home = getattr(module, "__file__", None)
        self.files = [Path(home)] if home else []
        try:
            self.target = attrgetter(name)(module)
        except AttributeError:
            raise InputError(f"{module_name} has nothing named {name!r}.") from None

        self.parameters = parameters
        if inspect.isclass(self.target):
            self.target, self.parameters = self.target(**parameters), {}
        if hasattr(self.target, "fit"):
            if self.parameters:
                self.target.set_params(**self.parameters)
        elif not callable(self.target):
            raise InputError(f"{name} is neither a function of X and y nor a selector with `fit`.")

    def select(self, X: pd.DataFrame, y: pd.Series, seed: int) -> tuple[list[str], float]:
        candidates = X.columns  # the algorithm may drop columns from X
        random.seed(seed)
        np.random.seed(seed)  # scikit-learn draws from this wherever random_state is None
        selector = copy.deepcopy(self.target) if hasattr(self.target, "fit") else None
        start = time.perf_counter()
        if selector is None:
            answer = self.target(X, y, **self.parameters)
        else:
            selector.fit(X, y)
            answer = selector
        seconds = time.perf_counter() - start
        return names_in(answer, candidates), seconds


def _import(name: str) -> ModuleType:
    """A script wins over a module of the same name: select.py must not find Python's own `select`."""
    script = Path(f"{name.removesuffix('.py')}.py").resolve()
    sys.path.insert(0, str(script.parent))
    if not (name.endswith(".py") or script.exists()):
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(script.stem, script)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(script.stem, module)
    spec.loader.exec_module(module)
    return module


def names_in(answer: Any, candidates: pd.Index) -> list[str]:
    """Read a fitted selector, names, a mask, column positions or a table of the chosen columns.

    >>> candidates = pd.Index(["a", "b", "c"])
    >>> names_in([2, 0], candidates), names_in([False, True, False], candidates)
    (['c', 'a'], ['b'])
    """
    if hasattr(answer, "fit"):
        answer = _choice_of(answer, candidates)
    if isinstance(answer, str):
        return [answer]
    if not isinstance(answer, Iterable) or isinstance(answer, Mapping):
        raise InputError(f"The algorithm returned {type(answer).__name__}, not a list of names.")
    values = list(answer)
    if all(isinstance(value, str) for value in values):
        return [str(value) for value in values]

    if all(isinstance(value, bool | np.bool_) for value in values):
        if isinstance(answer, pd.Series) and set(answer.index) <= set(candidates):
            return list(answer.index[answer])  # its labels count, in whatever order it was sorted
        if len(values) == len(candidates):
            return list(candidates[values])
    # With repeats, whole numbers are ranks or flags rather than positions.
    elif len(_positions(values, len(candidates))) == len(values):
        return list(candidates[values])
    raise InputError(
        f"The algorithm must return names, distinct column positions from 0 to {len(candidates) - 1}, "
        f"or True or False for each of the {len(candidates)} candidates."
    )


def _positions(values: list[Any], size: int) -> set[int]:
    return {int(value) for value in values if isinstance(value, int | np.integer) and 0 <= value < size}


def _choice_of(selector: Any, candidates: pd.Index) -> Any:
    if hasattr(selector, "selected_"):
        return selector.selected_
    if hasattr(selector, "get_support"):
        return selector.get_support()
    if hasattr(selector, "get_feature_names_out"):
        return selector.get_feature_names_out(candidates)
    raise InputError(f"{type(selector).__name__} selects no inputs. Wrap it in SelectFromModel, for example.")
