"""The record that lets `ivs run` resume: an SQLite file beside the results file."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from benchmark_core.cli.files import sha256_of, written_whole
from benchmark_core.problems import InputError
from benchmark_core.scoring import Selection
from benchmark_core.selections import write_selections

APPLICATION_ID = int.from_bytes(b"IVSB")
OPENING = f"""
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA synchronous = OFF;
    BEGIN EXCLUSIVE;
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE IF NOT EXISTS facts (name PRIMARY KEY, value);
    CREATE TABLE IF NOT EXISTS results (dataset, number, selected, seconds, UNIQUE (dataset, number));
    CREATE TABLE IF NOT EXISTS written (sha256 PRIMARY KEY);
    COMMIT;
"""


class Journal:
    """What made a results file, and every result so far. Only one run at a time can hold it."""

    def __init__(self, results_file: Path) -> None:
        self.results_file = results_file
        self.path = results_file.with_name(f"{results_file.name}.resume")
        if not self.path.exists():
            self._refuse_a_strangers_file(set())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        self.db = sqlite3.connect(self.path, timeout=0, isolation_level=None)
        try:
            self._open()
        except BaseException:
            self.db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        unused = not self.selections() and not self.results_file.exists()
        self.db.close()
        if unused:
            self.path.unlink()

    def _open(self) -> None:
        try:
            empty = self.path.stat().st_size == 0
            if not empty and self.db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise sqlite3.DatabaseError("it belongs to another program")
            self.db.executescript(OPENING)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InputError(f"Another `ivs run` is writing {self.results_file}.") from None
            raise InputError(f"Cannot use {self.path}: {error}. Choose another --out.") from None
        self._refuse_a_strangers_file(self._written())
        if self._written() and not self.results_file.exists():
            self._forget()  # whoever removes the results file expects a fresh start

    def _forget(self) -> None:
        self.results_file.unlink(missing_ok=True)
        self.db.executescript("BEGIN; DELETE FROM facts; DELETE FROM results; DELETE FROM written; COMMIT;")

    def _written(self) -> set[str]:
        return {sha256 for (sha256,) in self.db.execute("SELECT sha256 FROM written")}

    def _refuse_a_strangers_file(self, ours: set[str]) -> None:
        if self.results_file.exists() and sha256_of(self.results_file) not in ours:
            raise InputError(
                f"{self.results_file} exists, and is not as `ivs run` left it. Choose another --out."
            )

    def begin(self, facts: Mapping[str, str], restart: bool) -> None:
        """Go on with the earlier results only if they share these facts."""
        if restart or not self.selections():
            self._forget()
        earlier = dict(self.db.execute("SELECT name, value FROM facts"))
        if changed := next((name for name in facts if earlier.get(name, facts[name]) != facts[name]), None):
            raise InputError(
                f"The results so far in {self.results_file} come from {changed}. "
                "Choose another --out, or discard them with --restart."
            )
        self.db.executemany("INSERT OR IGNORE INTO facts VALUES (?, ?)", facts.items())

    def add(self, result: Selection) -> None:
        row = (result.dataset, result.replicate, json.dumps(result.selected), result.seconds)
        self.db.execute("INSERT INTO results VALUES (?, ?, ?, ?)", row)

    def selections(self) -> list[Selection]:
        rows = self.db.execute("SELECT * FROM results ORDER BY dataset, number")
        return [Selection(name, number, tuple(json.loads(names)), time) for name, number, names, time in rows]

    def write_results(self) -> None:
        if selections := self.selections():
            self._refuse_a_strangers_file(self._written())
            content = write_selections(selections).encode()
            # Noted first, so that the file is known as ours whenever we are killed.
            self.db.execute("INSERT OR IGNORE INTO written VALUES (?)", [hashlib.sha256(content).hexdigest()])
            with written_whole(self.results_file) as file:
                file.write(content)
