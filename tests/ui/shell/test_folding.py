"""The slim header, and the rail that folds while nothing is urgent."""

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest

from tests.ui.inspection import faults_on_screen
from tests.ui.referee import settle

ROOM = QSize(1366, 730)


@pytest.fixture
def side(referee):
    referee.body.open_tab("Money")
    referee.given("add Odile", "add Guy", "scene Ford Odile")
    settle()
    return referee.body.side


def point_at(referee, widget):
    for offset in (QPoint(-2, 0), QPoint()):
        QTest.mouseMove(referee.window.windowHandle(), widget.mapTo(referee.window, widget.rect().center() + offset))
    settle()


def test_with_nothing_urgent_the_tab_has_the_width_and_the_strip_says_what_is_next(referee, side):
    referee.given("timer Supper 1h")
    assert not side.is_open and referee.body.tabs.width() > 1300
    assert side.strip.words == "Nothing urgent  ·  1:00:00  Supper"
    referee.wait(50 * 60)
    assert side.is_open


@pytest.mark.parametrize("line", ["1 5ra", "1 1b", "timer Fuse 5m", "cue Toast at 14:01", "57 1b"])
def test_it_opens_for_whatever_is_urgent(referee, side, line):
    referee.enter(line)
    referee.wait(1)
    assert side.is_open and referee.body.rail.isVisible()


def test_it_folds_after_a_calm_minute(referee, side):
    referee.given("1 5ra", "dead 1")
    referee.wait(59)
    assert side.is_open
    referee.wait(1)
    assert not side.is_open


def test_the_field_has_it_open_all_along_and_another_tab_has_the_room_at_once(referee, side):
    referee.open_tab("Field")
    referee.wait(600)
    assert side.is_open
    referee.open_tab("Duels")
    assert not side.is_open


def test_it_waits_for_a_moving_pointer_while_the_strip_and_the_alarm_tell(referee, side):
    body = referee.body
    point_at(referee, body.tabs)
    before = body.tabs.geometry()
    referee.given("1 5ra -150s")
    assert (body.tabs.geometry(), side.strip.tone) == (before, "danger")
    assert side.strip.words == "URGENT · 1 dying  ·  0:30  1 Odile bleeds out"
    assert referee.read(body.alarms.text) == "1 Odile bleeds out in 0:30"
    referee.wait(8)
    assert side.is_open


def test_typing_shows_that_the_hand_has_left_the_mouse(referee, side):
    point_at(referee, referee.body.tabs)
    referee.type("57 1b")
    referee.press("Return")
    assert referee.body.tray.isVisible()


def test_opened_by_hand_it_stays_and_folded_by_hand_it_opens_for_something_new(referee, side):
    referee.click(side.strip)
    referee.point_away()
    referee.wait(600)
    assert side.is_open
    referee.given("1 5ra")
    referee.press("Shift+F3")
    referee.wait(1)
    assert (side.is_open, side.strip.tone) == (False, "danger")
    referee.given("2 5ra")
    assert side.is_open


def test_no_key_settles_or_fires_what_is_folded_away(referee, side):
    referee.enter("cue Toast at 14:01", "57 1b")
    referee.wait(60)
    for key in ("Alt+1", "Ctrl+Shift+R", "Shift+F8"):
        referee.press("Shift+F3", key)
        assert side.is_open and referee.body.due_cue.isVisible(), key
        assert len(referee.body.tray_actions.lines) == 1, key


@pytest.mark.parametrize("size", [100, 150, 200])
def test_halts_alarms_and_typing_move_nothing_and_clip_nothing(referee, size):
    referee.window.set_text_size(size)
    referee.window.resize(ROOM)
    referee.given("add Odile", "add Guy", "scene Ford Odile", "scene Gate Guy", "1 1b", "safety 1 Asthma")
    body = referee.body
    places = [body.bar.geometry(), body.tabs.geometry()]
    referee.given("timer Fuse 1s", "halt Ford for an ankle")
    referee.wait(2)
    found = list(faults_on_screen(referee, ROOM))
    referee.given("halt Gate", "halt")
    referee.type("Guy took a double to the left arm")
    assert [body.bar.geometry(), body.tabs.geometry()] == places
    assert body.bar.width() > 520 and body.halted.safety.isVisible()
    assert [*found, *faults_on_screen(referee, ROOM)] == []


def test_bad_news_has_no_green_tick(referee, side):
    assert referee.enter("1 2la").startswith("▼ Recorded: 1 Odile")
    assert referee.body.strip.message.property("tone") != "good"
    assert referee.enter("heal 1 2").startswith("✔")
    referee.given("event start", "1 5ra")
    assert referee.enter("night").startswith("▼ Recorded: ")


def test_the_strip_counts_down_before_it_mentions_the_tray(referee, side):
    referee.given("1 5ra")
    referee.enter("55 3b")
    referee.press("Shift+F3")
    assert side.strip.words == "URGENT · 1 dying  ·  3:00  1 Odile bleeds out  ·  ▲ 1 in the tray"
