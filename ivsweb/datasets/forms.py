from collections.abc import Callable, Iterable
from typing import Any

from django import forms

from benchmark_core.datasets.info import PROPERTIES, DatasetInfo
from ivsweb.datasets.models import Dataset, Track

COLUMNS: dict[str, tuple[str, Callable[[DatasetInfo], Any]]] = {
    "name": ("Dataset", lambda info: info.name.casefold()),
    "n": ("Rows, N", lambda info: info.n),
    "k": ("True inputs, K", lambda info: info.k),
    "p": ("Candidates, P", lambda info: info.p),
    "ratio": ("N/P", lambda info: info.n / info.p),
}


class CatalogueForm(forms.Form):
    track = forms.ChoiceField(choices=Track.choices, required=False)
    collection = forms.SlugField(required=False)
    property = forms.MultipleChoiceField(choices=list(PROPERTIES.items()), required=False)
    sort = forms.ChoiceField(
        choices=[(sign + key, key) for key in COLUMNS for sign in ("", "-")], required=False
    )

    def arrange(self, datasets: Iterable[Dataset]) -> list[Dataset]:
        """The datasets that have all the chosen properties, in the chosen order."""
        wanted, sort = set(self.cleaned_data["property"]), self.cleaned_data["sort"]
        kept = [dataset for dataset in datasets if wanted <= set(dataset.info.properties)]
        if sort:
            _, key = COLUMNS[sort.lstrip("-")]
            kept.sort(key=lambda dataset: key(dataset.info), reverse=sort.startswith("-"))
        return kept

    def headings(self) -> list[dict[str, str]]:
        """Each column's label, its present order, and the order that a click asks for."""
        sort = self.cleaned_data["sort"]
        return [
            {
                "label": label,
                "order": {key: "ascending", f"-{key}": "descending"}.get(sort, "none"),
                "next": f"-{key}" if sort == key else key,
            }
            for key, (label, _) in COLUMNS.items()
        ]
