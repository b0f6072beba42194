"""One Chromium and one `gm-companion serve`, on loopback, for all the tests of the page."""

import runpy
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phones.browser.laptop import Laptop
from tests.phones.browser.phone import PATIENCE, Phone

PACKAGING = Path(__file__).parents[3] / "packaging"
STAY_ON_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"]


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session: while Playwright runs, this thread has an event loop that other tests don't expect."""
    with patch.object(sys, "path", [str(PACKAGING), *sys.path]):
        script = runpy.run_path(str(PACKAGING / "browser.py"))
    program = script["find"]()
    if not program:
        pytest.skip(script["MISSING"])
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*STAY_ON_LOOPBACK, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def laptop(chromium, tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("laptop"))
    try:
        laptop.start()
        yield laptop
    finally:
        laptop.stop()


@pytest.fixture
def phone(chromium, laptop):
    """A phone with nothing on it yet. Whatever a test does, the page may log no error and never be too wide."""
    phone = Phone(chromium)
    yield phone
    try:
        phone.check_width()
        assert phone.errors == []
    finally:
        phone.context.close()
