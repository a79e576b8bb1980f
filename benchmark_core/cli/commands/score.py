from pathlib import Path
from typing import Annotated

from typer import Argument

from benchmark_core.cli.files import read_limited
from benchmark_core.cli.options import AsJson, Data, Gamma, check_gamma
from benchmark_core.cli.output import say, show_json, show_scores
from benchmark_core.scoring import DEFAULT_GAMMA
from benchmark_core.tables.limits import MAX_RESULTS_BYTES
lazy from benchmark_core.cli.sources import local_datasets, report_on
lazy from benchmark_core.selections import read_selections


def score(
    file: Annotated[Path, Argument(metavar="FILE", help="A results file: CSV, TSV, XLSX, JSON or ZIP.")],
    gamma: Gamma = DEFAULT_GAMMA,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Score a results file, offline.

    For a blind round or a shared dataset, download it and name it with --data.
    """
    check_gamma(gamma)
    datasets = local_datasets(data)
    infos = {name: location.source.info for name, location in datasets.items()}
    results = read_selections(read_limited(file, MAX_RESULTS_BYTES), file.name, infos)
    report = report_on(results.selections, datasets, gamma)
    if as_json:
        show_json(report | {"notes": results.notes})
    else:
        say(*results.notes)
        show_scores(report)
