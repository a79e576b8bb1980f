"""The way in for a site's first administrator: no password until its owner chooses one."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from ivsweb.accounts.models import User

FIRST_ADMIN = "admin"


def ensure_admin() -> None:
    if not User.objects.filter(is_superuser=True).exists():
        User.objects.create_superuser(FIRST_ADMIN)


def invitation_path() -> str | None:
    """A link that sets the first administrator's password, for as long as there is none."""
    admin = User.objects.filter(username=FIRST_ADMIN, is_superuser=True).first()
    if admin is None or admin.has_usable_password():
        return None
    key = {"uidb36": user_pk_to_url_str(admin), "key": default_token_generator.make_token(admin)}
    return reverse("account_reset_password_from_key", kwargs=key)
