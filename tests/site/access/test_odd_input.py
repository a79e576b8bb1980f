"""Values that break parsers and databases get a refusal or a proper answer, never a 500."""

import json
import re
from urllib.parse import quote, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, encode_multipart

from ivsweb.leaderboard.queries import GuidanceQuery, PagedQuery
from tests.site.access.routes import TABLE, fields, send

HUGE = "9" * 5000  # past the digits that int() reads
ODD_TEXTS = ["a\0b", str(2**63), HUGE, "-1", "NaN", "1e999", "²", "'\"<%_\\\r\n"]
ODD_JSON = [
    '"a\\u0000b"',
    '"\\ud800"',
    str(2**63),
    HUGE,
    "NaN",
    "1e999",
    "null",
    "[[]]",
    '{"\\ud800": 1e999}',
]
RANKING = [*PagedQuery().fields, *GuidanceQuery().fields]
QUERIES = {
    "/leaderboard/": RANKING,
    "/guidance/?rows=9&candidates=9": list(GuidanceQuery().fields),
    "/api/v1/leaderboard/": ["page", "page_size", "gamma"],
    "/datasets/": ["track", "collection", "property", "sort"],
    "/api/v1/datasets/": ["track", "collection", "page", "page_size"],
    "/api/v1/collections/": ["track"],
    "/api/v1/runs/": ["page", "page_size"],
    "/api/v1/docs/": ["script", "lang", "version", "url"],
    "/api/v1/schema/": ["lang", "version"],
    "/runs/": ["page"],
    "/account/": ["page"],
    "/share/": ["like"],
    "/submit/template.csv": ["track"],
    "/accounts/logout/": ["next"],
    "/admin/runs/run/add/": ["datasets"],
    "/admin/submissions/entry/": ["q", "p", "o", "origin__exact", "collection__id__exact", "algorithm"],
}
RECORD = {"dataset": "AR1", "replicate": 1, "selected": ["x.t-1"], "seconds": 1}
JSON_BODIES = {
    "/api/v1/submissions/": {
        "selections": [RECORD],
        "algorithm": "A",
        "parameters": {"a": 1},
        "ordered": True,
    },
    "/api/v1/submissions/check/": {"selections": [RECORD], "gamma": 0.5},
    "/api/v1/runs/": {"selector": "pmi", "datasets": ["AR1"], "parameters": {"max_inputs": 3, "stop": "aic"}},
}
FORMS = [row for row in TABLE if row.body and "_results" not in row.body]


def failures(world, requests):
    """The requests that end in an exception, or that the API refuses in anything but JSON."""
    found = []
    for label, role, method, path, *body in requests:
        try:
            reply = send(world, role, method, path, *body)
            if path.startswith("/api/") and reply.outcome.startswith("4"):
                assert json.loads(reply.content)["detail"]
        except Exception as error:
            found.append(f"{label[:70]!a}: {error!a}"[:200])
    return "\n".join(found)


@pytest.mark.parametrize("path", QUERIES)
def test_query_strings(world, path):
    values = [*map(quote, ODD_TEXTS), "%FF%ED%A0%80"]
    queries = [f"{name}={value}" for name in dict.fromkeys(QUERIES[path]) for value in values]
    queries += ["%00=1", "=&&=%", "a=1&" * 1001]
    start = path + ("&" if "?" in path else "?")
    assert failures(world, [(query, "admin", "GET", start + query) for query in queries]) == ""


def test_paths(world):
    paths = {
        (row.method, re.sub(r"\{\w+\}|AR1|suite|1-wrong|wrong", value, urlsplit(row.path).path))
        for row in TABLE
        for value in ("%00", "1-%00", str(2**63), "z" * 20 + "-a", HUGE)
    }
    odd = sorted((method, path) for method, path in paths if re.search("%00|9223|zzz|999", path))
    requests = [(f"{method} {path}", "admin", method, path) for method, path in odd]
    assert failures(world, requests) == ""


@pytest.mark.parametrize("row", FORMS, ids=str)
def test_form_fields(world, row):
    def form(name, value):
        sound = fields(row.body, world.ids)
        if name == "file":
            value = SimpleUploadedFile(f"{value}.csv", sound["file"].read())
        return encode_multipart(BOUNDARY, sound | {name: value})

    role = next((role for role, outcome in row.outcomes.items() if outcome == "did"), "anonymous")
    names = [*fields(row.body, world.ids), *{"run": ["parameters", "datasets"]}.get(row.body, [])]
    requests = [
        (f"{name}={value}", role, "POST", row.path.format(**world.ids), form(name, value))
        for name in names
        for value in ("a\0b", str(2**63), "[" * 5000, HUGE)
    ]
    assert failures(world, requests) == ""


def with_each_part_replaced(value, mark):
    yield mark
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for inner in with_each_part_replaced(value[key], mark):
                copy = value.copy()
                copy[key] = inner
                yield copy


@pytest.mark.parametrize("path", JSON_BODIES)
def test_json_bodies(world, path):
    sound = JSON_BODIES[path]
    assert send(world, "staff", "POST", path, json.dumps(sound), "application/json").outcome in ("200", "did")
    bodies = [
        json.dumps(shape).replace('"?"', odd)
        for shape in with_each_part_replaced(sound, "?")
        for odd in [*ODD_JSON, "[" * 900 + "]" * 900, '{"a":' * 900 + "1" + "}" * 900]
    ]
    requests = [(body[-70:], "staff", "POST", path, body, "application/json") for body in bodies]
    assert failures(world, requests) == ""


@pytest.mark.parametrize("path", ["/submit/check/", "/api/v1/submissions/check/", "/accounts/login/"])
def test_malformed_bodies(world, path):
    kinds = ["multipart/form-data", "multipart/form-data; boundary=x", "text/plain", "application/json"]
    kinds += [f"application/json; charset={name}" for name in ("nope", "utf-16", "hex", "idna")]
    kinds += ["application/x-www-form-urlencoded", "application/x-www-form-urlencoded; charset=utf-16"]
    requests = [(kind, "anonymous", "POST", path, b"--x\r\n\xff\0{", kind) for kind in kinds]
    assert failures(world, requests) == ""


@pytest.mark.parametrize("header", ["Authorization", "Accept", "Host", "If-None-Match", "Content-Length"])
def test_headers(world, header):
    for value in ("Bearer", "Bearer \xff\0", "Bearer a b", HUGE, "-1", "a/b; q=NaN; indent=1e999"):
        for path in ("/api/v1/datasets/AR1/download/", "/api/v1/collections/", "/runs/"):
            key = ("" if header == "Content-Length" else "HTTP_") + header.upper().replace("-", "_")
            assert world.client("anonymous").get(path, **{key: value}).status_code < 500


@pytest.mark.parametrize("path", ["/submit/", "/api/v1/submissions/"])
@pytest.mark.parametrize(
    ("link", "outcome"),
    [
        ("https://example.org/code", "did"),
        ("http://example.org/code", "did"),
        ("javascript:alert(1)", "400"),
        ("javascript://example.org/%0Aalert(1)", "400"),
        ("java\tscript://example.org/", "400"),
        ("data:text/html,hello", "400"),
        ("ftp://example.org/code", "400"),
        ("//example.org/code", "400"),
    ],
)
def test_a_users_link_is_http_or_https(world, path, link, outcome):
    form = encode_multipart(BOUNDARY, fields("results", world.ids) | {"code_url": link})
    assert send(world, "owner", "POST", path, form).outcome == outcome


def test_signing_in_never_leads_to_another_site(world):
    form = encode_multipart(BOUNDARY, fields("credentials", world.ids) | {"next": "//example.org/"})
    assert send(world, "anonymous", "POST", "/accounts/login/", form).headers["Location"] == "/account/"
