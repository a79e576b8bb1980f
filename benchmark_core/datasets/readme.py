"""The README.txt inside a download."""

import textwrap
from collections.abc import Mapping

from benchmark_core.datasets.info import DatasetInfo


def dataset_readme(info: DatasetInfo, checksum: str, truth: Mapping[int, tuple[str, ...]] | None) -> str:
    sections = {
        f"{info.name}, version {info.version} (IVS Bench)": info.description,
        "Files": (
            f"There is a CSV file for each replicate ({info.replicates} in all). It has {info.n} rows, and "
            f"its columns are ID, the {info.p} candidate inputs and the output, {info.output}. ID only "
            "numbers the rows. metadata.json holds these facts for programs."
        ),
        "True inputs": _truth_in_words(info, truth),
        "Origin": info.origin,
        "Our choices": info.choices,
        "Licence": info.licence,
        "Credits": info.citation,
        "SHA-256 of the CSV files, joined in order": checksum,
    }
    return "\n".join(_section(title, text) for title, text in sections.items() if text)


def bundle_readme(checksums: Mapping[str, str]) -> str:
    guide = (
        "Each folder holds one dataset: a CSV file for each replicate, metadata.json, and a README.txt "
        "with its origin, licence and credits. Below is the SHA-256 of each dataset's CSV files, joined "
        "in order."
    )
    listing = "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items())
    return f"{_section('IVS Bench', guide)}\n{listing}"


def _truth_in_words(info: DatasetInfo, truth: Mapping[int, tuple[str, ...]] | None) -> str:
    if truth is None:
        return f"Each replicate has {info.k}. This download does not say which."
    if len(set(truth.values())) == 1:
        return " ".join(truth[1])
    return f'Each replicate has its own {info.k}, listed under "relevant" in metadata.json.'


def _section(title: str, text: str) -> str:
    lines = (
        textwrap.fill(line, 78, break_long_words=False, break_on_hyphens=False) for line in text.splitlines()
    )
    return "\n".join([title, "-" * len(title), *lines, ""])
