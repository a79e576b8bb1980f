from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from benchmark_core.cli.files import read_limited, written_whole
from benchmark_core.cli.options import AsJson, Parameters, parse_parameters
from benchmark_core.cli.output import count, say, show, show_json, show_table
from benchmark_core.problems import InputError
from benchmark_core.tables.limits import MAX_DATASET_BYTES
lazy from benchmark_core.cli.builtin import BuiltIn
lazy from benchmark_core.cli.select.candidates import Question, build_candidates
lazy from benchmark_core.cli.select.plot import selection_page
lazy from benchmark_core.tables.data import read_data_table


def select(
    file: Annotated[
        Path, Argument(metavar="DATA", help="Your table: CSV, TSV or XLSX, a column a variable.")
    ],
    target: Annotated[str, Option("--target", "-t", metavar="COLUMN", help="The column to explain.")],
    algorithm: Annotated[
        str, Option("--algorithm", "-a", metavar="NAME", help="Such as pmi or iis.")
    ] = "swap",
    parameters: Parameters = None,
    lags: Annotated[
        list[str] | None,
        Option("--lags", "--lag", metavar="[COLUMN:]1-3,7", help="Add these lags of one column, or of all."),
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Not a candidate, though its named lags may be.")
    ] = None,
    time: Annotated[
        str | None, Option(metavar="COLUMN", help="What orders the rows. Default: the ID or date column.")
    ] = None,
    consecutive: Annotated[
        bool, Option("--consecutive", help="Lags count rows, whatever the dates.")
    ] = False,
    missing: Annotated[list[float] | None, Option(metavar="-999", help="A number that marks a gap.")] = None,
    seed: Annotated[int, Option(min=0, max=2**31 - 1, help="For algorithms that draw at random.")] = 0,
    plot: Annotated[Path | None, Option(metavar="FILE.html", help="Also write a page of plots.")] = None,
    as_json: AsJson = False,
) -> None:
    """Select inputs from your own table.

    \b
    ivs select river.csv --target flow --lags flow:1-3 --lags rain:1-7

    Rows with a gap are left out, never filled in. --param, --lags, --exclude and --missing may be repeated.
    """
    if plot and plot.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The plot is a web page, so its name must end in .html, unlike {plot.name}.")
    content = read_limited(file, MAX_DATASET_BYTES)

    data = read_data_table(content, file.name, missing or ())
    if not as_json:
        say(*data.notes)
    question = Question(
        target=target, exclude=exclude or (), lags=lags or (), time=time, consecutive=consecutive
    )
    table = build_candidates(data, question)
    if not as_json:
        say(*table.notes)

    # Only now, so that a mistake in the table is reported without waiting for scikit-learn.
    selector = BuiltIn(algorithm, parse_parameters(parameters))
    outcome = selector.fit(table.X, table.y, seed)
    notes = [*data.notes, *table.notes]
    if as_json:
        facts = {"algorithm": selector.name, "target": table.y.name, "rows": len(table.y)}
        show_json(facts | {"candidates": list(table.X)} | vars(outcome) | {"notes": notes})
    else:
        show(f"{selector.label} on {count(len(table.y), 'row')} and {count(table.X.shape[1], 'candidate')}\n")
        if outcome.steps:
            keys = list(outcome.steps[0])
            show_table(
                ["step", *keys], ([n, *map(step.get, keys)] for n, step in enumerate(outcome.steps, 1))
            )
            show()
        show(f"Selected for {table.y.name}: {', '.join(outcome.selected) or 'nothing'}")

    if plot:
        with written_whole(plot) as page:
            page.write(selection_page(selector.label, table, outcome, notes).encode())
        say(f"Wrote {plot}")
