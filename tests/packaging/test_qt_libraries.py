import pytest

from gm_companion.ui.system.libraries import OFFSCREEN, Library

EGL = OFFSCREEN.libraries[0]
FONT = Library("a font", "fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")


@pytest.fixture
def machine(script):
    """The script, on a pretend machine that notes each install."""

    def build(essential, wanted, may_install=True, online=True):
        module = script("qt_libraries")
        module.installs = []
        module.lacking = lambda purpose: ([], []) if module.installs and online else (essential, wanted)
        module.apt_command = lambda: ["apt-get"] if may_install else None
        module.install = lambda apt, libraries: module.installs.append(libraries)
        return module

    return build


def test_a_complete_machine_is_left_alone(machine, tmp_path, capsys):
    module = machine([], [])
    assert module.provide("window", tmp_path / "tried")
    assert (module.installs, capsys.readouterr().err) == ([], "")


def test_what_is_missing_is_installed_if_allowed(machine, tmp_path):
    module = machine([EGL], [FONT])
    assert module.provide("window", tmp_path / "tried")
    assert module.installs == [[EGL, FONT]]


def test_otherwise_the_line_is_printed(machine, tmp_path, capsys):
    module = machine([EGL], [FONT], may_install=False)
    assert not module.provide("tests", tmp_path / "tried")
    printed = capsys.readouterr()
    assert "libEGL.so.1, a font" in printed.err
    assert printed.err.splitlines()[-1].startswith("sudo ")
    assert (module.installs, printed.out) == ([], "")


def test_a_font_is_tried_for_once_and_never_stops_a_launch(machine, tmp_path, capsys):
    module = machine([], [FONT], online=False)
    assert module.provide("window", tmp_path / "tried")
    assert module.provide("window", tmp_path / "tried")
    assert module.installs == [[FONT]]
    assert "a font" in capsys.readouterr().err
