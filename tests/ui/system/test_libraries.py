import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from gm_companion.ui.system import libraries
from gm_companion.ui.system.libraries import explain_missing


@pytest.fixture
def linux(monkeypatch):
    """A pretend Linux, in which Qt's own files fail to load whenever anything is absent."""

    def build(*absent, manager="apt", **variables):
        for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(libraries, "sys", SimpleNamespace(platform="linux"))
        monkeypatch.setattr(libraries, "shutil", SimpleNamespace(which=lambda name: name == manager))
        monkeypatch.setattr(libraries, "_x_server_answers", lambda: True)
        monkeypatch.setattr(libraries, "_bundled_qt", lambda: Path("qt"))
        monkeypatch.setattr(libraries, "_loads", lambda name: not absent if "Qt6" in name else name not in absent)

    return build


def test_a_complete_system_needs_no_explanation(linux):
    linux(DISPLAY=":0")
    assert explain_missing() is None


@pytest.mark.parametrize(
    ("manager", "line"),
    [
        ("apt", "sudo apt install libxcb-cursor0 libxcb-icccm4"),
        ("dnf", "sudo dnf install xcb-util-cursor xcb-util-wm"),
        ("pacman", "sudo pacman -S --needed xcb-util-cursor xcb-util-wm"),
    ],
)
def test_missing_libraries_are_named_with_one_line_to_run(linux, manager, line):
    linux("libxcb-cursor.so.0", "libxcb-icccm.so.4", manager=manager, DISPLAY=":0")
    cause, command = explain_missing().splitlines()
    assert "libxcb-cursor.so.0, libxcb-icccm.so.4" in cause
    assert command == line


def test_an_unknown_system_is_given_every_line(linux):
    linux("libEGL.so.1", manager=None, DISPLAY=":0")
    assert [line.split()[1] for line in explain_missing().splitlines()[1:]] == ["apt", "dnf", "pacman"]


@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "wayland", "DISPLAY": ":0"}])
def test_no_display(linux, variables):
    linux(**variables)
    assert "no display" in explain_missing()


@pytest.mark.parametrize("platform", ["offscreen", "offscreen:configfile=screens.json", "xcb;offscreen", "vnc"])
def test_other_platforms_are_left_to_qt(linux, platform):
    linux("libxcb-cursor.so.0", QT_QPA_PLATFORM=platform)
    assert explain_missing() is None


def test_a_display_that_is_named_but_gone(linux, monkeypatch):
    linux(DISPLAY=":0")
    monkeypatch.setattr(libraries, "_x_server_answers", lambda: False)
    assert "no display" in explain_missing()


def test_wayland_needs_no_x_libraries_unless_x_is_asked_for(linux):
    linux("libxcb-cursor.so.0", DISPLAY=":0", WAYLAND_DISPLAY="wayland-0")
    assert explain_missing() is None
    linux("libxcb-cursor.so.0", DISPLAY=":0", WAYLAND_DISPLAY="wayland-0", QT_QPA_PLATFORM="xcb")
    assert "libxcb-cursor0" in explain_missing()


def test_a_qt_that_loads_is_believed_over_the_list(linux, monkeypatch):
    linux(DISPLAY=":0")
    monkeypatch.setattr(libraries, "_loads", lambda name: "Qt6" in name)
    assert explain_missing() is None


def test_other_systems_bring_their_own(linux, monkeypatch):
    linux("libEGL.so.1")
    monkeypatch.setattr(libraries, "sys", SimpleNamespace(platform="darwin"))
    assert explain_missing() is None


def test_looking_imports_no_qt():
    code = (
        "import sys; from gm_companion.ui.system import libraries as s;"
        "print(s.missing(s.OFFSCREEN), 'PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.stdout.strip() == "[] False"


@pytest.mark.parametrize(
    ("lacking", "variables", "platform"),
    [
        ((), {"DISPLAY": ":0"}, "xcb;wayland"),
        ((), {"DISPLAY": ":0", "QT_QPA_PLATFORM": "wayland"}, "wayland"),
        ((), {}, None),
        (("libxcb-cursor.so.0",), {"DISPLAY": ":0"}, None),
    ],
)
def test_on_wayland_x_is_preferred_if_it_is_there_and_nothing_else_was_asked_for(linux, lacking, variables, platform):
    linux(*lacking, WAYLAND_DISPLAY="wayland-0", **variables)
    libraries.prefer_x11()
    assert libraries.os.environ.get("QT_QPA_PLATFORM") == platform
