"""IIS's models on scikit-learn's trees: the yardstick for the speed and the answers of ours."""

from sklearn.ensemble import ExtraTreesRegressor

from benchmark_core.selectors import IISSelector
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.forest import Forest


class SklearnForest(Forest):
    def importances(self, X: Floats, y: Floats) -> Floats:
        return self._fit(X, y).feature_importances_

    def predict(self, X: Floats, y: Floats, queries: Floats) -> Floats:
        return self._fit(X, y).predict(queries)

    def _fit(self, X: Floats, y: Floats) -> ExtraTreesRegressor:
        return ExtraTreesRegressor(self.n_trees, min_samples_split=self.nmin, random_state=self.random).fit(
            X, y
        )


class SklearnIIS(IISSelector):
    _forest_class = SklearnForest
