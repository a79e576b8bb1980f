import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from benchmark_core.cli.files import archive_path, written_whole
from benchmark_core.cli.options import AsJson, InCollection, OnTrack, Server, Token, Track, split_names
from benchmark_core.cli.output import count, show, show_json, tracked
lazy from benchmark_core.cli.client import Client
lazy from benchmark_core.cli.sources import fetch, local_datasets, site_datasets
lazy from benchmark_core.datasets.archive import write_archive


def download(
    names: Annotated[list[str] | None, Argument(metavar="[DATASET]...", help="Default: all of them.")] = None,
    out: Annotated[Path, Option("--out", "-o", help="The folder to save them in.")] = Path("ivs-data"),
    unzip: Annotated[bool, Option("--unzip", help="Also unpack each into a folder of CSV files.")] = False,
    track: OnTrack = Track.OPEN,
    collection: InCollection = None,
    server: Server = None,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Save datasets as ZIP files.

    Each download is checked against its SHA-256 and cached. Without a site, the suite is generated here.
    """
    if server or collection or track != Track.OPEN:
        with Client(server, token) as client:
            found = fetch(client, site_datasets(client, track, collection, split_names(names)))
    else:
        found = local_datasets(None, split_names(names))

    saved = []
    for name, location in tracked(found.items(), "Saving"):
        path = archive_path(out, name)
        with written_whole(path) as file:
            if location.archive:
                with location.archive.open("rb") as cached:
                    shutil.copyfileobj(cached, file)
            else:
                write_archive(file, location.source)
        if unzip:
            shutil.unpack_archive(path, path.with_suffix(""))
        saved.append({"dataset": name, "path": str(path), "size": path.stat().st_size})

    if as_json:
        show_json(saved)
    else:
        show(f"Saved {count(len(saved), 'dataset')} in {out}")
