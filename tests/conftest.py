import pytest

from tests.support.live import LiveSite


@pytest.fixture(scope="session")
def live_site(tmp_path_factory):
    """A running site with AR1, AR9_70, Miller and an open round, shared by tests that only add to it."""
    with LiveSite(tmp_path_factory.mktemp("site"), IVS_UPLOADS_PER_MINUTE="1000") as site:
        yield site.start("--no-reference-runs").wait_until_built()
