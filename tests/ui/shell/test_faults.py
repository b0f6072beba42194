"""When the disk or the app itself fails."""

import errno
import os
import sys
from contextlib import contextmanager

import pytest

from gm_companion.ui.launch import show_faults_in


@contextmanager
def full_disk():
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        yield


def fault(*_):
    raise ZeroDivisionError("a fault of ours")


def test_a_failing_disk_is_shown_and_tried_again(referee):
    status = referee.window.status
    with full_disk():
        referee.enter("add Odile", "1 2b")
        assert referee.row(referee.page.table, "Odile")[2] == "3/5"
        assert referee.read(status.saved) == "✖ NOT SAVED: 2 changes"
        assert "No space left on device" in referee.read(status.warning)
        assert status.elsewhere.isVisible()
    referee.wait(1)
    assert (referee.read(status.saved), referee.read(status.warning)) == ("✔ Saved", "")
    referee.restart()
    assert referee.row(referee.page.table, "Odile")[2] == "3/5"


def test_quitting_with_unsaved_changes_is_stopped_with_a_warning(referee):
    with full_disk():
        referee.enter("add Odile")
        referee.press("Ctrl+Q")
        assert referee.window.isVisible()
        assert "1 change would be lost" in referee.read(referee.window.status.warning)


def test_a_fault_in_a_command_is_logged_and_shown_and_the_line_is_kept(referee, own_home, monkeypatch):
    referee.given("timer Fuse 10m")
    monkeypatch.setattr(referee.body.controller.session, "submitting", fault)
    reply = referee.enter("add Odile")
    assert "Something went wrong" in reply and "errors.log" in reply and "Traceback" not in reply
    assert "Traceback" in (own_home / "errors.log").read_text("utf-8")
    assert referee.body.tray_actions.lines[0].text == "add Odile"
    referee.wait(1)
    assert referee.rail[0][0] == "9:59"


def test_a_fault_in_every_tick_is_logged_once_and_the_clocks_go_on(referee, qtbot, own_home, monkeypatch):
    referee.given("timer Fuse 10m")
    referee.wait(0.99)  # The window's own ticker is now always a hundredth of a second from firing.
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", sys.excepthook)
        patch.setattr(referee.page, "refresh", fault)
        show_faults_in(referee.window)
        for left in ("9:59", "9:58", "9:57"):
            referee.clock.wait(1)
            qtbot.waitUntil(lambda left=left: referee.rail[0][0] == left)
    assert "a fault of ours" in referee.read(referee.window.status.warning)
    assert (own_home / "errors.log").read_text("utf-8").count("Traceback") == 1


def test_a_corrected_wall_clock_is_reported_and_moves_no_countdown(referee):
    referee.given("timer Fuse 10m")
    referee.clock.correct(3600)
    referee.wait(1)
    assert referee.rail[0][0] == "9:59"
    assert referee.read(referee.body.clock.time) == "15:00:01"
    assert "clock went forward by 1 hour" in referee.read(referee.window.status.warning)
