from typing import Any, cast

from django.db.models import OuterRef, QuerySet, Subquery
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from benchmark_core.problems import InputError
from ivsweb.accounts.models import User
from ivsweb.api import accepted, validated
from ivsweb.datasets.models import Dataset
from ivsweb.jobs import queueing
from ivsweb.runs import serializers
from ivsweb.runs.models import Run, with_progress
from ivsweb.runs.services import start_run


class RunViewSet(ReadOnlyModelViewSet):
    """Reference runs. Staff start them, and anyone can follow them."""

    lookup_value_converter = "int"

    def get_permissions(self) -> Any:
        return super().get_permissions() if self.request.method in SAFE_METHODS else [IsAdminUser()]

    def get_serializer_class(self) -> Any:
        special = {"list": serializers.RunSerializer, "fits": serializers.FitSerializer}
        return special.get(self.action, serializers.RunDetailSerializer)

    def get_queryset(self) -> QuerySet[Run]:
        return Run.objects.visible_to(self.request.user)

    def list(self, request: Request) -> Response:
        return self._paged(with_progress(self.paginate_queryset(self.get_queryset()) or ()))

    @extend_schema(request=serializers.RunOrderSerializer, responses={202: serializers.RunDetailSerializer})
    def create(self, request: Request) -> Response:
        """Start a run, on the whole suite unless a collection or some datasets are named."""
        order = validated(serializers.RunOrderSerializer, request.data)
        chosen = (
            {"name__in": order["datasets"]}
            if order["datasets"]
            else {"collection__slug": order["collection"]}
        )
        datasets = tuple(Dataset.objects.filter(collection__published=True, **chosen))
        if unknown := set(order["datasets"]) - {dataset.name for dataset in datasets}:
            raise InputError(f"There is no dataset named {min(unknown)}.")
        if not datasets:
            raise InputError(f"There is no collection named {order['collection']}.")
        run = start_run(order["selector"], datasets, order["parameters"], cast(User, request.user))
        return accepted(self.get_serializer(run))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Cancel the replicates that are not done. The results so far are kept."""
        queueing.cancel(self.get_object().jobs)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: int) -> Response:
        """Queue the failed and cancelled replicates again."""
        queueing.retry(self.get_object().jobs)
        return self.retrieve(request)

    @extend_schema(responses=serializers.FitSerializer(many=True))
    @action(detail=True)
    def fits(self, request: Request, pk: int) -> Response:
        """Each replicate's selection, steps, seed and CPU time. Refused while the run's round is open."""
        run = self.get_object()
        if run.entry.collection.secret:
            raise PermissionDenied("Selections stay secret until the round is closed.")
        result = run.entry.results.filter(replicate=OuterRef("replicate"))
        fits = run.fits.annotate(**{name: Subquery(result.values(name)) for name in ("selected", "seconds")})
        return self._paged(
            self.paginate_queryset(fits.select_related("job", "replicate__dataset").order_by("pk"))
        )

    def _paged(self, page: Any) -> Response:
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
