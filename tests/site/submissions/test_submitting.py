from dataclasses import asdict

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmark_core.scoring import Selection
from ivsweb.jobs.models import Job, Status
from ivsweb.submissions.models import Entry, Origin
from tests.support.site import api_client, enter, results_file, selections_on, work

URL = "/api/v1/submissions/"
# On AR9_70: one of 3 true inputs with one of 12 extraneous ones, then nothing.
SOME = [Selection("AR9_70", 1, ("x.t-4", "x.t-2"), 0.5), Selection("AR9_70", 2, ())]
SOME_SCORES = {"sa_c": 1 / 6, "sa_e": 23 / 24, "sa": 0.7 / 6 + 0.3 * 23 / 24}


def uploads():
    return Entry.objects.filter(origin=Origin.UPLOAD)


def test_an_upload_waits_for_a_worker_and_then_has_the_dry_runs_scores(client, suite, owner):
    dry = client.post(f"{URL}check/", {"file": results_file(SOME)}).json()
    assert dry["datasets"] == [pytest.approx({"dataset": "AR9_70", "replicates": 2, **SOME_SCORES})]
    assert not uploads()

    reply = api_client(owner).post(URL, {"file": results_file(SOME), "algorithm": "Mine"})
    assert (reply.status_code, reply.json()["status"], reply.json()["scores"]) == (202, "waiting", None)
    assert "No worker is alive" in reply.json()["warning"]
    work()
    entry = client.get(reply["Location"]).json()
    assert (entry["status"], entry["scores"] | {"notes": []}) == ("scored", dry)


def test_json_and_the_form_store_what_a_file_does(client, suite, owner):
    records = [{name: value for name, value in asdict(each).items() if value is not None} for each in SOME]
    body = {"algorithm": "By JSON", "selections": records, "parameters": {"depth": 3}}
    assert api_client(owner).post(URL, body, content_type="application/json").status_code == 202
    client.force_login(owner)
    assert client.post("/submit/", {"file": results_file(SOME), "algorithm": "By form"}).status_code == 302
    work()

    stored = [
        list(entry.results.order_by("replicate").values_list("selected", "seconds")) for entry in uploads()
    ]
    assert stored == [[(["x.t-4", "x.t-2"], 0.5), ([], None)]] * 2
    assert uploads().get(algorithm="By JSON").parameters == '{"depth": 3}'


def test_a_bad_file_gets_its_line_and_cause_and_nothing_is_stored(client, suite, owner):
    def bad():
        return {
            "algorithm": "Mine",
            "file": SimpleUploadedFile("r.csv", b"dataset,replicate,selected\nAR1,31,\n"),
        }

    jobs = Job.objects.count()
    [problem] = api_client(owner).post(URL, bad()).json()["problems"]
    assert problem["line"] == 2
    assert "31" in problem["message"]
    client.force_login(owner)
    page = client.post("/submit/", bad())
    assert (page.status_code, "line 2" in page.text) == (400, True)
    assert (uploads().count(), Job.objects.count()) == (0, jobs)


def test_an_entry_belongs_to_one_collection(client, suite):
    mixed = results_file([Selection("AR1", 1, ()), Selection("R1-AR1", 1, ())])
    assert "different collections" in client.post(f"{URL}check/", {"file": mixed}).json()["detail"]


def test_a_repeat_gives_the_same_entry_unless_it_was_withdrawn(suite, owner):
    client = api_client(owner)

    def post(selections):
        return client.post(URL, {"file": results_file(selections), "algorithm": "Mine"}).json()["id"]

    first = post(SOME)
    assert post(SOME[::-1]) == first
    assert post(SOME[:1]) != first
    assert client.delete(f"{URL}{first}/").status_code == 204
    assert post(SOME) != first


def test_a_failed_upload_can_be_scored_again(client, suite, owner):
    client.force_login(owner)
    page = client.post("/submit/", {"file": results_file(SOME), "algorithm": "Mine"})["Location"]
    Job.objects.filter(entry__owner=owner).update(status=Status.FAILED, error="The worker died.")
    assert "The worker died." in client.get(page).text
    client.post(f"{page}retry/")
    work()
    assert uploads().get().status == "scored"


def test_the_board_ranks_an_entry_above_the_baselines_until_it_is_withdrawn(client, suite, owner):
    def board():
        rows = client.get("/api/v1/leaderboard/").json()["results"]
        return [(row["rank"], row["algorithm"], round(row["sa"], 9)) for row in rows]

    entry = enter(owner, selections_on(suite))
    assert board() == [(1, "Mine", 1), (2, "Select everything", 0.7), (3, "Select nothing", 0.3)]
    client.force_login(owner)
    client.post(f"{entry.get_absolute_url()}withdraw/")
    assert board() == [(1, "Select everything", 0.7), (2, "Select nothing", 0.3)]


def test_the_file_to_fill_in_is_a_whole_results_file(client, suite):
    blank = SimpleUploadedFile("results.csv", client.get("/submit/template.csv").content)
    report = client.post("/submit/check/", {"file": blank}).context["report"]
    assert (report["complete"], report["sa"]) == (True, pytest.approx(0.3))
