"""Boruta (Kursa and Rudnicki 2010), on Extra-Trees."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search
from benchmark_core.selectors.forest import Forest
from benchmark_core.selectors.forest_selector import ForestSelector

MIN_SHADOWS = 5


class BorutaSelector(ForestSelector):
    """Keep the inputs that are more important than every shuffled copy of an input, time after time.

    Parameters
    ----------
    n_trees : trees in each ensemble.
    nmin : a node with fewer rows is a leaf. By default a twentieth of the rows, from 5 to 50.
    max_iter : the most ensembles to grow. An input that is still undecided then is not selected.
    alpha : the level of each test, before it is divided by the number of candidates.
    random_state : seeds the shuffles and the trees.

    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> BorutaSelector(random_state=0).fit(X, X[:, 4] ** 2 + 0.5 * X[:, 1]).selected_
    ['x4', 'x1']
    """

    label = "Boruta"
    summary = "Keeps every input that Extra-Trees find more important than shuffled copies of the inputs."
    citation = "Kursa and Rudnicki (2010), Journal of Statistical Software 36(11), 1-13"
    ordered = False
    quick = False

    _parameter_constraints = ForestSelector._parameter_constraints | {
        "max_iter": [Interval(Integral, 1, None, closed="left")],
        "alpha": [Interval(Real, 0, 0.5, closed="neither")],
    }

    def __init__(
        self,
        n_trees: int = 100,
        nmin: int | None = None,
        max_iter: int = 100,
        alpha: float = 0.01,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_trees = n_trees
        self.nmin = nmin
        self.max_iter = max_iter
        self.alpha = alpha
        self.random_state = random_state

    @property
    def n_iter_(self) -> int:
        """How many ensembles were grown."""
        return int(max(self.steps_.get("iterations", []), default=0))

    def _search_with(self, forest: Forest, X: Floats, y: Floats) -> Search:
        n_candidates = X.shape[1]
        hits, iterations = np.zeros((2, n_candidates), int)
        importance = np.zeros(n_candidates)
        confirmed, rejected = np.zeros((2, n_candidates), bool)
        for _ in range(self.max_iter):
            running = np.flatnonzero(~rejected)
            real, best_shadow = _contest(forest, X.take(running, axis=1), y)
            hits[running] += real > best_shadow
            iterations[running] += 1
            importance[running] += real
            rejected |= ~confirmed & self._is_too_few(hits, iterations)
            confirmed |= ~rejected & self._is_too_few(iterations - hits, iterations)
            if (confirmed | rejected).all():
                break

        importance /= iterations
        ranking = np.lexsort([-importance, -hits / iterations]).tolist()
        selected = [j for j in ranking if confirmed[j]]
        r2 = forest.cross_validate(X[:, selected], y) if selected else 0.0
        decisions = np.select([confirmed, rejected], ["confirmed", "rejected"], "undecided")
        steps = [
            {"input": j, "score": hits[j] / iterations[j], "r2": r2, "accepted": confirmed[j]}
            | {"decision": str(decisions[j]), "iterations": iterations[j], "importance": importance[j]}
            for j in ranking
        ]
        return Search(selected, steps)

    def _is_too_few(self, heads: NDArray[np.int_], tosses: NDArray[np.int_]) -> NDArray[np.bool_]:
        """Whether a fair coin would hardly give so few heads, with Bonferroni's correction."""
        return bdtr(heads, tosses, 0.5) < self.alpha / len(heads)


def _contest(forest: Forest, X: Floats, y: Floats) -> tuple[Floats, float]:
    """The importance of each input, and of the best shadow beside them."""
    n_inputs = X.shape[1]
    shadows = X.T[np.arange(max(n_inputs, MIN_SHADOWS)) % n_inputs]
    for shadow in shadows:
        forest.random.shuffle(shadow)
    importances = forest.importances(np.hstack([X, shadows.T]), y)
    return importances[:n_inputs], importances[n_inputs:].max()
