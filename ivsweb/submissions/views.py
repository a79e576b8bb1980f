from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from benchmark_core.scoring import Selection
from benchmark_core.selections import write_selections
from ivsweb.accounts.allowances import throttle_uploads
from ivsweb.accounts.models import User
from ivsweb.datasets.models import Dataset, Track
from ivsweb.forms import refusals_shown_on, status_of
from ivsweb.jobs import queueing
from ivsweb.jobs.models import Job
from ivsweb.submissions import services
from ivsweb.submissions.forms import CheckForm, EntryForm
from ivsweb.submissions.models import Entry
from ivsweb.submissions.uploads import dry_run, read_upload


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _submit_page(request, _blank_form(request))
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = EntryForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_shown_on(form):
            throttle_uploads(request)
            details = {name: form.cleaned_data[name] for name in Entry.DETAILS}
            return redirect(
                services.submit(cast(User, request.user), read_upload(form.cleaned_data["file"]), details)
            )
    return _submit_page(request, form, status_of(form))


@require_POST
def check(request: HttpRequest) -> HttpResponse:
    form, report = CheckForm(request.POST, request.FILES), None
    if form.is_valid():
        with refusals_shown_on(form):
            throttle_uploads(request)
            report = dry_run(read_upload(form.cleaned_data["file"]))
    return _submit_page(request, _blank_form(request), status_of(form), checked=form, report=report)


def _blank_form(request: HttpRequest) -> BaseForm:
    return EntryForm() if request.user.is_authenticated else CheckForm()


def _submit_page(request: HttpRequest, form: BaseForm, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, "submissions/submit.html", {"form": form, **context}, status=status)


@require_safe
def template(request: HttpRequest) -> HttpResponse:
    """A results file to fill in, with a row for each replicate of the suite or of the current round."""
    datasets = Dataset.objects.listed(Track.BLIND if request.GET.get("track") == Track.BLIND else Track.OPEN)
    blanks = [Selection(each.name, number, ()) for each in datasets for number in each.info.numbers]
    headers = {"Content-Disposition": 'attachment; filename="results.csv"'}
    return HttpResponse(write_selections(blanks), content_type="text/csv", headers=headers)


@require_safe
def entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _find(request, pk)
    context = {
        "entry": entry,
        "managed": entry.managed_by(request.user),
        "notes": entry.notes_for(request.user),
    }
    return render(request, "submissions/entry.html", context)


@require_POST
@login_required
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _find_own(request, pk)
    services.withdraw(entry)
    messages.success(request, "The entry is off the leaderboard.")
    return redirect(entry)


@require_POST
@login_required
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _find_own(request, pk)
    queueing.retry(Job.objects.filter(entry=entry))
    return redirect(entry)


def _find(request: HttpRequest, pk: int) -> Entry:
    return get_object_or_404(Entry.objects.visible_to(request.user).with_status(), pk=pk)


def _find_own(request: HttpRequest, pk: int) -> Entry:
    entry = _find(request, pk)
    if not entry.managed_by(request.user):
        raise PermissionDenied("Only an entry's owner can change it.")
    return entry
