import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psutil
import pytest
import wakepy

from gm_companion.session.computer import power
from gm_companion.session.computer.power import Battery, Power, read_battery, stay_awake


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(power, "AFTER_LAUNCH", 0)
    laptop = Power()
    yield laptop
    laptop.close()


@pytest.mark.parametrize(
    ("percent", "seconds", "expected"),
    [
        (63.6, 5400, Battery(64, False, 5400)),
        (63.6, psutil.POWER_TIME_UNKNOWN, Battery(64, False, None)),
        (63.6, psutil.POWER_TIME_UNLIMITED, Battery(64, False, None)),
        (63.6, 4294967295, Battery(64, False, None)),
        (63.6, 65535 * 60, Battery(64, False, None)),
        (63.6, 0, Battery(64, False, None)),
        (103, 5400, Battery(100, False, 5400)),
        (255, 4294967295, None),
    ],
)
def test_what_the_system_does_not_know_is_not_shown_as_a_figure(monkeypatch, percent, seconds, expected):
    found = SimpleNamespace(percent=percent, power_plugged=False, secsleft=seconds)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: found)
    assert read_battery() == expected


def test_a_computer_may_have_no_battery(monkeypatch):
    monkeypatch.setattr(psutil, "sensors_battery", lambda: None)
    assert read_battery() is None


def test_staying_awake_is_asked_for_and_given_up(laptop, qtbot):
    laptop.want_awake(True)
    qtbot.waitUntil(lambda: laptop.awake is True, timeout=20_000)
    laptop.want_awake(False)
    qtbot.waitUntil(lambda: laptop.awake is None, timeout=20_000)


@pytest.mark.parametrize(("on_windows", "mode"), [(True, "presenting"), (False, "running")])
def test_on_windows_the_screen_is_held_on(monkeypatch, on_windows, mode):
    asked = []
    real = getattr(wakepy.keep, mode)
    monkeypatch.setattr(wakepy.keep, mode, lambda **options: asked.append(mode) or real(**options))
    monkeypatch.setattr(power, "HOLDS_THE_SCREEN_ON", on_windows)
    with ExitStack() as held:
        assert stay_awake(held)
    assert asked == [mode]


def test_the_request_is_renewed_without_a_gap_and_a_later_refusal_is_told(laptop, monkeypatch, qtbot):
    log = []

    def ask(held):
        log.append("asked")
        held.callback(log.append, "let go")
        return log.count("asked") < 3

    monkeypatch.setattr(power, "stay_awake", ask)
    monkeypatch.setattr(power, "EVERY", 0.01)
    laptop.want_awake(True)
    qtbot.waitUntil(lambda: laptop.awake is False, timeout=20_000)
    assert log[:4] == ["asked", "asked", "let go", "asked"]


def test_a_mac_is_kept_from_napping_until_the_window_closes(laptop, monkeypatch, qtbot):
    log = []

    @contextmanager
    def nope_scope(reason):
        log.append("began")
        yield
        log.append("ended")

    monkeypatch.setitem(sys.modules, "appnope", SimpleNamespace(nope_scope=nope_scope))
    monkeypatch.setattr(power, "sys", SimpleNamespace(platform="darwin"))
    laptop.want_awake(False)
    qtbot.waitUntil(lambda: laptop.has_looked, timeout=20_000)
    assert log == ["began"]
    laptop.close()
    qtbot.waitUntil(lambda: log == ["began", "ended"], timeout=20_000)
