"""A stored entry's scores, in the shape of a dry run's."""

from typing import Any

import numpy as np

from benchmark_core.scoring import Accuracy, report_totals
from benchmark_core.tallies import TALLY, rounded
from ivsweb.submissions.models import Entry, Scorecard


def entry_report(entry: Entry) -> dict[str, Any] | None:
    collection = entry.collection
    packed = (
        Scorecard.objects.current(collection).filter(entry=entry).values_list("tallies", flat=True).first()
    )
    if packed is None:
        return None
    datasets = {dataset.pk: dataset.info for dataset in collection.datasets.all()}
    tallies = np.frombuffer(packed, TALLY)[["dataset", "n", "k", "p"]].tolist()
    report = report_totals(
        {datasets[pk].name: totals for pk, *totals in tallies},
        {info.name: info for info in datasets.values()},
        expected=sum(len(collection.counted(info)) for info in datasets.values()),
    )
    if collection.secret:
        overall = rounded(Accuracy(*(report[score] for score in Accuracy._fields)))
        return report | {score: float(value) for score, value in overall._asdict().items()} | {"datasets": []}
    return report
