from rest_framework import serializers

from benchmark_core.selectors import SELECTORS
from ivsweb.api import Link
from ivsweb.datasets.models import SUITE
from ivsweb.jobs.models import Status
from ivsweb.runs.models import Fit, Run


class RunOrderSerializer(serializers.Serializer):
    selector = serializers.ChoiceField(list(SELECTORS))
    collection = serializers.SlugField(default=SUITE, help_text="Run whole, unless `datasets` are named.")
    datasets = serializers.ListField(child=serializers.SlugField(), max_length=500, default=list)
    parameters = serializers.DictField(default=dict)


class RunSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:run-detail")
    page_url = Link(source="get_absolute_url")
    entry_url = serializers.HyperlinkedRelatedField[Run](
        "api:submission-detail", source="entry", read_only=True
    )
    algorithm = serializers.CharField(source="entry.algorithm")
    collection = serializers.CharField(source="entry.collection.slug")
    status = serializers.ChoiceField(Status.choices)
    progress = serializers.DictField(
        child=serializers.IntegerField(), help_text="Replicates by status, and `total`."
    )

    class Meta:
        model = Run
        exclude = ["started_by"]


class FailureSerializer(serializers.ModelSerializer):
    dataset = serializers.CharField(source="replicate.dataset.name")
    replicate = serializers.IntegerField(source="replicate.number")
    error = serializers.CharField(source="job.error")

    class Meta:
        model = Fit
        fields = ["dataset", "replicate", "error"]


class RunDetailSerializer(RunSerializer):
    warning = serializers.CharField()
    failures = FailureSerializer(many=True)


class FitSerializer(FailureSerializer):
    status = serializers.ChoiceField(Status.choices, source="job.status")
    selected = serializers.ListField(child=serializers.CharField(), allow_null=True)
    seconds = serializers.FloatField(allow_null=True, help_text="CPU time, without compilation.")

    class Meta(FailureSerializer.Meta):
        fields = [*FailureSerializer.Meta.fields, "status", "seed", "selected", "seconds", "steps"]
