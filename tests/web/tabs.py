"""Watched browser tabs, and the checks that every page must pass."""

import re
from functools import cache

from playwright.sync_api import expect

from tests.support import needs
from tests.support.service import PATIENCE
from tribunal.server.gate import COOKIE

AXE = needs.ROOT / ".cache/axe/node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 740}
DESK = {"width": 1440, "height": 900}
MARKUP = "<img id=planted src=x onerror=alert(1)>\"'</textarea><b>&amp;{{7*7}}"
"""Give it as a user's text, and then call `assert_text_stayed_text`."""

_REFUSED = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")

expect.set_options(timeout=PATIENCE * 500)


class Tabs:
    def __init__(self, browser, service):
        self._browser, self._service, self._contexts = browser, service, []
        self.faults = []

    def open(self, path=None, client=None, **options):
        """Open a tab as the operator, or as another of the service's clients.

        `service.client()` has no token, so its tab is signed out. Options are `new_context`'s.
        """
        url, client = self._service.url, client or self._service.operator
        context = self._browser.new_context(base_url=url, **{"viewport": DESK} | options)
        context.set_default_timeout(PATIENCE * 500)
        self._contexts.append(context)
        if client.token:
            cookie = {"name": COOKIE, "value": client.post("/api/session").cookies[COOKIE]}
            client.cookies.clear()
            context.add_cookies([cookie | {"url": url, "httpOnly": True, "sameSite": "Strict"}])
        context.on("console", self._heard)  # Breaches of the content policy are logged there.
        context.on("weberror", lambda thrown: self.faults.append(thrown.error.message))
        context.on("request", self._asked)
        context.on("response", self._answered)
        tab = context.new_page()
        if path:
            tab.goto(path)
        return tab

    def close(self):
        for context in self._contexts:
            context.close()

    def _heard(self, said):
        if said.type == "error" and not _REFUSED.match(said.text):
            self.faults.append(said.text)

    def _asked(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self._service.url}/", "file:")):
            self.faults.append(f"asked for {request.url}")

    def _answered(self, response):
        if response.status == 404 and "/static/" in response.url:
            self.faults.append(f"{response.url} is missing")


def assert_accessible(tab):
    """axe finds nothing serious on the page as it stands, in either theme."""
    tab.evaluate(_axe())
    for scheme in ("dark", "light"):
        tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # Only colours differ between the themes.
        options = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        found = tab.evaluate(
            "async (options) => (await axe.run(options)).violations",
            options | {"resultTypes": ["violations"]},
        )
        serious = [
            (it["id"], node["html"], node["failureSummary"])
            for it in found
            if it["impact"] in ("serious", "critical")
            for node in it["nodes"]
        ]
        assert serious == [], f"{tab.url} in {scheme}"


def assert_fits_a_phone(tab):
    size = tab.viewport_size
    tab.set_viewport_size(PHONE)
    width = tab.evaluate("document.documentElement.scrollWidth")
    tab.set_viewport_size(size)
    assert width <= PHONE["width"], f"{tab.url} scrolls sideways"


def assert_text_stayed_text(tab):
    expect(tab.locator("body")).to_contain_text(MARKUP)
    assert tab.locator("#planted").count() == 0


@cache
def _axe():
    if not AXE.exists():
        needs.missing("axe-core, which .ci/setup/axe.sh installs,")
    return AXE.read_text()
