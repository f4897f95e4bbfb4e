"""A real browser, which sees only pages on the disk and those of a test's own server."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from factory.site.folder import write_site
from factory.site.pages import Heading
from tests.site.puzzles import PUZZLES, page_of

SCREENS = {
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("the site's player is not tested: there is no chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a page in a new profile. An error in its script, or a lost request, fails the test."""
    faults = []
    with ExitStack() as profiles:

        def opened(address, screen="desktop", now=None, **options):
            page = profiles.enter_context(
                browser.new_context(**SCREENS[screen], **options)
            ).new_page()
            page.on("pageerror", faults.append)
            page.on("requestfailed", faults.append)
            if now:
                page.clock.install(time=now)
            page.goto(address if isinstance(address, str) else address.as_uri())
            return page

        yield opened
    assert not faults


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(folder, [page_of(name) for name in PUZZLES], Heading())
    return folder
