import io

import pytest
from django.core.management import call_command
from django.test import Client
from knox.models import AuthToken

from ivsweb.accounts.first_admin import ensure_admin, invitation_path
from ivsweb.accounts.models import User

PASSWORDS = {"password1": "a river runs through it", "password2": "a river runs through it"}


def works(token):
    return (
        Client().get("/api/v1/contributions/", headers={"Authorization": f"Bearer {token}"}).status_code
        == 200
    )


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(client, db):
    client.post("/accounts/signup/", {"username": "new", "email": "new@example.org", **PASSWORDS})
    token = client.post("/account/").context["new_token"]
    stored = AuthToken.objects.values().get()
    assert works(token)
    assert token not in client.get("/account/").text + str(stored)
    assert stored["expiry"] is None

    client.post(f"/account/tokens/{stored['digest']}/revoke/")
    assert not works(token)


def test_the_command_prints_a_token(owner):
    call_command("token", "owner", stdout=(printed := io.StringIO()))
    assert works(printed.getvalue().strip())


@pytest.mark.parametrize("username", ["admin", "me@example.org"])
def test_a_username_cannot_pose_as_the_admin_or_show_an_address(client, db, username):
    page = client.post("/accounts/signup/", {"username": username, "email": "new@example.org", **PASSWORDS})
    assert list(page.context["form"].errors) == ["username"]


def test_the_first_admin_has_no_password_until_the_link_is_used_once(client, db):
    ensure_admin()
    assert not User.objects.get().has_usable_password()
    link = invitation_path()
    client.post(client.get(link)["Location"], PASSWORDS)

    assert client.get("/admin/").status_code == 200
    assert invitation_path() is None
    assert Client().get(link).context["token_fail"]
