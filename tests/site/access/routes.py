"""Reading routes.txt, and sending its requests."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from ivsweb.datasets.models import Collection
from ivsweb.leaderboard.plots import BOARD_FIGURES, ENTRY_FIGURES
from ivsweb.leaderboard.tables import FORMATS, TABLES
from tests.site.access.world import ROLES, undone
from tests.support.live import PASSWORD
from tests.support.samples import shared_zip
from tests.support.site import results_file, selections_on

ADMIN_RECORDS = {
    "datasets/dataset": "{dataset}",
    "jobs/job": "{job}",
    "rounds/round": "{round}",
    "runs/run": "{blind_run}",
    "sharing/contribution": "{pending}",
    "submissions/entry": "{blind_entry}",
}
# A row with one of these names in braces stands for a row for each of its values.
FAMILIES = {
    "figure": BOARD_FIGURES,
    "entry_figure": ENTRY_FIGURES,
    "table": TABLES,
    "analysis": [name for name in TABLES if name != "leaderboard"],
    "extension": FORMATS,
    "model": ADMIN_RECORDS,
    "record": [f"{model}/{pk}" for model, pk in ADMIN_RECORDS.items()],
}
BOOKKEEPING = ('"cache"', '"django_session"', '"accounts_allowance"')


@dataclass(frozen=True)
class Row:
    outcomes: dict
    method: str
    path: str
    body: str = ""

    def __str__(self):
        return f"{self.method} {self.path} {self.body}".strip()


@dataclass(frozen=True)
class Reply:
    outcome: str
    status: int
    headers: dict
    content: bytes

    @property
    def text(self):
        lines = [f"{name}: {value}" for name, value in self.headers.items()]
        return "\n".join([*lines, self.content.decode(errors="replace")])


def read_table():
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            words = line.split()
            method, path, *body = words[len(ROLES) :]
            for each in _spelt_out(path):
                yield Row(dict(zip(ROLES, words, strict=False)), method, each, *body)


def _spelt_out(path):
    names = [name for name in FAMILIES if f"{{{name}}}" in path]
    for values in product(*(FAMILIES[name] for name in names)):
        spelt = path
        for name, value in zip(names, values, strict=True):
            spelt = spelt.replace(f"{{{name}}}", value)
        yield spelt


TABLE = list(read_table())


def fields(body, ids):
    def results(slug, rows=None):
        selections = selections_on(Collection.objects.get(slug=slug))[:rows]
        return {"file": results_file(selections), "algorithm": "New"}

    def action(name, target):
        return {"action": name, "_selected_action": ids[target], "confirmed": "yes"}

    new_password = dict.fromkeys(["password1", "password2"], "and then to the sea")
    dataset = {"name": "New", "relevant": "rain", "description": "A toy.", "licence": "CC0 1.0"}
    return {
        "": dict,
        "results": lambda: results("suite"),
        "blind_results": lambda: results("R2"),
        "some_blind_results": lambda: results("R2", rows=10),
        "late_results": lambda: results("R1"),
        "pending_results": lambda: results("Pending"),
        "dataset": lambda: dataset | {"file": SimpleUploadedFile("toy.zip", shared_zip())},
        "run": lambda: {"selector": "pcis", "collection": "suite"},
        "credentials": lambda: {"login": "owner", "password": PASSWORD},
        "newcomer": lambda: {"username": "newcomer", "email": "newcomer@example.org"} | new_password,
        "email": lambda: {"email": "moved@example.org", "action_add": ""},
        "forgotten": lambda: {"email": "owner@example.org"},
        "password": lambda: {"oldpassword": PASSWORD} | new_password,
        "close": lambda: action("close", "round"),
        "cancel": lambda: action("cancel", "half_done"),
        "retry": lambda: action("retry", "job"),
        "approve": lambda: action("approve", "pending"),
        "withdraw": lambda: action("withdraw", "entry"),
    }[body]()


def encoded(body, ids):
    return encode_multipart(BOUNDARY, fields(body, ids)) if body else b""


def send(world, role, method, path, content=b"", content_type=MULTIPART_CONTENT):
    """The reply to one request, after which the world is as it was."""
    changes = []

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        altered = sql.startswith("INSERT") or (
            sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount
        )
        changes.append(altered and not any(table in sql for table in BOOKKEEPING))
        return result

    client = world.client(role, by_token=path.startswith("/api/"))
    with undone(), connection.execute_wrapper(watch):
        response = client.generic(method, path, content, content_type)
        body = response.getvalue()
    if any(changes):
        outcome = "did" if response.status_code < 400 else f"did, and then {response.status_code}"
    else:
        outcome = "login" if "/login/" in response.get("Location", "") else str(response.status_code)
    return Reply(outcome, response.status_code, dict(response.headers), body)
