import json
import signal
import sys
from dataclasses import dataclass

import pytest

from benchmark_core.cli.app import run_app


@dataclass
class Ended:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, with an empty cache and no site."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IVS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("IVS_SERVER", raising=False)
    monkeypatch.delenv("IVS_TOKEN", raising=False)


@pytest.fixture
def ivs(monkeypatch, capfd):
    """Run the command in this process, and check its exit code."""

    def call(*words, code=0):
        monkeypatch.setattr(sys, "argv", ["ivs", *map(str, words)])
        with pytest.raises(SystemExit) as exit_:
            run_app()
        ended = Ended(exit_.value.code, *capfd.readouterr())
        assert ended.code == code, ended
        assert "Traceback" not in ended.err
        return ended

    handler = signal.getsignal(signal.SIGTERM)
    yield call
    signal.signal(signal.SIGTERM, handler)
