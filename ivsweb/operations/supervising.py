"""What `ivsweb serve` needs to run the whole site from one process."""

import fcntl
import logging
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError

from ivsweb.operations import tether

logger = logging.getLogger(__name__)


class Child:
    """An `ivsweb` command in a process of its own."""

    def __init__(self, *arguments: str, fds: Sequence[int] = ()) -> None:
        self.arguments, self.fds = arguments, fds
        self._start()

    def _start(self) -> None:
        # -P keeps a module in the working folder from standing in for one of ours.
        python = [sys.executable, "-P"]
        command = [*python, tether.__file__, *python, "-m", "ivsweb", *self.arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=self.fds, process_group=0)

    def revive(self) -> None:
        if self.process.poll() is not None:
            logger.warning("`ivsweb %s` has ended, so it is started again", " ".join(self.arguments[:2]))
            self.stop()
            self._start()

    def stop(self) -> None:
        self.process.communicate()  # closes the tether's pipe


@contextmanager
def data_folder_held() -> Iterator[None]:
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another `ivsweb serve` is using {settings.DATA_DIR}.") from None
        yield


def listen_on_loopback(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on port {port}: {error}. Choose another with --port.") from None
