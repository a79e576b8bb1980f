import pytest

from ivsweb.accounts.models import User
from ivsweb.datasets.models import Collection, Track
from ivsweb.jobs.models import Queue
from ivsweb.operations.preparing import stock
from tests.support.site import work


@pytest.fixture
def suite(db):
    """AR1, AR9_70 and Miller, and a round, with scored baselines. `work()` builds the ZIPs."""
    suite = stock()
    work(Queue.SCORING)
    return suite


@pytest.fixture
def blind_round(suite):
    return Collection.objects.current(Track.BLIND)


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", "owner@example.org", "a river runs through it")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("stranger", "stranger@example.org")


@pytest.fixture
def staff(db):
    return User.objects.create_user("staff", "staff@example.org", is_staff=True)
