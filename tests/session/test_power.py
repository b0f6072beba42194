from types import SimpleNamespace

import psutil

from gm_companion.session import power
from gm_companion.session.power import Battery, Power, read_battery


def test_the_battery_is_read_or_quietly_absent(monkeypatch):
    found = SimpleNamespace(percent=63.6, power_plugged=False, secsleft=psutil.POWER_TIME_UNKNOWN)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: found)
    assert read_battery() == Battery(64, False, None)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: None)
    assert read_battery() is None


def test_staying_awake_is_asked_for_and_given_up(monkeypatch, qtbot):
    monkeypatch.setattr(power, "AFTER_LAUNCH", 0)
    laptop = Power()
    laptop.want_awake(True)
    qtbot.waitUntil(lambda: laptop.awake is True, timeout=20_000)
    laptop.want_awake(False)
    qtbot.waitUntil(lambda: laptop.awake is None, timeout=20_000)
    laptop.close()
