import sys

from gm_companion.session.computer import preferences
from gm_companion.session.computer.preferences import Preferences, campaigns_folder


def test_a_portable_app_finds_its_campaigns_wherever_the_stick_is_mounted(tmp_path, monkeypatch):
    monkeypatch.delenv("GM_COMPANION_HOME")
    monkeypatch.setattr(preferences, "FROZEN", True)
    monkeypatch.setattr(sys, "platform", "linux")
    (tmp_path / "E" / "portable").mkdir(parents=True)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "E" / "gm-companion"))
    Preferences().opened(campaigns_folder() / "zenda.toml")
    (tmp_path / "E").rename(tmp_path / "F")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "F" / "gm-companion"))
    assert Preferences.load().recent == [str(tmp_path / "F" / "portable" / "campaigns" / "zenda.toml")]
