import os
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from benchmark_core.cli import options
from benchmark_core.cli.options import Track, parse_numbers, parse_parameters, split_names
from benchmark_core.cli.output import count, say, show, show_json, show_scores, some
from benchmark_core.problems import InputError
lazy from benchmark_core.cli import sources
lazy from benchmark_core.cli.client import Client
lazy from benchmark_core.cli.run.batch import run_batch
lazy from benchmark_core.cli.run.jobs import Failure, Job, Request

INTERRUPTED = 130


def run(
    algorithm: Annotated[
        list[str], Argument(metavar="ALGORITHM", help="A name, module:object or a command.")
    ],
    out: Annotated[Path, Option("--out", "-o", help="The results file to write.")] = Path("results.csv"),
    only: Annotated[
        list[str] | None, Option("--dataset", "--datasets", "-d", metavar="NAME,...", help="Default: all.")
    ] = None,
    replicates: Annotated[str | None, Option(metavar="1-3,7", help="Default: all.")] = None,
    parameters: options.Parameters = None,
    jobs: Annotated[int | None, Option("--jobs", "-j", min=1, help="Processes. Default: one a core.")] = None,
    timeout: Annotated[float, Option(min=0, help="Seconds for one replicate; 0 for no limit.")] = 3600,
    restart: Annotated[bool, Option("--restart", help="Discard the results so far.")] = False,
    track: options.OnTrack = Track.OPEN,
    collection: options.InCollection = None,
    data: options.Data = None,
    server: options.Server = None,
    token: options.Token = None,
    as_json: options.AsJson = False,
) -> None:
    """Run an algorithm on every replicate and write a results file.

    \b
    ivs run pmi                  a built-in algorithm
    ivs run my_method:select     a function of X and y, or a scikit-learn selector
    ivs run "Rscript select.R"   a command that is given a CSV's path and prints names

    Repeat the command to resume a run, or to try its failures again. The suite needs no site.
    """
    request, names = Request(tuple(algorithm), parse_parameters(parameters)), split_names(only)
    if out.suffix.lower() in (".json", ".xlsx", ".xls", ".zip", ".tsv"):
        raise InputError(f"The results are written as CSV, so {out.name} would be a misleading name.")
    if data and (collection or track != Track.OPEN):
        raise InputError("--data chooses the datasets, so leave out --track and --collection.")
    if not data and sources.needs_site(track, collection, names, server):
        with Client(server, token) as client:
            records = sources.site_datasets(client, track, collection, names)
            if len(collections := {record["collection"] for record in records}) > 1:
                raise InputError(
                    f"An entry covers one collection. Give --collection: {some(sorted(collections))}"
                )
            datasets = sources.fetch(client, records)
    else:
        datasets = sources.local_datasets(data, names)

    sizes = {location: location.source.info.replicates for location in datasets.values()}
    numbers = parse_numbers(replicates or f"1-{max(sizes.values())}", "replicates", max(sizes.values()))
    if 0 in numbers:
        raise InputError("Replicates are numbered from 1.")
    work = [Job(location, number) for location, size in sizes.items() for number in numbers if number <= size]
    batch = run_batch(request, work, out, jobs or os.process_cpu_count() or 1, timeout, restart)

    own = [selection for selection in batch.selections if selection.dataset in datasets]
    scores = sources.report_on(own, datasets) if own else None
    if as_json:
        summary = {key: getattr(batch, key) for key in ("finished", "resumed", "interrupted", "notes")}
        failures = [asdict(failure) for failure in batch.failures]
        show_json(
            {"out": str(out), "requested": len(work), **summary, "failures": failures, "scores": scores}
        )
    else:
        say(*batch.notes)
        if scores and scores["sa"] is not None:
            show_scores(scores | {"complete": None})
        if batch.selections:
            show(f"{out} has {count(len(batch.selections), 'result')}.")
        _list_failures(batch.failures)
    if batch.interrupted:
        say("Stopped. Repeat the command to go on from here.")
    if batch.interrupted or batch.failures:
        raise Exit(INTERRUPTED if batch.interrupted else 1)


def _list_failures(failures: list[Failure]) -> None:
    if failures:
        say(f"{count(len(failures), 'replicate')} failed. Repeat the command to try again.")
    places = defaultdict(list)
    for failure in failures:
        places[failure.error].append(f"{failure.dataset} #{failure.replicate}")
    for error, where in list(places.items())[:20]:
        say(f"  {some(where)}: {error}")
    if len(places) > 20:
        say("  There are more; --json lists them all.")
