from django import forms

from benchmark_core.datasets.info import PROPERTIES
from benchmark_core.tables.limits import MAX_DATASET_BYTES, MB
from ivsweb.sharing.models import Contribution


class ContributionForm(forms.ModelForm):
    file = forms.FileField(
        label="Replicates",
        max_length=255,
        help_text=f"A ZIP with one CSV file for each replicate, up to {MAX_DATASET_BYTES // MB} MB.",
    )
    properties = forms.MultipleChoiceField(
        choices=list(PROPERTIES.items()), required=False, widget=forms.CheckboxSelectMultiple
    )
    field_order = ["file"]

    class Meta:
        model = Contribution
        fields = Contribution.DETAILS
        widgets = {name: forms.Textarea({"rows": 2}) for name in ("relevant", "description", "citation")}
