"""The alarms, as heard. Whatever is wrong with the machine's sound, the clocks go on.

Each sound is played by a short-lived process, `python -m gm_companion.ui.sounds FILE`, because Qt aborts the process
that plays while PulseAudio is down. That also finds the default device afresh, and leaves nothing running in between.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QTimer, QUrl, Signal
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui import system_libraries

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QMediaDevices

_FALLBACK = "Alarms fall back on the system beep, which may be silent."
_NO_DEVICE, _UNPLAYABLE = 3, 4  # The player's exit codes.
_CAUSES = {_NO_DEVICE: "No speakers or headphones were found.", _UNPLAYABLE: "The last sound couldn't be played."}


def player_command(path: Path) -> list[str]:
    return [sys.executable, "-m", "gm_companion.ui.sounds", str(path)]


class Sounds(QObject):
    """Plays `warning`, `alarm` or `death`."""

    ended = Signal()  # A sound played to its end or failed, so `problem` may have changed.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._muted = False
        self._player: QProcess | None = None
        self._devices: QMediaDevices | None = None
        self._failure: str | None = None
        self._heard = False  # Outranks our list of devices, which stays empty if the sound server started late.
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.stop)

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
        """Why the last sound wasn't played, if it wasn't."""
        return self._failure

    def play(self, name: str) -> None:
        if self._muted:
            return
        self.stop()
        path = resource_path("sounds", f"{name}.wav")
        if not path.is_file():
            self._end(f"The sound file {path} is missing.")
            return
        player = self._player = QProcess(self)
        player.setWorkingDirectory(str(Path(__file__).resolve().parents[2]))  # Where this package is found.
        player.finished.connect(self._finished)
        player.errorOccurred.connect(self._failed)
        program, *arguments = player_command(path)
        player.start(program, arguments)

    def stop(self) -> None:
        player, self._player = self._player, None
        if player is None:
            return
        player.finished.disconnect(self._finished)
        player.errorOccurred.disconnect(self._failed)
        if player.state() == QProcess.ProcessState.NotRunning:
            player.deleteLater()
        else:
            player.finished.connect(player.deleteLater)
            player.kill()

    def problem(self) -> str | None:
        """Why a sound wouldn't be heard, mute apart."""
        try:
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            lacking = system_libraries.missing(system_libraries.SOUND)
            cause = system_libraries.describe(lacking, "Sound") if lacking else f"Qt's sound won't load: {error}"
            return f"{_FALLBACK} {cause}"
        if self._devices is None:
            self._devices = QMediaDevices(self)
            self._devices.audioOutputsChanged.connect(self._forget)
        if self._failure:
            return f"{self._failure} {_FALLBACK}"
        if not self._heard and QMediaDevices.defaultAudioOutput().isNull():
            return f"{_CAUSES[_NO_DEVICE]} {_FALLBACK}"
        return None

    def _forget(self) -> None:
        self._failure, self._heard = None, False

    def _finished(self, code: int) -> None:
        self._end(_CAUSES.get(code, _CAUSES[_UNPLAYABLE]) if code else None)

    def _failed(self) -> None:
        self._end(_CAUSES[_UNPLAYABLE])

    def _end(self, failure: str | None) -> None:
        self.stop()
        self._failure, self._heard = failure, failure is None
        if failure:
            QApplication.beep()
        self.ended.emit()


def _play_and_exit(path: str) -> int:
    from PySide6.QtMultimedia import QMediaDevices, QSoundEffect

    app = QCoreApplication([])
    device = QMediaDevices.defaultAudioOutput()
    if device.isNull():
        return _NO_DEVICE
    effect = QSoundEffect(device)

    def leave_if_unplayable() -> None:
        if effect.status() == QSoundEffect.Status.Error:
            QTimer.singleShot(0, lambda: app.exit(_UNPLAYABLE))

    def leave_if_done() -> None:
        if not effect.isPlaying():
            QTimer.singleShot(300, app.quit)  # The device is still playing what it has buffered.

    effect.statusChanged.connect(leave_if_unplayable)
    effect.playingChanged.connect(leave_if_done)
    effect.setSource(QUrl.fromLocalFile(path))
    effect.play()
    QTimer.singleShot(8000, lambda: app.exit(_UNPLAYABLE))
    return app.exec()


if __name__ == "__main__":
    sys.exit(_play_and_exit(sys.argv[1]))
