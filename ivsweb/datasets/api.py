from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from ivsweb.api import AnyAccept, ErrorSerializer, validated
from ivsweb.datasets import serializers
from ivsweb.datasets.downloads import describe, not_built, send_zip
from ivsweb.datasets.models import Collection, Dataset

ZIP_REPLIES = {(200, "application/zip"): OpenApiTypes.BINARY, 503: ErrorSerializer}


@extend_schema_view(list=extend_schema(parameters=[serializers.CollectionQuerySerializer]))
class CollectionViewSet(ReadOnlyModelViewSet):
    """The suite, the blind rounds and the shared datasets: what an entry is ranked on."""

    serializer_class = serializers.CollectionSerializer
    lookup_field = lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Collection]:
        names = Prefetch("datasets", Dataset.objects.only("name", "collection"))
        query = validated(serializers.CollectionQuerySerializer, self.request.query_params)
        return (
            Collection.objects.visible_to(self.request.user)
            .filter(**query)
            .prefetch_related(names)
            .order_by("pk")
        )

    @extend_schema(responses=ZIP_REPLIES)
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, slug: str) -> HttpResponseBase:
        """Every dataset of the collection in one ZIP."""
        return send_zip(request, self.get_object(), f"ivsbench-{slug}")


@extend_schema_view(list=extend_schema(parameters=[serializers.DatasetQuerySerializer]))
class DatasetViewSet(ReadOnlyModelViewSet):
    """The datasets of the open track, unless another track or a collection is named."""

    lookup_field = "name"
    lookup_value_converter = "slug"

    def get_serializer_class(self) -> Any:
        return serializers.DatasetSerializer if self.action == "list" else serializers.DatasetDetailSerializer

    def get_queryset(self) -> QuerySet[Dataset]:
        datasets = Dataset.objects.visible_to(self.request.user).select_related("collection")
        if self.action != "list":
            return datasets
        query = validated(serializers.DatasetQuerySerializer, self.request.query_params)
        return datasets.listed(query["track"], query.get("collection"))

    @extend_schema(responses=ZIP_REPLIES)
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, name: str) -> HttpResponseBase:
        """A CSV file for each replicate, with metadata and credits."""
        return send_zip(request, self.get_object(), name)

    @extend_schema(responses={200: OpenApiTypes.OBJECT, 503: ErrorSerializer})
    @action(detail=True)
    def croissant(self, request: Request, name: str) -> HttpResponseBase:
        """The dataset's metadata in the Croissant format."""
        dataset = self.get_object()
        return Response(describe(request, dataset)) if dataset.ready else not_built(request)
