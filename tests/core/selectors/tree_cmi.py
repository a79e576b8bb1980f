"""Conditional mutual information on SciPy's k-d trees: the tests' oracle and the benchmark's baseline."""

import numpy as np
from scipy.spatial import KDTree
from scipy.special import digamma

from benchmark_core.selectors import KnnCMISelector


def tree_information(X, y, Z, k):
    def counter(*columns):
        points = np.column_stack(columns)
        if not points.size:
            return lambda radii: len(y)
        tree = KDTree(points)
        return lambda radii: tree.query_ball_point(points, radii, p=np.inf, return_length=True)

    in_z, in_yz = counter(Z), counter(y, Z)
    scores = []
    for x in X.T:
        joint = np.column_stack([x, y, Z])
        radii = np.nextafter(KDTree(joint).query(joint, [k + 1], p=np.inf)[0][:, 0], 0)
        terms = digamma(in_z(radii)) - digamma(counter(x, Z)(radii)) - digamma(in_yz(radii))
        scores.append(digamma(k) + terms.mean())
    return np.array(scores)


class TreeCMISelector(KnnCMISelector):
    """The same search, shuffles and seeds."""

    def _information(self, X, y, Z, k):
        return tree_information(X, y, Z, k)
