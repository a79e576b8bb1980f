"""Even when something breaks, the log gets no address and no key."""

import io
import logging
import smtplib

import pytest
from django.db import OperationalError
from django.test import Client

from ivsweb.accounts.first_admin import ensure_admin, invitation_path


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    monkeypatch.setattr(logging.root.handlers[0], "stream", stream := io.StringIO())
    return stream


def test_a_mail_server_that_refuses_an_address(owner, client, monkeypatch, log):
    def refuse(message):
        raise smtplib.SMTPRecipientsRefused({message.to[0]: (550, b"No such mailbox")})

    monkeypatch.setattr("django.core.mail.EmailMessage.send", refuse)
    known, unknown = (
        client.post("/accounts/password/reset/", {"email": email}) for email in (owner.email, "x@example.org")
    )
    assert known.url == unknown.url
    assert "could not be sent (SMTPRecipientsRefused)" in log.getvalue()
    assert owner.email not in log.getvalue()


def test_a_reset_link_that_meets_a_server_error(db, monkeypatch, log):
    def go_down(*_):
        raise OperationalError

    ensure_admin()
    path = invitation_path()
    monkeypatch.setattr("django.db.models.QuerySet._fetch_all", go_down)
    assert Client(raise_request_exception=False).get(path).status_code == 500
    assert "/accounts/password/reset/key/" in log.getvalue()
    assert path.rstrip("/").rsplit("-")[-1] not in log.getvalue()
