"""An open round's secrets reach nobody: two rounds that differ only in them give the same replies."""

import io
import json
import logging
import random
import re
import zipfile

import pytest
from django.contrib import admin
from django.test.client import BOUNDARY, encode_multipart

from benchmark_core.datasets.blind import BlindSource, is_shown, round_sources, seed_digest
from benchmark_core.scoring import Selection
from ivsweb.admin import ReadOnlyAdmin
from ivsweb.datasets.building import store_archive
from ivsweb.datasets.models import Collection, Replicate
from ivsweb.jobs.models import Job
from ivsweb.rounds.services import close_round
from ivsweb.runs.models import Fit
from ivsweb.runs.services import start_run
from ivsweb.submissions.models import Entry, Origin
from ivsweb.submissions.scoring import record
from tests.site.access.routes import TABLE, encoded, send
from tests.site.access.world import undone
from tests.support.site import results_file, selections_on, work

SEEDS = ("a" * 64, "b" * 64)
# Two ways to score 0.96 on the shown replicates: on this dataset, so many misses and three extras.
SLIPS = [("R2-AR1", 1), ("R2-AR9_70", 3)]
PASSING = re.compile(
    r'name="csrfmiddlewaretoken" value="\w+"|>[^<>]*\sago<|>now<|^(Expires|Content-Length):.*', re.M
)


def redraw(world, seed):
    """Give R2 other secrets, and leave what it shows: its data, and its entries' rounded scores."""
    Collection.objects.filter(slug="R2").update(seed=seed)
    sources, draw = round_sources("R2", seed), random.Random(seed)
    replicates = list(Replicate.objects.filter(dataset__collection__slug="R2").select_related("dataset"))
    for each in replicates:
        each.relevant = sources[each.dataset.name].relevant(each.number)
    Replicate.objects.bulk_update(replicates, ["relevant"])

    contenders = Entry.objects.filter(collection__slug="R2").exclude(origin=Origin.BASELINE).order_by("pk")
    for place, entry in enumerate(contenders, start=SEEDS.index(seed)):
        selections = [_selection(each, SLIPS[place % 2], draw) for each in replicates]
        entry.results.all().delete()
        record(entry, selections)
        # What a waiting job holds, and what the owner's notes may quote.
        Job.objects.filter(pk=entry.job_id).update(payload=[seed])
        Entry.objects.filter(pk=entry.pk).update(scored_at=entry.scored_at, fingerprint=seed)
        if entry.pk == world.ids["blind_rival"]:
            Entry.objects.filter(pk=entry.pk).update(notes=[seed])
    steps = [{"input": f"v0{draw.randint(1, 9)}", "score": draw.random(), "accepted": True}]
    Fit.objects.filter(run=world.ids["blind_run"]).update(steps=steps)


def _selection(replicate, slip, draw):
    info, (name, misses) = replicate.dataset.info, slip
    chosen = list(replicate.relevant)
    if not is_shown(replicate.number):
        chosen = draw.sample(info.candidates, draw.randint(0, 4))
    elif info.name == name and replicate.number == misses:
        chosen = chosen[misses:] + draw.sample(sorted(set(info.candidates) - set(chosen)), 3)
    return Selection(info.name, replicate.number, tuple(chosen), draw.random())


def replies_under(world, seed, requests, closed=False):
    with undone():
        redraw(world, seed)
        if closed:
            close_round(Collection.objects.get(slug="R2"))
        replies = {name: send(world, *request) for name, request in requests.items()}
    # The digest is the one thing that may follow the seed.
    return {
        name: (reply.outcome, PASSING.sub("", reply.text.replace(seed_digest(seed), "DIGEST")))
        for name, reply in replies.items()
    }


def differing(world, requests, **options):
    first, second = (replies_under(world, seed, requests, **options) for seed in SEEDS)
    return {name for name in requests if first[name] != second[name]}


def from_table(world, roles, rows):
    return {
        (role, str(row)): (role, row.method, row.path.format(**world.ids), content)
        for row in rows
        for content in [encoded(row.body, world.ids)]
        for role in roles
    }


def concerns_the_round(row):
    return re.search("blind|R2|{round}", str(row))


def test_no_reply_depends_on_the_secrets(world, caplog):
    caplog.set_level(logging.INFO)
    # What an entry or a token says of its own making differs anyway, and so does the health of the queues.
    rows = [row for row in TABLE if "did" not in row.outcomes.values() and "health" not in row.path]
    requests = from_table(world, ["admin"], rows)
    requests |= from_table(world, ["anonymous", "owner"], filter(concerns_the_round, rows))
    assert differing(world, requests) == set()
    assert not re.search(r"v\d\d|aaaa|bbbb", caplog.text)


def test_every_refused_page_opens_and_shows_the_secrets_once_the_round_is_closed(world):
    sealed = [row for row in TABLE if concerns_the_round(row) and set(row.outcomes.values()) == {"403"}]
    named = [row for row in sealed if "entry" in row.path or "run" in row.path]
    replies = replies_under(world, SEEDS[0], from_table(world, ["anonymous"], sealed), closed=True)
    # A critical difference and paired tests need entries to be named.
    assert {name for name, (outcome, _) in replies.items() if outcome != "200"} == {
        ("anonymous", "GET /api/v1/figures/critical-difference/?track=blind"),
        ("anonymous", "GET /api/v1/tables/pairs.json?track=blind"),
    }
    # So the comparison above would have noticed.
    requests = from_table(world, ["anonymous"], [row for row in named if "measured-times" not in row.path])
    assert differing(world, requests, closed=True) == set(requests)


def test_the_two_rounds_differ_just_below_the_rounding(world):
    def shown_tallies(seed):
        with undone():
            redraw(world, seed)
            return bytes(Entry.objects.get(pk=world.ids["blind_entry"]).scorecards.get(part="shown").tallies)

    assert shown_tallies(SEEDS[0]) != shown_tallies(SEEDS[1])
    redraw(world, SEEDS[0])
    rows = world.client("admin").get("/api/v1/leaderboard/?track=blind").json()["results"]
    assert [(row["rank"], row["sa"]) for row in rows] == [(1, 0.96)] * 3 + [(4, 0.7), (5, 0.3)]


def test_a_right_guess_gets_the_same_answer_as_a_wrong_one(world):
    with undone():
        redraw(world, SEEDS[0])
        guess = selections_on(Collection.objects.get(slug="R2"))
    files = {"whole": guess, "part": guess[:10], "twice": guess * 2}
    files["misnamed"] = [Selection("R2-AR1", 1, (*guess[0].selected, "v99")), *guess[1:]]
    requests = {
        (name, path): ("staff", "POST", path, encode_multipart(BOUNDARY, {"file": results_file(selections)}))
        for name, selections in files.items()
        for path in ("/submit/check/", "/api/v1/submissions/check/")
    }
    assert differing(world, requests) == set()


def test_the_admins_lists_cannot_be_filtered_by_a_secret(world):
    lists = {model: site for model, site in admin.site._registry.items() if isinstance(site, ReadOnlyAdmin)}
    paths = {
        f"/admin/{model._meta.app_label}/{model._meta.model_name}/?{lookup}=aaaa"
        for model in lists
        for field in model._meta.fields
        for lookup in ("q", field.name + ("__seed" if field.is_relation else "") + "__icontains")
    }
    assert differing(world, {path: ("admin", "GET", path) for path in paths}) == set()


def test_a_zip_holds_neither_the_seed_nor_the_truth(world, monkeypatch):
    blind = Collection.objects.get(slug="R2")
    for path in ("datasets/R2-AR9_70", "collections/R2"):
        archive = zipfile.ZipFile(
            io.BytesIO(send(world, "admin", "GET", f"/api/v1/{path}/download/").content)
        )
        assert not any(blind.seed.encode() in archive.read(name) for name in archive.namelist())
        descriptions = [json.loads(archive.read(name)) for name in archive.namelist() if ".json" in name]
        assert {each["relevant"] for each in descriptions} == {None}

    monkeypatch.setattr(
        BlindSource, "_roles", lambda *_: [0, 1, 2]
    )  # the same data, said to have another truth
    rebuilt = store_archive(round_sources("R2", blind.seed)["R2-AR9_70"], with_truth=False)
    assert rebuilt["sha256"] == blind.datasets.get(name="R2-AR9_70").sha256


@pytest.mark.parametrize("path", ["/runs/{}/", "/api/v1/runs/{}/", "/admin/jobs/job/?status__exact=failed"])
def test_a_failure_does_not_quote_its_exception(world, monkeypatch, settings, path):
    def crash(*_):
        raise KeyError("the-secret-column")

    settings.JOB_MAX_ATTEMPTS = 1
    monkeypatch.setattr("ivsweb.runs.fitting.run_selector", crash)
    monkeypatch.setattr("ivsweb.jobs.tasks.close_old_connections", lambda: None)  # it would end the test's
    run = start_run("pcis", Collection.objects.get(slug="R2").datasets.all()[:1])
    work()
    reply = send(world, "staff", "GET", path.format(run.pk))
    assert "KeyError" in reply.text
    assert "the-secret-column" not in reply.text
