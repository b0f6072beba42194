"""The real window at 1366x768, on a screen that is only in memory, with a clock that stands still at 14:00."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import chdir
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from gm_companion.session.clocks import DrivenClock
from gm_companion.ui.launch import open_window
from gm_companion.ui.shell.menus import Menus
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.system.worker import Worker
from gm_companion.ui.widgets.chart_loader import drawing_queue

START = datetime(2026, 6, 13, 14, 0)
Found = TypeVar("Found", bound=QObject)


class Silence(Sounds):
    """Alarms make no noise, and the window doesn't warn that this computer has no speakers."""

    def play(self, name: str) -> None:
        pass

    def check(self) -> None:
        pass


class Stage:
    def __init__(self, app: QApplication) -> None:
        self.clock = DrivenClock(round(START.timestamp() * 1000))
        self.window = open_window(app, None, self.clock, Silence(app))
        self.window.power.close()  # This computer's battery is no part of the picture.
        self.window.open_sample()
        self.window.show()
        self.settle()

    @property
    def body(self) -> WindowBody:
        assert self.window.body, "The sample event did not open."
        return self.window.body

    @property
    def dialog(self) -> QDialog:
        """The one that was opened last."""
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()][-1]

    def run(self, *lines: str) -> None:
        for line in lines:
            reply = self.body.controller.run(line)
            assert reply.state not in ("refused", "held"), f"{line}: {reply.message}"
            self.settle()
            while self.body.controller.jobs.progress:
                self.settle()

    def put(self, line: str) -> None:
        """Into the command bar, without pressing Enter."""
        self.body.bar.put(line)
        self.settle()

    def enter(self, line: str) -> None:
        """Through the command bar, so that a line that is refused goes to the tray."""
        self.put(line)
        QTest.keyClick(self.body.bar, Qt.Key.Key_Return)
        self.settle()

    def wait(self, seconds: int) -> None:
        """By the game's clock, in steps too short to be taken for the laptop's sleep."""
        for _ in range(seconds):
            self.clock.wait(1)
            self.body.controller.tick()
        self.settle()

    def tab(self, title: str) -> None:
        self.body.open_tab(title)
        self.settle()

    def menu(self, item: str) -> None:
        self.find(Menus).actions[item].trigger()
        self.settle()

    def press(self, *labels: str) -> None:
        """Each is the first button in sight whose words start so. A dialog's come before the window's."""
        for label in labels:
            buttons = [each for each in self.window.findChildren(QAbstractButton) if each.isVisible()]
            buttons.sort(key=lambda each: each.window() is self.window)
            found = [each for each in buttons if each.text().replace("&", "").startswith(label)]
            assert found, f"No {label} among {[each.text() for each in buttons]}"
            found[0].click()
            self.settle()

    def find(self, kind: type[Found]) -> Found:
        found = self.window.findChild(kind)
        assert found, f"The window has no {kind.__name__}."
        return found

    def settle(self, seconds: float = 0.2) -> None:
        """In real time."""
        for _ in range(round(seconds / 0.02)):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.02)  # Qt's own wait keeps Python's other threads from running.

    def picture(self, *parts: QWidget, height: int | None = None) -> QImage:
        """Of the window, or of the least rectangle that holds these parts of one window, cut off at `height`."""
        self.wait_for_workers()
        parts = parts or (self.window,)
        window = parts[0].window()
        area = QRect()
        for part in parts:
            area |= QRect(part.mapTo(window, QPoint()), part.size())
        area.setHeight(height or area.height())
        picture = window.grab(area).toImage()
        if popup := QApplication.activePopupWidget():
            with QPainter(picture) as painter:
                painter.drawPixmap(window.mapFromGlobal(popup.pos()) - area.topLeft(), popup.grab())
        return picture

    def wait_for_workers(self) -> None:
        """Plans, odds and charts arrive in their own time."""
        self.settle(0.5)
        while self._is_busy():
            self.settle(0.5)
        self.settle(0.5)

    def _is_busy(self) -> bool:
        if self.body.controller.jobs.progress:
            return True
        return any(each._awaited for each in self.window.findChildren(Worker)) or bool(drawing_queue().waiting)

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
        self.settle()


Shot = Callable[[Stage], QImage]


def take(shots: Mapping[Path, Shot]) -> None:
    with chdir(Path(__file__).parent):  # Qt would split a whole path at a drive's colon.
        app = QApplication([sys.argv[0], "-platform", "offscreen:configfile=screen.json"])
    app.setCursorFlashTime(0)
    for path, shot in shots.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["GM_COMPANION_HOME"] = home
            stage = Stage(app)
            try:
                picture = shot(stage).convertToFormat(QImage.Format.Format_RGB888)
            finally:
                stage.close()
        picture.save(str(path), quality=0)  # For a PNG that is the tightest packing, and loses nothing.
        print(f"{path.name}: {picture.width()}x{picture.height()}, {path.stat().st_size // 1000} kB", flush=True)
