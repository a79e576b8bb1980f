"""From an upload to the leaderboard and its analyses, and off it again."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmark_core import DATASETS
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.scoring import Selection
from benchmark_core.selections import write_selections
from tests.browser.visitor import DESKTOP, PHONE

# Markup for a page and for Plotly, a template, TeX, and a word too long for a phone.
HOSTILE = '<img src=x onerror=alert(1)><a href="/x">{{7}}$x$</a>' + "W" * 25


def results(extras):
    """The true inputs, and in the first `extras` replicates every other candidate too."""
    return write_selections(
        Selection(name, number, info.candidates if number <= extras else suite_source(name).relevant(number))
        for name in ("AR1", "AR9_70", "Miller")
        for info in [DATASETS[name]]
        for number in info.numbers
    ).encode()


@pytest.fixture(scope="module")
def token(site):
    return site.add_user("entrant")


@pytest.fixture(scope="module")
def entries(site, token):
    def submit(algorithm, extras):
        details = {"algorithm": algorithm, "description": HOSTILE, "citation": HOSTILE, "ordered": "true"}
        reply = site.api("POST", "submissions/", token, data=details, files={"file": results(extras)})
        return site.finished(reply.raise_for_status().json()["url"])["id"]

    return submit(HOSTILE, 3), submit("Plain", 15)


def row_of(visitor, algorithm):
    return visitor.page.locator("table.standings tr", has_text=algorithm).first


@pytest.mark.usefixtures("token")
def test_submit_see_the_rank_and_withdraw(visitor):
    visitor.expected_statuses = {400}
    visitor.sign_in("entrant")
    visitor.follow("Submit")
    visitor.fill(algorithm="Regretted")
    visitor.attach("results.csv", b"dataset,replicate,selected\nAR1,31,x.t-1\n")
    visitor.press("Submit")
    visitor.sees("31", within="[role=alert]")
    visitor.inspect_both_widths()

    visitor.attach("results.csv", results(extras=0))
    visitor.button("Dry run").click()
    visitor.sees("covers 90 of 90", within="#report")
    visitor.press("Submit")  # with the name and the file that are still in the form
    visitor.sees("scored", within="#status")
    visitor.inspect_both_widths()

    visitor.follow("Leaderboard")
    expect(row_of(visitor, "Regretted").locator(".rank")).to_have_text("1")
    for name in ("boxplots", "bars"):
        expect(visitor.figure(name)).to_contain_text("Miller")

    visitor.follow("Regretted")
    visitor.page.get_by_text("Withdraw this entry").click()
    visitor.press("Withdraw")
    visitor.sees("withdrawn", within="#status")
    visitor.follow("Leaderboard")
    expect(row_of(visitor, "Regretted")).to_have_count(0)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_reweight_compare_explain_and_take_advice(arrive, entries, screen):
    visitor = arrive(screen)
    page = visitor.page

    def inspect(*figures):
        for name in figures:
            visitor.figure(name)
        visitor.sees(HOSTILE, within="main")
        expect(page.locator("main img, .plot a")).to_have_count(0)
        visitor.inspect()

    visitor.open("/leaderboard/")
    expect(row_of(visitor, "Plain")).to_contain_text("0.850")
    page.get_by_text("Your own weighting").click()
    visitor.fill(gamma="0.2")
    visitor.press("Apply")
    expect(row_of(visitor, "Plain")).to_contain_text("0.600")
    for entry in entries:
        page.locator(f"#pick-{entry}").check()
    visitor.press("Plot them")
    inspect("heatmap", "boxplots", "bars")
    expect(visitor.figure("boxplots")).to_contain_text("<img src=x")

    visitor.press("Compare the picked entries")
    visitor.sees("3 – 0 – 0")
    inspect("critical-difference")

    visitor.follow(HOSTILE)
    inspect()
    visitor.follow("Explain AR9_70")
    expect(visitor.figure("picks")).to_contain_text("x.t-9")
    inspect("order")

    visitor.follow("Guidance")
    visitor.fill(rows="80", candidates="15")
    page.locator("[name=origin]").select_option("all")
    visitor.press("Rank the algorithms")
    visitor.sees("AR9_70", within="[aria-label='The most similar datasets']")
    inspect("properties")


def test_save_a_figure_as_svg_and_png(visitor, entries):
    visitor.open(f"/leaderboard/?entry={entries[0]}&entry={entries[1]}")
    figure = visitor.figure("boxplots")
    name, svg = visitor.download(figure.get_by_role("button", name="Download as SVG"))
    assert name.endswith(".svg")
    assert "<img src=x" in "".join(ElementTree.fromstring(svg).itertext())
    name, png = visitor.download(figure.get_by_role("button", name="Download as PNG"))
    assert name.endswith(".png")
    assert png.startswith(b"\x89PNG")
