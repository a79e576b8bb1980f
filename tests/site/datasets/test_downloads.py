import hashlib
import io
from zipfile import ZipFile

import pytest

from benchmark_core.datasets.catalogue import suite_source
from tests.support.site import work


@pytest.mark.parametrize(
    ("route", "member", "tables"),
    [("datasets/AR1", "AR1_07.csv", 30), ("collections/suite", "AR1/AR1_07.csv", 90)],
)
def test_a_download_holds_the_replicates_and_matches_its_checksum(client, suite, route, member, tables):
    work()
    facts = client.get(f"/api/v1/{route}/").json()
    reply = client.get(facts["download_url"], headers={"Accept": "application/zip"})
    content = b"".join(reply.streaming_content)

    assert (hashlib.sha256(content).hexdigest(), len(content)) == (facts["sha256"], facts["size"])
    assert int(reply["Content-Length"]) == len(content)
    archive = ZipFile(io.BytesIO(content))
    assert archive.read(member) == suite_source("AR1").csv(7)
    assert sum(name.endswith(".csv") for name in archive.namelist()) == tables
    assert client.get(facts["download_url"], headers={"If-None-Match": reply["ETag"]}).status_code == 304


def test_a_download_that_is_not_built_says_when_to_return(client, suite):
    reply = client.get("/api/v1/datasets/AR1/download/")
    assert (reply.status_code, reply["Retry-After"]) == (503, "2")
    assert "still being built" in reply.json()["detail"]


def test_the_metadata_and_the_plot_describe_the_built_dataset(client, suite):
    work()
    assert suite.datasets.get(name="Miller").sha256 in client.get("/api/v1/datasets/Miller/croissant/").text
    plot = client.get("/datasets/Miller/preview.json")
    assert len(plot.json()["data"]) == 2
    assert "x3" not in plot.text
