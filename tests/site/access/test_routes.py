"""Every route, as everyone. The rules are in routes.txt."""

import logging
import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.site.access.routes import TABLE, encoded, fields, send
from tests.site.access.world import ROLES

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
REFUSALS = {"login", "401", "403", "405"}
LIBRARY_PAGES = ("/accounts/", "/admin/")  # these show their form whatever the method


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_each_role_gets_what_the_table_says(world, row, caplog):
    caplog.set_level(logging.INFO)
    path, content = row.path.format(**world.ids), encoded(row.body, world.ids)
    replies = {role: send(world, role, row.method, path, content) for role in ROLES}
    assert {role: reply.outcome for role, reply in replies.items()} == row.outcomes

    for role, reply in replies.items():
        assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        assert not any(token in reply.text + caplog.text for token in world.tokens.values())
        if not (role == "admin" and path.startswith("/admin/account")):
            own = {role} if path.startswith("/accounts/") else set()
            assert set(re.findall(r"(\w+)(?:@|%40)example\.org", reply.text)) <= own
        if role in ("anonymous", "stranger"):  # the withdrawn entry, and the dataset that awaits approval
            assert "Regretted" not in reply.text
            assert "Pending" not in reply.text or "pending" in str(row).lower()
    assert "example.org" not in caplog.text


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


@pytest.fixture
def listed(world):
    """For each route of the table, a path for each of its methods."""
    found = defaultdict(dict)
    for row in TABLE:
        path = row.path.format(**world.ids)
        found[resolve(urlsplit(path).path).route].setdefault(row.method, path)
    return found


def test_the_table_has_every_route(listed):
    assert set(listed) == set(routes(get_resolver().url_patterns))


def test_the_table_has_every_method(world, listed):
    for paths in listed.values():
        path = next(iter(paths.values()))
        for method in METHODS - paths.keys():
            for role in ("anonymous", "admin"):
                outcome = send(world, role, method, path).outcome
                if path.startswith(LIBRARY_PAGES):
                    assert not outcome.startswith(("did", "5")), (role, method, path)
                else:
                    assert outcome in REFUSALS, (role, method, path)


def test_a_session_changes_nothing_without_the_csrf_token(world):
    for row in TABLE:
        if role := next((role for role, outcome in row.outcomes.items() if outcome == "did"), None):
            client = world.client(role, enforce_csrf_checks=True)
            assert client.generic(row.method, row.path.format(**world.ids)).status_code == 403, row


def test_a_form_sent_after_the_session_ended_leads_to_an_explanation(world, client):
    sign_in = client.post(f"/entries/{world.ids['entry']}/withdraw/").url
    reply = client.post(sign_in, fields("credentials", world.ids), follow=True)
    assert (reply.status_code, reply["Allow"]) == (405, "POST")
    assert "Nothing was changed" in reply.text
