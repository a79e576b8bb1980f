"""The production set-up without containers: the commands of docker-compose.yml, each in its own process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import yaml

from tests.support.live import LiveSite, wait_for
from tests.support.services import HOST, free_port

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class ProductionSite(LiveSite):
    """Give it DATABASE_URL and REDIS_URL. With a bucket, no two services share a folder."""

    def __init__(self, folder, datasets="AR9_70,Miller", **variables):
        super().__init__(folder, datasets, **variables)
        self.address = f"{HOST}:{free_port()}"
        self.url = f"http://{self.address}"
        self.environment["SECRET_KEY"] = os.urandom(32).hex()
        self.environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self.processes = {}

    def start(self, *options):
        assert self.launch("prepare", *options).wait() == 0, self.log.read_text()
        for service in ("web", "scoring", "runs", "sweeper"):
            self.launch(service)
        return self.wait_until_healthy()

    def launch(self, service, *options, name=None, wrapper=()):
        """Start a service, or with a `name`, one more of it."""
        name, environment = name or service, dict(self.environment)
        if "IVS_S3_BUCKET" in environment:
            environment["IVS_DATA_DIR"] = str(self.folder / name)
        command = [*wrapper, *self._on_loopback(SERVICES[service]["command"]), *options]
        with self.log.open("ab") as log:
            self.processes[name] = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, process_group=0
            )
        return self.processes[name]

    def halt(self, name, how=signal.SIGTERM):
        """Signal a service's main process, as Docker would, and return its exit code."""
        self.processes[name].send_signal(how)
        return self.processes[name].wait(180)

    def stop(self, how=signal.SIGKILL):
        for process in self.processes.values():
            if process.poll() is None:
                os.killpg(process.pid, how)
                process.wait(60)

    def passes_health_check(self, service):
        _, *command = self._on_loopback(SERVICES[service]["healthcheck"]["test"])
        return subprocess.run(command, env=self.environment, capture_output=True).returncode == 0

    def wait_until_healthy(self):
        def healthy():
            assert self.processes["web"].poll() is None, self.log.read_text()
            with suppress(httpx.TransportError):
                return self.api("GET", "health/").json()["ok"]

        wait_for(healthy)
        return self

    def _on_loopback(self, words):
        return [
            word.replace("0.0.0.0:8000", self.address).replace("127.0.0.1:8000", self.address)
            for word in words
        ]
