import pytest

from tests.production.trials import SHORT_LEASE, Wires
from tests.support.production import ProductionSite
from tests.support.services import S3, Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def s3():
    with S3() as server:
        yield server


@pytest.fixture(scope="session")
def servers(postgres, redis):
    """Makes the variables that give a site a database and a broker of its own."""
    numbers = iter(range(1, 16))
    return lambda: {"DATABASE_URL": postgres.new_database(), "REDIS_URL": f"{redis.url}/{next(numbers)}"}


@pytest.fixture(scope="session")
def shared_wires(tmp_path_factory):
    return Wires(tmp_path_factory.mktemp("wires"))


@pytest.fixture(scope="session")
def production(tmp_path_factory, postgres, redis, shared_wires):
    """A site with two run workers, `runs` and `runs2`. A test must leave all its parts running."""
    variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, **shared_wires.variables}
    with ProductionSite(tmp_path_factory.mktemp("production"), **variables, **SHORT_LEASE) as site:
        site.start("--no-reference-runs").launch("runs", name="runs2")
        site.token = site.add_user("operator", staff=True)
        yield site.wait_until_built()


@pytest.fixture
def wires(production, shared_wires):
    shared_wires.reset()
    yield shared_wires
    shared_wires.release()
