"""PMI by its N x N formulas in NumPy: the tests' oracle and the benchmark's baseline.

It shares no code with the selector. Kernels are evaluated in place, a cache-sized block of rows at a time.
"""

import numpy as np
import pandas as pd

BLOCK = 32_768  # pairs


def scale(values):
    return (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)


def bandwidth(d, n):
    return (4 / (d + 2)) ** (1 / (d + 4)) * n ** (-1 / (d + 4))


def kernel_blocks(*axes):
    """Yield rows and their weights exp(-|a - b|² / 2) against every point."""
    first, *others = (axis / np.sqrt(2) for axis in axes)
    height = max(BLOCK // len(first), 32)
    for start in range(0, len(first), height):
        rows = slice(start, start + height)
        squares = first[rows, None] - first
        squares *= squares
        for axis in others:
            gaps = axis[rows, None] - axis
            gaps *= gaps
            squares += gaps
        yield rows, np.exp(np.negative(squares, out=squares), out=squares)


def mean_kernel(*axes):
    return np.concatenate([weights.mean(axis=1) for _, weights in kernel_blocks(*axes)])


def marginal_density(v):
    iqr = np.subtract(*np.percentile(v, [75, 25]))
    h = 1.06 * (min(1, iqr / 1.34) if iqr > 1e-12 else 1) * len(v) ** -0.2
    return mean_kernel(v / h) / (np.sqrt(2 * np.pi) * h)


def joint_density(u, v):
    root = np.linalg.cholesky(bandwidth(2, len(u)) ** 2 * np.cov(u, v))
    return mean_kernel(*np.linalg.inv(root) @ [u, v]) / (2 * np.pi * np.linalg.det(root))


def scores(u, V):
    u, V = scale(u), scale(V)
    f_u = marginal_density(u)
    return np.array([np.log(joint_density(u, v) / (f_u * marginal_density(v))).mean() for v in V.T.copy()])


def regression(Z, values):
    n, d = Z.shape
    h = bandwidth(d, n)
    floor = 1e-6 * (np.sqrt(2 * np.pi) * h) ** d * np.sqrt(np.linalg.det(np.atleast_2d(np.cov(Z.T))))
    predictions = np.empty_like(values)
    for rows, weights in kernel_blocks(*Z.T.copy() / h):
        np.fill_diagonal(weights[:, rows], 0)
        predictions[rows] = weights @ values / np.maximum(weights.sum(axis=1, keepdims=True), floor)
    return predictions


def direct_pmi(X, y, steps):
    """The first steps of the search, with no stopping rule."""
    table = scale(np.column_stack([X, y]))
    n, residuals, taken, log = len(table), table, [], []
    for d in range(1, steps + 1):
        left = [j for j in range(X.shape[1]) if j not in taken]
        score = scores(residuals[:, -1], residuals[:, left])
        taken.append(left[score.argmax()])
        residuals = table - regression(table[:, taken], table)
        squares = np.sum(residuals[:, -1] ** 2)
        deviations = np.abs(score - np.median(score))
        log.append(
            {
                "input": X.columns[taken[-1]],
                "score": score.max(),
                "r2": 1 - squares / np.sum(table[:, -1] ** 2),
                "aic": n * np.log(squares / n) + 2 * (d + 1),
                "hampel": deviations[score.argmax()] / (1.4826 * np.median(deviations)),
            }
        )
    return pd.DataFrame(log)
