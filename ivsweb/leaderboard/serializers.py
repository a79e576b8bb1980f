"""What the analysis routes answer."""

from typing import Any

from rest_framework import serializers
from rest_framework.fields import BooleanField, CharField, DictField, FloatField, IntegerField, ListField

from ivsweb.leaderboard.analyses import Explained
from ivsweb.submissions.models import Origin


def _interval(**options: Any) -> ListField:
    return ListField(child=FloatField(), min_length=2, max_length=2, allow_null=True, **options)


class ScoreSerializer(serializers.Serializer):
    entry = IntegerField(source="entry.pk")
    algorithm = CharField(source="entry.algorithm")
    origin = serializers.ChoiceField(Origin.choices, source="entry.origin")
    owner = CharField(source="entry.owner", allow_null=True)
    developed_on_suite = BooleanField(source="entry.developed_on_suite")
    rank = IntegerField(source="standing.rank", allow_null=True, help_text="Null for an incomplete entry.")
    sa = FloatField(source="standing.sa", help_text="For an incomplete entry, over the replicates present.")
    sa_c = FloatField(source="standing.sa_c")
    sa_e = FloatField(source="standing.sa_e")
    sa_interval = _interval(source="standing.sa_interval", help_text="95%. Null in an open round.")
    complete = BooleanField(source="standing.complete")
    replicates = IntegerField(source="standing.replicates")
    expected_replicates = IntegerField(source="standing.expected_replicates")
    seconds = FloatField(source="standing.seconds", allow_null=True, help_text="For one replicate.")


class StandingSerializer(ScoreSerializer):
    tied_with_leader = BooleanField(allow_null=True, help_text="No test tells it apart from the first.")


class TimedSerializer(ScoreSerializer):
    on_frontier = BooleanField()


class EfficiencySerializer(serializers.Serializer):
    measured = TimedSerializer(many=True)
    self_reported = TimedSerializer(many=True)


class DifferenceSerializer(serializers.Serializer):
    difference = FloatField(source="mean", help_text="The first entry's SA minus the second's.")
    interval = _interval()
    cohens_d = FloatField(allow_null=True)
    superiority = FloatField(help_text="The share of replicates that the first wins, a tie counting half.")
    p = FloatField()
    p_holm = FloatField()
    significant = BooleanField()


class PairSerializer(serializers.Serializer):
    first = IntegerField(source="first.pk")
    second = IntegerField(source="second.pk")
    wins = IntegerField(source="pair.wins")
    ties = IntegerField(source="pair.ties")
    losses = IntegerField(source="pair.losses")
    overall = DifferenceSerializer(source="pair.overall")
    datasets = DictField(child=DifferenceSerializer())


class CriticalDifferenceSerializer(serializers.Serializer):
    mean_ranks = ListField(child=FloatField(), help_text="In the order of `entries`.")
    distance = FloatField()
    p = FloatField(help_text="Friedman's test, or for two entries the sign test.")
    groups = ListField(child=ListField(child=IntegerField()), help_text="Places in `entries`, from 0.")


class ComparisonSerializer(serializers.Serializer):
    datasets = ListField(child=CharField(), help_text="Those that every entry covers.")
    entries = ScoreSerializer(source="rows", many=True)
    pairs = PairSerializer(source="matches", many=True)
    critical_difference = CriticalDifferenceSerializer(source="critical", allow_null=True)


class NeighbourSerializer(serializers.Serializer):
    dataset = CharField(source="info.name")
    distance = FloatField()


class AdviceSerializer(serializers.Serializer):
    datasets = NeighbourSerializer(source="neighbours", many=True)
    ranking = StandingSerializer(source="rows", many=True)
    cautions = ListField(child=CharField())


class CandidateSerializer(serializers.Serializer):
    name = CharField()
    relevant = IntegerField(help_text="In how many replicates it is a true input.")
    picked = IntegerField()
    picked_rightly = IntegerField()
    steps = DictField(child=IntegerField(), allow_null=True, help_text="Picks by step, if ordered.")


class ExplanationSerializer(serializers.Serializer[Explained]):
    entry = IntegerField(source="entry.pk")
    dataset = CharField(source="dataset.name")
    replicates = IntegerField(source="summary.replicates")
    shares = DictField(child=FloatField(), source="summary.shares", help_text="exact, over, under, both")
    candidates = CandidateSerializer(source="summary.candidates", many=True)
    steps = DictField(child=ListField(child=DictField()), help_text="By replicate, for the site's own runs.")


class FigureSerializer(serializers.Serializer):
    """A Plotly figure."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            "data": ListField(child=DictField()),
            "layout": DictField(),
        }  # `data` is taken as an attribute
