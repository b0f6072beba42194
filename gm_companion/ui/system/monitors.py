"""Monitors come and go during an event, and no window may go with one."""

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget

SETTLING = 300  # Milliseconds for the system to finish moving things about.
GRIP = 40  # So much of a window's top edge must be on a monitor for a hand to drag it by.


def rescued(frame: QRect, rooms: list[QRect]) -> QRect:
    """A window stays if half of it shows and it can be got hold of. Otherwise it goes to the first room's middle."""
    top = QRect(frame.left(), frame.top(), frame.width(), GRIP)
    can_be_held = any(part.width() >= GRIP and part.height() >= 10 for part in map(top.intersected, rooms))
    showing = sum(part.width() * part.height() for part in map(frame.intersected, rooms))
    if not rooms or (can_be_held and 2 * showing >= frame.width() * frame.height()):
        return frame
    place = QRect(frame.topLeft(), frame.size().boundedTo(rooms[0].size()))
    place.moveCenter(rooms[0].center())
    return place


class Monitors(QObject):
    removing = Signal(QScreen)
    changed = Signal()  # Once things have settled, and every window is within reach.

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        self._settling = QTimer(self, singleShot=True, interval=SETTLING)
        self._settling.timeout.connect(self.rescue)
        app.screenAdded.connect(self._added)
        app.screenRemoved.connect(self.removing)
        app.screenRemoved.connect(self._stirred)
        for screen in app.screens():
            screen.geometryChanged.connect(self._stirred)

    def _added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._stirred)
        self._stirred()

    def _stirred(self) -> None:
        self._settling.start()

    def rescue(self) -> None:
        rooms = [screen.availableGeometry() for screen in QGuiApplication.screens()]  # The primary one is first.
        for window in QApplication.topLevelWidgets():
            frame = window.frameGeometry()
            place = rescued(frame, rooms)
            if window.isVisible() and place != frame:
                _put(window, place)
        self.changed.emit()


def _put(window: QWidget, frame: QRect) -> None:
    maximised = window.isMaximized()
    if maximised or window.isFullScreen():
        window.showNormal()
    window.resize(frame.size() - (window.frameSize() - window.size()))
    window.move(frame.topLeft())
    if maximised:
        window.showMaximized()


def monitors() -> Monitors:
    """The first call starts the watch."""
    app = QGuiApplication.instance()
    assert isinstance(app, QGuiApplication)
    return app.findChild(Monitors) or Monitors(app)
