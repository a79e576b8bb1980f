from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from benchmark_core.cli.files import archive_path, written_whole
from benchmark_core.cli.options import AsJson, Server, find_name, split_names
from benchmark_core.cli.output import count, show, show_json, tracked
from benchmark_core.problems import InputError
lazy from benchmark_core.cli.client import Client
lazy from benchmark_core.datasets.archive import write_archive
lazy from benchmark_core.datasets.blind import round_sources, seed_digest


def rebuild(
    name: Annotated[str, Argument(metavar="ROUND", help="A closed round, such as R1.")],
    seed: Annotated[
        str | None, Option(help="The round's seed. Default: the one that the site gives.")
    ] = None,
    sha256: Annotated[str | None, Option(help="The seed's SHA-256, as you noted it at the start.")] = None,
    only: Annotated[list[str] | None, Option("--dataset", "-d", help="Default: all of them.")] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder for the ZIPs. Default: ROUND.")
    ] = None,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """Remake a closed blind round from its seed, and check it.

    The seed must have the announced SHA-256, and must give the site's data and true inputs.
    With --seed, no site is needed. The ZIPs hold the truth, for `ivs score --data`.
    """
    announced = [sha256] if sha256 else []
    published: dict[str, dict[str, Any]] = {}
    if server or not seed:
        round_, published = _ask_site(server, name)
        name, seed = round_["slug"], seed or round_["seed"]
        announced.append(round_["seed_sha256"])
    seed = seed.strip()
    for digest in announced:
        if seed_digest(seed) != digest.strip().lower():
            raise InputError(f"The seed's SHA-256 is {seed_digest(seed)}, not the announced {digest}.")

    sources = round_sources(name, seed)
    known = published or sources
    wanted = [
        find_name(f"{name}-{each.removeprefix(f'{name}-')}", known, "dataset") for each in split_names(only)
    ]
    folder, rows = out or Path(name), []
    for dataset in tracked(wanted or list(known), "Rebuilding"):
        if not (source := sources.get(dataset)):
            raise InputError(f"This version of `ivs` has no recipe for {dataset}.")
        with written_whole(archive_path(folder, dataset)) as file:
            checksum = write_archive(file, source)
        truth = {str(number): set(source.relevant(number)) for number in source.info.numbers}
        differences = _differences(published[dataset], checksum, truth) if published else None
        rows.append({"dataset": dataset, "checksum": checksum, "differences": differences})

    if wrong := [
        f"{row['dataset']} ({' and '.join(row['differences'])})" for row in rows if row["differences"]
    ]:
        raise InputError(f"What the seed gives differs from the site's {', '.join(wrong)}. See {folder}")
    if as_json:
        checks = {"seed_checked": bool(announced), "matches_site": True if published else None}
        show_json({"round": name, "seed_sha256": seed_digest(seed), **checks, "datasets": rows})
        return
    show(f"Rebuilt {count(len(rows), 'dataset')} in {folder}")
    show(f"The seed's SHA-256 is {seed_digest(seed)}{', as announced' if announced else ''}.")
    show("The data and the true inputs match the site's." if published else "No site was compared with.")


def _ask_site(server: str | None, name: str) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The site's record of a closed round, and those of its datasets."""
    with Client(server) as client:
        round_ = client.collection(name)
        if round_["track"] != "blind":
            raise InputError(f"{name} is not a blind round.")
        if not round_["seed"]:
            raise InputError(f"{name} is still open. Its seed is published when it closes.")
        return round_, {dataset: client.dataset(dataset) for dataset in round_["datasets"]}


def _differences(record: dict[str, Any], checksum: str, truth: dict[str, set[str]]) -> list[str]:
    published = {number: set(names) for number, names in (record["relevant"] or {}).items()}
    agreement = {"data": checksum == record["checksum"], "true inputs": truth == published}
    return [part for part, agrees in agreement.items() if not agrees]
