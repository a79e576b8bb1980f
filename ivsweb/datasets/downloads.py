"""Sending a ZIP, and describing it for machines."""

from typing import Any

from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

from benchmark_core.datasets.croissant import croissant
from ivsweb.datasets.models import Dataset, Download
from ivsweb.errors import refuse

CHUNK_BYTES = 2**18


def not_built(request: HttpRequest) -> HttpResponseBase:
    response = refuse(request, 503, "This file is still being built. Try again in a few seconds.")
    response["Retry-After"] = "2"
    response._has_been_logged = True  # type: ignore[attr-defined]  # expected, so no error for the log
    return response


def send_zip(request: HttpRequest, download: Download, stem: str) -> HttpResponseBase:
    if not download.ready:
        return not_built(request)
    etag = f'"{download.sha256}"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    response = FileResponse(download.archive.open().file, as_attachment=True, filename=f"{stem}.zip")
    response.block_size = CHUNK_BYTES
    response["ETag"] = etag
    return response


def describe(request: HttpRequest, dataset: Dataset) -> dict[str, Any]:
    """The dataset's Croissant metadata."""
    return croissant(
        dataset.info,
        page_url=request.build_absolute_uri(dataset.get_absolute_url()),
        download_url=request.build_absolute_uri(dataset.download_path),
        sha256=dataset.sha256,
        published=dataset.collection.created_at.date(),
    )
