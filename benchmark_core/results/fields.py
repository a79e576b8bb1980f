"""A result's dataset, replicate and inputs, each checked against the datasets."""

import re
from collections.abc import Mapping
from functools import cached_property

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.tables.limits import MAX_NAME
from benchmark_core.tables.names import NOTHING, Names, fold, spellings, split_names, split_plain
from benchmark_core.tables.reading import Place, Reading, quoted
from benchmark_core.tables.spelling import plain

_ORDINARY = {str(number): number for number in range(1, 101)}
_WHOLE = re.compile(r"\+?0{0,9}([0-9]{1,9})(?:[.,]0{0,20}(?:e\+?0+)?)?", re.IGNORECASE)
_POSITION = re.compile(r"-?[0-9]+(\.0*)?L?|[0-9]+:[0-9]+|true|false|c\([0-9]+L?|[0-9]+L?\)", re.IGNORECASE)


class Fields:
    """Reads cells. Each method records a problem and returns None where its cell is wrong."""

    def __init__(self, datasets: Mapping[str, DatasetInfo], reading: Reading) -> None:
        self._datasets, self._reading = datasets, reading
        self._infos: dict[str, DatasetInfo | None] = {}
        self._candidates: dict[str, tuple[Names, dict[str, str]]] = {}  # with the spellings met so far
        self._reported: set[tuple[str, ...]] = set()

    @cached_property
    def _dataset_names(self) -> Names:
        return Names(self._datasets)

    def find_dataset(self, cell: str) -> DatasetInfo | None:
        if cell not in self._infos:
            info, text = None, plain(cell).strip("'")
            if 0 < len(text) <= MAX_NAME and text.isprintable():  # the mapping may ask a database
                # Only a first miss makes us list the datasets, and after it no miss is looked up.
                info = None if "_dataset_names" in vars(self) else self._datasets.get(text)
                if info is None and (name := self._dataset_names.find(text)):
                    info = self._datasets[name]
            self._infos[cell] = info
        return self._infos[cell]

    def dataset(self, cell: str, place: Place) -> DatasetInfo | None:
        info, text = self.find_dataset(cell), cell.strip()
        if not text:
            self._reading.problem("The dataset is blank. Every row must name its dataset.", place)
        elif info is None and self._first_time("dataset", text):
            hint = self._reading.hint(text, self._dataset_names.exact)
            self._reading.problem(f"Unknown dataset {quoted(text)}.{hint}", place)
        elif info and text != info.name:
            self._reading.note("Respelled a dataset's name", place, f"{quoted(text)} as {info.name}")
        return info

    def replicate(self, cell: str, info: DatasetInfo, place: Place) -> int | None:
        if 0 < (number := _ORDINARY.get(cell, 0)) <= info.replicates:
            return number
        whole = _WHOLE.fullmatch(plain(cell))
        if whole and 1 <= int(whole[1]) <= info.replicates:
            return int(whole[1])
        if not cell.strip():
            fault = "The replicate is blank"
        else:
            fault = f"Replicate {quoted(cell.strip())} is {'out of range' if whole else 'not a whole number'}"
        counting = " Count from 1, not from 0." if whole and whole[1] == "0" else ""
        self._reading.problem(f"{fault}: {info.name} has replicates 1 to {info.replicates}.{counting}", place)
        return None

    def names(self, cell: str, info: DatasetInfo, place: Place) -> list[str] | None:
        """The inputs in a cell, under their own names, with any repeats."""
        if info.name not in self._candidates:
            self._candidates[info.name] = Names(info.candidates), {name: name for name in info.candidates}
        candidates, seen = self._candidates[info.name]
        texts = split_plain(cell)
        self._reading.spend("cells", len(texts), place)
        if not all(map(seen.get, texts)):
            texts = split_names(cell)
            if len(texts) == 1 and fold(texts[0]) in NOTHING:
                self._reading.note(f"Read {quoted(fold(texts[0]).upper())} as an empty selection", place)
                return []
            for text in texts:
                if text not in seen:  # so one slip on 30 replicates is told once, and leaves room for others
                    seen[text] = self._name(text, candidates, info, place) or ""
        names = [seen[text] for text in texts]
        return names if all(names) else None

    def _name(self, text: str, candidates: Names, info: DatasetInfo, place: Place) -> str | None:
        if name := candidates.find(text):
            self._reading.note("Respelled an input's name", place, f"{quoted(text)} as {quoted(name)}")
            return name
        if _POSITION.fullmatch(text):
            if not self._first_time("numbers", str(place)):
                return None
            example = quoted(info.candidates[0])
            fault = f"{quoted(text)} looks like a column number or a mask. Give names, such as {example}."
        elif fold(text) in spellings(info.output):
            fault = f"{quoted(text)} is the output of {info.name}, so it cannot be an input."
        elif fold(text) == "id":
            fault = f"{quoted(text)} numbers the rows of {info.name}, so it cannot be an input."
        else:
            fault = (
                f"Unknown input {quoted(text)} for {info.name}.{self._reading.hint(text, info.candidates)}"
            )
        self._reading.problem(fault, place)
        return None

    def _first_time(self, *slip: str) -> bool:
        known = slip in self._reported
        self._reported.add(slip)
        return not known
