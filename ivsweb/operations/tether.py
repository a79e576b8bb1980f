"""Runs a command that cannot outlive its supervisor, not even one that gets `kill -9`.

Start this in a process group of its own, with a pipe from the supervisor as its input. When the
pipe closes or the command ends, the whole group is killed.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable


def kill_group_after(wait: Callable[[], object]) -> None:
    wait()
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # a background group may still write to the terminal
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, close_fds=False)
    threading.Thread(target=kill_group_after, args=[command.wait], daemon=True).start()
    kill_group_after(sys.stdin.read)
