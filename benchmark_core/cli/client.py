"""The Python client of an IVS Bench site."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote
from warnings import warn

import httpx
from platformdirs import user_cache_path

from benchmark_core.cli.connection import Connection, PassingError, SiteError
from benchmark_core.cli.files import read_limited, sha256_of, written_whole
from benchmark_core.problems import InputError
from benchmark_core.scoring import DEFAULT_GAMMA
from benchmark_core.tables.limits import MAX_RESULTS_BYTES
lazy from benchmark_core.datasets.archive import Archive
lazy from benchmark_core.datasets.info import Replicate

__all__ = ["Client", "SiteError"]

type Record = dict[str, Any]
type Results = str | os.PathLike[str] | Iterable[Mapping[str, Any]]

PATIENCE = 600.0  # seconds to wait for the site to build a dataset or score an entry


class Client:
    """Downloads datasets from a site and submits results to it.

    The address and the token default to IVS_SERVER and IVS_TOKEN. A refusal raises `SiteError`.
    """

    def __init__(self, server: str | None = None, token: str | None = None) -> None:
        if not (server := server or os.environ.get("IVS_SERVER")):
            raise InputError("This needs a site. Give its address with --server or in IVS_SERVER.")
        self._site = Connection(server, token or os.environ.get("IVS_TOKEN"))
        self.cache = Path(os.environ.get("IVS_CACHE_DIR") or user_cache_path("ivsbench"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._site.http.close()

    def datasets(self, track: str = "open", *, collection: str | None = None) -> list[Record]:
        """The datasets of a track (open, blind or shared) or of one collection."""
        query = {"collection": collection} if collection else {"track": track}
        return list(self._pages("datasets/", query))

    def dataset(self, name: str) -> Record:
        return self._named("dataset", name)

    def collection(self, slug: str) -> Record:
        return self._named("collection", slug)

    def leaderboard(self, **filters: Any) -> list[Record]:
        """The ranked entries. The filters are the API's, such as `track`, `dataset` and `gamma`."""
        return list(self._pages("leaderboard/", filters))

    def download(self, dataset: str | Record) -> Path:
        """The dataset's ZIP in the cache, fetched only if no copy there has the right SHA-256."""
        record = self.dataset(dataset) if isinstance(dataset, str) else dataset
        name = record["name"]
        if not record["ready"]:
            late = f"The site is still building {name}. Try again later."
            record = _poll(lambda: self.dataset(name), lambda each: each["ready"], PATIENCE, late)
        path = self.cache / f"{_segment(record['sha256'])}.zip"

        def keep_if_intact(response: httpx.Response) -> None:
            digest = hashlib.sha256()
            with written_whole(path) as file:
                for chunk in response.iter_bytes():
                    digest.update(chunk)
                    file.write(chunk)
                if digest.hexdigest() != record["sha256"]:
                    raise PassingError(f"The download of {name} has the wrong SHA-256, so it was not kept.")

        if not path.exists() or sha256_of(path) != record["sha256"]:
            self._site.request("GET", f"datasets/{_segment(name)}/download/", keep_if_intact)
        return path

    def replicates(self, dataset: str | Record) -> Iterator[tuple[int, Replicate]]:
        """Each replicate of a dataset, with its number."""
        with Archive(self.download(dataset)) as archive:
            for number in archive.info.numbers:
                yield number, archive.replicate(number)

    def check(self, results: Results, gamma: float = DEFAULT_GAMMA) -> Record:
        """Have the site check and score results, without an account and without storing them."""
        return self._site.json("POST", "submissions/check/", files=_upload(results), data={"gamma": gamma})

    def submit(self, results: Results, algorithm: str, *, wait: bool = True, **details: Any) -> Record:
        """Enter a results file, or records with `dataset`, `replicate` and `selected`, and return the entry.

        The details are `description`, `parameters`, `code_url`, `citation` and `ordered`.
        """
        if "Authorization" not in self._site.http.headers:
            raise InputError(f"Create a token at {self._site.account_url} and put it in IVS_TOKEN.")
        if isinstance(details.get("parameters"), Mapping):
            details["parameters"] = json.dumps(dict(details["parameters"]))
        # The site answers a repeat with the same entry, so a retry cannot make a second one.
        entry = self._site.json(
            "POST",
            "submissions/",
            files=_upload(results),
            data={"algorithm": algorithm} | {key: value for key, value in details.items() if value},
        )
        return self.wait(entry) if wait else entry

    def wait(self, entry: Record, seconds: float = PATIENCE, warn: Callable[[str], None] = warn) -> Record:
        """The entry once it is scored. `warn` is told once of each hold-up that the site reports."""
        warn_once = cache(warn)

        def current() -> Record:
            record = self._site.json("GET", f"submissions/{_segment(entry['id'])}/")
            if record["warning"]:
                warn_once(record["warning"])
            return record

        entry = _poll(
            current,
            lambda each: each["status"] not in ("waiting", "running"),
            seconds,
            f"The entry is stored, but not scored yet. Follow it at {entry['page_url']}",
        )
        if entry["status"] != "scored":
            raise SiteError(f"Not scored: {entry['error'] or entry['status']}\nSee {entry['page_url']}")
        return entry

    def _named(self, kind: str, name: str) -> Record:
        try:
            return self._site.json("GET", f"{kind}s/{_segment(name)}/")
        except SiteError as error:
            if error.status != 404:
                raise
            raise SiteError(f"{self._site.server} has no {kind} named {name!r}.", 404) from None

    def _pages(self, path: str, query: Any) -> Iterator[Record]:
        while True:
            page = self._site.json("GET", path, params=query)
            yield from page["results"]
            if not page["next"]:
                return
            # Only the query is taken, so that the token goes to no address but the user's.
            query = httpx.URL(page["next"]).params


def _segment(name: object) -> str:
    return quote(str(name), safe="")


def _upload(results: Results) -> dict[str, tuple[str, bytes]]:
    if isinstance(results, str | os.PathLike):
        return {"file": (Path(results).name, read_limited(Path(results), MAX_RESULTS_BYTES))}
    # NumPy's arrays and numbers and pandas' indexes all have `tolist`.
    text = json.dumps(list(results), default=lambda value: getattr(value, "tolist", lambda: list(value))())
    return {"file": ("results.json", text.encode())}


def _poll(fetch: Callable[[], Record], done: Callable[[Record], bool], seconds: float, late: str) -> Record:
    deadline, pause = time.monotonic() + seconds, 0.1
    while not done(record := fetch()):
        if time.monotonic() > deadline:
            raise SiteError(late)
        time.sleep(pause)
        pause = min(pause * 1.3, 3)
    return record
