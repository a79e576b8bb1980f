"""Requests past the limits, sent to the real server while its memory is capped."""

import io
import subprocess
import zipfile

import httpx
import psutil
import pytest

from benchmark_core.tables.limits import MAX_DATASET_BYTES, MAX_MEMBERS, MAX_RESULTS_BYTES, MB, RESULTS
from tests.support.environment import require_program

HEADROOM = 300 * MB
HEADER = b"dataset,replicate,selected\n"
JSON = {"Content-Type": "application/json"}

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="the cap is Linux's")


@pytest.fixture(scope="module")
def site(live_site):
    """Each web process may grow by HEADROOM. Past that, the reply would be a 500."""
    family = psutil.Process(live_site.process.pid).children(recursive=True)
    before = {each: each.rlimit(psutil.RLIMIT_DATA) for each in family if "web" in each.cmdline()}
    assert before
    for each, (_, hard) in before.items():
        each.rlimit(psutil.RLIMIT_DATA, (each.memory_info().data + HEADROOM, hard))
    yield live_site
    for each, limits in before.items():
        each.rlimit(psutil.RLIMIT_DATA, limits)  # which also shows that none has died


@pytest.fixture(scope="module")
def token(site):
    return site.add_user("bulky")


def post(site, path, token=None, **options):
    reply = site.api("POST", path, token, **options)
    return reply.status_code, reply.json()["detail"]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, member in enumerate(members):
            archive.writestr(f"{number}.csv", member)
    return content.getvalue()


def many(item):
    return b"[" + b",".join([item] * (MAX_RESULTS_BYTES // (len(item) + 2))) + b"]"


FILES = {
    "size": lambda: b"0" * 2 * MAX_RESULTS_BYTES,
    "size, just": lambda: b"0" * (MAX_RESULTS_BYTES + 1),
    "inflated size": lambda: zipped([b"0" * 4 * RESULTS.inflated]),
    "members": lambda: zipped([HEADER] * (MAX_MEMBERS + 1)),
    "rows": lambda: HEADER + b"AR1,1,\n" * 4 * RESULTS.rows,
    "columns": lambda: HEADER + b"x," * (MAX_RESULTS_BYTES // 4),
    "nesting": lambda: b"[" * MB,
    "values": lambda: many(b"{}"),
}
BODIES = {
    "size": (lambda: b" " * 2 * MAX_RESULTS_BYTES, 413, "limit of 20 MB"),
    "nesting": (lambda: b"[" * MB, 400, "nested"),
    "nested records": (lambda: b'{"selections": ' + b"[" * 99 + b"]" * 99 + b"}", 400, "nested"),
    "values": (lambda: b'{"selections": ' + many(b"{}") + b"}", 400, "limit"),
}


@pytest.mark.parametrize("excess", FILES)
def test_a_file_past_a_limit_is_refused_with_that_limit(site, excess):
    status, detail = post(site, "submissions/check/", files={"file": ("results", FILES[excess]())})
    assert status == (413 if excess == "size" else 400)
    assert "limit" in detail


@pytest.mark.parametrize("excess", BODIES)
def test_json_past_a_limit_is_refused_in_json(site, excess):
    body, status, words = BODIES[excess]
    address = f"{site.url}/api/v1/submissions/check/"
    reply = httpx.post(address, content=body(), headers=JSON, timeout=120, trust_env=False)
    assert reply.status_code == status
    assert words in reply.json()["detail"]


def test_a_body_of_unknown_length_is_refused(site):
    assert post(site, "submissions/check/", content=iter([b"{}"]))[0] == 411


def test_a_token_may_share_a_dataset_larger_than_a_results_file(site, token):
    files = {"file": ("big.zip", b"0" * 2 * MAX_RESULTS_BYTES)}
    assert post(site, "contributions/", files=files)[0] == 401
    reply = site.api("POST", "contributions/", token, files=files)
    assert "name: This field is required." in [problem["message"] for problem in reply.json()["problems"]]


@pytest.mark.parametrize("expect", ["Expect: 100-continue", "Expect:"])
def test_curl_is_told_the_limit_before_it_has_sent_the_file(site, token, tmp_path, expect):
    size = 5 * MAX_DATASET_BYTES
    with (tmp_path / "huge.zip").open("wb") as file:
        file.truncate(size)
    command = [require_program("curl"), "--silent", "--noproxy", "*", "--write-out", "\n%{size_upload}"]
    command += ["-H", expect, "-H", f"Authorization: Bearer {token}", "-F", "file=@huge.zip"]
    done = subprocess.run([*command, f"{site.url}/api/v1/contributions/"], cwd=tmp_path, capture_output=True)
    reply, sent = done.stdout.decode().rsplit("\n", 1)
    assert "limit of 200 MB" in reply
    assert int(sent) < size / 2
