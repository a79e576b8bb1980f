"""What happens inside a worker: load the algorithm, then try one replicate after another."""

import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from benchmark_core.cli.run.algorithms import Algorithm, Command, identify, load_algorithm
from benchmark_core.cli.run.jobs import Job, Ready, Request, Started, Success
from benchmark_core.datasets.info import replicate_seed
from benchmark_core.problems import InputError
from benchmark_core.scoring import Selection
from benchmark_core.selections import read_records


def serve(pipe: Connection, request: Request, scratch: Path) -> None:
    os.dup2(2, 1)  # what an algorithm prints must not mix with our result
    os.environ.pop("IVS_TOKEN", None)
    with suppress(EOFError, ConnectionError):  # the parent is gone
        try:
            algorithm = load_algorithm(request, scratch)
        except (Exception, SystemExit) as error:
            pipe.send(_explain(error))
            return
        pipe.send(Ready(identify(request, algorithm)))
        while True:
            job = pipe.recv()
            try:
                pipe.send(_attempt(algorithm, job, pipe))
            except (Exception, SystemExit) as error:
                pipe.send(job.failure(_explain(error)))


def _attempt(algorithm: Algorithm, job: Job, pipe: Connection) -> Success:
    source, name, number = job.location.source, job.location.name, job.replicate
    if isinstance(algorithm, Command):
        select: Callable[[int], tuple[object, float]] = partial(algorithm.select, source.csv(number))
    else:
        table = source.replicate(number)
        select = partial(algorithm.select, table.X, table.y)
    pipe.send(Started())
    answer, seconds = select(replicate_seed(name, number))
    # The answer is read as a results file is, so that a bad name fails now and not at submission.
    try:
        read = read_records([{"dataset": name, "replicate": number, "selected": answer}], {name: source.info})
    except InputError as error:
        raise InputError(" ".join(problem.message for problem in error.problems[:3])) from None
    return Success(Selection(name, number, read.selections[0].selected, round(seconds, 4)), read.notes)


def _explain(error: BaseException) -> str:
    """The error, and the last line that it passed through in the user's own code."""
    if isinstance(error, InputError):
        return str(error)
    ours = str(Path(__file__).parents[2])
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((ours, "<"))
        and not {"site-packages", "lib", "Lib"}.intersection(Path(frame.filename).parts)
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:600]}{place}"
