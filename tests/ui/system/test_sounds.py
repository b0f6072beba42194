import sys
import wave

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui.system import sounds as sounds_module
from gm_companion.ui.system.sounds import Sounds

PATIENCE = 60_000


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(QApplication, "beep", lambda: heard.append("beep"))
    return heard


@pytest.fixture
def sounds(qtbot, beeps):
    made = Sounds()
    yield made
    made.close()
    qtbot.waitUntil(lambda: not running(made), timeout=PATIENCE)


@pytest.fixture
def player(monkeypatch):
    """Replaces the player with a line of Python, so that the tests make no noise."""

    def use(code):
        monkeypatch.setattr(sounds_module, "player_command", lambda path: [sys.executable, "-c", code, str(path)])

    return use


@pytest.fixture
def multimedia():
    pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError)


def running(sounds):
    players = sounds.findChildren(QProcess)
    return [each.arguments()[-1] for each in players if each.state() != QProcess.ProcessState.NotRunning]


def play_through(qtbot, sounds, name):
    with qtbot.waitSignal(sounds.ended, timeout=PATIENCE):
        sounds.play(name)


def test_the_sounds_grow_longer_as_the_news_grows_worse():
    seconds = []
    for name in ("warning", "alarm", "death"):
        with wave.open(str(resource_path("sounds", f"{name}.wav"))) as file:
            seconds.append(file.getnframes() / file.getframerate())
    assert seconds[0] + 1 < seconds[1] < seconds[2] - 1 < 4


def test_a_sound_that_plays_leaves_no_problem_and_no_player(qtbot, sounds, player, beeps, multimedia):
    player("pass")
    play_through(qtbot, sounds, "alarm")
    assert (sounds.problem(), beeps, running(sounds)) == (None, [], [])


def test_a_new_sound_replaces_the_one_playing(qtbot, sounds, player, beeps):
    player("input(); input()")
    sounds.play("warning")
    sounds.play("death")
    qtbot.waitUntil(lambda: running(sounds) == [str(resource_path("sounds", "death.wav"))], timeout=PATIENCE)
    assert beeps == []


def test_a_prepared_sound_waits_for_its_cue_and_is_played_by_the_same_process(qtbot, sounds, player, beeps):
    player("input()")
    sounds.prepare("death")
    (waiting,) = sounds.findChildren(QProcess)
    assert waiting.waitForStarted(PATIENCE)
    with qtbot.waitSignal(waiting.finished, timeout=PATIENCE):
        sounds.play("death")
        assert sounds.findChildren(QProcess) == [waiting]
    assert beeps == []


def test_the_player_is_made_ready_only_just_before_an_alarm(referee):
    referee.given("timer Fuse 20s")
    assert referee.sounds.prepared == ""
    referee.wait(17)
    assert referee.sounds.prepared == "alarm"
    referee.given("halt")
    assert referee.sounds.prepared == ""


def test_mute_stops_the_sound_and_starts_no_other(qtbot, sounds, player, beeps):
    player("input(); input()")
    sounds.play("alarm")
    sounds.muted = True
    sounds.play("death")
    qtbot.waitUntil(lambda: running(sounds) == [], timeout=PATIENCE)
    assert beeps == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [("raise SystemExit(3)", "No speakers"), ("import os; os.kill(os.getpid(), 9)", "couldn't be played")],
)
def test_a_failed_player_beeps_once_and_says_why(qtbot, sounds, player, beeps, multimedia, code, cause):
    player(code)
    play_through(qtbot, sounds, "death")
    assert beeps == ["beep"]
    assert cause in sounds.problem()


def test_a_player_that_wont_start_beeps(qtbot, sounds, beeps, monkeypatch, tmp_path):
    monkeypatch.setattr(sounds_module, "player_command", lambda path: [str(tmp_path / "absent"), str(path)])
    play_through(qtbot, sounds, "alarm")
    assert beeps == ["beep"]


def test_the_real_player_fails_softly_on_a_damaged_file(qtbot, sounds, beeps, monkeypatch, tmp_path):
    (tmp_path / "alarm.wav").write_text("not a sound")
    monkeypatch.setattr(sounds_module, "resource_path", lambda *parts: tmp_path / parts[-1])
    play_through(qtbot, sounds, "alarm")
    assert beeps == ["beep"]


def test_a_missing_file_is_named(sounds, beeps, multimedia):
    sounds.play("fanfare")
    assert beeps == ["beep"]
    assert "fanfare.wav" in sounds.problem()


def test_a_missing_library_is_explained(sounds, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    monkeypatch.setattr(sounds_module.libraries, "missing", lambda need: need.libraries[:1])
    assert "libpulse.so.0" in sounds.problem()
