"""From SQLite to PostgreSQL by backup and restore, and what those two commands refuse."""

import hashlib
import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.production.trials import all_rows, assert_scored, assert_undisturbed, share, start_run, submit
from tests.support.live import LiveSite

OPTIONS = ("--no-reference-runs", "--workers=1")
PUBLIC = (
    "leaderboard/",
    "submissions/",
    "collections/",
    "datasets/AR9_70/",
    "runs/1/fits/",
    "contributions/",
)


def replies(site, token):
    texts = [site.api("GET", path, token).raise_for_status().text for path in PUBLIC]
    archive = site.api("GET", "collections/suite/download/").raise_for_status().content
    return [json.loads(text.replace(site.url, "")) for text in texts], hashlib.sha256(archive).digest()


def refusal(site, *arguments):
    command = [sys.executable, "-m", "ivsweb", *map(str, arguments)]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped embedded site that has been used, with its backup."""
    with LiveSite(tmp_path_factory.mktemp("old"), "AR9_70") as site:
        site.token = site.start(*OPTIONS).add_user("operator", staff=True)
        run = start_run(site, site.token)
        site.entry = submit(site, site.token)
        share(site, site.token)
        site.finished(run), site.finished(site.entry["url"]), site.wait_until_built()
        site.replies = replies(site, site.token)
    site.backup = site.folder / "backup.zip"
    site.command("backup", site.backup)
    return site


def test_a_site_moves_to_postgresql_and_redis_with_nothing_lost(old, servers, tmp_path):
    assert old.backup.stat().st_mode & 0o077 == 0  # it holds the open round's seed
    with LiveSite(tmp_path, **servers()) as new:
        new.command("restore", old.backup)
        assert all_rows(new) == all_rows(old)

        new.start(*OPTIONS)
        assert replies(new, old.token) == old.replies
        entry = submit(new, old.token)
        assert entry["id"] == old.entry["id"] + 1
        assert_scored(new, entry)
        assert_undisturbed(new, start_run(new, old.token))
    assert not list(tmp_path.glob("data/*.sqlite3"))
    assert "Traceback" not in new.log.read_text()


def test_a_damaged_backup_is_refused_and_a_sound_one_can_follow(old, tmp_path):
    new, content = LiveSite(tmp_path), bytearray(old.backup.read_bytes())
    (tmp_path / "cut.zip").write_bytes(content[:-1000])
    with ZipFile(old.backup) as backup:
        content[backup.getinfo("tables/submissions_result.jsonl").header_offset + 500] ^= 1
    (tmp_path / "flipped.zip").write_bytes(content)

    for name in ("cut.zip", "flipped.zip"):
        assert "damaged or incomplete" in refusal(new, "restore", tmp_path / name)
    new.command("restore", old.backup)
    assert all_rows(new) == all_rows(old)
    assert "holds data" in refusal(new, "restore", old.backup)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_sees_one_moment_and_holds_up_no_writer(database, request, tmp_path):
    url = "" if database == "sqlite" else request.getfixturevalue("postgres").new_database()
    counts = LiveSite(tmp_path, DATABASE_URL=url).python(
        "import concurrent.futures, io, zipfile\n"
        "from ivsweb.operations import preparing\n"
        "from ivsweb.operations.backups import back_up\n"
        "class Target(io.BytesIO):\n"
        "    def write(self, content):\n"
        "        writer.submit(Job.objects.create).result()\n"
        "        return super().write(content)\n"
        "preparing.migrate()\n"
        "Job.objects.create()\n"
        "with concurrent.futures.ThreadPoolExecutor(1) as writer:\n"
        "    back_up(target := Target())\n"
        "_, *rows = zipfile.ZipFile(target).read('tables/jobs_job.jsonl').splitlines()\n"
        "print(len(rows), Job.objects.count() > 10)"
    )
    assert counts == "1 True"


def test_a_backup_of_the_wrong_folder_keeps_the_last_good_one(tmp_path):
    (tmp_path / "backup.zip").write_text("good")
    assert "holds no site" in refusal(LiveSite(tmp_path), "backup", tmp_path / "backup.zip")
    assert [path.read_text() for path in tmp_path.glob("backup*")] == ["good"]
