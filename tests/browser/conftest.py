import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor
from tests.support.environment import require_program


@pytest.fixture(scope="module")
def browser():
    """For one module only: Django refuses database calls while Playwright's event loop runs."""
    program = require_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def site(live_site):
    return live_site


@pytest.fixture
def arrive(browser, site):
    """Makes visitors, and fails the test if any of them met a problem."""
    visitors = []

    def new_visitor(screen=DESKTOP):
        visitors.append(Visitor(browser, site, screen))
        return visitors[-1]

    yield new_visitor
    for each in visitors:
        each.page.close()
    assert [problem for each in visitors for problem in each.problems] == []


@pytest.fixture
def visitor(arrive):
    return arrive()
