"""What every dataset has in common, whether built in, blind or shared."""

import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any, Protocol, Self

from benchmark_core.problems import InputError

if TYPE_CHECKING:  # not lazy, since defining a dataclass would resolve it
    import pandas as pd

PROPERTIES = {
    "non_gaussian": "Non-Gaussian",
    "nonlinear": "Non-linear",
    "high_noise": "High noise",
    "collinear": "Collinear",
    "interdependent": "Interdependent",
    "incomplete": "Incomplete",
    "partially_synthetic": "Partially synthetic",
}


@dataclass(frozen=True, kw_only=True)
class DatasetInfo:
    """The public facts of a dataset. They never include which inputs are the true ones."""

    name: str
    version: int = 1
    family: str
    n: int
    k: int
    candidates: tuple[str, ...]
    output: str
    replicates: int = 30
    properties: tuple[str, ...] = ()  # keys of PROPERTIES
    description: str = ""
    equations: tuple[str, ...] = ()  # LaTeX, a line each
    origin: str = ""  # what comes from the literature
    choices: str = ""  # what is our own choice
    licence: str = "CC BY 4.0"
    citation: str = ""

    @property
    def p(self) -> int:
        return len(self.candidates)

    @property
    def numbers(self) -> range:
        """The numbers of the replicates."""
        return range(1, self.replicates + 1)

    @property
    def columns(self) -> tuple[str, ...]:
        """A replicate's header after `ID`."""
        return (*self.candidates, self.output)

    def checked_number(self, number: int) -> int:
        """The number of one of the replicates as a plain int, since it goes into seeds and file names."""
        if number not in self.numbers:
            raise InputError(f"{self.name} has replicates 1 to {self.replicates}, not {number!r}.")
        return int(number)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"p": self.p}

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> Self:
        known = {field.name: record[field.name] for field in fields(cls) if field.name in record}
        values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in known.items()}
        return cls(**values)


@dataclass(frozen=True)
class Replicate:
    """One table of a dataset. `relevant` is empty where the truth is secret."""

    X: pd.DataFrame
    y: pd.Series
    relevant: tuple[str, ...]


def replicate_seed(dataset: str, number: int) -> int:
    """The algorithm's seed on a replicate, so that a result does not depend on who computes it."""
    return zlib.crc32(f"{dataset}/{number}".encode()) >> 1


class Source(Protocol):
    """Where a dataset's content comes from: a recipe, a blind round, an upload or an archive."""

    @property
    def info(self) -> DatasetInfo: ...

    def csv(self, number: int) -> bytes:
        """The replicate's file: `ID`, the candidates, the output."""

    def relevant(self, number: int) -> tuple[str, ...]:
        """The replicate's true inputs."""
