"""One `ivs run`: do the jobs that the journal lacks, and write the results file however the run ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmark_core.cli.output import count, say, tracked
from benchmark_core.cli.run.jobs import Failure, Job, Request, Success
from benchmark_core.cli.run.journal import Journal
from benchmark_core.cli.run.workers import Pool
from benchmark_core.scoring import Selection

MAX_NOTES = 10


@dataclass
class Batch:
    selections: list[Selection] = field(default_factory=list)  # all that the results file holds
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    finished: int = 0
    resumed: int = 0
    interrupted: bool = False

    def record(self, result: Success | Failure, journal: Journal) -> None:
        if isinstance(result, Failure):
            if not self.failures:  # at once, so that a broken algorithm can be stopped early
                say(f"{result.dataset} #{result.replicate} failed: {result.error}")
            self.failures.append(result)
        else:
            journal.add(result.selection)
            self.finished += 1
            self.notes = list(dict.fromkeys(self.notes + result.notes))[:MAX_NOTES]


def run_batch(
    request: Request, jobs: Sequence[Job], out: Path, processes: int, timeout: float, restart: bool
) -> Batch:
    batch = Batch()
    with Journal(out) as journal:
        done = set() if restart else {(each.dataset, each.replicate) for each in journal.selections()}
        pending = [job for job in jobs if (job.location.name, job.replicate) not in done]
        data = {f"other data for {each.name}": each.identity for each in {job.location for job in jobs}}
        with Pool(request, max(1, min(processes, len(pending))), timeout) as pool:
            say("Loading the algorithm.")
            journal.begin(pool.start() | data, restart)
            batch.resumed = len(jobs) - len(pending)
            if batch.resumed:
                say(f"Resuming: {out} already has {count(batch.resumed, 'result')} of {len(jobs):,}.")
            try:
                for result in tracked(pool.run(pending), "Replicates", len(pending)):
                    batch.record(result, journal)
            except KeyboardInterrupt:
                batch.interrupted = True
            finally:
                journal.write_results()
        batch.selections = journal.selections()
    batch.failures.sort(key=lambda failure: (failure.dataset, failure.replicate))
    return batch
