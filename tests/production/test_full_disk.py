"""A worker whose disk is really full: a tiny file system that only it can see."""

import hashlib
import subprocess
from pathlib import Path

from ivsweb.jobs.queueing import STRANDED
from tests.production.trials import assert_undisturbed, start_run
from tests.support.environment import require_program, unavailable
from tests.support.production import ProductionSite


def with_a_tiny_disk_at(folder):
    folder.mkdir(parents=True)
    script = 'mount -t tmpfs -o size=16k tmpfs "$0" && exec "$@"'
    wrapper = [require_program("unshare"), "--map-root-user", "--mount", "sh", "-c", script, str(folder)]
    if subprocess.run([*wrapper, "true"], capture_output=True).returncode:
        unavailable("this user may not make a mount namespace")
    return wrapper


def test_a_full_disk_leaves_no_half_written_archive_and_a_retry_recovers(tmp_path, servers):
    files = tmp_path / "data" / "files"
    wrapper = with_a_tiny_disk_at(files)
    with ProductionSite(tmp_path, "AR9_70", **servers(), IVS_LEASE_SECONDS="2") as site:
        assert site.launch("prepare", "--no-reference-runs").wait() == 0
        worker = site.launch("runs", wrapper=wrapper)
        for service in ("web", "scoring", "sweeper"):
            site.launch(service)
        token = site.add_user("operator", staff=True)
        run = start_run(site.wait_until_healthy(), token)

        assert [failure["error"] for failure in site.finished(run)["failures"]] == [STRANDED] * 30
        assert "No space left on device" in site.api("GET", f"{site.url}/datasets/AR9_70/").text
        assert site.api("GET", "datasets/AR9_70/download/").status_code == 503
        tiny_disk = Path(f"/proc/{worker.pid}/root{files}")
        assert (tiny_disk / "datasets").is_dir()
        assert not list(tiny_disk.glob("datasets/AR9_70*"))

        site.halt("runs")
        site.launch("runs")
        site.api("POST", f"{run}retry/", token).raise_for_status()
        assert_undisturbed(site, run)
        dataset = site.get("datasets/AR9_70/")
        assert (
            hashlib.sha256(site.api("GET", dataset["download_url"]).content).hexdigest() == dataset["sha256"]
        )
