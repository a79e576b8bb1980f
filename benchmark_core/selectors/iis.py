"""Iterative input selection (Galelli and Castelletti 2013)."""

from numbers import Integral, Real

import numpy as np
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search
from benchmark_core.selectors.forest import Forest
from benchmark_core.selectors.forest_selector import ForestSelector

SHORTLIST = 5


class IISSelector(ForestSelector):
    """Add the input that best explains what an Extra-Trees model still misses, while that helps.

    Parameters
    ----------
    n_trees : trees in each ensemble.
    nmin : a node with fewer rows is a leaf. By default a twentieth of the rows, from 5 to 50.
    tol : an input is kept if it raises the cross-validated R² by more than this.
    max_inputs : the most inputs to select.
    random_state : seeds the folds and the trees.

    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> IISSelector(random_state=0).fit(X, X[:, 4] ** 2 + 0.5 * X[:, 1]).selected_
    ['x4', 'x1']
    """

    label = "IIS"
    summary = "Forward selection that ranks and cross-validates inputs with Extra-Trees."
    citation = "Galelli and Castelletti (2013), Water Resources Research 49(7), 4295-4310"

    _parameter_constraints = ForestSelector._parameter_constraints | {
        "tol": [Interval(Real, 0, None, closed="left")],
        "max_inputs": [Interval(Integral, 1, None, closed="left")],
    }

    def __init__(
        self,
        n_trees: int = 500,
        nmin: int | None = None,
        tol: float = 0.01,
        max_inputs: int = 30,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_trees = n_trees
        self.nmin = nmin
        self.tol = tol
        self.max_inputs = max_inputs
        self.random_state = random_state

    def _search_with(self, forest: Forest, X: Floats, y: Floats) -> Search:
        search = Search()
        target, r2 = y, -np.inf
        while len(search.selected) < min(self.max_inputs, X.shape[1]):
            if search.selected:
                taken = X[:, search.selected]
                target = y - forest.predict(taken, y, taken)
            importances = forest.importances(X, target)
            if not importances.any():  # an exact fit, or too few rows to split
                break
            shortlist = np.argsort(-importances, kind="stable")[:SHORTLIST].tolist()
            scores = {j: forest.cross_validate(X[:, [j]], target) for j in shortlist}
            best = max(scores, key=scores.__getitem__)

            previous = r2
            if best not in search.selected:
                r2 = forest.cross_validate(X[:, [*search.selected, best]], y)
            accepted = r2 - previous > self.tol
            step = {"input": best, "score": scores[best], "r2": r2, "accepted": accepted}
            search.steps.append(step | {"importance": importances[best]})
            if not accepted:
                break
            search.selected.append(best)
        return search
