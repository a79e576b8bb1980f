from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ivsweb.operations.health import check_health


class SignSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    role = serializers.CharField()
    slots = serializers.IntegerField()
    seen_at = serializers.DateTimeField()
    alive = serializers.BooleanField()


class BacklogSerializer(serializers.Serializer):
    queue = serializers.CharField()
    waiting = serializers.IntegerField()
    oldest_seconds = serializers.IntegerField(allow_null=True)


class HealthSerializer(serializers.Serializer):
    ok = serializers.BooleanField(help_text="Whether every part is alive.")
    database = serializers.BooleanField()
    broker = serializers.BooleanField()
    workers = SignSerializer(many=True)
    queues = BacklogSerializer(many=True)


class HealthView(APIView):
    authentication_classes = []

    @extend_schema(responses={200: HealthSerializer, 503: HealthSerializer})
    def get(self, request: Request) -> Response:
        """The state of the site's parts. The status is 503 only if requests cannot be served."""
        health = check_health()
        return Response(HealthSerializer(health).data, status=200 if health.database else 503)
