"""Limits on how often one visitor can try things."""

import time
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from ivsweb.submissions.models import Entry
from tests.support.live import PASSWORD
from tests.support.site import api_client, results_file, selections_on

PAGE_AND_API = pytest.mark.parametrize("path", ["/submit/", "/api/v1/submissions/"])


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    """So that no test straddles the end of a window."""
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)


def disguises():
    for number in count(1):
        address = f"198.51.100.{number}"
        yield {"X-Forwarded-For": address, "X-Real-IP": address, "Forwarded": f"for={address}"}


def signed_in(user, path):
    if path.startswith("/api/"):
        return api_client(user)
    client = Client()
    client.force_login(user)
    return client


def small_file():
    return SimpleUploadedFile("results.csv", b"dataset,replicate,selected\nAR1,1,x.t-1\n")


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/accounts/login/", lambda n: {"login": f"guess{n}", "password": "wrong"}),
        ("/accounts/password/reset/", lambda n: {"email": f"guess{n}@example.org"}),
        ("/accounts/password/reset/key/1-set-password/", lambda n: {}),
        ("/accounts/signup/", lambda n: {"username": f"user{n}"}),
    ],
    ids=["sign in", "reset", "reset link", "sign up"],
)
def test_account_forms_are_limited_whatever_address_is_claimed(db, path, form):
    tries = zip(range(31), disguises(), strict=False)
    statuses = [Client().post(path, form(n), headers=headers).status_code for n, headers in tries]
    assert (statuses[0] < 400, statuses[-1]) == (True, 429)
    assert Client(REMOTE_ADDR="203.0.113.1").post(path, form(99)).status_code < 400


def test_guessing_one_password_from_many_addresses_locks_the_sign_in(owner):
    def sign_in(number, password):
        client = Client(REMOTE_ADDR=f"203.0.113.{number}")
        return client.post("/accounts/login/", {"login": "owner", "password": password})

    for number in range(5):
        sign_in(number, "wrong")
    assert "Too many failed login attempts" in sign_in(9, PASSWORD).text


def test_the_admin_has_no_sign_in_of_its_own(owner, client):
    owner.is_staff = True
    owner.save()
    response = client.post("/admin/login/", {"username": "owner", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize("path", ["/submit/check/", "/api/v1/submissions/check/"])
def test_dry_runs_are_limited_whatever_address_is_claimed(suite, settings, path):
    settings.UPLOADS_PER_MINUTE = 2
    tries = zip(range(3), disguises(), strict=False)
    replies = [Client().post(path, {"file": small_file()}, headers=headers) for _, headers in tries]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "2 of your files a minute" in replies[-1].text
    assert Client(REMOTE_ADDR="203.0.113.1").post(path, {"file": small_file()}).status_code == 200


def test_one_ipv6_network_counts_as_one_address(suite, settings):
    settings.UPLOADS_PER_MINUTE = 1
    clients = [Client(REMOTE_ADDR=address) for address in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")]
    replies = [client.post("/api/v1/submissions/check/", {"file": small_file()}) for client in clients]
    assert [reply.status_code for reply in replies] == [200, 429, 200]


def test_behind_a_proxy_only_the_address_that_it_adds_counts(suite, settings, client):
    settings.UPLOADS_PER_MINUTE = settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    chains = ["192.0.2.1, 203.0.113.1", "192.0.2.2, 203.0.113.1", "203.0.113.2"]
    replies = [
        client.post("/api/v1/submissions/check/", {"file": small_file()}, headers={"X-Forwarded-For": chain})
        for chain in chains
    ]
    assert [reply.status_code for reply in replies] == [200, 429, 200]


@PAGE_AND_API
def test_submissions_are_limited_for_each_user_at_any_address(suite, owner, settings, path):
    settings.UPLOADS_PER_MINUTE = 2
    client = signed_in(owner, path)
    for number in range(3):
        form = {"file": small_file(), "algorithm": f"Try {number}"}
        reply = client.post(path, form, REMOTE_ADDR=f"203.0.113.{number}")
    assert (reply.status_code, owner.entry_set.count()) == (429, 2)


def test_the_api_says_how_long_to_wait(suite, settings, client):
    settings.UPLOADS_PER_MINUTE = 0
    reply = client.post("/api/v1/submissions/check/", {"file": small_file()})
    assert 0 < int(reply["Retry-After"]) <= 60


@PAGE_AND_API
@pytest.mark.parametrize("collection", ["suite", "blind_round"])
def test_a_rejected_file_costs_no_quota(request, owner, settings, path, collection):
    settings.ENTRIES_PER_DAY = settings.BLIND_ENTRIES_PER_DAY = 1
    client, selections = signed_in(owner, path), selections_on(request.getfixturevalue(collection))

    def submit(file, **details):
        return client.post(path, {"file": file, "algorithm": "Mine"} | details).status_code

    assert submit(SimpleUploadedFile("results.csv", b"dataset,replicate,selected\nAR1,1,nope\n")) == 400
    assert submit(results_file(selections), code_url="not a link") == 400
    assert submit(results_file(selections)) in (202, 302)
    assert submit(results_file(selections), algorithm="Another") == 429
    assert Entry.objects.filter(owner=owner).count() == 1
