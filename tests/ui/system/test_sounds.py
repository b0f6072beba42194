"""The real miniaudio, on its null backend, which keeps a device's time and makes no noise."""

import subprocess
import sys
import threading
import wave
from contextlib import contextmanager

import pytest
from _miniaudio import lib
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui.system import sounds as sounds_module
from gm_companion.ui.system import speaker
from gm_companion.ui.system.sounds import Sounds, samples_of

PATIENCE = 60_000
REAL_BACKENDS = speaker.BACKENDS


class Device:
    """Notes what each opening of the device was handed."""

    def __init__(self, monkeypatch):
        self.heard = []
        self.open = 0
        self.is_lost = False
        self.answers = threading.Event()
        self.answers.set()
        self._monkeypatch = monkeypatch
        self._playing = speaker.playing
        monkeypatch.setattr(speaker, "playing", self._listen)
        self.plug_in()

    def plug_in(self):
        self._monkeypatch.setattr(speaker, "BACKENDS", [lib.ma_backend_null])
        self.is_lost = False

    def take_away(self):
        self._monkeypatch.setattr(speaker, "BACKENDS", [lib.ma_backend_webaudio])  # Only a browser has it.
        self.is_lost = True

    @contextmanager
    def _listen(self, feed):
        heard = bytearray()

        def overhear(size):
            samples = b"" if self.is_lost else feed(size)
            heard.extend(samples)
            return samples

        self.answers.wait()
        with self._playing(overhear):
            self.heard.append(heard)
            self.open += 1
            try:
                yield
            finally:
                self.open -= 1


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(QApplication, "beep", lambda: heard.append("beep"))
    return heard


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(speaker, "PERIOD", 20)
    monkeypatch.setattr(sounds_module, "RECHECK", 0.05)
    return Device(monkeypatch)


@pytest.fixture
def sounds(qtbot, beeps, device):
    made = Sounds()
    yield made
    device.answers.set()
    made.close()


def play_through(qtbot, sounds, name):
    with qtbot.waitSignal(sounds.ended, timeout=PATIENCE):
        sounds.play(name)


def begin(qtbot, sounds, device, name):
    sounds.play(name)
    qtbot.waitUntil(lambda: any(device.heard), timeout=PATIENCE)


def test_the_sounds_suit_the_device_and_grow_longer_as_the_news_grows_worse():
    seconds = []
    for name in ("warning", "alarm", "death"):
        with wave.open(str(resource_path("sounds", f"{name}.wav"))) as file:
            assert file.getparams()[:3] == (1, speaker.BYTES_A_SAMPLE, speaker.RATE)
            seconds.append(file.getnframes() / file.getframerate())
    assert seconds[0] + 1 < seconds[1] < seconds[2] - 1 < 4


def test_a_sound_is_played_whole_and_then_the_device_is_closed(qtbot, sounds, device, beeps):
    play_through(qtbot, sounds, "warning")
    (heard,) = device.heard
    assert heard.startswith(samples_of("warning"))
    assert (sounds.problem(), beeps) == (None, [])
    qtbot.waitUntil(lambda: device.open == 0, timeout=PATIENCE)


def test_a_new_sound_replaces_the_one_playing(qtbot, sounds, device, beeps):
    begin(qtbot, sounds, device, "death")
    play_through(qtbot, sounds, "warning")
    death, warning = device.heard
    assert len(death) < len(samples_of("death"))
    assert warning.startswith(samples_of("warning"))
    assert beeps == []


def test_mute_stops_the_sound_and_starts_no_other(qtbot, sounds, device, beeps):
    begin(qtbot, sounds, device, "death")
    sounds.muted = True
    sounds.play("alarm")
    qtbot.waitUntil(lambda: device.open == 0, timeout=PATIENCE)
    (death,) = device.heard
    assert len(death) < len(samples_of("death"))
    assert beeps == []


def test_playing_to_nothing_is_no_fallback():
    assert lib.ma_backend_null not in REAL_BACKENDS


def test_with_no_device_it_beeps_once_says_why_and_recovers_by_itself(qtbot, sounds, device, beeps):
    device.take_away()
    play_through(qtbot, sounds, "death")
    assert sounds.problem().startswith("No speakers or headphones were found. Alarms fall back")
    with qtbot.assertNotEmitted(sounds.ended), qtbot.waitSignal(sounds.changed, timeout=PATIENCE):
        qtbot.wait(200)
        device.plug_in()
    assert (sounds.failure, beeps) == (None, ["beep"])


def test_a_check_finds_that_there_is_no_device_without_a_beep(qtbot, sounds, device, beeps):
    device.take_away()
    with qtbot.waitSignal(sounds.changed, timeout=PATIENCE):
        sounds.check()
    assert (sounds.failure, beeps) == ("No speakers or headphones were found.", [])


def test_a_check_is_silent_and_never_cuts_a_sound_short(qtbot, sounds, device):
    sounds.check()
    qtbot.waitUntil(lambda: any(device.heard), timeout=PATIENCE)
    with qtbot.waitSignal(sounds.ended, timeout=PATIENCE):
        sounds.play("warning")
        sounds.check()
    check, warning = device.heard
    assert not any(check)
    assert warning.startswith(samples_of("warning"))


def test_a_device_that_is_lost_in_the_middle_of_a_sound_is_noticed(qtbot, sounds, device, beeps, monkeypatch):
    begin(qtbot, sounds, device, "death")
    monkeypatch.setattr(speaker, "PATIENCE", 0.2)
    with qtbot.waitSignal(sounds.ended, timeout=PATIENCE):
        device.take_away()
    assert (sounds.failure, beeps) == ("The sound device has stopped answering.", ["beep"])


def test_a_device_that_never_opens_does_not_hold_the_window(qtbot, sounds, device, beeps, monkeypatch):
    monkeypatch.setattr(speaker, "PATIENCE", 0.01)
    device.answers.clear()
    play_through(qtbot, sounds, "warning")
    assert (sounds.failure, beeps) == ("The sound device has stopped answering.", ["beep"])


def test_closing_leaves_no_device_open(qtbot, sounds, device, monkeypatch):
    monkeypatch.setattr(sounds_module, "LONGEST_CLOSING", 60)
    begin(qtbot, sounds, device, "death")
    sounds.close()
    assert device.open == 0


@pytest.mark.parametrize("content", [None, b"", b"not a sound, but a line of text"])
def test_a_missing_or_damaged_file_is_named(sounds, beeps, monkeypatch, tmp_path, content):
    if content is not None:
        (tmp_path / "alarm.wav").write_bytes(content)
    monkeypatch.setattr(sounds_module, "resource_path", lambda *parts: tmp_path / parts[-1])
    sounds.play("alarm")
    assert beeps == ["beep"]
    assert "alarm.wav is missing or damaged" in sounds.problem()
    sounds.check()
    assert ("warning.wav is missing or damaged" in sounds.problem(), beeps) == (True, ["beep"])


def test_sound_needs_no_numpy(request):
    code = "import sys, gm_companion.ui.system.sounds; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath).returncode == 0
