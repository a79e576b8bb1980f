"""What the tests do to a site, and what must be true of it afterwards."""

import json
import secrets
from functools import cache

from benchmark_core import load_replicate
from tests.support.live import wait_for
from tests.support.production import ROOT
from tests.support.samples import shared_zip

DATASET, NUMBERS = "AR9_70", range(1, 31)
PARAMETERS = {"n_trees": 20}  # of IIS, whose results hang on its seed
SHORT_LEASE = {"IVS_LEASE_SECONDS": "3"}


class Wires:
    """The test's end of tripwires.py. Start the site with `variables`."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.variables = {
            "DJANGO_SETTINGS_MODULE": "tests.production.tripwires",
            "PYTHONPATH": str(ROOT),
            "TRIPWIRES": str(folder),
        }

    def hold(self, *points):
        for point in points:
            (self.folder / f"{point}.hold").touch()

    def crash(self, point):
        (self.folder / f"{point}.crash").touch()

    def holder(self, point):
        """The id of the process that is held, once one is."""
        return int(wait_for(lambda: list(self.folder.glob(f"{point}.held*")))[0].suffix.removeprefix(".held"))

    def passes(self, point):
        log = self.folder / f"{point}.passed"
        return len(log.read_text().split()) if log.exists() else 0

    def release(self, pattern="*.[hc]*"):
        for wire in self.folder.glob(pattern):
            wire.unlink(missing_ok=True)

    def reset(self):
        self.release("*")


def start_run(site, token):
    order = {"selector": "iis", "datasets": [DATASET], "parameters": PARAMETERS}
    return f"runs/{site.api('POST', 'runs/', token, json=order).raise_for_status().json()['id']}/"


def fits(site, run):
    return site.get(f"{run}fits/?page_size=500")["results"]


@cache
def undisturbed(number):
    from benchmark_core.selectors.running import replicate_seed, run_selector

    table = load_replicate(DATASET, number)
    outcome = run_selector("iis", table.X, table.y, replicate_seed(DATASET, number), PARAMETERS)
    return list(outcome.selected), outcome.steps


def assert_undisturbed(site, run):
    """Every replicate has one result, the one that this process computes in peace."""
    finished = site.finished(run)
    assert finished["status"] == "done", finished["failures"]
    found = [(fit["replicate"], fit["selected"], fit["steps"]) for fit in fits(site, run)]
    assert found == [(number, *undisturbed(number)) for number in NUMBERS]
    assert site.get(finished["entry_url"])["scores"]["replicates"] == len(NUMBERS)


def submission(dataset=DATASET):
    """A new entry that selects nothing, and so scores 0.3."""
    selections = [{"dataset": dataset, "replicate": number, "selected": []} for number in NUMBERS]
    return {"algorithm": f"Entry {secrets.token_hex(4)}", "selections": selections}


def submit(site, token):
    return site.api("POST", "submissions/", token, json=submission()).raise_for_status().json()


def assert_scored(site, entry):
    scores = site.finished(f"submissions/{entry['id']}/")["scores"]
    assert (scores["replicates"], round(scores["datasets"][0]["sa"], 9)) == (len(NUMBERS), 0.3)


def share(site, token):
    """A contribution, once a worker has checked it."""
    fields = {"name": "Creek", "relevant": "rain", "description": "Flow follows rain \N{EM DASH} 100% so."}
    files = {"file": ("creek.zip", shared_zip())}
    url = site.api("POST", "contributions/", token, data=fields, files=files).raise_for_status().json()["url"]
    return wait_for(lambda: (each := site.get(url, token))["status"] != "being checked" and each)


def all_rows(site):
    """Every table but that of the signs of life, with times to the microsecond and bytes as they are."""
    code = (
        "import json, django.apps\n"
        "models = django.apps.apps.get_models(include_auto_created=True)\n"
        "rows = {model._meta.label: list(model.objects.order_by('pk').values()) for model in models}\n"
        "print(json.dumps(rows | {'jobs.Worker': []}, default=str))"
    )
    return json.loads(site.python(code))


def entries_named(site, algorithm):
    entries = site.get("submissions/?page_size=500")["results"]
    return [entry for entry in entries if entry["algorithm"] == algorithm]
