"""The messages between `ivs run` and its workers."""

from dataclasses import dataclass, field
from typing import Any

from benchmark_core.cli.sources import Location
from benchmark_core.scoring import Selection


@dataclass(frozen=True)
class Request:
    """The algorithm as the user named it."""

    words: tuple[str, ...]
    parameters: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Ready:
    """A worker has loaded the algorithm, which these facts identify."""

    identity: dict[str, str]


class Started:
    """A worker has the data in hand, so the algorithm's time limit starts."""


@dataclass(frozen=True)
class Success:
    selection: Selection
    notes: list[str]  # how the algorithm's answer was interpreted


@dataclass(frozen=True)
class Failure:
    dataset: str
    replicate: int
    error: str


@dataclass(frozen=True)
class Job:
    location: Location
    replicate: int

    def failure(self, error: str) -> Failure:
        return Failure(self.location.name, self.replicate, error)
