import sys
from pathlib import Path

import pytest

EDGE = "edge.exe" if sys.platform == "win32" else "edge"


@pytest.fixture
def browser(script, monkeypatch, tmp_path):
    """The script, on a pretend machine whose only programs are in `tmp_path`."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GM_COMPANION_BROWSER", raising=False)
    module = script("browser")
    module.PLACES = ()
    module.apt_command = lambda: ["apt-get"]
    module.apt_install = lambda apt, packages: (tmp_path / packages[0]).touch(0o755)
    return module


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has apt.")
def test_chromium_is_installed_if_allowed(browser, tmp_path):
    assert browser.provide()
    assert browser.find() == str(tmp_path / "chromium")


def test_a_browser_that_is_named_is_used(browser, tmp_path, monkeypatch):
    (tmp_path / EDGE).touch(0o755)
    monkeypatch.setenv("GM_COMPANION_BROWSER", str(tmp_path / EDGE))
    assert browser.provide()
    assert browser.find() == str(tmp_path / EDGE)
    assert not (tmp_path / "chromium").exists()


def test_one_that_windows_keeps_off_the_path_is_found(browser, script, tmp_path, monkeypatch):
    chrome = tmp_path / "Google" / "Chrome" / "Application" / "chrome.exe"
    chrome.parent.mkdir(parents=True)
    chrome.touch(0o755)
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    assert Path(script("browser").find()) == chrome


def test_otherwise_it_says_what_goes_untested(browser, capsys):
    browser.apt_command = lambda: None
    assert not browser.provide()
    assert "the phone's page is not tested" in capsys.readouterr().err
