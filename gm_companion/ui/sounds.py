"""The alarms, as heard. Whatever is wrong with the machine's sound, the clocks go on."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtWidgets import QApplication

from gm_companion.resources import resource_path
from gm_companion.ui import system_libraries

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice, QMediaDevices, QSoundEffect

_FALLBACK = "Alarms fall back on the system beep, which may be silent."


class Sounds(QObject):
    """Plays `warning`, `alarm` or `death`.

    Each sound gets its own player, on whichever device is then the default, and the player goes when the sound ends.
    So headphones plugged in later are followed, and no audio stream is left running between alarms.
    """

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._muted = False
        self._devices: QMediaDevices | None = None
        self._effect: QSoundEffect | None = None
        self._no_library: str | None = None
        self._failure: str | None = None

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.stop()

    def play(self, name: str) -> None:
        if self._muted:
            return
        self.stop()
        self._failure = None
        path = resource_path("sounds", f"{name}.wav")
        if not path.is_file():
            self._fail(f"The sound file {path} is missing.")
        elif (device := self._output()) is None:
            QApplication.beep()
        else:
            effect = self._effect = self._player(device)
            effect.statusChanged.connect(self._check_status)
            effect.playingChanged.connect(self._release_if_finished)
            effect.setSource(QUrl.fromLocalFile(path))
            if self._effect is effect:
                effect.play()  # It starts once the file has loaded, off this thread.

    def stop(self) -> None:
        effect, self._effect = self._effect, None
        if effect is not None:
            effect.blockSignals(True)
            effect.stop()
            effect.deleteLater()

    def problem(self) -> str | None:
        """Why a sound wouldn't be heard, mute apart. The first call loads Qt's audio, sparing the first alarm that."""
        if self._output() is None:
            return self._no_library or f"No speakers or headphones were found. {_FALLBACK}"
        return self._failure

    def _output(self) -> "QAudioDevice | None":
        if self._devices is None:
            if self._no_library:
                return None
            try:
                from PySide6.QtMultimedia import QMediaDevices
            except ImportError as error:
                lacking = system_libraries.missing(system_libraries.SOUND)
                cause = system_libraries.describe(lacking, "Sound") if lacking else f"Qt's sound won't load: {error}"
                self._no_library = f"{_FALLBACK} {cause}"
                return None
            self._devices = QMediaDevices(self)  # While one exists, Qt keeps its list of devices up to date.
        device = self._devices.defaultAudioOutput()
        return None if device.isNull() else device

    def _player(self, device: "QAudioDevice") -> "QSoundEffect":
        from PySide6.QtMultimedia import QSoundEffect

        return QSoundEffect(device, self)

    def _check_status(self) -> None:
        effect = self._effect
        if effect is not None and effect.status() == effect.Status.Error:
            self.stop()
            self._fail(f"The last sound, {effect.source().fileName()}, couldn't be played.")

    def _release_if_finished(self) -> None:
        effect = self._effect
        if effect is not None and effect.status() == effect.Status.Ready and not effect.isPlaying():
            self.stop()

    def _fail(self, cause: str) -> None:
        self._failure = f"{cause} {_FALLBACK}"
        QApplication.beep()
