"""A real browser: Chromium, or Firefox with COMPANION_TEST_BROWSER=firefox."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 740}
SMALL_TELEVISION = {"width": 960, "height": 540}
TELEVISION = {"width": 1920, "height": 1080}
DEADLINE = 20_000
IN_FIREFOX = os.environ.get("COMPANION_TEST_BROWSER") == "firefox"
_MEASURE = (Path(__file__).parent / "measure.js").read_text()

needs_browser = pytest.mark.skipif(
    not (CHROMIUM and find_spec("playwright")),
    reason="the browser tests need Chromium and the `checks` extra",
)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if IN_FIREFOX:
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=shutil.which("firefox")
            )
        else:
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def device(browser, viewport=PHONE, **options):
    """A page with its own storage. A script's error or a breach of policy fails."""
    context = browser.new_context(viewport=viewport, **options)
    context.set_default_timeout(DEADLINE)
    page, problems = context.new_page(), []

    def fail(error):
        # Firefox reports so that it has kept two sites apart, as it should.
        if "Same Origin Policy" not in error.message:
            problems.append(error)

    def note(line):
        if "Content Security" in line.text or "Content-Security" in line.text:
            problems.append(line.text)

    page.on("pageerror", fail)
    page.on("console", note)
    try:
        yield page
    finally:
        context.close()
    assert problems == [], problems


def shows(page, selector, text):
    page.locator(selector).filter(has_text=text).first.wait_for()


def measure(page, selector):
    """Of what matches: the text that is `cut`, what `scrolls`, the `smallest` text."""
    return page.evaluate(_MEASURE, selector)
