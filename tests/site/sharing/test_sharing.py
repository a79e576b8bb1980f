import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmark_core.problems import InputError
from ivsweb.datasets.models import Dataset
from ivsweb.sharing.models import Contribution
from ivsweb.sharing.services import approve, decline
from tests.support.samples import shared_zip
from tests.support.site import api_client, enter, selections_on, work

DETAILS = {"name": "Creek", "relevant": "rain", "description": "A small catchment.", "licence": "CC0 1.0"}


def dataset_zip():
    return SimpleUploadedFile("creek.zip", shared_zip())


@pytest.fixture
def share(suite, owner):
    client = api_client(owner)
    return lambda **changes: client.post(
        "/api/v1/contributions/", DETAILS | {"file": dataset_zip()} | changes
    )


def test_a_shared_dataset_is_private_until_approved_and_then_like_any_other(client, suite, owner):
    suite_board = client.get("/api/v1/leaderboard/").json()
    client.force_login(owner)
    page = client.post("/share/", DETAILS | {"file": dataset_zip(), "properties": ["collinear"]})["Location"]
    work()
    assert "awaiting approval" in client.get(page).text
    assert client.get("/datasets/Creek/").status_code == 200
    client.logout()
    assert client.get("/datasets/Creek/").status_code == 404

    approve(Contribution.objects.get())
    work()
    facts = client.get("/api/v1/datasets/Creek/").json()
    assert [facts[key] for key in ("n", "k", "p", "replicates", "properties")] == [40, 1, 3, 2, ["collinear"]]
    assert client.get(facts["download_url"]).status_code == 200
    enter(owner, selections_on(Dataset.objects.get(name="Creek").collection))
    rows = client.get("/api/v1/leaderboard/?dataset=Creek").json()["results"]
    assert {"Mine", "PMI", "IIS", "Select nothing"} <= {row["algorithm"] for row in rows}
    assert client.get("/api/v1/leaderboard/").json() == suite_board


def test_a_workers_refusal_names_the_cause_and_leaves_the_name_free(client, owner, share):
    url = share(relevant="snow").json()["url"]
    work()
    failed = api_client(owner).get(url).json()
    assert (failed["status"], "snow" in failed["error"]) == ("failed", True)
    client.force_login(owner)
    assert (
        client.get(f"/share/?like={failed['id']}").context["form"]["description"].value()
        == "A small catchment."
    )
    assert share().status_code == 202


@pytest.mark.parametrize("name", ["ar1", "AR9-70", "Kentucky", "AR1-v2", "R7-Creek", "R2", "Suite"])
def test_names_that_could_be_mistaken_are_refused(share, name):
    assert "taken or reserved" in share(name=name).json()["detail"]


def test_of_two_uploads_with_one_name_the_second_fails(share):
    share(), share(name="creek")
    work()
    assert [each.status for each in Contribution.objects.order_by("pk")] == ["awaiting approval", "failed"]


def test_declining_frees_the_name_and_an_approved_dataset_stays(share):
    share()
    work()
    decline(Contribution.objects.get())
    assert Contribution.objects.get().status == "declined"
    second = share().json()["id"]
    work()
    approve(Contribution.objects.get(pk=second))
    with pytest.raises(InputError, match="not awaiting approval"):
        decline(Contribution.objects.get(pk=second))
