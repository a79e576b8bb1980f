from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from benchmark_core.cli.options import AsJson, Server, Token
from benchmark_core.cli.output import say, show, show_json, show_scores
lazy from benchmark_core.cli.client import Client


def submit(
    file: Annotated[Path, Argument(metavar="FILE", help="A results file: CSV, TSV, XLSX, JSON or ZIP.")],
    algorithm: Annotated[
        str, Option("--algorithm", "-a", help="The name on the leaderboard. Default: the file's name.")
    ] = "",
    description: Annotated[str, Option(help="What the algorithm does.")] = "",
    parameters: Annotated[str, Option(help="The settings that you ran it with.")] = "",
    code_url: Annotated[str, Option(metavar="URL", help="A link to the code.")] = "",
    citation: Annotated[str, Option(help="The paper to cite.")] = "",
    ordered: Annotated[bool, Option("--ordered", help="The inputs are listed in the order chosen.")] = False,
    check: Annotated[bool, Option("--check", help="A dry run: needs no token and stores nothing.")] = False,
    wait: Annotated[bool, Option(help="Wait for the scores.")] = True,
    server: Server = None,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Enter a results file on a site's leaderboard.

    The datasets named in the file decide the track. Sending the same file again makes no second entry.
    """
    with Client(server, token) as client:
        if check:
            result = scores = client.check(file)
        else:
            result = client.submit(
                file,
                algorithm or file.stem,
                wait=False,
                description=description,
                parameters=parameters,
                code_url=code_url,
                citation=citation,
                ordered=ordered,
            )
            say(f"Submitted as {result['algorithm']!r}.")
            if wait:
                result = client.wait(result, warn=say)
            scores = result["scores"]

    if as_json:
        show_json(result)
        return
    say(*result["notes"])
    if scores:
        show_scores(scores)
    if not check:
        show(result["page_url"])
