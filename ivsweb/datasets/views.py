from dataclasses import replace
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from latex2mathml.converter import convert

from benchmark_core.datasets.info import PROPERTIES
from benchmark_core.figures import data_preview
from ivsweb.datasets.building import opened
from ivsweb.datasets.downloads import not_built
from ivsweb.datasets.forms import CatalogueForm
from ivsweb.datasets.models import Collection, Dataset, Track
from ivsweb.errors import refuse

PREVIEW_SECONDS = 24 * 3600


@require_safe
def catalogue(request: HttpRequest) -> HttpResponse:
    form = CatalogueForm(request.GET)
    if not form.is_valid():
        return refuse(
            request, 400, f"The address has a value of “{next(iter(form.errors))}” that we do not know."
        )
    track, slug = form.cleaned_data["track"] or Track.OPEN, form.cleaned_data["collection"]
    collections = Collection.objects.visible_to(request.user)
    collection = get_object_or_404(collections, slug=slug) if slug else None
    if not collection and track != Track.SHARED:
        collection = collections.current(track)
    datasets = Dataset.objects.visible_to(request.user).listed(track, collection.slug if collection else None)
    context = {
        "form": form,
        "track": collection.track if collection else track,
        "collection": collection,
        "rounds": collections.filter(track=Track.BLIND).order_by("pk"),
        "datasets": form.arrange(datasets.select_related("collection")),
        "properties": PROPERTIES,
    }
    return render(request, "datasets/catalogue.html", context)


@require_safe
def dataset(request: HttpRequest, name: str) -> HttpResponse:
    dataset = _find(request, name)
    truth = dataset.published_truth() or {}
    distinct = set(map(tuple, truth.values()))
    context = {
        "dataset": dataset,
        "info": dataset.info,
        "properties": [PROPERTIES[key] for key in dataset.info.properties],
        "equations": [convert(equation, display="block") for equation in dataset.info.equations],
        "truth": truth,
        "relevant": truth[1] if len(distinct) == 1 else None,
    }
    return render(request, "datasets/dataset.html", context)


@require_safe
def preview(request: HttpRequest, name: str) -> HttpResponseBase:
    dataset = _find(request, name)
    if not dataset.ready:
        return not_built(request)

    def draw() -> dict[str, Any]:
        relevant = (dataset.published_truth() or {}).get(1, ())
        with opened(dataset) as archive:
            return data_preview(replace(archive.replicate(1), relevant=tuple(relevant)))

    key = f"preview/{dataset.sha256}/{dataset.collection.secret}"
    return JsonResponse(cache.get_or_set(key, draw, PREVIEW_SECONDS))


def _find(request: HttpRequest, name: str) -> Dataset:
    return get_object_or_404(Dataset.objects.visible_to(request.user).select_related("collection"), name=name)
