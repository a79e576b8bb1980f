"""Reading a user's results against the site's datasets, and the dry run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.problems import InputError
from benchmark_core.scoring import DEFAULT_GAMMA, Selection, report_totals, score_report
from benchmark_core.selections import read_records, read_selections
from ivsweb.datasets.models import Collection, Dataset, Replicate


class PublishedDatasets(Mapping[str, DatasetInfo]):
    """Every dataset that results may name. A collection's facts are read when first needed."""

    def __init__(self) -> None:
        self.homes = dict(
            Dataset.objects.filter(collection__published=True).values_list("name", "collection")
        )
        self.loaded: dict[str, DatasetInfo] = {}

    def __getitem__(self, name: str) -> DatasetInfo:
        if name not in self.loaded:
            self.loaded |= {
                each.name: each.info for each in Dataset.objects.filter(collection=self.homes[name])
            }
        return self.loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.homes)

    def __len__(self) -> int:
        return len(self.homes)


@dataclass(frozen=True)
class Upload:
    """Results that are fit to be scored."""

    collection: Collection
    datasets: dict[str, DatasetInfo]
    selections: list[Selection]
    notes: list[str]


def read_upload(file: UploadedFile | None = None, records: object = None) -> Upload:
    """Read a results file, or else the records of a JSON request."""
    known = PublishedDatasets()
    results = read_selections(file.read(), file.name or "", known) if file else read_records(records, known)

    examples = {known.homes[each.dataset]: each.dataset for each in results.selections}
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise InputError(
            f"{first} and {second} belong to different collections. Submit each collection alone."
        )
    collection = Collection.objects.get(pk__in=examples)
    datasets = {name: known[name] for name, home in known.homes.items() if home == collection.pk}
    upload = Upload(collection, datasets, results.selections, results.notes)
    if collection.secret:
        _require_whole_round(upload)
    return upload


def dry_run(upload: Upload, gamma: float = DEFAULT_GAMMA) -> dict[str, Any]:
    """The scores that an upload would get. In an open round, only that its format is right."""
    if upload.collection.secret:
        count = len(upload.selections)
        report = report_totals({}, {}, count, gamma) | {"replicates": count, "complete": True}
    else:
        replicates = Replicate.objects.filter(dataset__collection=upload.collection)
        rows = replicates.values_list("dataset__name", "number", "relevant")
        truth = {(name, number): relevant for name, number, relevant in rows}
        report = score_report(
            upload.selections, upload.datasets, lambda name, number: truth[name, number], gamma
        )
    return report | {"notes": upload.notes}


def _require_whole_round(upload: Upload) -> None:
    # The score of a part would tell more about that part's truth.
    present = {(each.dataset, each.replicate) for each in upload.selections}
    wanted = [(name, number) for name, info in upload.datasets.items() for number in info.numbers]
    if missing := [each for each in wanted if each not in present]:
        name, number = missing[0]
        raise InputError(
            f"A blind entry must cover the whole round. {len(missing)} of its {len(wanted)} replicates "
            f"are missing, the first of them {name} replicate {number}."
        )
