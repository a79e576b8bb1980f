"""PMI and IIS on all 780 replicates: through the site, and in a bare loop on as many cores."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_core.selectors.running import warm_up
from benchmarks.accuracy import fit_suite, print_scores
from benchmarks.report import print_table
from tests.support.live import LiveSite

SELECTORS = ("pmi", "iis")
CORES = 2

type Selections = dict[tuple[str, str, int], list[str]]


def through_the_site(folder: Path) -> tuple[float, Selections]:
    with LiveSite(folder, datasets="") as site:
        site.start("--no-reference-runs", f"--workers={CORES}").wait_until_built()
        token = site.add_user("staff", staff=True)
        start = time.perf_counter()
        runs = {
            name: site.api("POST", "runs/", token, json={"selector": name}).json()["url"]
            for name in SELECTORS
        }
        while any(run["status"] in ("waiting", "running") for run in site.get("runs/")["results"]):
            time.sleep(2)
        seconds = time.perf_counter() - start
        return seconds, {
            (name, fit["dataset"], fit["replicate"]): fit["selected"]
            for name, url in runs.items()
            for page in (1, 2)
            for fit in site.get(f"{url}fits/?page_size=500&page={page}")["results"]
        }


def main() -> None:
    for name in SELECTORS:
        warm_up(name)
    start = time.perf_counter()
    fits = fit_suite(SELECTORS, CORES)
    bare = time.perf_counter() - start
    with TemporaryDirectory() as folder:
        site, selections = through_the_site(Path(folder))

    same = sum(
        selections[fit.selector, fit.dataset, fit.replicate] == fit.selected for fit in fits.itertuples()
    )
    print_table(
        f"{len(fits):,} reference fits on {CORES} cores, wall time",
        ["Bare loop, s", "of which fitting", "Site, s", "Site / bare loop", "Same selections"],
        [[bare, fits.seconds.sum() / CORES, site, site / bare, same]],
    )
    print_scores(fits)


if __name__ == "__main__":
    main()
