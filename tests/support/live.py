"""A real site in processes of its own, driven as its users and its operator would."""

import re
import signal
import subprocess
import sys
import time

import httpx

from tests.support.environment import clean_environment

PASSWORD = "a river runs through it"


def wait_for(condition, seconds=180):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s"
        time.sleep(0.1)
    return value


class LiveSite:
    """`ivsweb serve` on a free port, with the given environment variables."""

    def __init__(self, folder, datasets="AR1,AR9_70,Miller", **variables):
        self.folder = folder
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = folder / "log.txt"
        own = {"IVS_DATA_DIR": str(folder / "data"), "IVS_DATASETS": datasets}
        self.environment = clean_environment() | own | variables
        self.process = self.url = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def spawn(self, *arguments, **options):
        """Start an `ivsweb` command that writes to the site's log."""
        with self.log.open("ab") as log:
            command = [sys.executable, "-m", "ivsweb", *arguments]
            return subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, **options)

    def start(self, *options):
        earlier = len(self.log.read_text()) if self.log.exists() else 0
        self.process = self.spawn("serve", "--port=0", *options)

        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"is at (\S+)/\n", self.log.read_text()[earlier:])

        self.url = wait_for(announced)[1]
        return self

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(60)

    def command(self, *arguments):
        """What an `ivsweb` command prints."""
        command = [sys.executable, "-m", "ivsweb", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def python(self, code):
        """What some code prints when it is run inside the site, with the models at hand."""
        return self.command("shell", "--verbosity=0", "--command", code)

    def add_user(self, name, staff=False):
        """Create a user with PASSWORD, and return an API token."""
        return self.python(
            "from ivsweb.accounts.tokens import create_token\n"
            f"email = '{name}@example.org'\n"
            f"user = User.objects.create_user({name!r}, email, {PASSWORD!r}, is_staff={staff})\n"
            "print(create_token(user))"
        )

    def close_round(self):
        self.python("from ivsweb.rounds.services import close_round; close_round(Round.objects.last())")

    def api(self, method, path, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = httpx.URL(f"{self.url}/api/v1/").join(path)
        options |= {"trust_env": False, "verify": False}  # plain HTTP, and certificates are slow to load
        return httpx.request(method, url, headers=headers, timeout=120, **options)

    def get(self, path, token=None):
        return self.api("GET", path, token).raise_for_status().json()

    def finished(self, path):
        """An entry or a run, once it is neither waiting nor running."""
        return wait_for(lambda: (each := self.get(path))["status"] not in ("waiting", "running") and each)

    def wait_until_built(self):
        wait_for(lambda: all(each["ready"] for each in self.get("collections/")["results"]))
        return self
