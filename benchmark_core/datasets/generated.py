"""A source that makes each replicate when asked, for the open suite and the blind rounds alike."""

from abc import ABC, abstractmethod

import numpy as np

from benchmark_core.datasets.csvformat import Cells, as_replicate, join_csv
from benchmark_core.datasets.info import DatasetInfo, Replicate


class GeneratedSource(ABC):
    info: DatasetInfo

    def csv(self, number: int) -> bytes:
        X, y = self._table(self.info.checked_number(number))
        return join_csv(self.info.columns, X.text, Cells.of(y).text)

    def replicate(self, number: int) -> Replicate:
        """Exactly the values that `csv` writes, without the detour through a file."""
        X, y = self._table(self.info.checked_number(number))
        return as_replicate(self.info.columns, X.values, Cells.of(y).values, self.relevant(number))

    def relevant(self, number: int) -> tuple[str, ...]:
        return tuple(self.info.candidates[at] for at in sorted(self._roles(self.info.checked_number(number))))

    @abstractmethod
    def _table(self, number: int) -> tuple[Cells, np.ndarray]:
        """The inputs and the output."""

    @abstractmethod
    def _roles(self, number: int) -> list[int]:
        """Where the true inputs stand among the candidates."""
