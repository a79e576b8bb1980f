from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchmark_core.problems import InputError
from benchmark_core.selections import write_selections
from ivsweb.api import AnyAccept, Pages
from ivsweb.leaderboard import advice, analyses, gate, serializers
from ivsweb.leaderboard.board import PAGE_SIZE, Board
from ivsweb.leaderboard.plots import BOARD_FIGURES, ENTRY_FIGURES
from ivsweb.leaderboard.queries import GuidanceQuery, PagedQuery, ScopeQuery
from ivsweb.leaderboard.scope import Scope, resolve
from ivsweb.leaderboard.tables import FORMATS, TABLES


def _schema(responses: Any, *parameters: Any, **options: Any) -> Any:
    return extend_schema(responses=responses, parameters=list(parameters), tags=["leaderboard"], **options)


def _one_of(name: str, choices: dict[str, Any]) -> OpenApiParameter:
    return OpenApiParameter(name, location=OpenApiParameter.PATH, enum=list(choices))


def _pick(choices: dict[str, Any], name: str) -> Any:
    if name not in choices:
        raise Http404
    return choices[name]


def _scope(request: Request, query: type[ScopeQuery] = ScopeQuery) -> Scope:
    return resolve(query.read(request.query_params), request.user)


def _download(text: str, content_type: str, filename: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type=f"{content_type}; charset=utf-8", headers=headers)


class BoardPages(Pages):
    page_size = PAGE_SIZE


class Leaderboard(APIView):
    """The ranking. While a blind round is open it has only rounded overall scores, and takes no filter."""

    pagination_class = BoardPages

    @_schema(serializers.StandingSerializer(many=True), ScopeQuery)
    def get(self, request: Request) -> Response:
        pages = self.pagination_class()
        board: Any = Board(_scope(request, PagedQuery))
        rows: Any = pages.paginate_queryset(board, request)
        return pages.get_paginated_response(serializers.StandingSerializer(rows, many=True).data)


class Compare(APIView):
    """Paired tests between two or more entries, on the datasets that all of them cover."""

    @_schema(serializers.ComparisonSerializer, ScopeQuery)
    def get(self, request: Request) -> Response:
        return Response(serializers.ComparisonSerializer(analyses.compare(_scope(request))).data)


class Efficiency(APIView):
    """Accuracy and time. Times that the site measured stay apart from self-reported ones."""

    @_schema(serializers.EfficiencySerializer, ScopeQuery)
    def get(self, request: Request) -> Response:
        scope = _scope(request)
        measured, reported = (analyses.timed_entries(scope, origin) for origin in ("site", "upload"))
        return Response(
            serializers.EfficiencySerializer({"measured": measured, "self_reported": reported}).data
        )


class Guidance(APIView):
    """A ranking on the datasets most like yours. Self-reported open-track scores need `origin=all`."""

    @_schema(serializers.AdviceSerializer, GuidanceQuery)
    def get(self, request: Request) -> Response:
        scope, situation = advice.read_situation(GuidanceQuery.read(request.query_params), request.user)
        gate.require_open(scope.collection)
        if situation is None:
            raise InputError("Give the rows and the candidates of your data.")
        return Response(serializers.AdviceSerializer(advice.advise(scope, situation)).data)


class BoardFigure(APIView):
    """A Plotly figure. `boxplots` and `bars` are the paper's Figures 1 and 2."""

    @_schema(serializers.FigureSerializer, ScopeQuery, _one_of("figure", BOARD_FIGURES))
    def get(self, request: Request, figure: str) -> Response:
        return Response(_pick(BOARD_FIGURES, figure)(_scope(request)))


class Export(APIView):
    """A table as CSV, JSON or LaTeX."""

    content_negotiation_class = AnyAccept

    @_schema(
        {(200, content_type): OpenApiTypes.ANY for content_type, _ in FORMATS.values()},
        ScopeQuery,
        _one_of("table", TABLES),
        _one_of("extension", FORMATS),
    )
    def get(self, request: Request, table: str, extension: str) -> HttpResponse:
        build, (content_type, write) = _pick(TABLES, table), _pick(FORMATS, extension)
        scope = _scope(request)
        return _download(write(build(scope)), content_type, f"{scope.collection.slug}-{table}.{extension}")


class Selections(APIView):
    """An entry's selections, as a results file that can be submitted again."""

    content_negotiation_class = AnyAccept

    @_schema({(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, pk: int) -> HttpResponse:
        selections = gate.selections(analyses.visible_entry(request.user, pk))
        return _download(write_selections(selections), "text/csv", f"entry-{pk}.csv")


class Explanation(APIView):
    """How often, and at which step, an entry picked each candidate of a dataset."""

    @_schema(serializers.ExplanationSerializer)
    def get(self, request: Request, pk: int, name: str) -> Response:
        return Response(serializers.ExplanationSerializer(analyses.explain(request.user, pk, name)).data)


class EntryFigure(APIView):
    """A Plotly figure of what an entry did on a dataset."""

    @_schema(serializers.FigureSerializer, _one_of("figure", ENTRY_FIGURES))
    def get(self, request: Request, pk: int, name: str, figure: str) -> Response:
        return Response(_pick(ENTRY_FIGURES, figure)(analyses.explain(request.user, pk, name)))
