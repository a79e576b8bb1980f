"""The OpenAPI schema's account of the refusals that any route can give."""

from typing import Any

from drf_spectacular import openapi

from ivsweb.api import ErrorSerializer

READING = ("400", "401", "403", "404")
WRITING = (*READING, "411", "413", "415", "429")


class AutoSchema(openapi.AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        refusals = {
            code: self._get_response_for_code(ErrorSerializer, code, ["application/json"], direction)
            for code in (READING if self.method == "GET" else WRITING)
        }
        return dict(sorted((refusals | super()._get_response_bodies(direction)).items()))
