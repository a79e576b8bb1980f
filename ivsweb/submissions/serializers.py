import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from benchmark_core.scoring import DEFAULT_GAMMA
from ivsweb.api import Link
from ivsweb.datasets.models import Track
from ivsweb.submissions.models import Entry
from ivsweb.submissions.reports import entry_report

STATUSES = ["waiting", "running", "scored", "failed", "withdrawn"]


class RecordSerializer(serializers.Serializer):
    dataset = serializers.CharField()
    replicate = serializers.IntegerField(min_value=1)
    selected = serializers.ListField(child=serializers.CharField())
    seconds = serializers.FloatField(min_value=0, required=False)


@extend_schema_field(RecordSerializer(many=True))
class RecordsField(serializers.Field):
    """Passed on as it came: the one results reader checks it."""

    def to_internal_value(self, data: Any) -> Any:
        return data


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "object"}]})
class TextOrObjectField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(
            json.dumps(data, ensure_ascii=False) if isinstance(data, dict) else data
        )


class ResultsSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="A results file, in a multipart request.")
    selections = RecordsField(required=False, help_text="The same records, in a JSON request.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("selections" in attrs):
            raise serializers.ValidationError(
                "Send either a `file` in a multipart request or `selections` in JSON."
            )
        return attrs


class CheckSerializer(ResultsSerializer):
    gamma = serializers.FloatField(min_value=0, max_value=1, default=DEFAULT_GAMMA)


class SubmissionSerializer(ResultsSerializer, serializers.ModelSerializer):
    parameters = TextOrObjectField(required=False, allow_blank=True, max_length=5000)

    class Meta:
        model = Entry
        fields = ["file", "selections", *Entry.DETAILS]


class DatasetScoresSerializer(serializers.Serializer):
    dataset = serializers.CharField()
    replicates = serializers.IntegerField(help_text="How many are present. The scores are their means.")
    sa = serializers.FloatField()
    sa_c = serializers.FloatField()
    sa_e = serializers.FloatField()


class ScoresSerializer(serializers.Serializer):
    gamma = serializers.FloatField()
    sa = serializers.FloatField(allow_null=True)
    sa_c = serializers.FloatField(allow_null=True)
    sa_e = serializers.FloatField(allow_null=True)
    replicates = serializers.IntegerField()
    expected_replicates = serializers.IntegerField()
    complete = serializers.BooleanField()
    datasets = DatasetScoresSerializer(many=True, help_text="Empty while a blind round is open.")


class DryRunSerializer(ScoresSerializer):
    notes = serializers.ListField(child=serializers.CharField())


class EntrySerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:submission-detail")
    page_url = Link(source="get_absolute_url")
    owner = serializers.CharField(source="owner.username", allow_null=True)
    collection = serializers.CharField(source="collection.slug")
    track = serializers.ChoiceField(Track.choices, source="collection.track")
    status = serializers.ChoiceField(STATUSES)

    class Meta:
        model = Entry
        fields = ["id", "url", "page_url", "status", *Entry.DETAILS, "owner", "origin", "collection", "track"]
        fields += ["created_at", "scored_at"]


class EntryDetailSerializer(EntrySerializer):
    error = serializers.CharField(source="job.error", default="")
    warning = serializers.CharField(source="job.warning", default="")
    notes = serializers.SerializerMethodField(help_text="How the file was read. Only its owner sees these.")
    scores = serializers.SerializerMethodField()

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "error", "warning", "notes", "scores"]

    def get_notes(self, entry: Entry) -> list[str]:
        return entry.notes_for(self.context["request"].user)

    @extend_schema_field(ScoresSerializer(allow_null=True))
    def get_scores(self, entry: Entry) -> dict[str, Any] | None:
        return entry_report(entry)
