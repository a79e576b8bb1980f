"""What anyone can do without an account, and how they get one."""

import io
import zipfile

from playwright.sync_api import expect

from benchmark_core.tables.limits import MAX_RESULTS_BYTES
from tests.browser.visitor import PHONE
from tests.support.live import PASSWORD


def test_find_a_dataset_and_download_it(visitor):
    names = visitor.page.locator("table.catalogue tbody th")
    visitor.open("/")
    visitor.inspect_both_widths()
    visitor.follow("Datasets")
    expect(names).to_have_text(["AR1", "AR9_70", "Miller"])
    visitor.follow("Rows, N")
    expect(names).to_have_text(["AR9_70", "Miller", "AR1"])
    visitor.page.locator("[name=property][value=interdependent]").check()
    visitor.press("Filter")
    expect(names).to_have_text(["Miller"])
    visitor.inspect_both_widths()

    visitor.follow("Miller")
    expect(visitor.page.locator("math").first).to_be_visible()
    visitor.figure("preview")
    visitor.inspect_both_widths()
    name, content = visitor.download(visitor.page.get_by_role("link", name="Download (ZIP"))
    assert name == "Miller.zip"
    assert "Miller_30.csv" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def test_dry_runs_of_a_bad_and_a_good_file(arrive):
    visitor = arrive(PHONE)
    visitor.expected_statuses = {400}
    visitor.open("/submit/")
    for content, answer in [
        (b"dataset,replicate,selected\nAR1,1,<b>rain</b>\n", "<b>rain</b>"),
        (b"dataset,replicate,selected\nAR1,1,x.t-1\n", "covers 1 of 90 replicates"),
    ]:
        visitor.attach("results.csv", content)
        visitor.button("Dry run").click()
        visitor.sees(answer, within="#report")
        visitor.inspect()
    visitor.sees("1.000", within="#report")


def test_an_oversized_file_is_refused_with_the_limit(visitor, site, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50 * MAX_RESULTS_BYTES)
    site.add_user("hoarder")
    visitor.expected_statuses = {413}
    visitor.sign_in("hoarder")
    for path, button, limit in [
        ("/submit/", "Dry run", 20),
        ("/submit/", "Submit", 20),
        ("/share/", "Upload", 200),
    ]:
        visitor.open(path)
        visitor.page.locator("form[enctype]").evaluate("form => form.noValidate = true")
        visitor.page.locator("[name=file]").set_input_files(file.name)
        visitor.button(button).click()
        visitor.sees(f"larger than the limit of {limit} MB")


def test_sign_up_then_create_and_revoke_a_token(visitor, site):
    visitor.open("/")
    visitor.follow("Sign in")
    visitor.inspect_both_widths()
    visitor.follow("sign up")
    visitor.fill(username="newcomer", email="newcomer@example.org", password1="short", password2="short")
    visitor.press("Sign Up")
    visitor.sees("too short")
    visitor.inspect_both_widths()
    visitor.fill(password1=PASSWORD, password2=PASSWORD)
    visitor.press("Sign Up")

    visitor.press("Create a token")
    token = visitor.page.locator("#new-token").inner_text()
    assert site.api("GET", "contributions/", token).status_code == 200
    visitor.inspect_both_widths()
    visitor.follow("Account")
    assert token not in visitor.page.content()
    visitor.press("Revoke")
    assert site.api("GET", "contributions/", token).status_code == 401

    visitor.press("Sign out")
    visitor.open("/account/")
    visitor.sees("Sign In", within="h1")
    assert not any(secret in site.log.read_text() for secret in (token, PASSWORD, "newcomer@"))


def test_the_keyboard_alone_filters_the_catalogue(visitor):
    page, keys = visitor.page, visitor.page.keyboard

    def tab_to(control):
        for _ in range(30):
            keys.press("Tab")
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            if control.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"Tab does not reach {control}")

    visitor.open("/datasets/")
    keys.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    keys.press("Enter")
    keys.press("Tab")
    expect(page.get_by_role("link", name="Open suite")).to_be_focused()
    tab_to(page.locator("[name=property][value=interdependent]"))
    keys.press("Space")
    tab_to(visitor.button("Filter"))
    with page.expect_event("load"):
        keys.press("Enter")
    tab_to(page.get_by_role("link", name="Miller"))
    keys.press("Enter")
    visitor.sees("Miller", within="h1")


def test_try_a_request_in_the_api_docs(visitor):
    visitor.open("/")
    visitor.follow("API")
    visitor.page.locator("[data-path='/api/v1/collections/']").click()
    visitor.button("Try it out").click()
    visitor.button("Execute").click()
    visitor.sees("The benchmark suite", within=".live-responses-table")
    visitor.inspect_both_widths()


def test_the_other_public_pages(arrive):
    visitor = arrive(PHONE)
    visitor.expected_statuses = {403, 404}
    for path, text in {
        "/take-part/": "ivs run",
        "/health/": "Database",
        "/datasets/?track=blind": "SHA-256 of the seed",
        "/accounts/password/reset/": "Password Reset",
        "/compare/?track=blind": "opens when the round closes",
        "/nowhere/": "Nothing is at this address",
    }.items():
        visitor.open(path)
        visitor.sees(text)
        visitor.inspect()
