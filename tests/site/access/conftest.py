import pytest

from tests.site.access.world import build_world, undone


@pytest.fixture(scope="module")
def _built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield build_world()


@pytest.fixture
def world(_built_world, db):
    """Built once for a module. Each test's changes to it are rolled back."""
    return _built_world
