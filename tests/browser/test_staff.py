"""A new site's first administrator at work."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.live import PASSWORD, LiveSite
from tests.support.samples import shared_zip


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("staffed"), datasets="AR9_70") as site:
        yield site.start("--no-reference-runs", "--workers=1").wait_until_built()


@pytest.fixture(scope="module")
def _staff(site):
    site.add_user("curator", staff=True)


@pytest.fixture
def curator(arrive, _staff):
    curator = arrive()
    curator.sign_in("curator")
    return curator


@contextmanager
def fits_held_back(site):
    """A fit waits for its dataset's build, so no run can end before it is cancelled."""
    site.python("Job.objects.filter(kind='archive').update(status='cancelled')")
    yield
    site.python("Job.objects.filter(kind='archive').update(status='done')")


def test_the_printed_link_lets_the_first_admin_start_cancel_and_retry_a_run(arrive, site):
    admin, link = arrive(), re.search(r"admin at (\S+)", site.log.read_text())[1]
    admin.open(link)
    admin.inspect_both_widths()
    admin.fill(password1=PASSWORD, password2=PASSWORD)
    admin.press("Change Password")
    admin.follow("Admin")
    admin.inspect_both_widths()

    admin.open("/runs/")
    admin.follow("Start a run")
    admin.page.get_by_label("Algorithm").select_option("pcis")
    admin.inspect_both_widths()
    with fits_held_back(site):
        admin.press("Start")
        admin.press("Cancel")
        admin.sees("cancelled", within="#status")
        admin.inspect_both_widths()
    admin.press("Retry")
    admin.sees("done", within="#status")  # without a reload
    admin.sees("30 of 30")
    admin.follow("See the scores")
    admin.follow("Explain AR9_70")
    admin.figure("steps")
    admin.open("/efficiency/")
    admin.figure("measured-times")
    admin.inspect_both_widths()

    latecomer = arrive()
    latecomer.open(link)
    latecomer.sees("link was invalid")


def test_share_a_dataset_correct_it_and_have_it_approved(arrive, site, curator):
    site.add_user("hydrologist")
    owner, public = arrive(), arrive()
    owner.sign_in("hydrologist")
    owner.follow("Share a dataset")
    owner.attach("toy.zip", shared_zip())
    owner.fill(name="Toy", relevant="snow", description="<script>alert(1)</script>")
    owner.inspect_both_widths()
    owner.press("Upload")
    owner.sees("snow", within="[role=alert]")
    owner.follow("Correct it and upload again")
    owner.attach("toy.zip", shared_zip())
    owner.fill(relevant="rain")
    owner.press("Upload")
    owner.sees("awaiting approval", within="#status")
    public.open("/datasets/?track=shared")
    public.sees("There is no dataset here yet")

    curator.follow("Admin")
    curator.follow("Shared datasets")
    curator.inspect_both_widths()
    curator.open(owner.page.url)
    curator.inspect_both_widths()
    curator.press("Approve")

    public.open("/datasets/?track=shared")
    public.follow("Toy")
    public.sees("<script>alert(1)</script>")
    expect(public.figure("preview")).to_contain_text("rain")
    public.inspect_both_widths()


def test_close_a_round_and_open_the_next(curator, visitor, site):
    visitor.open("/leaderboard/?track=blind")
    visitor.sees("still open")
    visitor.inspect_both_widths()
    visitor.open("/datasets/R1-AR9_70/")
    visitor.sees("Secret until the round closes")

    curator.follow("Admin")
    curator.follow("Blind rounds")
    curator.page.locator("[name=_selected_action]").check()
    curator.page.locator("[name=action]").select_option("close")
    curator.press("Run")
    curator.inspect_both_widths()
    assert site.get("collections/R1/")["open"]
    curator.press("Close the round")
    curator.sees("Blind round 1 is closed")

    visitor.page.reload()
    visitor.sees(site.get("collections/R1/")["seed"])
    visitor.sees("They differ between replicates")
    visitor.inspect_both_widths()

    curator.page.locator(".object-tools .addlink").click()
    curator.press("Open a round")
    curator.sees("Blind round 2 is open")
