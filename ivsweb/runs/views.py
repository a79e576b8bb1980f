from django.contrib.admin.views.decorators import staff_member_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from ivsweb.jobs import queueing
from ivsweb.runs.models import Run, with_progress

RUNS_A_PAGE = 25


@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    page = Paginator(Run.objects.visible_to(request.user), RUNS_A_PAGE).get_page(request.GET.get("page"))
    shown = with_progress(page)
    context = {"page": page, "runs": shown, "live": any(run.unfinished for run in shown)}
    return render(request, "runs/runs.html", context)


@require_safe
def run(request: HttpRequest, pk: int) -> HttpResponse:
    return render(
        request, "runs/run.html", {"run": get_object_or_404(Run.objects.visible_to(request.user), pk=pk)}
    )


@require_POST
@staff_member_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    queueing.cancel(run.jobs)
    return redirect(run)


@require_POST
@staff_member_required
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=pk)
    queueing.retry(run.jobs)
    return redirect(run)
