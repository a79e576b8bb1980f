"""What it costs to build the datasets' ZIPs, and to get one replicate."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets.archive import Archive, write_archive, write_bundle
from benchmark_core.datasets.blind import new_seed, round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.datasets.info import Source
from benchmarks.report import best_time, print_table


def build_archives(sources: Mapping[str, Source], folder: Path) -> None:
    for name, source in sources.items():
        with (folder / f"{name}.zip").open("wb") as file:
            write_archive(file, source)


def build_bundle(sources: Mapping[str, Source], folder: Path) -> None:
    with ExitStack() as files:
        archives = [(name, files.enter_context((folder / f"{name}.zip").open("rb"))) for name in sources]
        write_bundle(files.enter_context((folder / "bundle.zip").open("wb")), archives)


def building_rows(folder: Path) -> Iterator[tuple[object, ...]]:
    collections: dict[str, Mapping[str, Source]] = {
        "Open suite": {name: suite_source(name) for name in DATASETS},
        "Blind round": round_sources("R1", new_seed()),
    }
    for title, sources in collections.items():
        archives = best_time(partial(build_archives, sources, folder), repeats=1)
        bundle = best_time(partial(build_bundle, sources, folder), repeats=1)
        replicates = sum(source.info.replicates for source in sources.values())
        yield title, replicates, archives, bundle, (folder / "bundle.zip").stat().st_size / 1e6


def reading_rows(folder: Path) -> Iterator[tuple[object, ...]]:
    def read(name: str) -> None:
        with Archive(folder / f"{name}.zip") as archive:
            archive.replicate(30)

    for name in ("AR9_500", "Bank_fm", "Kentucky", "Salinity_10_h"):
        yield name, 1000 * best_time(partial(load_replicate, name, 30)), 1000 * best_time(partial(read, name))


def main() -> None:
    load_replicate("Bank_nm", 1)  # compiles the simulation
    with tempfile.TemporaryDirectory() as folder:
        header = ["Collection", "Replicates", "Generate and ZIP (s)", "Bundle (s)", "Download (MB)"]
        print_table("Building the datasets (CPU time)", header, building_rows(Path(folder)))
        header = ["Dataset", "load_replicate (ms)", "From its ZIP (ms)"]
        print_table("Getting one replicate (CPU time, best of 3)", header, reading_rows(Path(folder)))


if __name__ == "__main__":
    main()
