"""Processes that run an algorithm on replicates, so that a crash or a hang costs one replicate only.

The standard pools fail every pending job when a process dies, and cannot stop a single job.
"""

import math
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

import psutil

from benchmark_core.cli.run.jobs import Failure, Job, Ready, Request, Started, Success
from benchmark_core.problems import InputError
lazy from benchmark_core.cli.run.attempt import serve

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")


class Worker:
    def __init__(self, request: Request, scratch: Path, alone: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, request, scratch, alone))
        with _settings_to_inherit():
            self.process.start()
        far_end.close()
        self.job: Job | None = None
        self.deadline = math.inf

    def receive(self) -> Any:
        """The next message, or None if the process has died."""
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                return self.pipe.recv()
        return None

    def assign(self, job: Job) -> None:
        self.job = job
        with suppress(OSError):  # a death shows at the next `receive`
            self.pipe.send(job)

    def cause_of_death(self) -> str:
        self.process.join(1)
        code = self.process.exitcode or 0
        return f"Its process died ({signal.strsignal(-code) if code < 0 else f'exit code {code}'})."

    def stop(self) -> None:
        if self.process.is_alive():
            _kill_family(self.process.pid)
        self.process.join()
        self.pipe.close()


class Pool:
    def __init__(self, request: Request, size: int, timeout: float) -> None:
        self.request, self.size, self.timeout = request, size, timeout or math.inf
        self.scratch = Path(tempfile.mkdtemp(prefix="ivs-run-"))
        self.workers: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.workers:
            worker.stop()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def start(self) -> dict[str, str]:
        """Load the algorithm in every worker, and return the facts that identify it."""
        for _ in range(self.size):
            self._add_worker()
        for worker in self.workers:
            wait([worker.pipe, worker.process.sentinel])
            self.identity = self._loaded(worker, worker.receive())
        return self.identity

    def run(self, jobs: Iterable[Job]) -> Iterator[Success | Failure]:
        """One result for each job, as each ends."""
        pending = deque(jobs)
        for worker in self.workers[: len(pending)]:
            worker.assign(pending.popleft())

        while pending or any(worker.job for worker in self.workers):
            soonest = min(worker.deadline for worker in self.workers) - time.monotonic()
            wait([worker.pipe for worker in self.workers], timeout=max(0, min(soonest, 1)))
            for worker in list(self.workers):
                if result := self._attend(worker, pending):
                    yield result

    def _attend(self, worker: Worker, pending: deque[Job]) -> Success | Failure | None:
        """Deal with what a worker has to say, or with its silence."""
        if not worker.pipe.poll() and worker.process.is_alive():
            if time.monotonic() < worker.deadline:
                return None
            return self._replace(worker, pending, f"Timed out after {self.timeout:g} s.")

        message = worker.receive()
        if message is None and (worker.job or not pending):
            return self._replace(worker, pending, worker.cause_of_death())
        if isinstance(message, Started):
            worker.deadline = time.monotonic() + self.timeout
            return None
        if not worker.job and self._loaded(worker, message) != self.identity:
            raise InputError("The algorithm's code changed during the run, so the run was stopped.")

        result = message if worker.job else None
        worker.job, worker.deadline = None, math.inf
        if pending:
            worker.assign(pending.popleft())
        return result

    def _loaded(self, worker: Worker, message: Ready | str | None) -> dict[str, str]:
        if not isinstance(message, Ready):
            raise InputError(message or f"The algorithm could not be loaded. {worker.cause_of_death()}")
        return message.identity

    def _replace(self, worker: Worker, pending: deque[Job], cause: str) -> Failure | None:
        worker.stop()
        self.workers.remove(worker)
        if pending:
            self._add_worker()
        return worker.job.failure(cause) if worker.job else None

    def _add_worker(self) -> None:
        self.workers.append(Worker(self.request, self.scratch, alone=self.size == 1))


@contextmanager
def _settings_to_inherit() -> Iterator[None]:
    """A worker leaves Ctrl-C to us, and as it starts must not take a user's selectors.py for Python's own."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]
        signal.signal(signal.SIGINT, handler)


def _serve(pipe: Connection, request: Request, scratch: Path, alone: bool) -> None:
    threading.Thread(target=_end_with_parent, args=(scratch,), daemon=True).start()
    del os.environ["PYTHONSAFEPATH"]  # a user's Python command imports from its own folder as usual
    for limit in () if alone else THREAD_LIMITS:
        os.environ.setdefault(limit, "1")
    serve(pipe, request, scratch)  # imported only now: the libraries read those limits as they load


def _end_with_parent(scratch: Path) -> None:
    """Leave nothing running after a `kill -9` of the command."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    shutil.rmtree(scratch, ignore_errors=True)
    _kill_family(os.getpid())


def _kill_family(pid: int | None) -> None:
    with suppress(psutil.NoSuchProcess):
        head = psutil.Process(pid)
        for process in [*head.children(recursive=True), head]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
