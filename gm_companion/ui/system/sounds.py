"""The alarms, as heard. Whatever is wrong with the machine's sound, the clocks go on.

Each sound opens the default device afresh, so it follows headphones in and out, and nothing runs in between.
"""

import time
import wave

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui.system import speaker
from gm_companion.ui.system.playback import Playback

NAMES = ("warning", "alarm", "death")

# In seconds.
HEAD_START = 0.025  # The most that the window waits for a sound to begin. Its painting would hold the sound up.
RECHECK = 5  # While there is no sound.
LONGEST_CLOSING = 1

_FALLBACK = "Alarms fall back on the system beep, which may be silent."


class DamagedSound(Exception):
    """Its message is for the referee."""


def samples_of(name: str) -> bytes:
    path = resource_path("sounds", f"{name}.wav")
    try:
        with wave.open(str(path)) as file:
            samples: bytes = file.readframes(file.getnframes())
    except (OSError, EOFError, wave.Error) as error:
        raise DamagedSound(f"The sound file {path} is missing or damaged.") from error
    return samples


class Sounds(QObject):
    """Plays the sounds in `NAMES`, one at a time: a new sound replaces the last."""

    ended = Signal()  # A sound that was asked for has played to its end, or failed.
    changed = Signal()  # `failure` has.
    _reported = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._muted = False
        self._failure: str | None = None
        self._current: Playback | None = None
        self._is_a_check = False
        self._playbacks: list[Playback] = []  # The current one, and any that are still closing their device.
        self._reported.connect(self._hear_from, Qt.ConnectionType.QueuedConnection)
        self._recheck = QTimer(self)
        self._recheck.timeout.connect(self.check)
        self._watchdog = QTimer(self, singleShot=True)
        self._watchdog.timeout.connect(self._give_up)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.stop()

    @property
    def failure(self) -> str | None:
        """Why the last sound or check failed, if it did. It clears by itself when the device is back."""
        return self._failure

    def problem(self) -> str | None:
        """The same, with what it means for the alarms."""
        if self._failure:
            return f"{self._failure} {_FALLBACK}"
        return None

    def play(self, name: str) -> None:
        if self._muted:
            return
        self.stop()
        try:
            playback = self._start(samples_of(name))
        except DamagedSound as error:
            self._end(str(error))
        else:
            playback.began.wait(HEAD_START)

    def check(self) -> None:
        """Play a moment of silence, to learn whether an alarm would be heard before one is needed."""
        if self._current:
            return
        self._is_a_check = True
        try:
            for name in NAMES:
                samples_of(name)
        except DamagedSound as error:
            self._end(str(error))
        else:
            self._start(b"")

    def stop(self) -> None:
        self._watchdog.stop()
        if self._current:
            self._current.stop()
        self._current = None
        self._is_a_check = False

    def close(self) -> None:
        """A device's thread must not be calling Python while Python shuts down."""
        self._recheck.stop()
        self.stop()
        deadline = time.monotonic() + LONGEST_CLOSING
        for playback in self._playbacks:
            playback.join(max(0, deadline - time.monotonic()))

    def _start(self, samples: bytes) -> Playback:
        playback = Playback(samples, self._reported.emit)
        self._current = playback
        self._playbacks = [each for each in self._playbacks if each.is_alive()]
        self._playbacks.append(playback)
        seconds = len(samples) / speaker.BYTES_A_SAMPLE / speaker.RATE
        self._watchdog.start(round((seconds + 2 * speaker.PATIENCE) * 1000))
        playback.start()
        return playback

    def _hear_from(self, playback: Playback) -> None:
        if playback is self._current:
            self._end(playback.failure)

    def _give_up(self) -> None:
        """The thread is stuck in a call to the device, and can't report."""
        self._end(str(speaker.SilentSpeaker()))

    def _end(self, failure: str | None) -> None:
        was_asked_for = not self._is_a_check
        self.stop()
        if failure and was_asked_for:
            QApplication.beep()
        if failure:
            self._recheck.start(round(RECHECK * 1000))
        else:
            self._recheck.stop()
        if failure != self._failure:
            self._failure = failure
            self.changed.emit()
        if was_asked_for:
            self.ended.emit()
