import os
import time

import pytest

from tests.play import play  # noqa: F401

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # No test asks the real system to stay awake.


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the real preferences, log or documents."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GM_COMPANION_HOME", str(home))
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))  # For commands that write a file.
    return home


@pytest.fixture(autouse=True, scope="session")
def london_time():
    """A zone with summer time, spelled so that it needs no zone database."""
    os.environ["TZ"] = "GMT0BST,M3.5.0/1,M10.5.0"
    if hasattr(time, "tzset"):
        time.tzset()
