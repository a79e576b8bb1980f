from typing import cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from benchmark_core.datasets.info import PROPERTIES
from ivsweb.accounts.models import User
from ivsweb.api import Link, accepted, validated
from ivsweb.sharing.models import Contribution
from ivsweb.sharing.services import contribute


class DatasetUploadSerializer(serializers.ModelSerializer):
    file = serializers.FileField(max_length=255, help_text="A ZIP with one CSV file for each replicate.")
    properties = serializers.ListField(child=serializers.ChoiceField(list(PROPERTIES)), default=list)

    class Meta:
        model = Contribution
        fields = ["file", *Contribution.DETAILS]


class ContributionSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:contribution-detail")
    page_url = Link(source="get_absolute_url")
    status = serializers.CharField(
        help_text="being checked, failed, awaiting approval, approved or declined."
    )
    error = serializers.CharField(source="job.error")
    warning = serializers.CharField(source="job.warning")

    class Meta:
        model = Contribution
        fields = ["id", "url", "page_url", "status", "error", "warning", "notes", *Contribution.DETAILS]


class ContributionViewSet(ReadOnlyModelViewSet):
    """The datasets that you have shared."""

    serializer_class = ContributionSerializer
    permission_classes = [IsAuthenticated]
    parser_classes = [MultiPartParser]
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Contribution]:
        return Contribution.objects.visible_to(self.request.user)

    @extend_schema(request=DatasetUploadSerializer, responses={202: ContributionSerializer})
    def create(self, request: Request) -> Response:
        """Upload a dataset. A worker checks it, and staff then approve it."""
        details = validated(DatasetUploadSerializer, request.data)
        return accepted(
            self.get_serializer(contribute(cast(User, request.user), details.pop("file"), details))
        )
