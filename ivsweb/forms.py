"""What the browser forms share: showing a service's refusal as the form's own error."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from benchmark_core.problems import InputError
from ivsweb.errors import LimitReached


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        for problem in error.problems:
            form.add_error(None, str(problem))
    except LimitReached as error:
        form.add_error(None, ValidationError(str(error), code="limit"))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


def status_of(form: BaseForm) -> int:
    if form.has_error(NON_FIELD_ERRORS, "limit"):
        return 429
    return 400 if form.errors else 200
