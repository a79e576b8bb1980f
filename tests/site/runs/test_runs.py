from uuid import uuid4

import pytest

from benchmark_core import load_replicate
from benchmark_core.selectors import SELECTORS, IISSelector
from ivsweb.jobs import leases
from ivsweb.jobs.models import Job, Queue
from ivsweb.jobs.tasks import perform
from ivsweb.runs.models import Run
from ivsweb.runs.services import start_default_runs
from tests.support.site import api_client, work


@pytest.fixture
def start(suite, staff):
    client = api_client(staff)
    return lambda **order: client.post("/api/v1/runs/", order, content_type="application/json")


def test_a_run_keeps_what_is_needed_to_repeat_each_fit(client, start):
    run = start(selector="iis", datasets=["AR9_70"], parameters={"n_trees": 5}).json()
    assert (run["status"], run["algorithm"]) == ("waiting", "IIS (n_trees=5)")
    work()
    assert client.get(run["url"]).json()["progress"]["done"] == 30

    fit = client.get(f"{run['url']}fits/").json()["results"][6]
    data = load_replicate("AR9_70", 7)
    again = IISSelector(n_trees=5, random_state=fit["seed"]).fit(data.X, data.y)
    assert (fit["replicate"], fit["selected"]) == (7, again.selected_)
    assert [step["score"] for step in fit["steps"]] == pytest.approx(list(again.steps_["score"]), abs=1e-8)
    assert fit["seconds"] > 0
    entry = client.get(run["entry_url"]).json()
    assert (entry["origin"], entry["scores"]["replicates"], entry["scores"]["complete"]) == (
        "site",
        30,
        False,
    )


def test_a_cancel_keeps_what_is_done_and_a_retry_does_the_rest(suite, staff, start):
    work()
    client, url = api_client(staff), start(selector="pcis", datasets=["Miller"]).json()["url"]
    perform(leases.claim(Queue.RUNS, uuid4(), "test"))
    overtaken = leases.claim(Queue.RUNS, uuid4(), "test")
    cancelled = client.post(f"{url}cancel/").json()
    perform(overtaken)
    results = Run.objects.get().entry.results
    assert (cancelled["status"], cancelled["progress"]["cancelled"], results.count()) == ("cancelled", 29, 1)

    assert client.post(f"{url}retry/").json()["progress"]["waiting"] == 29
    work()
    assert (client.get(url).json()["status"], results.count()) == ("done", 30)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"selector": "magic"}, "not a valid choice"),
        ({"selector": "pmi", "datasets": ["AR2"]}, "no dataset named AR2"),
        ({"selector": "pmi", "collection": "R9"}, "no collection named R9"),
        ({"selector": "pmi", "datasets": ["AR1", "R1-AR1"]}, "one collection"),
        ({"selector": "pmi", "parameters": {"depth": 1}}, "no parameter 'depth'"),
        ({"selector": "pmi", "parameters": {"stop": "never"}}, "'stop' parameter"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(start, order, cause):
    reply = start(**order)
    assert (reply.status_code, Run.objects.count()) == (400, 0)
    assert cause in reply.json()["detail"]


def test_staff_start_a_run_on_chosen_datasets_from_the_admin(client, suite, staff):
    client.force_login(staff)
    chosen = {"action": "start_run", "_selected_action": [suite.datasets.get(name="Miller").pk]}
    form = client.post("/admin/datasets/dataset/", chosen, follow=True).context["form"]
    page = client.post(
        "/admin/runs/run/add/", {"selector": "pmi", "collection": "suite", **form.initial}, follow=True
    )
    assert (page.context["run"].progress["total"], page.context["run"].started_by) == (30, staff)


def test_the_first_start_queues_the_quick_selectors_once_with_small_data_and_the_papers_first(suite):
    start_default_runs(suite)
    start_default_runs(suite)
    quick = [name for name, kind in SELECTORS.items() if kind.quick]
    assert sorted(Run.objects.values_list("selector", flat=True)) == sorted(quick)

    jobs = Job.objects.filter(kind="fit").order_by("priority", "pk")
    order = list(dict.fromkeys(jobs.values_list("fit__run__selector", "fit__replicate__dataset__name")))
    assert order[:6] == [
        (name, dataset) for dataset in ("Miller", "AR9_70", "AR1") for name in ("pmi", "iis")
    ]
