from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from benchmark_core.comparison.explanation import VERDICTS, verdict
from benchmark_core.comparison.guidance import TRAITS
from benchmark_core.datasets.info import PROPERTIES
from benchmark_core.figures.selections import MOST_CANDIDATES
from benchmark_core.problems import InputError
from ivsweb.datasets.models import Collection, Track
from ivsweb.errors import refuse
from ivsweb.leaderboard import advice, analyses, gate
from ivsweb.leaderboard.board import PAGE_SIZE, Board, load_entries
from ivsweb.leaderboard.plots import HEATMAP_ROWS
from ivsweb.leaderboard.queries import MOST_CHOSEN, ORIGINS, GuidanceQuery, PagedQuery, ScopeQuery
from ivsweb.leaderboard.scope import Scope, current, resolve

type Context = dict[str, Any]
OFFERED = 60  # entries in the compare page's picker
ANALYSES = {
    "leaderboard:board": "Ranking",
    "leaderboard:compare": "Compare",
    "leaderboard:efficiency": "Efficiency",
    "leaderboard:guidance": "Guidance",
}


def page(template: str) -> Callable[[Callable[..., Context]], Callable[..., HttpResponse]]:
    """Turn a function that gives a template's context into a view that explains a bad query string."""

    def decorate(context_of: Callable[..., Context]) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(context_of)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                return render(request, template, context_of(request, **arguments))
            except InputError as error:
                return refuse(request, 400, str(error))

        return view

    return decorate


def _around(scope: Scope) -> Context:
    """What the tabs and the weighting form need. `onward` is the scope that the tabs carry on."""
    collections = Collection.objects.filter(~Q(track=Track.SHARED) | Q(pk=scope.collection.pk))
    return {
        "scope": scope,
        "onward": scope,
        "analyses": ANALYSES,
        "collections": collections.order_by("pk"),
        "properties": PROPERTIES,
        "origins": ORIGINS,
        "most_chosen": MOST_CHOSEN,
    }


@page("home.html")
def home(request: HttpRequest) -> Context:
    # Anyone can copy the open track's answers, so only the site's own runs stand for it here.
    suite, blind = Board(Scope(current(Track.OPEN), origin="site")), Board(Scope(current(Track.BLIND)))
    return {"suite": suite, "suite_rows": suite[:9], "blind": blind, "blind_rows": blind[:5]}


@page("leaderboard/board.html")
def board(request: HttpRequest) -> Context:
    query = PagedQuery.read(request.GET)
    scope = resolve(query, request.user)
    ranked = Board(scope)
    rows = Paginator(ranked, PAGE_SIZE).get_page(query.get("page"))
    on_page = {row.entry.pk for row in rows}
    elsewhere = [entry for entry in scope.chosen if entry.pk not in on_page]
    return _around(scope) | {
        "board": ranked,
        "rows": rows,
        "chosen_elsewhere": elsewhere,
        "heatmap_rows": HEATMAP_ROWS,
    }


@page("leaderboard/compare.html")
def compare(request: HttpRequest) -> Context:
    scope = resolve(ScopeQuery.read(request.GET), request.user)
    gate.require_open(scope.collection)
    leading = gate.ranking(scope).entries[:OFFERED].tolist()
    return _around(scope) | {
        "offered": load_entries(dict.fromkeys(leading + scope.chosen_ids)),
        "comparison": analyses.compare(scope) if len(scope.chosen) > 1 else None,
    }


@page("leaderboard/efficiency.html")
def efficiency(request: HttpRequest) -> Context:
    scope = replace(resolve(ScopeQuery.read(request.GET), request.user), origin="all")
    timed = {origin: analyses.timed_entries(scope, origin) for origin in ("site", "upload")}
    return _around(scope) | {"timed": timed, "most_timed": analyses.MOST_TIMED}


@page("leaderboard/guidance.html")
def guidance(request: HttpRequest) -> Context:
    scope, situation = advice.read_situation(GuidanceQuery.read(request.GET), request.user)
    return _around(scope) | {
        "onward": replace(scope, origin="all"),
        "profiles": advice.profiles(scope),
        "situation": situation,
        "advice": situation and advice.advise(scope, situation),
        "traits": TRAITS,
    }


@page("leaderboard/explain.html")
def explain(request: HttpRequest, pk: int, name: str) -> Context:
    found = analyses.explain(request.user, pk, name)
    replicates = [
        {
            "number": each.replicate,
            "selected": [(chosen, chosen in truth) for chosen in each.selected],
            "missed": [true for true in truth if true not in each.selected],
            "verdict": VERDICTS[verdict(each.selected, truth)],
        }
        for each in found.selections
        for truth in [found.truth[each.replicate]]
    ]
    return {
        "found": found,
        "entry": found.entry,
        "dataset": found.dataset,
        "shares": {VERDICTS[key]: 100 * share for key, share in found.summary.shares.items()},
        "replicates": replicates,
        "most_candidates": MOST_CANDIDATES,
    }
