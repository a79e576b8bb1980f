"""Generated requests get no 500, and no reply that the OpenAPI schema does not describe."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import httpx
import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.urls import resolve
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.site.access.routes import TABLE, encoded, send
from tests.site.access.world import undone

EXAMPLES = 12  # for each operation and role
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_schema_is_valid_and_made_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/submissions/check/" in (tmp_path / "schema.yaml").read_text()


@pytest.fixture
def api(world):
    """The site in this process. Like Django's test client, it must keep the test's transaction open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("role", ["anonymous", "staff"])
def test_generated_requests(api, world, role):
    headers = {"Authorization": f"Bearer {world.tokens[role]}"} if role in world.tokens else {}
    # Invented names find nothing, so half of the requests take these instead.
    real = {"id": world.ids["run_entry"], "name": "AR1", "slug": "suite"}

    def try_out(operation):
        cases = strategies.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

        @settings(max_examples=EXAMPLES, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
        @given(cases, strategies.booleans())
        def check(case, use_real):
            if use_real and case.path_parameters:
                case.path_parameters |= {name: real[name] for name in real.keys() & case.path_parameters}
            with undone():
                case.call_and_validate(headers=headers, checks=CHECKS)

        check()

    operations = [each.ok() for each in api.get_all_operations()]
    assert len(operations) > 25
    for operation in operations:
        try_out(operation)


def test_the_replies_to_the_route_table_match_the_schema(api, world):
    for row in TABLE:
        path = row.path.format(**world.ids)
        if path.startswith("/api/") and not path.endswith(("/docs/", "/schema/")):
            reply = send(world, "staff", row.method, path, encoded(row.body, world.ids))
            request = httpx.Request(row.method, f"http://localhost{path}")
            response = httpx.Response(
                reply.status, headers=reply.headers, content=reply.content, request=request
            )
            response.elapsed = timedelta()
            route = re.sub(r"<\w+:(\w+)>", r"{\1}", resolve(urlsplit(path).path).route).replace(
                "{pk}", "{id}"
            )
            api[f"/{route}"][row.method].Case().validate_response(response, checks=CHECKS)
