import hashlib
import io
import random
import tracemalloc

import pytest
from django.core.files.storage import default_storage

from ivsweb.datasets.downloads import send_zip
from ivsweb.datasets.models import Dataset
from ivsweb.object_storage import RANGE_BYTES

CONTENT = random.Random(0).randbytes(12 * RANGE_BYTES + 12345)  # large enough to go up in parts


@pytest.fixture
def stored(s3, settings, monkeypatch):
    for name, value in s3.variables.items():
        monkeypatch.setenv(name, value)
    options = {"bucket_name": s3.bucket.name, "endpoint_url": s3.variables["IVS_S3_ENDPOINT"]}
    settings.STORAGES = settings.STORAGES | {
        "default": {"BACKEND": "ivsweb.object_storage.ObjectStorage", "OPTIONS": options}
    }
    return default_storage.save("large.zip", io.BytesIO(CONTENT))


def test_a_download_starts_at_once_and_never_holds_the_object(stored, rf):
    fetched = []
    events = default_storage.bucket.meta.client.meta.events
    events.register("after-call.s3.GetObject", lambda parsed, **_: fetched.append(parsed["ContentLength"]))
    response = send_zip(rf.get("/"), Dataset(archive=stored, sha256="0" * 64), "large")
    digest = hashlib.sha256(next(response.streaming_content))
    assert (response["Content-Length"], fetched) == (str(len(CONTENT)), [RANGE_BYTES])

    tracemalloc.start()
    for chunk in response.streaming_content:
        digest.update(chunk)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (digest.digest(), sum(fetched)) == (hashlib.sha256(CONTENT).digest(), len(CONTENT))
    assert peak < 3 * RANGE_BYTES


def test_an_object_reads_like_a_file(stored):
    steps = [
        (0, 0, 10),
        (-22, 2, -1),
        (0, 2, 5),
        (RANGE_BYTES - 3, 0, 3 * RANGE_BYTES),
        (-9, 1, 20),
        (5, 0, -1),
    ]
    plain = io.BytesIO(CONTENT)
    with default_storage.open(stored) as file:
        for offset, whence, size in steps:
            assert file.seek(offset, whence) == plain.seek(offset, whence)
            assert hashlib.sha256(file.read(size)).digest() == hashlib.sha256(plain.read(size)).digest()
    with pytest.raises(FileNotFoundError):
        default_storage.open("absent.zip")
