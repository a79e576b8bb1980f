"""`ivsweb serve` killed, or stopped with Ctrl-C, and started again."""

import hashlib
import signal

import psutil

from tests.production.trials import NUMBERS, Wires, assert_undisturbed, start_run
from tests.support.live import LiveSite, wait_for

OPTIONS = ("--no-reference-runs", "--workers=1")


def restart(site, wires, how):
    """Stop the site while a worker is held, check that no process is left, and start it again."""

    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    family = psutil.Process(site.process.pid).children(recursive=True)
    site.stop(how)
    assert site.process.returncode == (0 if how == signal.SIGINT else -how)
    wait_for(lambda: not any(map(lives, family)))
    wires.release("*.held*")
    site.start(*OPTIONS)


def test_each_start_goes_on_where_the_last_one_stopped(tmp_path):
    wires = Wires(tmp_path / "wires")
    files = tmp_path / "data" / "files"
    wires.hold("sync", "fit-10", "fit-20")
    with LiveSite(tmp_path, "AR9_70", **wires.variables) as site:
        site.start(*OPTIONS)
        token = site.add_user("operator", staff=True)
        run = start_run(site, token)

        wires.holder("sync")
        assert [path.suffix for path in files.glob("*/*")] == [".part"]
        assert site.api("GET", "datasets/AR9_70/download/").status_code == 503
        restart(site, wires, signal.SIGKILL)

        wires.holder("fit-10")
        restart(site, wires, signal.SIGKILL)

        wires.holder("fit-20")
        restart(site, wires, signal.SIGINT)

        assert_undisturbed(site, run)
        site.wait_until_built()
        published = [*site.get("collections/")["results"], *site.get("datasets/")["results"]]
        for each in published:
            assert hashlib.sha256(site.api("GET", each["download_url"]).content).hexdigest() == each["sha256"]
        retried = site.python(
            "print(list(Fit.objects.filter(job__attempts__gt=1).values_list('replicate__number')))"
        )

    assert [number for number in NUMBERS if wires.passes(f"fit-{number}") != 1] == [10, 20]
    assert retried == "[(10,)]"  # Ctrl-C costs a job none of its attempts
    assert (wires.passes("archive"), wires.passes("bundle"), wires.passes("score")) == (2, 2, 4)
    assert [path.suffix for path in files.glob("*/*")] == [".zip"] * 4
    assert "Traceback" not in site.log.read_text()
