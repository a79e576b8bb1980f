"""Write a sample of today's stored format: `python -m tests.stored.write NUMBER`.

The sample is a small data folder, with the answers that the site gave from it.
"""

import json
import sqlite3
import sys
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.live import LiveSite, wait_for
from tests.support.samples import shared_zip

LISTS = ["collections/", "submissions/", "runs/", "contributions/"]
UNSCORED = """
from ivsweb.submissions.services import submit
from ivsweb.submissions.uploads import read_upload
upload = read_upload(records=[{"dataset": "AR9_70", "replicate": 1, "selected": ["x.t-1", "x.t-4", "x.t-9"]}])
print(submit(User.objects.get(username="keeper"), upload, {"algorithm": "Unscored"}).pk)
"""


def fill(site, token):
    def post(path, **options):
        return site.api("POST", path, token, **options).raise_for_status().json()["url"]

    def submit(dataset, algorithm):
        names = site.get(f"datasets/{dataset}/")["candidates"]
        rows = [
            {"dataset": dataset, "replicate": n, "selected": names[: n % 7], "seconds": n / 8}
            for n in range(1, 31)
        ]
        details = {"algorithm": algorithm, "description": "Größe, 河川", "ordered": True}
        return site.finished(post("submissions/", json=details | {"selections": rows}))["url"]

    submit("AR9_70", "Kept")
    site.api("DELETE", submit("AR9_70", "Withdrawn"), token).raise_for_status()
    submit("R1-AR9_70", "Blind")
    site.close_round()
    site.python("from ivsweb.rounds.services import open_round; open_round()")
    submit("R2-AR9_70", "Still blind")
    site.finished(post("runs/", json={"selector": "pmi"}))
    details = {"name": "Creek", "relevant": "rain", "description": "A small catchment."}
    shared = post("contributions/", data=details, files={"file": ("creek.zip", shared_zip())})
    wait_for(lambda: site.get(shared, token)["status"] == "awaiting approval")
    site.wait_until_built()
    wait_for(lambda: not any(queue["waiting"] for queue in site.get("health/")["queues"]))


def answers(site, token):
    """Each record of the site, by the route that gives it."""
    found = {path: site.get(path, token)["results"] for path in LISTS}
    paths = [each["url"].partition("/api/v1/")[2] for path in LISTS[1:] for each in found[path]]
    paths += [f"runs/{run['id']}/fits/" for run in found["runs/"]]
    for collection in found["collections/"]:
        paths += [f"collections/{collection['slug']}/", f"leaderboard/?collection={collection['slug']}"]
        paths += [f"datasets/{name}/" for name in collection["datasets"]]
    text = json.dumps({path: site.get(path, token) for path in paths})
    return json.loads(text.replace(site.url, ""))


def selections(site, token):
    entries = [
        each["id"] for each in site.get("submissions/", token)["results"] if each["collection"] != "R2"
    ]
    paths = [f"submissions/{entry}/selections/" for entry in entries]
    return {path: site.api("GET", path, token).raise_for_status().text for path in paths}


def write(target, folder):
    with LiveSite(folder, datasets="AR9_70") as site:
        token = site.start("--no-reference-runs").add_user("keeper", staff=True)
        fill(site, token)
        record = {"token": token, "answers": answers(site, token), "selections": selections(site, token)}
    record["unscored"] = int(site.python(UNSCORED))
    (folder / "record.json").write_text(json.dumps(record))
    with closing(sqlite3.connect(folder / "data/site.sqlite3")) as database:  # forget this machine's name
        database.executescript("UPDATE jobs_job SET worker = ''; DELETE FROM jobs_worker; VACUUM")
    with tarfile.open(target, "x:xz") as sample:
        for name in ("record.json", "data/site.sqlite3", "data/files"):
            sample.add(folder / name, name)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write(Path(__file__).with_name(f"format-{int(sys.argv[1])}.tar.xz"), Path(scratch))
