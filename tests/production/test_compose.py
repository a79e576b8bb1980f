"""The compose file and the Dockerfile, as far as they can be checked without a Docker engine."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.environment import clean_environment, require_program
from tests.support.production import ROOT

SECRETS = {"SECRET_KEY": "k" * 64, "POSTGRES_PASSWORD": "p" * 64}


@pytest.fixture
def configure(tmp_path):
    """Runs `docker compose config` on the example's variables, with some of them filled in."""
    plugins = ["/usr/libexec/docker/cli-plugins", "/usr/lib/docker/cli-plugins"]
    compose = require_program("docker-compose", folders=plugins)
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def run(**variables):
        lines = [
            (ROOT / ".env.example").read_text(),
            *(f"{name}={value}" for name, value in variables.items()),
        ]
        (tmp_path / ".env").write_text("\n".join(lines))
        command = [compose, "config", "--format=json"]
        return subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True)

    return run


def test_the_file_is_valid_and_workers_scale_by_count(configure):
    done = configure(**SECRETS, IVS_RUN_WORKERS=5, IVS_SCORING_WORKERS=3, IVS_URL="https://bench.example.org")
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"]
    assert [services[name]["deploy"]["replicas"] for name in ("runs", "scoring")] == [5, 3]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["prepare"]
    assert [port["host_ip"] for each in services.values() for port in each.get("ports", ())] == ["127.0.0.1"]

    environment = services["runs"]["environment"]
    assert environment["IVS_URL"] == "https://bench.example.org"
    assert f":{services['postgres']['environment']['POSTGRES_PASSWORD']}@" in environment["DATABASE_URL"]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(configure, missing):
    done = configure(**SECRETS | {missing: ""})
    assert done.returncode != 0
    assert f"Set {missing} in .env" in done.stderr


def test_the_image_is_not_root_and_owns_what_it_writes():
    dockerfile = (ROOT / "Dockerfile").read_text()
    [user] = re.findall(r"^USER (\w+)", dockerfile, re.MULTILINE)
    owned = re.search(rf"install -d -o {user} -g {user} (.*)", dockerfile)[1].split()
    mounted = re.findall(r"- \w+:(/data\S*)", (ROOT / "docker-compose.yml").read_text())
    assert user != "root"
    assert set(owned) == {*re.findall(r"_DIR=(\S+)", dockerfile), *mounted}


def test_the_manual_names_every_variable():
    sources = [*ROOT.glob("ivsweb/settings/*.py"), ROOT / "docker-compose.yml", ROOT / ".env.example"]
    pattern = r"""(?:env\.\w+\("|\$\{|^#?)([A-Z][A-Z0-9_]+)[":=]"""
    names = {name for path in sources for name in re.findall(pattern, path.read_text(), re.MULTILINE)}
    manual = (ROOT / "docs" / "deployment.md").read_text()
    assert "IVS_LEASE_SECONDS" in names
    assert [name for name in sorted(names) if f"`{name}`" not in manual] == []
