from datetime import datetime

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFileDialog, QScrollArea

from gm_companion.campaign.moment import to_milliseconds
from gm_companion.campaign.records import Anchor
from gm_companion.session.computer import checklist, power
from gm_companion.session.computer.power import Battery
from gm_companion.ui.dialogs.checklist import checker
from gm_companion.ui.dialogs.checklist.dialog import ChecklistDialog
from tests.ui.inspection import faults_on_screen
from tests.ui.referee import settle

ROOM = QSize(1366, 730)


def opened(referee):
    referee.menu("Play", "Before the event")
    return referee.dialog.rows


def said(row):
    return f"{row.state.text()}: {row.found.text()}"


def press(referee, row, text):
    referee.click(referee.button(text, row))


@pytest.mark.parametrize("words", ["before the event", "checklist", "battery"])
def test_search_finds_it(referee, words):
    referee.press("Ctrl+K")
    referee.type(words)
    referee.press("Return")
    assert isinstance(referee.dialog, ChecklistDialog)


def test_it_opens_from_where_an_event_is_started_and_play_goes_on(referee):
    referee.given("add Odile")
    referee.open_tab("Events")
    referee.click(referee.button("Before the event"))
    assert isinstance(referee.dialog, ChecklistDialog)
    referee.type("Odile 3b")
    referee.press("Return")
    assert "Triple body" in referee.reply


def test_sound_is_asked_about_only_once_it_has_been_played(referee):
    referee.press("Ctrl+M")
    row = opened(referee)["Sound"]
    assert said(row) == "✖ Failed: The app is muted"
    press(referee, row, "Unmute")
    press(referee, row, "Play it")
    assert (said(row), referee.sounds.played) == ("? To do: Playing…", ["alarm"])
    referee.sounds.ended.emit()
    settle()
    press(referee, row, "Yes")
    assert said(row) == "✔ Ready: You heard the alarm"
    referee.dialog.close()
    referee.return_to_window()
    referee.press("Ctrl+M")
    assert referee.sounds.muted
    referee.press("Ctrl+M")
    row = opened(referee)["Sound"]
    assert said(row) == "✔ Ready: You heard the alarm"
    referee.wait(7 * 3600)
    assert said(row) == "? To do: Not heard yet"


def test_a_lost_speaker_undoes_what_was_heard(referee):
    row = opened(referee)["Sound"]
    press(referee, row, "Play it")
    referee.sounds.ended.emit()
    settle()
    press(referee, row, "Yes")
    referee.sounds._end("No speakers or headphones were found.")
    assert said(row) == "✖ Failed: It can't be played"
    referee.sounds._end(None)
    assert said(row) == "? To do: Not heard yet"


def test_staying_awake_is_tried_only_while_it_is_open_and_the_battery_is_followed(referee, qtbot, monkeypatch):
    monkeypatch.setattr(power, "read_battery", lambda: Battery(15, False))
    rows = opened(referee)
    laptop = referee.window.power
    qtbot.waitUntil(lambda: bool(laptop.awake and laptop.battery), timeout=20_000)
    referee.wait(1)
    assert said(rows["Staying awake"]) == "✔ Ready: The computer agreed"
    assert said(rows["Battery"]) == "✖ Failed: 15%"
    referee.dialog.close()
    settle()
    qtbot.waitUntil(lambda: laptop.awake is None, timeout=20_000)


def test_the_clock_must_be_compared_again_once_it_has_been_set(referee):
    referee.given("add Odile")
    row = opened(referee)["Clock"]
    press(referee, row, "It is right")
    referee.wait(5)
    assert said(row) == "✔ Ready: 14:00:05, Sat 1 May 2027"
    referee.clock.correct(600)
    referee.wait(1)
    assert said(row) == "? To do: 14:10:06, Sat 1 May 2027"


def test_a_clock_behind_the_journal_fails(referee):
    referee.given("add Odile")
    referee.quit()
    referee.clock.correct(-86_400)
    referee.launch()
    row = opened(referee)["Clock"]
    assert said(row) == "✖ Failed: 14:00:00, Fri 30 Apr 2027"
    assert "1 day before the campaign's last entry" in row.advice.text()


def test_a_backup_is_fresh_until_something_is_entered(referee, qtbot):
    row = opened(referee)["Backup"]
    assert said(row) == "? To do: None yet"
    referee.given("add Odile")
    referee.wait(60)
    press(referee, row, "Back up now")
    qtbot.waitUntil(lambda: referee.wait(0) or said(row) == "✔ Ready: Taken at 14:01", timeout=20_000)
    referee.wait(60)
    referee.given("add Guy")
    assert said(row) == "▲ Careful: It lacks your latest entries"


@pytest.mark.parametrize(("drive", "expected"), [(0, "▲ Careful: On the same drive"), (1, "✔ Ready: Saved at 14:00")])
def test_a_copy_is_seen_on_its_drive_and_the_stick_may_then_be_pulled(
    referee, qtbot, tmp_path, monkeypatch, drive, expected
):
    stick = tmp_path / "stick"
    stick.mkdir()
    real = checker._drive_of
    monkeypatch.setattr(checker, "_stick", lambda _: stick)
    monkeypatch.setattr(checker, "_drive_of", lambda path: real(path) and real(path) + drive * (path.parent == stick))
    row = opened(referee)["Copy on a stick"]
    press(referee, row, "Save a copy")
    referee.window.findChild(QFileDialog).accept()
    qtbot.waitUntil(lambda: referee.wait(0) or said(row) == expected, timeout=60_000)
    (stick / "zenda copy.zip").unlink()
    referee.wait(1)
    assert said(row) == expected


@pytest.mark.parametrize("size", [100, 125, 150, 175, 200])
def test_the_longest_words_fit_on_one_screen(referee, monkeypatch, size):
    monkeypatch.setattr(checklist, "HOLDS_THE_SCREEN_ON", True)
    referee.window.set_text_size(size)
    referee.window.resize(ROOM)
    referee.return_to_window()
    rows = opened(referee)
    now = to_milliseconds(datetime(2027, 3, 24, 20))
    longest = {
        "Sound": checklist.sound("played", muted=False, failure=None),
        "Staying awake": checklist.staying_awake(True, sleep_is_off=False),
        "Clock": checklist.clock(now, [Anchor("a", now + 90_090_000, now)], speed=1, gained=0, compared=False),
        "Backup": checklist.backup(checklist.Kept("14:00, 28 Mar", False)),
        "Phones": checklist.phones(None, in_trouble=True),
    }
    for name, finding in longest.items():
        rows[name].show_finding(finding)
        referee.dialog._point_at(rows[name])
        settle()
        assert list(faults_on_screen(referee, ROOM)) == [], name
    assert not referee.dialog.findChild(QScrollArea).verticalScrollBar().isVisible()
