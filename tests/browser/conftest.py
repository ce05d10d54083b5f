import pytest

from tests.support.browser import chromium
from tests.support.fed_page import fed_page


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def fed(browser):
    with fed_page(browser) as page:
        yield page
