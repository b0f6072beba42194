from pathlib import Path

import pytest


@pytest.fixture
def browser(script, monkeypatch, tmp_path):
    """The script, on a pretend machine whose only programs are in `tmp_path`."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GM_COMPANION_BROWSER", raising=False)
    module = script("browser")
    module.apt_command = lambda: ["apt-get"]
    module.apt_install = lambda apt, packages: (tmp_path / packages[0]).touch(0o755)
    return module


def test_chromium_is_installed_if_allowed(browser, tmp_path):
    assert browser.provide()
    assert browser.find() == str(tmp_path / "chromium")


def test_a_browser_that_is_named_is_used(browser, tmp_path, monkeypatch):
    (tmp_path / "edge").touch(0o755)
    monkeypatch.setenv("GM_COMPANION_BROWSER", str(tmp_path / "edge"))
    assert browser.provide()
    assert browser.find() == str(tmp_path / "edge")
    assert not (tmp_path / "chromium").exists()


def test_otherwise_it_says_what_goes_untested(browser, capsys):
    browser.apt_command = lambda: None
    assert not browser.provide()
    assert "the phone's page is not tested" in capsys.readouterr().err
