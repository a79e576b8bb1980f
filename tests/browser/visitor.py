"""A person at a browser, for whom every page must load cleanly, fit the screen and be accessible."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.live import PASSWORD

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 120_000  # only a failing test waits this long

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    def __init__(self, browser, site, screen=DESKTOP):
        self.site, self.screen = site, screen
        self.page = browser.new_page(base_url=site.url, viewport=screen)
        self.page.set_default_timeout(PATIENCE_MS)
        self.problems = []
        self.expected_statuses = set()
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.problems.append(f"Uncaught: {error}"))
        self.page.on("dialog", self._on_dialog)
        self.page.on("request", self._on_request)

    def _on_console(self, message):
        expected = any(f"status of {status}" in message.text for status in self.expected_statuses)
        if message.type == "error" and not expected:
            self.problems.append(f"Console: {message.text} ({message.location['url']})")

    def _on_dialog(self, dialog):
        self.problems.append(f"Dialog: {dialog.message}")
        dialog.dismiss()

    def _on_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.netloc != urlsplit(self.site.url).netloc:
            self.problems.append(f"Request to another host: {request.url}")

    def open(self, path):
        self.page.goto(path)

    def follow(self, name):
        self._navigate(self.page.get_by_role("link", name=name, exact=True).first)

    def press(self, name):
        """Press a button that leads to another page."""
        self._navigate(self.button(name))

    def _navigate(self, control):
        with self.page.expect_event("load"):
            control.click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"form [name={name}]").fill(value)

    def attach(self, name, content):
        self.page.locator("[name=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})

    def download(self, control):
        with self.page.expect_download() as started:
            control.click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def sign_in(self, name):
        self.open("/accounts/login/")
        self.fill(login=name, password=PASSWORD)
        self.press("Sign In")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def figure(self, address):
        """The figure whose data come from an address with this in it, once it is drawn."""
        plot = self.page.locator(f".plot[data-figure-url*='{address}']")
        plot.scroll_into_view_if_needed()
        expect(plot.locator(".main-svg").first).to_be_visible()
        expect(plot).not_to_have_attribute("aria-busy", "true")
        return plot

    def inspect(self):
        """Hold the page, as it is now, to the layout and to axe-core."""
        overflow = self.page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert overflow <= 0, f"{self.page.url} scrolls sideways by {overflow} px"
        serious = [
            (violation["id"], [node["html"][:120] for node in violation["nodes"]])
            for violation in Axe().run(self.page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, f"{self.page.url}: {serious}"

    def inspect_both_widths(self):
        self.inspect()
        self.page.set_viewport_size(PHONE if self.screen == DESKTOP else DESKTOP)
        # Figures follow a resize only after a moment.
        self.page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
        self.inspect()
        self.page.set_viewport_size(self.screen)
