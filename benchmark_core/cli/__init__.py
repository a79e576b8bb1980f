"""The `ivs` command and the Python client.

Each command imports what it needs when it runs, so that `ivs --help` waits for no heavy library.
"""


def main() -> None:
    from benchmark_core.cli.app import run_app

    run_app()
