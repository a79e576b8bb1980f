from rest_framework import serializers

from benchmark_core.datasets.info import PROPERTIES
from ivsweb.api import Link
from ivsweb.datasets.models import Collection, Dataset, Track

DOWNLOAD_FIELDS = ["ready", "sha256", "size", "download_url", "page_url"]


class CollectionQuerySerializer(serializers.Serializer):
    track = serializers.ChoiceField(Track.choices, required=False)


class DatasetQuerySerializer(serializers.Serializer):
    track = serializers.ChoiceField(
        Track.choices, default=Track.OPEN, help_text="`blind` is the current round."
    )
    collection = serializers.SlugField(required=False, help_text="A collection's slug, in place of a track.")


class DownloadSerializer(serializers.ModelSerializer):
    ready = serializers.BooleanField(help_text="Whether the ZIP is built.")
    sha256 = serializers.CharField(allow_blank=True, help_text="Of the ZIP.")
    download_url = Link(source="download_path")
    page_url = Link(source="get_absolute_url")


class CollectionSerializer(DownloadSerializer):
    open = serializers.BooleanField(
        source="secret", help_text="Whether this is a blind round that is still open."
    )
    seed_sha256 = serializers.CharField(allow_null=True)
    seed = serializers.CharField(source="published_seed", allow_null=True)
    datasets = serializers.SlugRelatedField[Dataset](slug_field="name", many=True, read_only=True)

    class Meta:
        model = Collection
        fields = [
            "slug",
            "title",
            "track",
            "open",
            "closed_at",
            "seed_sha256",
            "seed",
            "datasets",
            *DOWNLOAD_FIELDS,
        ]


class DatasetSerializer(DownloadSerializer):
    version = serializers.IntegerField(source="info.version")
    family = serializers.CharField(source="info.family")
    n = serializers.IntegerField(source="info.n", help_text="Rows.")
    k = serializers.IntegerField(source="info.k", help_text="True inputs.")
    p = serializers.IntegerField(source="info.p", help_text="Candidates.")
    replicates = serializers.IntegerField(source="info.replicates")
    properties = serializers.ListField(
        source="info.properties", child=serializers.ChoiceField(list(PROPERTIES))
    )
    candidates = serializers.ListField(source="info.candidates", child=serializers.CharField())
    output = serializers.CharField(source="info.output")
    description = serializers.CharField(source="info.description")
    equations = serializers.ListField(source="info.equations", child=serializers.CharField())
    origin = serializers.CharField(source="info.origin")
    choices = serializers.CharField(source="info.choices")
    licence = serializers.CharField(source="info.licence")
    citation = serializers.CharField(source="info.citation")
    collection = serializers.CharField(source="collection.slug")
    track = serializers.ChoiceField(Track.choices, source="collection.track")

    class Meta:
        model = Dataset
        exclude = ["id", "facts", "job", "archive"]


class DatasetDetailSerializer(DatasetSerializer):
    relevant = serializers.DictField(
        source="published_truth",
        child=serializers.ListField(child=serializers.CharField()),
        allow_null=True,
        help_text="Each replicate's true inputs; null while its round is open.",
    )
