"""Rate limits and quotas, counted in the database so that parallel requests cannot overdraw them."""

import math
import time
from datetime import UTC, datetime
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from ivsweb.accounts.models import Allowance
from ivsweb.errors import LimitReached

MINUTE = 60
DAY = 24 * 3600


def spend(key: str, limit: int, window: int, refusal: str) -> None:
    """Use up one of `limit` turns. A transaction that is rolled back gives its turn back."""
    now = time.time()
    end = (now // window + 1) * window
    allowance = {"key": key, "ends_at": datetime.fromtimestamp(end, UTC)}
    Allowance.objects.bulk_create([Allowance(**allowance)], ignore_conflicts=True)
    if not Allowance.objects.filter(**allowance, used__lt=limit).update(used=F("used") + 1):
        raise LimitReached(refusal, wait=math.ceil(end - now))


def throttle_uploads(request: HttpRequest) -> None:
    """Bound how many files one user, or one anonymous address, has us read."""
    who = f"user {request.user.pk}" if request.user.is_authenticated else _network(request)
    limit = settings.UPLOADS_PER_MINUTE
    spend(
        f"uploads/{who}", limit, MINUTE, f"We read at most {limit} of your files a minute. Try again shortly."
    )


def _network(request: HttpRequest) -> str:
    """An IPv6 subscriber can use any address of a /64, so that is what counts."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def forget_past_windows() -> None:
    Allowance.objects.filter(ends_at__lt=timezone.now()).delete()
