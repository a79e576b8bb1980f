from collections.abc import Callable
from typing import cast

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ivsweb.accounts.models import User
from ivsweb.forms import refusals_as_messages, refusals_shown_on, status_of
from ivsweb.sharing import services
from ivsweb.sharing.forms import ContributionForm
from ivsweb.sharing.models import Contribution


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def share(request: HttpRequest) -> HttpResponse:
    form = ContributionForm(request.POST, request.FILES) if request.method == "POST" else _draft(request)
    if form.is_valid():
        with refusals_shown_on(form):
            details = dict(form.cleaned_data)
            return redirect(services.contribute(cast(User, request.user), details.pop("file"), details))
    return render(request, "sharing/share.html", {"form": form}, status=status_of(form))


def _draft(request: HttpRequest) -> ContributionForm:
    """A blank form, or one filled in from an earlier upload that is to be corrected."""
    earlier = request.GET.get("like", "")
    return ContributionForm(instance=_find(request, int(earlier[:18])) if earlier.isdecimal() else None)


@require_safe
@login_required
def contribution(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "sharing/contribution.html", {"contribution": _find(request, pk)})


@require_POST
@staff_member_required
def decide(request: HttpRequest, pk: int, decision: Callable[[Contribution], None]) -> HttpResponse:
    contribution = _find(request, pk)
    with refusals_as_messages(request):
        decision(contribution)
    return redirect(contribution)


def _find(request: HttpRequest, pk: int) -> Contribution:
    return get_object_or_404(Contribution.objects.visible_to(request.user), pk=pk)
