import csv
import io

import plotly.graph_objects as go
import pytest

from benchmark_core import DATASETS
from benchmark_core.selections import read_selections
from ivsweb.runs.services import start_run
from ivsweb.submissions.reports import entry_report
from tests.site.leaderboard.routes import ANALYSES, RANKINGS, about, entry_routes
from tests.support.site import enter, work


def test_a_comparison_finds_the_gap(client, perfect, patchy):
    found = client.get("/api/v1/compare/", about(patchy, perfect)).json()
    (pair,) = found["pairs"]
    assert (pair["first"], pair["wins"], pair["ties"], pair["losses"]) == (perfect.pk, 3, 0, 0)
    assert pair["datasets"]["AR1"]["difference"] == pytest.approx(0.35)
    assert pair["overall"]["significant"]
    assert found["critical_difference"]["mean_ranks"] == [1, 2]


def test_a_comparison_keeps_to_the_datasets_that_all_cover(client, add, perfect):
    ar, miller = add("On AR", only="AR"), add("On Miller", only="Miller")
    assert "Only the 2 of 3 datasets" in client.get("/compare/", about(perfect, ar)).text
    assert "no dataset on which all" in client.get("/compare/", about(miller, ar)).text
    assert {client.get(path, about(miller, ar)).status_code for path in ANALYSES} == {200}


def test_measured_and_self_reported_times_stay_apart(client, add, perfect, patchy):
    add("Untimed")
    found = client.get("/api/v1/efficiency/").json()
    assert {kind: [(row["algorithm"], row["seconds"]) for row in rows] for kind, rows in found.items()} == {
        "measured": [("Patchy", 0.5)],
        "self_reported": [("Perfect", 2)],
    }


def test_a_self_reported_open_score_is_recommended_only_on_request(client, perfect, patchy):
    situation = {"rows": 70, "candidates": 15, "property": ["collinear", "high_noise"]}
    assert "Perfect" not in client.get("/").text
    page = client.get("/guidance/", situation).text
    assert "Perfect" not in page
    assert "developed with this suite in view" in page
    assert "figures/properties/?collection=suite&amp;origin=site" in page

    advice = client.get("/api/v1/guidance/", situation).json()
    assert advice["datasets"][0] == {"dataset": "AR9_70", "distance": 0}
    assert advice["ranking"][0]["algorithm"] == "Patchy"
    assert advice["cautions"][0].startswith("Too few results")
    asked = client.get("/api/v1/guidance/", situation | {"origin": "all"}).json()
    assert asked["ranking"][0]["algorithm"] == "Perfect"


def test_guidance_needs_both_sizes(client, suite):
    assert client.get("/api/v1/guidance/?rows=5").json()["detail"] == "candidates: Give this number too."
    assert "Too few results" in client.get("/guidance/").text


def test_an_explanation_shows_order_only_where_it_is_declared(client, perfect, patchy):
    found = client.get(f"/api/v1/submissions/{patchy.pk}/explanation/Miller/").json()
    assert found["shares"] == {"exact": 0.5, "over": 0, "under": 0.5, "both": 0}
    assert [(each["name"], each["relevant"], each["steps"]) for each in found["candidates"]] == [
        ("x1", 30, {"1": 30}), ("x2", 30, {"2": 15}), ("x3", 0, {}),
    ]  # fmt: skip
    assert "At which step" in client.get(f"/explain/{patchy.pk}/Miller/").text
    assert "At which step" not in client.get(f"/explain/{perfect.pk}/Miller/").text
    assert client.get(f"/explain/{perfect.pk}/R1-AR1/").status_code == 404


def test_a_reference_run_shows_its_score_at_each_step(client, suite):
    run = start_run("pcis", [suite.datasets.get(name="Miller")])
    work()
    figure = client.get(f"/api/v1/submissions/{run.entry_id}/explanation/Miller/figures/steps/").json()
    assert len(figure["data"]) == 30
    assert figure["data"][0]["y"] == [step["score"] for step in run.fits.get(replicate__number=1).steps]


def test_exported_selections_can_be_submitted_again(client, patchy, stranger):
    content = client.get(f"/api/v1/submissions/{patchy.pk}/selections/").content
    again = enter(stranger, read_selections(content, "again.csv", DATASETS).selections)
    assert entry_report(again) == entry_report(patchy)


def test_the_figures_keep_places_for_the_sites_runs_unless_entries_are_picked(client, add, patchy):
    def drawn(**query):
        traces = client.get("/api/v1/figures/boxplots/", query).json()["data"]
        return [trace["name"] for trace in traces if trace["showlegend"]]

    uploads = [add(name) for name in "ABCDEFG"]
    assert drawn() == [*(f"{name} (self-reported)" for name in "ABCDE"), "Patchy"]
    assert drawn(entry=uploads[-1].pk) == ["G (self-reported)"]


def test_users_text_stays_text_everywhere(client, add, patchy):
    entry = add(r"=<i>\input{x}", seconds=1, ordered=True)
    pages = [entry.get_absolute_url(), "/datasets/AR1/", *entry_routes(entry, "AR1")]
    for path in RANKINGS + ANALYSES + pages:
        response = client.get(path, about(entry, patchy) | {"origin": "all"})
        assert response.status_code == 200, path
        if "/figures/" in path:
            go.Figure(response.json())
        if path.endswith(".csv"):
            assert not any(
                cell.startswith("=") for row in csv.reader(io.StringIO(response.text)) for cell in row
            )
        elif path.endswith(".tex"):
            assert r"\input" not in response.text
        elif "/figures/" in path or not path.startswith("/api/"):
            assert "<i>" not in response.text, path


def test_entries_and_datasets_can_be_cited(client, perfect, settings):
    settings.SITE_URL = "https://example.org"
    for path in (perfect.get_absolute_url(), "/datasets/AR9_70/"):
        assert f"url = {{https://example.org{path}}}" in client.get(path).text
