import pytest

from benchmark_core import DATASETS
from ivsweb.operations.preparing import stock


def listed(client, query=""):
    return [dataset.name for dataset in client.get(f"/datasets/{query}").context["datasets"]]


@pytest.fixture
def whole_suite(db, settings):
    settings.SUITE_DATASETS = []
    return stock()


def test_the_catalogue_and_the_api_list_the_suite_in_the_papers_order(client, whole_suite):
    page = client.get("/api/v1/datasets/").json()
    assert listed(client) == [each["name"] for each in page["results"]] == list(DATASETS)
    assert (page["count"], page["next"]) == (26, None)
    assert [page["results"][-1][key] for key in "nkp"] == [200, 2, 3]


def test_the_blind_track_lists_the_round_without_miller(client, whole_suite):
    names = [each["name"] for each in client.get("/api/v1/datasets/?track=blind").json()["results"]]
    assert names == listed(client, "?track=blind") == [f"R1-{name}" for name in DATASETS if name != "Miller"]


def test_the_catalogue_sorts_and_filters(client, whole_suite):
    assert listed(client, "?sort=-n")[0] == "Kentucky"
    assert listed(client, "?sort=p")[0] == "Miller"
    assert listed(client, "?property=incomplete&property=nonlinear") == ["Bank_nm", "Bank_nh"]
    assert client.get("/datasets/?sort=colour").status_code == 400


def test_every_datasets_page_shows_its_equation_and_true_inputs(client, whole_suite):
    for dataset in whole_suite.datasets.all():
        page = client.get(dataset.get_absolute_url())
        assert "<math" in page.text
        assert len(page.context["relevant"]) == dataset.info.k


def test_stocking_again_adds_nothing(whole_suite, django_assert_max_num_queries):
    with django_assert_max_num_queries(10) as queries:
        assert stock() == whole_suite
    assert not [query for query in queries if query["sql"].startswith("INSERT")]
