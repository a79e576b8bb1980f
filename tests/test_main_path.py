"""The main job from end to end, with a real web server, real workers and curl."""

import io
import json
import subprocess
from zipfile import ZipFile

from tests.support.environment import require_program
from tests.support.live import LiveSite


def test_a_new_site_runs_the_references_and_ranks_an_upload(tmp_path):
    curl = require_program("curl")
    with LiveSite(tmp_path, datasets="AR9_70,Miller") as site:
        site.start()
        runs = {run["selector"]: run["url"] for run in site.get("runs/")["results"]}
        for selector in ("pmi", "iis"):
            assert site.finished(runs[selector])["progress"]["done"] == 60

        rows = ["dataset,replicate,selected"]
        for dataset in site.get("datasets/")["results"]:
            archive = ZipFile(io.BytesIO(site.api("GET", dataset["download_url"]).content))
            truth = json.loads(archive.read("metadata.json"))["relevant"]
            rows += [f"{dataset['name']},{number},{' '.join(names)}" for number, names in truth.items()]
        (tmp_path / "results.csv").write_text("\n".join(rows))
        post = [curl, "--silent", "--noproxy", "*", "-H", f"Authorization: Bearer {site.add_user('entrant')}"]
        post += ["-F", "file=@results.csv", "-F", "algorithm=Copied", f"{site.url}/api/v1/submissions/"]
        entry = json.loads(subprocess.check_output(post, cwd=tmp_path))
        assert site.finished(entry["url"])["scores"]["sa"] == 1

        board = {row["algorithm"]: row for row in site.get("leaderboard/")["results"]}
        assert (board["Copied"]["rank"], board["Copied"]["origin"]) == (1, "upload")
        for name in ("PMI", "IIS"):
            assert board[name]["origin"] == "site"
            assert board["Select nothing"]["rank"] > board[name]["rank"] > 1

    assert site.process.returncode == 0
    assert "Traceback" not in site.log.read_text()
