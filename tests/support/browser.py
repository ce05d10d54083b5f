"""A real browser: Chromium, or Firefox with COMPANION_TEST_BROWSER=firefox."""

import asyncio
import atexit
import os
import shutil
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

#: The headless shell has no windows to draw, and needs far less processor time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
#: What Safari leaves of the screen of an iPhone SE, held both ways.
PHONE = {"width": 375, "height": 553}
SIDEWAYS = {"width": 667, "height": 331}
SMALL_TELEVISION = {"width": 960, "height": 540}
TELEVISION = {"width": 1920, "height": 1080}
DEADLINE = 20_000
IN_FIREFOX = os.environ.get("COMPANION_TEST_BROWSER") == "firefox"
_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer"]
MEASURE = (Path(__file__).parent / "measure.js").read_text().rstrip(";\n")

needs_browser = pytest.mark.skipif(
    not (CHROMIUM and find_spec("playwright")),
    reason="the browser tests need Chromium and the `checks` extra",
)


@contextmanager
def chromium():
    """The one browser of this process, which is slow to start."""
    browser, loop = _launched()
    before = set(browser.contexts)
    # Playwright leaves its loop marked as running, which `asyncio.run` would refuse.
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(loop)
    try:
        yield browser
    finally:
        for context in set(browser.contexts) - before:
            context.close()
        asyncio._set_running_loop(outer)


@cache
def _launched():
    from playwright.sync_api import sync_playwright

    playwright = sync_playwright().start()
    if IN_FIREFOX:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=shutil.which("firefox")
        )
    else:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FRUGAL)
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)

    @atexit.register
    def close():
        asyncio._set_running_loop(loop)
        browser.close()
        playwright.stop()

    return browser, loop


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


def flaws(page, smallest, in_view="header"):
    """Text that is cut, covered or too small, and what of `in_view` is not in view."""
    return page.evaluate(MEASURE, {"smallest": smallest, "inView": in_view})
