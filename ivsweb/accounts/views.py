from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from knox.models import AuthToken

from ivsweb.accounts.models import User
from ivsweb.accounts.tokens import create_token
from ivsweb.forms import refusals_as_messages

ENTRIES_A_PAGE = 25


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    """A POST creates a token. It is shown in this one reply, and kept in no session or cookie."""
    user, new_token = cast(User, request.user), None
    if request.method == "POST":
        with refusals_as_messages(request):
            new_token = create_token(user)
    entries = user.entry_set.with_status().order_by("-pk")
    context = {
        "new_token": new_token,
        "tokens": AuthToken.objects.filter(user=user).order_by("created"),
        "page": Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        "contributions": user.contribution_set.visible_to(user),
    }
    return render(request, "accounts/account.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, digest: str) -> HttpResponse:
    get_object_or_404(AuthToken, user=request.user, digest=digest).delete()
    messages.success(request, "The token no longer works.")
    return redirect("accounts:account")
