"""The player screen: a window of its own, for a second monitor or a projector."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QScreen
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.features.public.rolls import public_rolls
from gm_companion.features.public.screen import public, public_timers
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.player.board import PublicBoard
from gm_companion.ui.keys import Key
from gm_companion.ui.system.monitors import monitors
from gm_companion.ui.widgets.keyboard import BAR

WINDOWED = QSize(560, 315)


def may_place_windows() -> bool:
    return not QGuiApplication.platformName().startswith("wayland")


def _corner_of(room: QRect) -> QRect:
    """The bottom left, clear of the command bar, the alarms and the rail."""
    place = QRect(room.topLeft(), WINDOWED.boundedTo(room.size() / 2))
    place.moveBottomLeft(room.adjusted(20, 0, 0, -40).bottomLeft())
    return place


def follow(board: PublicBoard, controller: Controller, changed: bool) -> None:
    """Bring a board up to date. Between changes only the timers move, and old dice go."""
    present = controller.present
    if changed:
        board.show_public(public(present, controller.session.history))
    else:
        board.show_public(replace(board.shown, timers=public_timers(present), rolls=public_rolls(present)))


class PlayerScreen(PublicBoard):
    """The board as a window. With a parent it would lie on top of the referee's, and be minimised with it."""

    closed = Signal()

    def __init__(self, main: QWidget, controller: Controller) -> None:
        super().__init__(controller)
        self._main = main
        self._wants_full = True  # Until the referee makes a window of it.
        self._monitor: QScreen | None = None  # The one that it fills.
        self.setWindowTitle("Player screen")
        self.setWindowIcon(main.windowIcon())
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(240, 135)
        monitors().removing.connect(self._unplugged)
        monitors().changed.connect(self._monitors_changed)

    def other_monitors(self) -> list[QScreen]:
        """A projector that mirrors the laptop is no other monitor."""
        own = self._main.screen().geometry()
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(own)]

    def open(self) -> None:
        self._wants_full = True
        if others := self.other_monitors():
            self._fill(others[0])
        else:
            self._be_a_window()

    def _fill(self, monitor: QScreen) -> None:
        self._monitor = monitor
        self.hide()
        if not self.isWindow():
            self.setParent(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setScreen(monitor)
        self.setGeometry(monitor.geometry())
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()  # showFullScreen would ask for the keyboard.

    def _be_a_window(self, monitor: QScreen | None = None) -> None:
        """Wayland would put a window wherever it liked, so there it is an inset in the referee's."""
        self._monitor = None
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        if may_place_windows():
            self.setGeometry(_corner_of((monitor or self._main.screen()).availableGeometry()))
        else:
            self.setParent(self._main)
            self.keep_to_its_corner()
        self.unsetCursor()
        self.show()
        self.raise_()

    def keep_to_its_corner(self) -> None:
        if not self.isWindow():
            self.setGeometry(_corner_of(self._main.rect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.isWindow():
            with QPainter(self) as painter:
                painter.setPen(QPen(self.palette().link(), 4))
                painter.drawRect(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Where the keyboard can't be handed back, a call still goes to the bar."""
        if bar := self._main.findChild(QLineEdit, BAR):
            QGuiApplication.sendEvent(bar, QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))

    def changeEvent(self, event: QEvent) -> None:
        """Not every window manager honours the wish not to be given the keyboard."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isWindow() and self.isActiveWindow():
            self._main.activateWindow()

    def _unplugged(self, monitor: QScreen) -> None:
        """At once: left to itself, Qt would have it fill the referee's monitor."""
        if self.isVisible() and monitor is self._monitor:
            self._be_a_window(QGuiApplication.primaryScreen())

    def _monitors_changed(self) -> None:
        others = self.other_monitors()
        if not self.isVisible() or (self._monitor in others and self.isFullScreen()):
            return
        if others and self._wants_full:
            self._fill(others[0])
        elif self.isFullScreen():
            self._be_a_window()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._wants_full = not self.isFullScreen()
        if self._wants_full:
            self._fill(self.screen())
        else:
            self._be_a_window(self.screen())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class ScreenUpdater(QObject):
    """Keeps one campaign's player screen up to date while it is open, and closes it with the campaign."""

    toggled = Signal()

    def __init__(self, main: QWidget, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self.screen = PlayerScreen(main, controller)
        self.screen.closed.connect(self.toggled, Qt.ConnectionType.QueuedConnection)
        controller.updated.connect(self._refresh)
        controller.destroyed.connect(self.screen.deleteLater)
        main.installEventFilter(self)

    def toggle(self) -> None:
        if self.screen.isVisible():
            self.screen.close()
            return
        follow(self.screen, self._controller, True)
        self.screen.open()
        self.toggled.emit()
        if self.screen.isFullScreen():
            self._controller.noticed.emit("The player screen is on the other monitor.")
        elif not self.screen.isWindow():
            self._controller.noticed.emit(
                f"The player screen waits in the corner for a second monitor. {Key.PLAYER_SCREEN} closes it."
            )
        else:
            self._controller.noticed.emit(
                "No second monitor was found, so the player screen is a window. It moves over when one is plugged in."
            )

    def _refresh(self, changed: bool) -> None:
        if self.screen.isVisible():
            follow(self.screen, self._controller, changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():  # Closed, and not just minimised.
            self.screen.close()
        elif event.type() == QEvent.Type.Resize:
            self.screen.keep_to_its_corner()
        return False


def screen_updater(parent: QWidget, controller: Controller) -> ScreenUpdater:
    return controller.findChild(ScreenUpdater) or ScreenUpdater(parent.window(), controller)


def toggle_player_screen(parent: QWidget, controller: Controller) -> None:
    screen_updater(parent, controller).toggle()
