"""A server, and tabs that are signed in to it."""

import pytest

from tests.support.browser import browser  # noqa: F401
from tests.support.service import serving
from tests.web.tabs import Tabs


@pytest.fixture
def service():
    """A module that needs other settings, such as mock models, defines its own."""
    with serving() as service:
        yield service


@pytest.fixture
def tabs(browser, service):  # noqa: F811
    """`tabs.open(path, client)`. The test fails if any tab met an error or left this server."""
    tabs = Tabs(browser, service)
    yield tabs
    tabs.close()
    assert tabs.faults == []


@pytest.fixture
def page(tabs):
    """A tab that is signed in as an operator, and has loaded nothing yet."""
    return tabs.open()
