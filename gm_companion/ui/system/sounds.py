"""The alarms, as heard. Whatever is wrong with the machine's sound, the clocks go on.

Each sound is played by a short-lived process, because Qt aborts the process that plays while PulseAudio is down. That
also finds the default device afresh, and leaves nothing running in between. A process takes half a second to start, so
for an alarm that can be seen coming it is started beforehand, and waits for its cue.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QProcess, Signal
from PySide6.QtWidgets import QApplication

from gm_companion.resources import FROZEN, resource_path
from gm_companion.ui.system import libraries
from gm_companion.ui.system.sound_player import NO_DEVICE, UNPLAYABLE

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QMediaDevices

_FALLBACK = "Alarms fall back on the system beep, which may be silent."
_CAUSES = {NO_DEVICE: "No speakers or headphones were found.", UNPLAYABLE: "The last sound couldn't be played."}


def player_command(path: Path) -> list[str]:
    if FROZEN:
        return [sys.executable, "--play-sound", str(path)]
    return [sys.executable, "-m", "gm_companion.ui.system.sound_player", str(path)]


def _dismiss(player: QProcess | None) -> None:
    if player and player.state() == QProcess.ProcessState.NotRunning:
        player.deleteLater()
    elif player:
        player.finished.connect(player.deleteLater)
        player.kill()


class Sounds(QObject):
    """Plays `warning`, `alarm` or `death`."""

    ended = Signal()  # A sound played to its end or failed, so `problem` may have changed.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._muted = False
        self._player: QProcess | None = None
        self._waiting: QProcess | None = None
        self._prepared = ""
        self._devices: QMediaDevices | None = None
        self._failure: str | None = None
        self._heard = False  # Outranks our list of devices, which stays empty if the sound server started late.
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.close)

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.close()

    @property
    def failure(self) -> str | None:
        """Why the last sound wasn't played, if it wasn't."""
        return self._failure

    def prepare(self, name: str) -> None:
        """For a sound that is about to be wanted; or, with no name, for none."""
        if self._muted:
            name = ""
        if name == self._prepared:
            return
        _dismiss(self._waiting)
        self._prepared = name
        self._waiting = None
        if name:
            self._waiting = self._new_player(name)
            self._waiting.start()

    def play(self, name: str) -> None:
        if self._muted:
            return
        self.stop()
        path = resource_path("sounds", f"{name}.wav")
        if not path.is_file():
            self._end(f"The sound file {path} is missing.")
            return
        player = self._waiting
        if player and name == self._prepared and player.state() != QProcess.ProcessState.NotRunning:
            self._prepared = ""
            self._waiting = None
        else:
            player = self._new_player(name)
        self._player = player
        player.finished.connect(self._finished)
        player.errorOccurred.connect(self._failed)
        if player.state() == QProcess.ProcessState.NotRunning:
            player.start()
        if player.isOpen():
            player.write(b"\n")
            if player.state() == QProcess.ProcessState.Running:
                player.waitForBytesWritten(0)  # Now, and not once the window has been repainted.

    def _new_player(self, name: str) -> QProcess:
        player = QProcess(self)
        player.setWorkingDirectory(str(Path(__file__).resolve().parents[3]))  # Where this package is found.
        program, *arguments = player_command(resource_path("sounds", f"{name}.wav"))
        player.setProgram(program)
        player.setArguments(arguments)
        return player

    def stop(self) -> None:
        player = self._player
        self._player = None
        if player:
            player.finished.disconnect(self._finished)
            player.errorOccurred.disconnect(self._failed)
            _dismiss(player)

    def close(self) -> None:
        self.stop()
        self.prepare("")

    def problem(self) -> str | None:
        """Why a sound wouldn't be heard, mute apart."""
        try:  # It needs libraries that the rest of the window can do without.
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            lacking = libraries.missing(libraries.SOUND)
            cause = libraries.describe(lacking, "Sound") if lacking else f"Qt's sound won't load: {error}"
            return f"{_FALLBACK} {cause}"
        if self._devices is None:
            self._devices = QMediaDevices(self)
            self._devices.audioOutputsChanged.connect(self._forget)
        if self._failure:
            return f"{self._failure} {_FALLBACK}"
        if not self._heard and QMediaDevices.defaultAudioOutput().isNull():
            return f"{_CAUSES[NO_DEVICE]} {_FALLBACK}"
        return None

    def _forget(self) -> None:
        self._failure = None
        self._heard = False

    def _finished(self, code: int) -> None:
        failure = _CAUSES.get(code, _CAUSES[UNPLAYABLE]) if code else None
        self._end(failure)

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error in (QProcess.ProcessError.FailedToStart, QProcess.ProcessError.Crashed):
            self._end(_CAUSES[UNPLAYABLE])

    def _end(self, failure: str | None) -> None:
        self.stop()
        self._failure = failure
        self._heard = failure is None
        if failure:
            QApplication.beep()
        self.ended.emit()
