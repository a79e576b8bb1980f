from dataclasses import replace

import pytest

from ivsweb.submissions.scoring import record
from tests.support.site import selections_on


@pytest.fixture
def add(suite, owner):
    """Add a scored entry. `choose` gives a replicate's selection, and `only` keeps some datasets."""

    def add(algorithm, choose=lambda each: each.relevant, *, on=suite, only="", seconds=None, **details):
        entry = on.entries.create(algorithm=algorithm, owner=owner, **details)
        selections = [each for each in selections_on(on, choose) if each.dataset.startswith(only)]
        record(entry, [replace(each, seconds=seconds) for each in selections])
        return entry

    return add


@pytest.fixture
def perfect(add):
    return add("Perfect", seconds=2)


@pytest.fixture
def patchy(add):
    """A reference run that misses the last true input on every other replicate."""

    def choose(replicate):
        return replicate.relevant[:-1] if replicate.number % 2 else replicate.relevant

    return add("Patchy", choose, origin="site", seconds=0.5, ordered=True, developed_on_suite=True)
