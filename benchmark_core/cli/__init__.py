"""The `ivs` command and the Python client.

The commands import heavy libraries lazily, so that `ivs --help` waits for none.
"""

lazy from benchmark_core.cli.app import run_app


def main() -> None:
    run_app()
