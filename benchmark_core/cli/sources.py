"""Where a command finds its datasets: the suite's recipes, ZIPs on disk, or a site."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from benchmark_core.cli.options import Track, find_name
from benchmark_core.cli.output import tracked
from benchmark_core.datasets.archive import Archive
from benchmark_core.datasets.catalogue import DATASETS, SuiteSource, suite_source
from benchmark_core.problems import InputError
from benchmark_core.scoring import DEFAULT_GAMMA, Selection, score_report
lazy from benchmark_core.cli.client import Client, Record, SiteError


@dataclass(frozen=True)
class Location:
    """A dataset on this computer, in a form that can be sent to another process."""

    name: str
    archive: Path | None = None  # None for a recipe of the suite

    @property
    def source(self) -> Archive | SuiteSource:
        return _open_archive(self.archive) if self.archive else suite_source(self.name)

    @property
    def has_truth(self) -> bool:
        return not self.archive or _open_archive(self.archive).has_truth

    @property
    def identity(self) -> str:
        """What tells this dataset from its namesakes: every site has an R1-AR1 of its own."""
        if self.archive and self.name not in DATASETS:
            return _open_archive(self.archive).checksum
        return f"version {self.source.info.version}"


@lru_cache(maxsize=64)
def _open_archive(path: Path) -> Archive:
    return Archive(path)


def local_datasets(data: Path | None, names: Sequence[str] = ()) -> dict[str, Location]:
    """The suite, or the datasets in a ZIP or a folder of ZIPs; only the named ones, if any are named."""
    found = {each.name: each for each in (_archives(data) if data else map(Location, DATASETS))}
    chosen = [find_name(name, found, "dataset") for name in names]
    return {name: found[name] for name in chosen or found}


def _archives(data: Path) -> Iterator[Location]:
    if not (paths := sorted(data.glob("*.zip")) if data.is_dir() else [data]):
        raise InputError(f"{data} holds no dataset's ZIP. `ivs download` fetches them.")
    for path in paths:
        yield Location(_open_archive(path.resolve()).info.name, path.resolve())


def needs_site(track: Track, collection: str | None, names: Sequence[str], server: str | None) -> bool:
    """Whether the user asks for more than the suite, which needs no site."""
    suite = {name.casefold() for name in DATASETS}
    beyond_suite = any(name.casefold() not in suite for name in names)
    return track != Track.OPEN or bool(collection) or bool(server and beyond_suite)


def site_datasets(
    client: Client, track: Track, collection: str | None, names: Sequence[str] = ()
) -> list[Record]:
    """The site's records of a track or a collection. A name needs neither, since names are unique."""
    listed = {record["name"]: record for record in client.datasets(track, collection=collection)}
    if not names:
        return list(listed.values())
    if track == Track.OPEN and not collection:
        return [_any_dataset(client, name, listed) for name in names]
    # Within a round, AR1 stands for R1-AR1.
    short = {name.removeprefix(f"{record['collection']}-"): record for name, record in listed.items()}
    return [(listed | short)[find_name(name, listed | short, "dataset")] for name in names]


def _any_dataset(client: Client, name: str, listed: Mapping[str, Record]) -> Record:
    try:
        return listed.get(name) or client.dataset(name)
    except SiteError as error:
        if error.status != 404:
            raise
        return listed[find_name(name, listed, "dataset")]


def fetch(client: Client, records: Sequence[Record]) -> dict[str, Location]:
    """Bring the site's datasets into the cache."""
    if not records:
        raise InputError("The site has no such datasets yet.")
    return {
        each["name"]: Location(each["name"], client.download(each)) for each in tracked(records, "Fetching")
    }


def report_on(
    selections: Sequence[Selection], datasets: Mapping[str, Location], gamma: float = DEFAULT_GAMMA
) -> dict[str, Any]:
    """The score report. Where the truth is secret it only counts the replicates."""
    sources = {name: location.source for name, location in datasets.items()}
    infos = {name: source.info for name, source in sources.items()}
    if all(datasets[name].has_truth for name in {each.dataset for each in selections}):
        return score_report(selections, infos, lambda name, number: sources[name].relevant(number), gamma)
    report = score_report([], infos, lambda *_: (), gamma)
    return report | {
        "replicates": len(selections),
        "complete": len(selections) == report["expected_replicates"],
    }
