"""The query strings of the pages and of the API, which are the same."""

import math
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from benchmark_core.comparison.guidance import TRAITS
from benchmark_core.datasets.info import PROPERTIES
from benchmark_core.problems import InputError
from benchmark_core.scoring import DEFAULT_GAMMA
from ivsweb.datasets.models import Track

MOST_CHOSEN = 12  # entries in one figure or comparison
ORIGINS = {"all": "All entries", "site": "Run by this site", "upload": "Self-reported"}
_LARGEST = 2**31 - 1


class FiniteField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not math.isfinite(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=_LARGEST, **options)


def _many(child: serializers.Field, help_text: str, limit: int = 100) -> serializers.ListField:
    messages = {"max_length": "Pick at most {max_length}."}
    return serializers.ListField(
        child=child, required=False, max_length=limit, help_text=help_text, error_messages=messages
    )


class Query(serializers.Serializer):
    track = serializers.ChoiceField(Track.values, required=False, help_text="Its current collection.")
    collection = serializers.SlugField(required=False, help_text="The default is the paper's suite.")
    gamma = FiniteField(
        min_value=0, max_value=1, default=DEFAULT_GAMMA, help_text="The weight of finding the true inputs."
    )
    origin = serializers.ChoiceField(
        list(ORIGINS), required=False, help_text="`site` keeps the site's own runs and the baselines."
    )

    @classmethod
    def read(cls, query: QueryDict) -> dict[str, Any]:
        """The checked values. A blank, as an untouched form field sends it, counts as absent."""
        given = QueryDict(mutable=True)
        for name, values in query.lists():
            if filled := [value for value in values if value.strip()]:
                given.setlist(name, filled)
        form = cls(data=given)
        if not form.is_valid():
            raise InputError(" ".join(f"{name}: {_first(error)}" for name, error in form.errors.items()))
        return form.validated_data


class ScopeQuery(Query):
    dataset = _many(serializers.SlugField(), "Count only these datasets.")
    family = _many(serializers.CharField(max_length=100), "Count only datasets of these families.")
    property = _many(serializers.ChoiceField(list(PROPERTIES)), "Count only datasets with all of these.")
    min_ratio = FiniteField(min_value=0, required=False, help_text="The least N/P.")
    max_ratio = FiniteField(min_value=0, required=False, help_text="The greatest N/P.")
    entry = _many(_count(), "The entries to compare or to draw.", MOST_CHOSEN)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("min_ratio", 0) > attrs.get("max_ratio", math.inf):
            raise serializers.ValidationError({"min_ratio": "It must not be above max_ratio."})
        return attrs


class PagedQuery(ScopeQuery):
    page = _count(required=False)
    page_size = _count(required=False)


class GuidanceQuery(Query):
    rows = _count(required=False, help_text="N, the rows of your data.")
    candidates = _count(required=False, help_text="P, your candidate inputs.")
    property = _many(serializers.ChoiceField(list(TRAITS)), "The properties of your data.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sizes = {"rows", "candidates"}
        if attrs.keys() & {*sizes, "property"} and (missing := sizes - attrs.keys()):
            raise serializers.ValidationError(dict.fromkeys(sorted(missing), "Give this number too."))
        return attrs


def _first(error: Any) -> str:
    """The first message in DRF's nest of lists and dictionaries."""
    if isinstance(error, str):
        return error
    return _first(next(iter(error.values() if isinstance(error, dict) else error)))
