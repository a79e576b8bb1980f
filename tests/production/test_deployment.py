"""The compose file's processes as if on separate hosts: files in S3, mail by SMTP, a TLS proxy in front."""

import hashlib
import re
import subprocess
import sys

import httpx
import pytest

from tests.production.trials import all_rows, assert_scored, assert_undisturbed, share, start_run, submit
from tests.support.live import LiveSite, wait_for
from tests.support.production import ProductionSite
from tests.support.services import Smtp

PUBLIC = {"IVS_URL": "https://bench.example.org", "IVS_PROXY_COUNT": "1"}


@pytest.fixture(scope="module")
def smtp():
    with Smtp() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, servers, s3, smtp):
    variables = servers() | s3.variables | {"EMAIL_URL": smtp.url}
    with ProductionSite(tmp_path_factory.mktemp("hosts"), "AR9_70", **variables) as site:
        site.token = site.start("--no-reference-runs").add_user("operator", staff=True)
        yield site.wait_until_built()


class Proxy(httpx.HTTPTransport):
    """Does what the proxy in the manual does, and sends every request to the site on loopback."""

    def __init__(self, site):
        super().__init__()
        self.target = httpx.URL(site.url)

    def handle_request(self, request):
        url = self.target.copy_with(raw_path=request.url.raw_path)
        forwarded = {"X-Forwarded-Proto": request.url.scheme, "X-Forwarded-For": "127.0.0.9"}
        headers = {**request.headers, **forwarded}
        return super().handle_request(
            httpx.Request(request.method, url, headers=headers, content=request.read())
        )


def fill_in(browser, path, **fields):
    form = browser.get(path).raise_for_status()
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    return browser.post(form.url, data=fields, headers={"Origin": PUBLIC["IVS_URL"]}).raise_for_status()


@pytest.mark.parametrize("service", ["web", "scoring", "runs", "sweeper"])
def test_each_health_check_passes(site, service):
    assert site.passes_health_check(service)


def test_workers_need_no_shared_disk(site, s3):
    assert_undisturbed(site, start_run(site, site.token))
    assert_scored(site, submit(site, site.token))
    assert share(site, site.token)["status"] == "awaiting approval"
    assert site.api("GET", f"{site.url}/datasets/AR9_70/preview.json").status_code == 200

    for each in (site.get("datasets/AR9_70/"), site.get("collections/suite/")):
        reply = site.api("GET", each["download_url"])
        assert hashlib.sha256(reply.content).hexdigest() == each["sha256"]
        assert reply.headers["Content-Length"] == str(each["size"])
    assert {path.name for path in s3.bucket.iterdir()} == {"collections", "datasets", "uploads"}
    assert not list(site.folder.glob("*/files"))


def test_a_backup_of_the_running_site_restores_every_row_and_file(site, s3, postgres, tmp_path):
    assert_scored(site, submit(site, site.token))
    site.halt("sweeper")  # or it might delete a past rate limit between the backup and the comparison
    copy = LiveSite(tmp_path, DATABASE_URL=postgres.new_database())
    ivsweb = [sys.executable, "-m", "ivsweb"]
    backup = subprocess.run([*ivsweb, "backup", "-"], env=site.environment, capture_output=True, check=True)
    subprocess.run([*ivsweb, "restore", "-"], env=copy.environment, input=backup.stdout, check=True)

    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*")}

    assert copy.python("print(Worker.objects.count())") == "0"
    rows = all_rows(site)
    site.launch("sweeper")
    assert all_rows(copy) == rows
    assert contents(tmp_path / "data" / "files") == contents(s3.bucket)


def test_the_deployment_checks_are_clean(site, monkeypatch):
    monkeypatch.setattr(site, "environment", site.environment | PUBLIC)
    assert "no issues (0 silenced)" in site.command("check", "--deploy", "--fail-level=DEBUG")


def test_a_password_is_reset_by_email_behind_the_proxy(site, smtp):
    site.halt("web")
    site.environment |= PUBLIC  # the site stays like this, so this test comes last
    site.launch("web")
    site.wait_until_healthy()
    options = {"base_url": PUBLIC["IVS_URL"], "follow_redirects": True, "trust_env": False}

    with httpx.Client(transport=Proxy(site), **options) as browser:
        home = browser.get("http://bench.example.org/")
        assert (home.url.scheme, "Strict-Transport-Security" in home.headers) == ("https", True)
        fill_in(browser, "/accounts/password/reset/", email="operator@example.org")
        [message] = wait_for(lambda: smtp.messages)
        assert (message["To"], message["From"]) == (
            "operator@example.org",
            "IVS Bench <noreply@bench.example.org>",
        )
        link = re.search(r"https://bench\.example\.org/\S+/key/(\S+)/", message.get_content())
        fill_in(browser, link[0], password1="the weir at dawn", password2="the weir at dawn")

    with httpx.Client(transport=Proxy(site), **options) as browser:
        landing = fill_in(browser, "/accounts/login/", login="operator", password="the weir at dawn")
        assert landing.url.path == "/account/"
    log = site.log.read_text()
    assert not [secret for secret in (link[1], "operator@example.org", site.token) if secret in log]
