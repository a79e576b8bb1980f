"""Downloads from a server that misbehaves as told."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from benchmark_core.cli import connection
from benchmark_core.cli.client import Client, SiteError

CONTENT = b"the bytes of a ZIP" * 1000
RECORD = {"name": "AR1", "ready": True, "sha256": hashlib.sha256(CONTENT).hexdigest()}
INTACT, CUT, ALTERED, BUSY = (200, CONTENT), (200, CONTENT[:500]), (200, CONTENT[::-1]), (503, CONTENT)


@pytest.fixture
def answers():
    return []


@pytest.fixture
def client(answers, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)

    monkeypatch.setattr(connection, "PAUSES", (0, 0, 0))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        with Client(f"http://127.0.0.1:{server.server_port}") as client:
            yield client
        server.shutdown()


def test_a_broken_transfer_is_tried_again(client, answers):
    answers += [CUT, ALTERED, BUSY, INTACT]
    assert client.download(RECORD).read_bytes() == CONTENT


@pytest.mark.parametrize(("answer", "cause"), [(CUT, "connection"), (ALTERED, "SHA-256"), (BUSY, "503")])
def test_a_broken_transfer_is_never_kept(client, answers, answer, cause):
    answers += [answer] * 4
    with pytest.raises(SiteError, match=cause):
        client.download(RECORD)
    assert list(client.cache.glob("*")) == []


def test_the_cache_is_used_only_while_it_is_intact(client, answers):
    answers += [INTACT, INTACT]
    path = client.download(RECORD)
    assert (client.download(RECORD), len(answers)) == (path, 1)
    path.write_bytes(b"rotten")
    assert client.download(RECORD).read_bytes() == CONTENT


def test_another_kind_of_site_is_named_as_such(client, answers):
    answers.append(INTACT)
    with pytest.raises(SiteError, match="does not answer like an IVS Bench site"):
        client.datasets()
