import gc
import os
import sys
from itertools import count

import pytest
from PySide6.QtGui import QFont

from gm_companion.ui import keys
from tests.play import play  # noqa: F401
from tests.zone import clocks_change, keep_british_time  # noqa: F401

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # No test asks the real system to stay awake.
keys.ON_A_MAC = False  # Tests press and read the same keys on every system. test_keys.py tries a Mac's.
if sys.platform == "win32":  # Offscreen, Qt has no fonts there but those of this folder.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
    QFont.insertSubstitution("Sans Serif", "Segoe UI")  # Or it takes whichever comes first.


FULL_COLLECTION_EVERY = 100  # Tests.
_tests_run = count(1)


@pytest.fixture(autouse=True)
def garbage_is_collected_between_tests():
    """As in the window, Python's own collector could hang or crash Qt: see ui/system/garbage.py."""
    gc.disable()
    yield
    gc.unfreeze()  # `cli.main` hides all that exists from the collector, where Hypothesis looks for its own objects.
    gc.collect(1 if next(_tests_run) % FULL_COLLECTION_EVERY else 2)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the real preferences, log or documents."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GM_COMPANION_HOME", str(home))
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))  # For commands that write a file.
    return home


@pytest.fixture(autouse=True, scope="session")
def london_time():
    keep_british_time()
