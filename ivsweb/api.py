"""What the REST routes share: paging, parsing and one shape for every error."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from django.http import Http404
from rest_framework import exceptions, negotiation, pagination, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from benchmark_core.problems import InputError, Problem
from benchmark_core.tables.limits import RESULTS
from ivsweb.errors import LimitReached, error_body


class Pages(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


class JSONParser(parsers.JSONParser):
    def parse(self, stream: Any, *args: Any, **kwargs: Any) -> Any:
        body = stream.read()
        # Counted before parsing, since two bytes can make an object of a hundred.
        if max(body.count(b","), body.count(b"[") + body.count(b"{")) > RESULTS.elements:
            raise exceptions.ParseError(f"The JSON holds more values than the limit of {RESULTS.elements:,}.")
        try:
            return super().parse(BytesIO(body), *args, **kwargs)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


class AnyAccept(negotiation.DefaultContentNegotiation):
    """For routes that send a file, whatever the client says that it accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Link(serializers.URLField):
    """A path on this site, shown as a whole address."""

    def to_representation(self, value: str) -> str:
        return self.context["request"].build_absolute_uri(value)


class ProblemSerializer(serializers.Serializer):
    message = serializers.CharField()
    line = serializers.IntegerField(allow_null=True)
    file = serializers.CharField(allow_null=True)


class ErrorSerializer(serializers.Serializer):
    detail = serializers.CharField()
    problems = ProblemSerializer(many=True)


def validated(serializer: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def accepted(job: serializers.BaseSerializer) -> Response:
    """The reply to a request whose work goes on, with the address at which to follow it."""
    return Response(job.data, status=202, headers={"Location": job.data["url"]})


def explain_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = InputError(map(Problem, _messages(error.detail)))
    if isinstance(error, InputError):
        count = len(error.problems)
        detail = str(error) if count == 1 else f"Nothing was stored, because of {count} problems."
        return Response(error_body(detail, error.problems), status=400)
    if isinstance(error, LimitReached):
        return Response(error_body(str(error)), status=429, headers={"Retry-After": str(error.wait)})
    if isinstance(error, Http404):
        error = exceptions.NotFound("Nothing is at this address, or you may not see it.")
    if response := exception_handler(error, context):
        # A refusal can quote the request, whose text need not be valid Unicode.
        response.data = error_body(_encodable(response.data["detail"]))
    return response


def _messages(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _messages(inner, field or ("" if name == "non_field_errors" else f"{name}: "))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, field)
    else:
        yield _encodable(f"{field}{detail}")


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
