from django import forms

from benchmark_core.tables.limits import MAX_RESULTS_BYTES, MB
from ivsweb.submissions.models import Entry


class CheckForm(forms.Form):
    file = forms.FileField(
        label="Results file",
        help_text=f"CSV, TSV, XLSX, JSON or a ZIP of them, up to {MAX_RESULTS_BYTES // MB} MB.",
    )


class EntryForm(CheckForm, forms.ModelForm):
    field_order = ["file"]

    class Meta:
        model = Entry
        fields = Entry.DETAILS
        widgets = {name: forms.Textarea({"rows": 2}) for name in ("description", "parameters", "citation")}
