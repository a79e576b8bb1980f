from django import forms

from ivsweb.datasets.models import Collection, Dataset
lazy from benchmark_core.selectors import SELECTORS


def selector_choices() -> list[tuple[str, str]]:
    return [(name, kind.label) for name, kind in SELECTORS.items()]


class RunForm(forms.Form):
    selector = forms.ChoiceField(label="Algorithm", choices=selector_choices)
    collection = forms.ModelChoiceField(
        Collection.objects.filter(published=True).order_by("pk"), to_field_name="slug", empty_label=None
    )
    datasets = forms.ModelMultipleChoiceField(
        Dataset.objects.filter(collection__published=True),
        to_field_name="name",
        required=False,
        widget=forms.SelectMultiple({"size": 12}),
        help_text="Choose none to run the whole collection.",
    )
    parameters = forms.CharField(
        required=False,
        max_length=500,  # JSONField has no limit, and so nests until Python gives up
        widget=forms.Textarea({"rows": 2}),
        help_text='Optional JSON, such as {"stop": "hampel"}.',
    )

    def clean_parameters(self) -> object:
        parameters = forms.JSONField(required=False).clean(self.cleaned_data["parameters"]) or {}
        if not isinstance(parameters, dict):
            raise forms.ValidationError("Give a JSON object of names and values.")
        return parameters
