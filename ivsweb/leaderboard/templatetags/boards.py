"""The leaderboard's parts of other apps' pages, and what its own templates share."""

import math
from typing import Any

from django import template

from benchmark_core.comparison.filters import DatasetFilter
from benchmark_core.comparison.ranking import Interval
from benchmark_core.figures.style import colour_of
from benchmark_core.tallies import BLIND_DECIMALS
from ivsweb.datasets.models import Dataset
from ivsweb.jobs.models import UNFINISHED, Job
from ivsweb.leaderboard import analyses, citations, gate
from ivsweb.leaderboard.board import Board, Row
from ivsweb.leaderboard.scope import Scope
from ivsweb.submissions.models import Entry

register = template.Library()


@register.inclusion_tag("leaderboard/parts/dataset_board.html", takes_context=True)
def dataset_board(context: template.Context, dataset: Dataset) -> dict[str, Any]:
    request = context["request"]
    shown = {"request": request, "dataset": dataset, "citation": citations.cite_dataset(request, dataset)}
    scope = Scope(dataset.collection, DatasetFilter(names=[dataset.name]))
    try:
        board = Board(scope)
    except gate.Sealed as refusal:
        return shown | {"refusal": refusal}
    return shown | {"scope": scope, "board": board, "rows": board[:10]}


@register.inclusion_tag("leaderboard/parts/entry_scores.html", takes_context=True)
def entry_scores(context: template.Context, entry: Entry) -> dict[str, Any]:
    scope = Scope(entry.collection, chosen=[entry])
    own = gate.ranking(scope, [entry.pk])[:]
    shown = {"entry": entry, "scope": scope, "citation": citations.cite_entry(context["request"], entry)}
    if not own:
        return shown
    board = gate.ranking(scope)
    shown |= {"overall": own[0], "rank": board.rank_of(entry.pk), "ranked": len(board.ranks)}
    try:
        standings = analyses.by_dataset(scope, [entry.pk])
    except gate.Sealed as refusal:
        return shown | {"refusal": refusal}
    return shown | {"datasets": {name: found.get(entry.pk) for name, found in standings.items()}}


@register.simple_tag
def work_under_way() -> bool:
    return Job.objects.filter(status__in=UNFINISHED).exists()


register.filter("colour", colour_of)


@register.filter
def score(value: float, rounded: bool = False) -> str:
    return f"{value:.{BLIND_DECIMALS if rounded else 3}f}"


@register.filter
def signed(value: float) -> str:
    return f"{value:+.3f}".replace("-", "−") if value else "0.000"


@register.filter
def span(interval: Interval | None) -> str:
    return "{:.3f} to {:.3f}".format(*interval).replace("-", "−") if interval else "–"


@register.filter
def p_value(p: float) -> str:
    """Rounded down, so that a significant value never reads 0.050."""
    return "< 0.001" if p < 0.001 else f"{math.floor(p * 1000) / 1000:.3f}"


@register.filter
def bar_style(row: Row) -> str:
    """Where the style sheet draws a row's score and interval, on a scale from 0 to 1."""
    sa = row.standing.sa
    low, high = row.standing.sa_interval or (sa, sa)
    return f"--sa:{sa:.3f};--low:{low:.3f};--high:{high:.3f};--colour:{colour_of(row.entry.algorithm)}"
