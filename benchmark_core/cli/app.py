"""The list of commands, and the one place where an error becomes a message."""

import os
import signal
import sys
from dataclasses import asdict
from typing import NoReturn

import typer

from benchmark_core.cli.commands.datasets import datasets
from benchmark_core.cli.commands.download import download
from benchmark_core.cli.commands.rebuild import rebuild
from benchmark_core.cli.commands.run import run
from benchmark_core.cli.commands.score import score
from benchmark_core.cli.commands.select import select
from benchmark_core.cli.commands.submit import submit
from benchmark_core.cli.output import say, show_json
from benchmark_core.problems import InputError

app = typer.Typer(
    help="Run, score and submit input variable selection algorithms, or apply ours to your own data.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (datasets, download, run, score, submit, select, rebuild):
    app.command()(command)


def run_app() -> None:
    # A scheduler's SIGTERM saves and tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="ivs")
    except InputError as error:
        _fail(error)
    except OSError as error:
        _fail(InputError(f"{os.fspath(error.filename)}: {error.strerror}." if error.filename else str(error)))


def _fail(error: InputError) -> NoReturn:
    say(error)
    if "--json" in sys.argv:
        show_json({"detail": str(error), "problems": [asdict(problem) for problem in error.problems]})
    sys.exit(1)
