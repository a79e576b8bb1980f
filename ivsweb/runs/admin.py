from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ivsweb.accounts.models import User
from ivsweb.admin import ReadOnlyAdmin
from ivsweb.forms import refusals_shown_on, status_of
from ivsweb.jobs import queueing
from ivsweb.runs.forms import RunForm
from ivsweb.runs.models import Run
lazy from ivsweb.runs.services import start_run


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "entry", "status", "replicates_done", "started_by", "created_at")
    list_select_related = ["entry", "started_by"]
    actions = ["cancel", "retry"]

    def replicates_done(self, run: Run) -> str:
        return "{done} of {total}".format(**run.progress)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        form = RunForm(request.POST or None, initial={"datasets": request.GET.getlist("datasets")})
        if form.is_valid():
            with refusals_shown_on(form):
                asked = form.cleaned_data
                datasets = list(asked["datasets"] or asked["collection"].datasets.all())
                return redirect(
                    start_run(asked["selector"], datasets, asked["parameters"], cast(User, request.user))
                )
        return render(request, "runs/start.html", {"form": form}, status=status_of(form))

    @admin.action(description="Cancel the selected runs")
    def cancel(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        self.message_user(
            request, f"{sum(queueing.cancel(run.jobs) for run in runs)} replicates were cancelled."
        )

    @admin.action(description="Retry the failed and cancelled replicates of the selected runs")
    def retry(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        self.message_user(
            request, f"{sum(queueing.retry(run.jobs) for run in runs)} replicates are waiting again."
        )
