import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ivsweb.datasets.models import Collection
from ivsweb.jobs.models import Job
from ivsweb.submissions.reports import entry_report
from tests.site.leaderboard.routes import ANALYSES, RANKINGS, about, entry_routes, ranking, ranks


def test_ties_share_a_rank_and_an_incomplete_entry_shows_its_coverage(client, add, perfect, patchy):
    add("Partial", only="AR1")
    add("Twin")
    assert ranks(client) == [
        ("Perfect", 1), ("Twin", 1), ("Patchy", 3),
        ("Select everything", 4), ("Select nothing", 5), ("Partial", None),
    ]  # fmt: skip
    assert [row["tied_with_leader"] for row in ranking(client)] == [True, True, False, False, False, None]
    assert ("Partial", 1) in ranks(client, dataset="AR1")

    page = client.get("/leaderboard/").text
    for text in ("on 30 of 90", ">self-reported<", ">run by this site<", ">baseline<", "this suite in view"):
        assert text in page


def test_the_board_the_entry_and_the_exports_agree(client, patchy):
    row = ranking(client)[0]
    exported = client.get("/api/v1/tables/leaderboard.json").json()["rows"][0]
    for score in ("sa", "sa_c", "sa_e"):
        assert row[score] == exported[score] == pytest.approx(entry_report(patchy)[score])
    assert exported["low"] == row["sa_interval"][0] < row["sa"] < row["sa_interval"][1] == exported["high"]
    for path in ("/", "/leaderboard/", patchy.get_absolute_url(), "/api/v1/tables/leaderboard.tex"):
        assert f"{row['sa']:.3f}" in client.get(path).text


def test_ranks_and_plots_follow_the_weighting(client, suite):
    assert ranks(client, gamma=0.2) == [("Select nothing", 1), ("Select everything", 2)]
    assert ranks(client, gamma=0.5) == [("Select everything", 1), ("Select nothing", 1)]
    page = client.get("/leaderboard/", {"gamma": 0.2, "family": "AR", "min_ratio": ""}).text
    address = "/api/v1/figures/heatmap/?collection=suite&gamma=0.2&family=AR"
    assert address.replace("&", "&amp;") in page
    assert client.get(address).json()["data"][0]["z"] == [[0.8, 0.8], [0.2, 0.2]]


@pytest.mark.parametrize(
    ("query", "datasets"),
    [
        ("property=interdependent", ["Miller"]),
        ("family=AR&max_ratio=10", ["AR9_70"]),
        ("dataset=Miller&dataset=AR1", ["AR1", "Miller"]),
        ("family=AR&property=interdependent", []),
    ],
)
def test_filters(client, suite, query, datasets):
    assert client.get(f"/api/v1/tables/leaderboard.json?{query}").json()["datasets"] == datasets


def test_a_bad_query_string_is_explained(client, perfect):
    bad = (
        "gamma=2 gamma=nan gamma=x min_ratio=1e999 min_ratio=9&max_ratio=1 dataset=AR2 dataset=%00 "
        "dataset=AR1&dataset=R1-AR1 family=Z family=%00 property=wet track=x collection=x origin=x "
        f"entry=x entry=999999 entry={10**30} entry={perfect.pk}&track=blind page=x page=0 page=%C2%B2"
    )
    for query in [*bad.split(), "&".join(["entry=1"] * 13)]:
        for path in ("/leaderboard/", "/api/v1/leaderboard/"):
            response = client.get(f"{path}?{query}")
            assert response.status_code == 400, query
            assert f"{query.split('=')[0]}: " in response.text


@pytest.mark.parametrize("query", [{}, {"family": "AR", "property": "interdependent"}, {"track": "shared"}])
def test_every_route_copes_with_nothing_to_show(client, suite, query):
    suite.entries.all().delete()
    query = query | {"rows": 10, "candidates": 5}
    for path in ["/", *RANKINGS, *ANALYSES]:
        needs_entries = path.startswith("/api") and any(
            word in path for word in ("compare", "critical", "pairs")
        )
        assert client.get(path, query).status_code == (400 if needs_entries else 200), path


def test_a_site_with_no_collections_has_empty_pages(client, db):
    assert "No results yet" in client.get("/").text
    assert "no datasets yet" in client.get("/leaderboard/?track=blind").text
    assert ranking(client, track="blind") == []


def test_a_withdrawn_entry_leaves_the_board_and_stays_its_owners(client, suite, perfect, patchy, owner):
    suite.entries.filter(pk=perfect.pk).update(withdrawn_at=timezone.now())
    assert {client.get(path).status_code for path in entry_routes(perfect, "AR1")} == {404}
    assert client.get("/compare/", about(perfect, patchy)).status_code == 400
    client.force_login(owner)
    assert ranks(client)[0] == ("Patchy", 1)
    assert {client.get(path).status_code for path in entry_routes(perfect, "AR1")} == {200}
    assert "not on the board" in client.get(perfect.get_absolute_url()).text


def test_an_unapproved_collection_is_its_owners_alone(client, suite, perfect, patchy, owner, stranger):
    Collection.objects.filter(pk=suite.pk).update(track="shared", published=False, owner=owner)
    for user, by_query, by_path in ((stranger, 400, 404), (owner, 200, 200)):
        client.force_login(user)
        query = about(perfect, patchy)
        assert {client.get(path, query).status_code for path in RANKINGS + ANALYSES} == {by_query}
        assert client.get("/leaderboard/?dataset=AR1").status_code == by_query
        assert {client.get(path).status_code for path in entry_routes(patchy, "AR1")} == {by_path}
    assert ranking(client, track="shared") == []


def test_pages_poll_only_while_there_is_work(client, suite):
    paths = ("/", "/leaderboard/")
    assert all("hx-trigger" in client.get(path).text for path in paths)
    Job.objects.update(status="done")
    assert not any("hx-trigger" in client.get(path).text for path in paths)


def test_queries_do_not_grow_with_the_board_and_pages_hold_every_entry(client, add, perfect, patchy):
    def counts():
        found = {}
        for path in ["/", "/datasets/AR1/", patchy.get_absolute_url(), *RANKINGS, *ANALYSES]:
            query = about(perfect, patchy) if any(x in path for x in ("compare", "critical", "pairs")) else {}
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path, query | {"rows": 9, "candidates": 9}).status_code == 200
            found[path] = len(queries)
        return found

    few = counts()
    for number in range(26):
        add(f"Method {number}", seconds=1, origin=("site", "upload")[number % 2])
    assert counts() == few
    assert len({row["entry"] for page in (1, 2) for row in ranking(client, page=page)}) == 30
    assert "26 to 30 of 30" in client.get("/leaderboard/?page=2").text
