"""The tests keep British time, which has summer time, wherever the computer is."""

import ctypes
import os
import sys
import time
from datetime import datetime, timedelta

import pytest


def _is_british() -> bool:
    either_side = (datetime(2027, 3, 27), datetime(2027, 3, 29))
    return [day.astimezone().utcoffset() for day in either_side] == [timedelta(0), timedelta(hours=1)]


def keep_british_time() -> None:
    if sys.platform != "win32":
        os.environ["TZ"] = "GMT0BST,M3.5.0/1,M10.5.0"  # Spelled so that it needs no zone database.
        time.tzset()
    elif not _is_british():
        os.environ["TZ"] = "GMT0BST"  # Windows takes no rules here, and changes the clocks on America's dates.
        ctypes.cdll.ucrtbase._tzset()


@pytest.fixture
def clocks_change():
    """For a test of the very night."""
    if not _is_british():
        pytest.skip("On Windows, the computer itself must be set to British time.")
