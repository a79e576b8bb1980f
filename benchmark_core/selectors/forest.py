"""Extra-Trees regression (Geurts et al. 2006), as IIS and Boruta use it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.lanes import pack
from benchmark_core.selectors.kernels.one_input_trees import BATCH, grow_one_input_trees
from benchmark_core.selectors.kernels.trees import grow_trees

N_FOLDS = 5


@dataclass(frozen=True)
class Forest:
    """Trees without bootstrap that try one random cut on every input, and split nodes of `nmin` rows or more.

    Each call grows a new ensemble. Several inputs are compared in single precision.
    """

    n_trees: int
    nmin: int
    random: np.random.RandomState

    def importances(self, X: Floats, y: Floats) -> Floats:
        """Each input's share of the variance reduction. All are 0 if there was none."""
        gains, _ = self._grow(X, y, X[:0])
        return gains / (gains.sum() or 1)

    def predict(self, X: Floats, y: Floats, queries: Floats) -> Floats:
        if X.shape[1] == 1:
            return self._predict_from_one(X[:, 0], y, queries[:, 0])
        return self._grow(X, y, queries)[1]

    def cross_validate(self, X: Floats, y: Floats) -> float:
        """1 - var(error) / var(observed), averaged over folds of consecutive rows."""
        unexplained = []
        for fold in np.array_split(np.arange(len(y)), min(N_FOLDS, len(y) // 2)):
            observed = y[fold]
            error = observed - self.predict(np.delete(X, fold, axis=0), np.delete(y, fold), X[fold])
            # A fold of equal values, such as dry days, has no variance of its own to explain.
            variance = observed.var()
            unexplained.append(error.var() / (variance if variance > 1e-20 * y.var() else y.var()))
        return 1 - float(np.mean(unexplained))

    def _grow(self, X: Floats, y: Floats, queries: Floats) -> tuple[Floats, Floats]:
        n_rows, n_inputs = X.shape
        width = 8 if n_inputs <= 8 else 16
        columns = _blocks(X, width)
        # The finest unit in which no sum of targets can overflow 32 bits.
        level = y.mean()
        unit = np.abs(y - level).sum() / 2**31 or 1.0
        gains, predictions = np.zeros((len(columns), width)), np.zeros(len(queries))
        grow_trees(
            pack(columns.swapaxes(1, 2)),
            columns,
            np.rint((y - level) / unit).astype(np.int32),
            _blocks(queries, width),
            self.n_trees,
            self.nmin,
            pack(self.random.randint(-(2**31), 2**31, size=(1, width), dtype=np.int32)),
            np.empty((2, n_rows), np.uint32),
            np.empty((2, len(queries)), np.uint32),
            np.empty((n_rows, 6), np.intp),
            gains,
            predictions,
        )
        return gains.ravel()[:n_inputs], level + predictions * (unit / self.n_trees)

    def _predict_from_one(self, x: Floats, y: Floats, queries: Floats) -> Floats:
        if len(x) < self.nmin or x.min() == x.max():
            return np.full(len(queries), y.mean())
        points = np.concatenate([x, queries])
        order = np.argsort(points)
        is_training = order < len(x)
        training = order[is_training]
        jumps = np.zeros(len(points) + 1)
        grow_one_input_trees(
            points[order],
            np.cumulative_sum(is_training, dtype=np.uint32, include_initial=True),
            x[training],
            np.cumulative_sum(y[training], include_initial=True),
            self.n_trees,
            self.nmin,
            self.random.randint(2**64, dtype=np.uint64),
            np.empty((self.n_trees + BATCH * (len(x) // self.nmin) + 1, 2), np.uint32),
            np.empty((3, BATCH), np.uintp),
            np.empty(BATCH),
            jumps,
        )
        points[order] = jumps[:-1].cumsum() / self.n_trees
        return points[len(x) :]


def _blocks(X: Floats, width: int) -> NDArray[np.float32]:
    """Lay a table out by block of inputs, then lane, then row. Spare lanes are constant, so never cut."""
    n_blocks = -(-X.shape[1] // width)
    padded = np.zeros((n_blocks * width, len(X)), np.float32)
    padded[: X.shape[1]] = X.T
    return padded.reshape(n_blocks, width, len(X))
