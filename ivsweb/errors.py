"""Refusals, worded once and sent as a page to browsers and as JSON on the API."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from benchmark_core.problems import Problem
from benchmark_core.tables.limits import MAX_DATASET_BYTES, MAX_RESULTS_BYTES, MB

type View = Callable[[HttpRequest], HttpResponse]


class LimitReached(Exception):
    """A rate limit or a quota is used up for the next `wait` seconds."""

    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait


def error_body(detail: str, problems: Iterable[Problem] = ()) -> dict[str, Any]:
    return {"detail": detail, "problems": [asdict(problem) for problem in problems]}


def refuse(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(detail), status=status)
    context = {"heading": HTTPStatus(status).phrase.capitalize(), "detail": detail}
    if status == HTTPStatus.INTERNAL_SERVER_ERROR:  # without the user, since the database may be down
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)


def refuse_oversized_requests(get_response: View) -> View:
    """Middleware that goes by the declared length, before any of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "Transfer-Encoding" in request.headers:  # Django would read such a body as empty
            return refuse(request, 411, "Send the request with a Content-Length, not in chunks.")
        length = request.headers.get("Content-Length", "")
        if length.isdecimal():
            # The API checks its token before it reads a body; a page reads it for the CSRF token.
            sharing = request.path == reverse("api:contribution-list") or (
                request.path == reverse("sharing:share") and request.user.is_authenticated
            )
            limit = MAX_DATASET_BYTES if sharing else MAX_RESULTS_BYTES
            if float(length) > limit + settings.FORM_FIELDS_BYTES:
                return refuse(request, 413, f"The upload is larger than the limit of {limit // MB} MB.")
        return get_response(request)

    return middleware


def explain_wrong_methods(get_response: View) -> View:
    """Middleware for Django's blank 405, which follows a sign-in that interrupted a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and not response.content:
            response.content = refuse(request, 405, "Nothing was changed. Go back and try again.").content
        return response

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 400, "The request is malformed, too large, or meant for another host.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, str(exception) or "Your account may not do this.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, 403, "The form has expired, or cookies are off. Go back, reload it and try again.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, "Nothing is at this address, or you may not see it.")


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, 500, "Something went wrong on our side. Try again shortly.")
