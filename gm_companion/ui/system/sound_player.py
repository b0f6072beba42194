"""The process that plays one sound. It loads the file, and plays it when a line arrives on standard input."""

import sys

from PySide6.QtCore import QCoreApplication, QTimer, QUrl

# Exit codes.
NO_DEVICE = 3
UNPLAYABLE = 4

PATIENCE = 8000  # Milliseconds.


def play_on_cue(path: str) -> int:
    # The window imports this module for its exit codes, and must open even where Qt's sound won't load.
    from PySide6.QtMultimedia import QMediaDevices, QSoundEffect

    app = QCoreApplication([])
    device = QMediaDevices.defaultAudioOutput()
    if device.isNull():
        return NO_DEVICE
    effect = QSoundEffect(device)
    give_up = QTimer(singleShot=True, interval=PATIENCE)
    give_up.timeout.connect(lambda: app.exit(UNPLAYABLE))

    def loaded() -> None:
        if effect.status() == QSoundEffect.Status.Error:
            app.exit(UNPLAYABLE)
        elif effect.status() == QSoundEffect.Status.Ready:
            with open(0, "rb", closefd=False) as cue:  # A windowed build has no sys.stdin.
                cued = cue.readline()
            give_up.start()
            if cued:
                effect.play()
            else:
                app.quit()

    def leave_if_done() -> None:
        if not effect.isPlaying():
            QTimer.singleShot(300, app.quit)  # The device is still playing what it has buffered.

    effect.statusChanged.connect(loaded)
    effect.playingChanged.connect(leave_if_done)
    give_up.start()
    QTimer.singleShot(0, lambda: effect.setSource(QUrl.fromLocalFile(path)))
    return app.exec()


if __name__ == "__main__":
    sys.exit(play_on_cue(sys.argv[1]))
