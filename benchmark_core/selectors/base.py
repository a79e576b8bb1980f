"""What every selector shares: checking the table, and reporting the search."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_X_y, validate_data

from benchmark_core.problems import InputError

type Floats = NDArray[np.float64]


@dataclass
class Search:
    """What a search found, by column number.

    Each step is a record with at least `input`, `score`, `r2` and `accepted`.
    """

    selected: list[int] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)


class Selector(SelectorMixin, BaseEstimator):
    """A scikit-learn selector. A subclass describes itself and implements `_search`.

    After `fit`, `selected_` lists the chosen names in the order chosen, and `steps_` has a row a step.
    """

    label: ClassVar[str]  # the name on the leaderboard
    summary: ClassVar[str]
    citation: ClassVar[str] = ""
    ordered: ClassVar[bool] = True  # whether the order of `selected_` means anything
    quick: ClassVar[bool] = True  # whether a new site runs it unasked
    developed_on_suite: ClassVar[bool] = False

    @abstractmethod
    def _search(self, X: Floats, y: Floats) -> Search:
        """Search for standardised y among the rescaled inputs. Neither y nor any column is constant."""

    def _rescale(self, X: Floats) -> Floats:
        """The inputs as `_search` wants them, from columns between -1 and 1."""
        return standardise(X)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._validate_params()
        if isinstance(y, pd.Series) and not np.isfinite(y.to_numpy(np.float64, na_value=np.nan)).all():
            raise _gaps_in([y.name or "y"])
        checks = {"dtype": np.float64, "y_numeric": True, "ensure_min_samples": 2, "ensure_all_finite": False}
        table, target = check_X_y(_bare(X), _bare(y), estimator=self, **checks)
        validate_data(self, X, skip_check_array=True)  # records the columns' names
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(table.shape[1])])
        if gaps := [names[j] for j in np.flatnonzero(~np.isfinite(table).all(axis=0))]:
            raise _gaps_in(gaps)

        target = target.astype(np.float64)
        varying = np.flatnonzero(table.min(axis=0) < table.max(axis=0))
        search = Search()
        if varying.size and target.min() < target.max():
            inputs = self._rescale(_below_one(table.take(varying, axis=1)))
            search = self._search(inputs, standardise(_below_one(target)))

        self.support_ = np.zeros(len(names), bool)
        self.support_[varying[search.selected]] = True
        self.selected_ = [str(names[varying[j]]) for j in search.selected]
        steps = [step | {"input": str(names[varying[step["input"]]])} for step in search.steps]
        self.steps_ = pd.DataFrame(steps, columns=None if steps else ["input", "score", "r2", "accepted"])
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def standardise(values: Floats) -> Floats:
    """Give each column mean 0 and sample standard deviation 1."""
    n = len(values)
    centred = values - values.sum(axis=0) / n
    centred -= (
        centred.sum(axis=0) / n
    )  # the first mean is rounded, which shows if values differ only slightly
    centred /= np.sqrt(np.einsum("i...,i...->...", centred, centred) / (n - 1))
    return centred


def _bare(data: ArrayLike) -> ArrayLike:
    """The array inside a pandas table of plain numbers, which scikit-learn checks much faster."""
    if isinstance(data, pd.DataFrame | pd.Series) and (values := data.to_numpy()).dtype.kind in "fi":
        return values
    return data


def _below_one(values: Floats) -> Floats:
    """Divide each column by a power of two, which is exact, so that no square overflows or vanishes."""
    return np.ldexp(values, -np.frexp(np.abs(values).max(axis=0))[1])


def _gaps_in(columns: list[Any]) -> InputError:
    return InputError(f"Missing (NaN) or infinite values in column {', '.join(map(str, columns))}")
