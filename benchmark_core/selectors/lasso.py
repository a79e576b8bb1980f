"""The lasso (Tibshirani 1996), from scikit-learn."""

import warnings
from numbers import Real

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV, lasso_path
from sklearn.model_selection import KFold
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search, Selector

N_FOLDS = 5
N_PENALTIES = 50


class LassoSelector(Selector):
    """Keep the inputs of the sparsest lasso that cross-validates about as well as the best.

    The penalty with the least error lets in many inputs by chance, so the default is the strongest
    penalty within one standard error of it.

    Parameters
    ----------
    standard_errors : how far above the least error to go. 0 gives the penalty of `LassoCV`.
    random_state : seeds the folds.

    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> LassoSelector(random_state=0).fit(X, 2 * X[:, 4] - X[:, 1]).selected_
    ['x4', 'x1']
    """

    label = "Lasso"
    summary = "Linear regression with an L1 penalty, set by cross-validation and the one-standard-error rule."
    citation = "Tibshirani (1996), Journal of the Royal Statistical Society B 58(1), 267-288"

    _parameter_constraints = {
        "standard_errors": [Interval(Real, 0, None, closed="left")],
        "random_state": ["random_state"],
    }

    def __init__(
        self, standard_errors: float = 1.0, random_state: int | np.random.RandomState | None = None
    ) -> None:
        self.standard_errors = standard_errors
        self.random_state = random_state

    def _search(self, X: Floats, y: Floats) -> Search:
        with warnings.catch_warnings():
            # Collinear inputs converge slowly at the weakest penalties, far from the one that is chosen.
            warnings.simplefilter("ignore", ConvergenceWarning)
            _, path, _ = lasso_path(X, y, alphas=self._penalties(X, y))
        sizes, entry = np.abs(path[:, -1]), (path != 0).argmax(axis=1)
        search = Search()
        basis, r2 = np.empty((len(y), 0)), 0.0
        for j in sorted(np.flatnonzero(sizes > 1e-10).tolist(), key=lambda j: (entry[j], -sizes[j])):
            new = X[:, j] - basis @ (X[:, j] @ basis)
            # The lasso shares a coefficient between copies arbitrarily, so keep only the first.
            accepted = new.std() > 1e-6
            if accepted:
                basis = np.column_stack([basis, new / np.linalg.norm(new)])
                r2 += float((y @ basis[:, -1]) ** 2 / (y @ y))
                search.selected.append(j)
            search.steps.append({"input": j, "score": sizes[j], "r2": r2, "accepted": accepted})
        return search

    def _penalties(self, X: Floats, y: Floats) -> Floats:
        """From the penalty that admits nothing down to the chosen one."""
        folds = KFold(min(N_FOLDS, len(y)), shuffle=True, random_state=self.random_state)
        model = LassoCV(alphas=N_PENALTIES, cv=folds).fit(X, y)
        errors = model.mse_path_.mean(axis=1)
        best = errors.argmin()
        standard_error = model.mse_path_[best].std(ddof=1) / np.sqrt(folds.n_splits)
        chosen = np.argmax(errors <= errors[best] + self.standard_errors * standard_error)
        return model.alphas_[: chosen + 1]
