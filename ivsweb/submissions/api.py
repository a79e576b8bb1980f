from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from ivsweb.accounts.allowances import throttle_uploads
from ivsweb.accounts.models import User
from ivsweb.api import accepted, validated
from ivsweb.submissions import serializers, services
from ivsweb.submissions.models import Entry
from ivsweb.submissions.uploads import dry_run, read_upload


class SubmissionViewSet(ReadOnlyModelViewSet):
    """Entries, newest first."""

    lookup_value_converter = "int"

    def get_serializer_class(self) -> Any:
        return serializers.EntrySerializer if self.action == "list" else serializers.EntryDetailSerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return Entry.objects.visible_to(self.request.user).with_status().order_by("-pk")

    @extend_schema(
        request=serializers.SubmissionSerializer, responses={202: serializers.EntryDetailSerializer}
    )
    def create(self, request: Request) -> Response:
        """Submit results, then follow `url` until they are scored. A repeat returns the same entry."""
        throttle_uploads(request)
        fields = validated(serializers.SubmissionSerializer, request.data)
        upload = read_upload(fields.pop("file", None), fields.pop("selections", None))
        return accepted(self.get_serializer(services.submit(cast(User, request.user), upload, fields)))

    @extend_schema(request=serializers.CheckSerializer, responses=serializers.DryRunSerializer)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Score results without storing them. In an open blind round, only the format is checked."""
        throttle_uploads(request)
        fields = validated(serializers.CheckSerializer, request.data)
        return Response(dry_run(read_upload(fields.get("file"), fields.get("selections")), fields["gamma"]))

    def destroy(self, request: Request, pk: int) -> Response:
        """Withdraw an entry from the leaderboard."""
        entry = self.get_object()
        if not entry.managed_by(request.user):
            raise PermissionDenied("Only an entry's owner can withdraw it.")
        services.withdraw(entry)
        return Response(status=204)
