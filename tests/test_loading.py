"""What is loaded at the start, each time in a fresh process. How long that takes is for the benchmark."""

import subprocess
import sys
from pathlib import Path

import pytest

from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import Preferences
from gm_companion.session.sample import create_sample
from gm_companion.storage.store import create_campaign, title_for

ROOT = Path(__file__).parents[1]
HEAVY = {"aiohttp", "asyncio", "markdown_it", "numpy", "openpyxl", "pyqtgraph", "rapidfuzz", "segno"}
LARGE_DIALOGS = {"backups", "clashes", "importing", "player.screen", "player.controls", "printing"}

RUN = """
import sys
from gm_companion.cli import main

assert main(["run", sys.argv[1]]) == 0
print(*sys.modules, file=sys.stderr)
"""
LAUNCH = """
import os, sys
from gm_companion import cli

cli.load_the_window()
from PySide6.QtWidgets import QApplication

def report():
    QApplication.processEvents()
    print(*sys.modules, file=sys.stderr, flush=True)
    os._exit(0)

QApplication.exec = staticmethod(report)
cli.main()
"""


def loaded_by(script, campaign):
    command = [sys.executable, "-c", script, campaign]
    done = subprocess.run(command, input="show 14\n", cwd=ROOT, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def tabs_among(modules):
    return {
        name.split(".")[3] for name in modules if name.startswith("gm_companion.ui.tabs.") and name.endswith(".tab")
    }


@pytest.fixture
def sample(tmp_path):
    return create_sample(tmp_path, SystemClock().wall())


def test_a_query_loads_no_heavy_library_and_no_qt(sample):
    loaded = loaded_by(RUN, sample)
    assert "gm_companion.session.script" in loaded
    assert not loaded & {*HEAVY, "PySide6", "multiprocessing", "psutil", "wakepy"}


def test_launch_loads_only_the_tab_that_is_seen_and_no_heavy_library(sample):
    Preferences(muted=True, tab="World").save()  # Three are dying, so the Field comes first.
    loaded = loaded_by(LAUNCH, sample)
    assert tabs_among(loaded) == {"field"}
    assert not HEAVY & loaded
    assert not {f"gm_companion.ui.dialogs.{name}" for name in LARGE_DIALOGS} & loaded


def test_a_launch_that_returns_to_another_tab_never_builds_the_field(tmp_path):
    path = tmp_path / "zenda.toml"
    create_campaign(path, title_for(path))
    Preferences(muted=True, tab="Money").save()
    assert tabs_among(loaded_by(LAUNCH, path)) == {"money"}
