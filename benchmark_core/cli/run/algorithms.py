"""The three kinds of algorithm. Each is given a replicate's table and a seed, and nothing else."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import IO

from benchmark_core.cli.files import sha256_of
from benchmark_core.cli.run.jobs import Request
from benchmark_core.problems import InputError
lazy from benchmark_core.cli.builtin import BuiltIn
lazy from benchmark_core.cli.run.python import PythonObject
lazy from benchmark_core.selectors import SELECTORS

OBJECT_REFERENCE = re.compile(r"(?P<module>[\w.]+|.+\.py):(?P<name>[\w.]+)")
MAX_PRINTED_BYTES = 2**20
R_LINE_NUMBER = re.compile(r"^ *\[\d+\] +(?=\S)", re.MULTILINE)


type Algorithm = BuiltIn | PythonObject | Command


def load_algorithm(request: Request, scratch: Path) -> Algorithm:
    first, *rest = request.words
    if not rest and (reference := OBJECT_REFERENCE.fullmatch(first)):
        return PythonObject(reference["module"], reference["name"], request.parameters)
    if not rest and re.fullmatch(r"\w+", first) and (first.lower() in SELECTORS or not shutil.which(first)):
        return BuiltIn(first, request.parameters)
    if request.parameters:
        raise InputError("--param is for Python algorithms. Put a command's settings in the command.")
    return Command(list(request.words) if rest or Path(first).is_file() else _split(first), scratch)


def identify(request: Request, algorithm: Algorithm) -> dict[str, str]:
    """What must stay the same for results to belong in one file, keyed by how we name a change."""
    return {
        "another algorithm": json.dumps(request.words),
        "other parameters": repr(sorted(request.parameters.items())),
        **{f"another version of {path.name}": sha256_of(path) for path in algorithm.files},
    }


class Command:
    """A program that is handed the path of a CSV file and prints names. No shell is involved."""

    SCRIPTS = {".r", ".m", ".py", ".jl", ".sh", ".jar"}

    def __init__(self, words: list[str], scratch: Path) -> None:
        if not words or not shutil.which(words[0]):
            raise InputError(
                f"There is no program {''.join(words[:1])!r} to run. Give a built-in name, module:object, "
                'or a whole command such as "Rscript select.R".'
            )
        self.words = words if any("{}" in word for word in words) else [*words, "{}"]
        self.scratch = scratch
        code = [words[0], *(word for word in words if Path(word).suffix.lower() in self.SCRIPTS)]
        self.files = [Path(word) for word in code if os.path.isfile(word)]  # noqa: PTH113 (a word may be too long for Path)

    def select(self, csv: bytes, seed: int) -> tuple[str, float]:
        """What it printed, and the seconds taken."""
        # The table is alone in its folder, under a name that does not say which dataset it is.
        with (
            tempfile.TemporaryDirectory(dir=self.scratch) as folder,
            tempfile.TemporaryFile(dir=self.scratch) as printed,
            tempfile.TemporaryFile(dir=self.scratch) as complaints,
        ):
            table = Path(folder, "data.csv")
            table.write_bytes(csv)
            start = time.perf_counter()
            code = subprocess.call(
                [word.replace("{}", table.as_posix()) for word in self.words],
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=complaints,
                env=os.environ | {"IVS_SEED": str(seed)},
            )
            seconds = time.perf_counter() - start
            if code:
                last_words = _tail(complaints, 600) or _tail(printed, 600)
                raise InputError(f"The command ended with exit code {code}. {last_words}".strip())
            if printed.seek(0, os.SEEK_END) > MAX_PRINTED_BYTES:
                raise InputError("The command printed far more than names. Print messages to standard error.")
            text = R_LINE_NUMBER.sub("", _tail(printed, MAX_PRINTED_BYTES))
        return " ".join(text.split()), seconds


def _split(command: str) -> list[str]:
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"Cannot read the command {command!r}: {error}.") from None


def _tail(file: IO[bytes], size: int) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - size))
    return file.read().decode(errors="replace").strip()
