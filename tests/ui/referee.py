"""Somebody at the real window, with a keyboard, a mouse, and a clock that moves only when told to."""

import threading
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLabel,
    QMenu,
    QTableView,
    QWidget,
)

from gm_companion.campaign.moment import to_milliseconds
from gm_companion.language.request import Request
from gm_companion.session.clocks import DrivenClock
from gm_companion.ui.launch import open_window
from gm_companion.ui.shell.tabs import TABS
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.button_rows import button_box
from gm_companion.ui.widgets.excerpt import Excerpt

START = datetime(2027, 5, 1, 14, 0)
LEFT = Qt.MouseButton.LeftButton


class RecordedSounds(Sounds):
    """Lists what would have been heard, and makes no noise."""

    def __init__(self) -> None:
        super().__init__()
        self.played: list[str] = []
        self.playing = ""

    def play(self, name: str) -> None:
        if not self.muted:
            self.played.append(name)
            self.playing = name

    def check(self) -> None:
        """The computer's own speakers are left alone."""

    def stop(self) -> None:
        self.playing = ""


class Referee:
    """Keys and clicks go in at the window, so Qt decides which widget gets them, as it would for a person."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.clock = DrivenClock(to_milliseconds(START))
        self.launch(path)

    def launch(self, path: Path | None = None) -> None:
        self.sounds = RecordedSounds()
        self.window = open_window(QApplication.instance(), path, self.clock, self.sounds)
        self.window.resize(1366, 768)
        self.window.show()
        self.return_to_window()
        self.point_away()

    def quit(self) -> None:
        if not self.window.close():  # It warns once about changes that aren't saved.
            self.window.close()
        for thread in threading.enumerate():
            if thread.name == "pyqtgraph":  # Once the window has gone, any thread may collect its garbage.
                thread.join()
        self.window.deleteLater()
        settle()

    def restart(self, after: float = 0) -> None:
        """Quit, let some seconds pass, and launch without naming a campaign."""
        self.quit()
        self.clock.wait(after)
        self.launch()

    def wait(self, seconds: float) -> None:
        self.clock.wait(seconds)
        self.body.controller.tick()
        settle()

    # What is on screen.

    @property
    def body(self) -> WindowBody:
        return self.window.body

    @property
    def page(self) -> Page:
        return self.body.page

    @property
    def tab(self) -> str:
        return self.body.tab

    @property
    def reply(self) -> str:
        """The preview or the result under the command bar."""
        return self.read(self.body.strip.message)

    @property
    def rail(self) -> list[list[str]]:
        """Its rows, be it open or folded."""
        return cells_of(self.body.rail.rows)

    @property
    def dialog(self) -> QDialog | None:
        return next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None)

    @property
    def popup(self) -> QWidget | None:
        return QApplication.activePopupWidget()

    @property
    def offered(self) -> list[str]:
        """The items of the menu that is open."""
        return [each.text() for each in self.popup.actions() if not each.isSeparator()]

    def read(self, label: QLabel) -> str:
        """Its text, with whatever an excerpt keeps behind a click; empty if it is hidden."""
        if not label.isVisible():
            return ""
        return label.whole if isinstance(label, Excerpt) else label.text()

    def pixels(self, widget: QWidget) -> QImage:
        """As last painted. `QWidget.grab` would paint afresh, and hide a missing repaint."""
        corner = widget.mapTo(self.window, QPoint())
        shot = self.window.screen().grabWindow(self.window.winId(), *corner.toTuple(), *widget.size().toTuple())
        return shot.toImage()

    def table(self, table: QTableView) -> list[list[str]]:
        assert table.isVisible(), f"{table.accessibleName()} is hidden."
        return cells_of(table)

    def column(self, table: QTableView, column: int) -> list[str]:
        return [row[column] for row in self.table(table)]

    def row(self, table: QTableView, text: str) -> list[str]:
        """The first row with this text in any cell."""
        return self.table(table)[self._row_number(table, text)]

    def button(self, text: str, within: QWidget | None = None) -> QAbstractButton:
        """The one visible button whose label starts with this."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        found = [each for each in buttons if each.isVisible() and each.text().replace("&", "").startswith(text)]
        assert len(found) == 1, f"{len(found)} buttons start with “{text}”."
        return found[0]

    # The keyboard.

    def type(self, text: str) -> None:
        """Wherever the keyboard is. Qt can only make up ASCII keys."""
        window = QApplication.focusWindow()
        for letter in text:
            QTest.keyClick(window, letter)
        settle()

    def press(self, *keys: str) -> None:
        """By the names that menus give them: F9, Return, Ctrl+Z."""
        for key in keys:
            assert QApplication.focusWindow(), "No window has the keyboard."
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWindow(), chord.key(), chord.keyboardModifiers())
            settle()

    def enter(self, *lines: str) -> str:
        """Type each line into the empty command bar and press Enter. Gives the last reply, refused or not."""
        for line in lines:
            self.press("Ctrl+L")
            if self.body.bar.text():
                self.press("Esc")
            self.type(line)
            self.press("Return")
        return self.reply

    def given(self, *lines: str) -> None:
        """Set the scene without the keyboard, which is quicker. Every line must be accepted."""
        for line in lines:
            reply = self.body.controller.submit(Request(line), insisting=True)
            assert reply.state == "done", f"{line}: {reply.message}"
        settle()

    def fill(self, box: QWidget, text: str) -> None:
        """Click into a text box, spin box or editable list, and type over what is there."""
        self.click(box, QPoint(10, box.height() // 2))
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    # The mouse.

    def click(self, widget: QWidget, at: QPoint | None = None, holding=Qt.KeyboardModifier.NoModifier) -> None:
        assert widget.isVisible() and widget.isEnabled(), f"{widget} can't be clicked."
        if at is None:
            at = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
        assert widget.visibleRegion().contains(at), f"{widget} is out of sight."
        window = widget.window()  # PySide's handle lasts only as long as this does.
        QTest.mouseClick(window.windowHandle(), LEFT, holding, widget.mapTo(window, at))
        settle()

    def click_row(self, table: QTableView, text: str, holding=Qt.KeyboardModifier.NoModifier) -> None:
        self.click(table.viewport(), self._middle(table, text), holding)

    def double_click_row(self, table: QTableView, text: str) -> None:
        QTest.mouseDClick(self.window.windowHandle(), LEFT, pos=self._in_window(table, text))
        settle()

    def right_click_row(self, table: QTableView, text: str, *items: str) -> None:
        QTest.mouseClick(self.window.windowHandle(), Qt.MouseButton.RightButton, pos=self._in_window(table, text))
        settle()
        self.pick(*items)

    def push(self, table: QTableView, text: str, label: str, *items: str) -> None:
        """Click the button that is painted in a row, and go on through its menu."""
        number = self._row_number(table, text)
        index = table.model().index(number, self.table(table)[number].index(label))
        self.click(table.viewport(), button_box(table.visualRect(index)).center())
        self.pick(*items)

    def pick(self, *items: str) -> None:
        """Click through the menu that is open; each item is named by some of its text."""
        for text in items:
            menu = self.popup
            found = [each for each in menu.actions() if text in each.text()]
            assert found, f"“{text}” is not among {self.offered}."
            self.click(menu, menu.actionGeometry(found[0]).center())
        if items and not self.popup:
            self._activate(self.dialog or self.window)

    def more(self, *items: str) -> None:
        """Go through the More menu of whoever is chosen on the Field tab."""
        self.click(self.page.patient.more)
        self.pick(*items)

    def strike(self, location: str, grade: int, minutes_ago: int = 0) -> None:
        """Record a hit on whoever is chosen on the Field tab, in two clicks."""
        patient = self.page.patient
        self.click({**patient.body.parts, **patient.vague}[location])
        grid = self.popup.grid
        self.click(grid.viewport(), grid.visualItemRect(grid.item(grade - 1, minutes_ago)).center())
        self.return_to_window()

    def open_timers(self) -> QWidget:
        if not self.page.timing.isChecked():
            self.click(self.page.timing)
        return self.page.timers

    def point_at_row(self, table: QTableView, text: str) -> None:
        QTest.mouseMove(self.window.windowHandle(), self._in_window(table, text))
        settle()

    def point_away(self) -> None:
        QTest.mouseMove(self.window.windowHandle(), QPoint(self.window.width() // 2, self.window.height() - 1))
        settle()

    def drag_row(self, table: QTableView, text: str, onto: str) -> None:
        window, start, end = self.window.windowHandle(), self._in_window(table, text), self._in_window(table, onto)
        QTest.mousePress(window, LEFT, pos=start)
        for point in ((start + end) / 2, end):
            QTest.mouseMove(window, point)
        QTest.mouseRelease(window, LEFT, pos=end)
        settle()

    def choose(self, box: QComboBox, text: str) -> None:
        """Open the list, and click the first item with this text in it."""
        self.click(box, QPoint(box.width() - 8, box.height() // 2))
        items = [box.itemText(n) for n in range(box.count())]
        assert any(text in item for item in items), f"“{text}” is not among {items}."
        index = box.model().index(next(n for n, item in enumerate(items) if text in item), 0)
        listing = box.view()
        listing.scrollTo(index)
        middle = listing.visualRect(index).center()
        popup = listing.window()
        QTest.mouseMove(popup.windowHandle(), listing.viewport().mapTo(popup, middle))
        self.click(listing.viewport(), middle)
        self._activate(box.window())

    def menu(self, title: str, *items: str) -> None:
        """Click through the menu bar; each item is named by some of its text."""
        menu = self.window.menuBar()
        for text in (title, *items):
            action = next(each for each in menu.actions() if text in each.text().replace("&", ""))
            self.click(menu, menu.actionGeometry(action).center())
            menu = self.popup
        assert not isinstance(menu, QMenu), "The menu is still open."
        self._activate(self.dialog or self.window)

    def open_tab(self, title: str) -> Page:
        bar = self.body.tabs.tabBar()
        self.click(bar, bar.tabRect(list(TABS).index(title)).center())
        return self.page

    def return_to_window(self) -> None:
        """What a window manager does when a dialog closes."""
        self._activate(self.window)

    def _activate(self, window: QWidget) -> None:
        window.activateWindow()
        settle()

    def _row_number(self, table: QTableView, text: str) -> int:
        rows = self.table(table)
        found = [number for number, row in enumerate(rows) if any(text in cell for cell in row)]
        assert found, f"“{text}” is not in {rows}."
        return found[0]

    def _middle(self, table: QTableView, text: str) -> QPoint:
        number = self._row_number(table, text)
        return QPoint(table.viewport().width() // 2, table.rowViewportPosition(number) + table.rowHeight(number) // 2)

    def _in_window(self, table: QTableView, text: str) -> QPoint:
        return table.viewport().mapTo(self.window, self._middle(table, text))


def cells_of(table: QTableView) -> list[list[str]]:
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def settle() -> None:
    """Let layouts, focus changes, paints and deletions happen."""
    for _ in range(2):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
