"""Inputs that work by mouse alone and by keyboard alone, and that a stray turn of the wheel can't change."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from gm_companion.campaign.records import Anyone
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, compact, set_tip
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.keyboard import PopupCalls, is_typing, to_the_bar


class Pick(QComboBox):
    """A list of labels, each with a value. With `typed`, any other text is a value too."""

    wanted = Signal()  # The user is about to look at the choices.

    def __init__(self, name: str, choices: Iterable[tuple[str, Any]] = (), *, typed: bool = False, width: int = 6):
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(typed)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        focus = Qt.FocusPolicy.StrongFocus if typed else Qt.FocusPolicy.TabFocus
        self.setFocusPolicy(focus)
        self._by_mouse = False
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(width)
        self.setMaxVisibleItems(24)
        if edit := self.lineEdit():
            edit.setPlaceholderText(name)
            self.setCompleter(None)  # type: ignore[arg-type]  # It would turn a typed "3" into "30s".
        self._choices: list[tuple[str, Any]] = []
        self.offer(choices)

    def offer(self, choices: Iterable[tuple[str, Any]]) -> None:
        """Keeps what was chosen, and leaves an open list alone."""
        choices = list(choices)
        if choices == self._choices or self.view().isVisible():
            return
        if [value for _, value in choices] == [value for _, value in self._choices]:
            for index, (new, old) in enumerate(zip(choices, self._choices, strict=True)):
                if new != old:
                    self.setItemText(index, new[0])
            self._choices = choices
            return
        chosen = self.value
        self._choices = choices
        self.blockSignals(True)
        self.clear()
        self.addItems([text for text, _ in choices])
        self.blockSignals(False)
        if chosen not in (None, ""):
            self.choose(chosen)

    @property
    def value(self) -> Any:
        if self.isEditable():
            return dict(self._choices).get(self.currentText(), self.currentText().strip())
        if self.currentIndex() < 0:
            return None
        _, value = self._choices[self.currentIndex()]
        return value

    def choose(self, value: Any) -> None:
        index = next((n for n, (_, each) in enumerate(self._choices) if each == value), None)
        if index is not None:
            self.setCurrentIndex(index)
        if self.isEditable():
            text = value if index is None else self.itemText(index)
            self.setEditText(text)

    def showPopup(self) -> None:
        self.wanted.emit()
        if not self.view().findChild(PopupCalls):
            PopupCalls(self.view())
        self.view().setMinimumWidth(min(px(500), self.view().sizeHintForColumn(0) + px(40)))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice that is too long ends in dots, not in half a letter."""
        text = self.currentText()
        room = self.width() - px(16) - 8
        if self.isEditable() or self.fontMetrics().horizontalAdvance(text) <= room:
            super().paintEvent(event)
            return
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_mouse = True
        super().mousePressEvent(event)

    def hidePopup(self) -> None:
        super().hidePopup()
        if self._by_mouse:
            self._by_mouse = False
            QTimer.singleShot(0, self, lambda: to_the_bar(self))  # After the choice has been made.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event) and not self.isEditable():
            event.ignore()
        else:
            self.wanted.emit()
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def as_is(texts: Iterable[str]) -> list[tuple[str, str]]:
    return [(text, text) for text in texts]


def by_number(cast: Sequence[Anyone]) -> list[tuple[str, int]]:
    return [(f"{character.number} {character.name}", character.number) for character in cast]


class Spin(QSpinBox):
    """A box for a whole number. `blank` is shown for one below `least`, which stands for no value."""

    def __init__(self, name: str, least: int, most: int, start: int | None = None, *, blank: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        lowest = least - 1 if blank else least
        self.setRange(lowest, most)
        self.setSpecialValueText(blank)
        self._typed = ""  # The figures typed so far.
        self._before = 0  # The value before them.
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.show_number(start)

    def sizeHint(self) -> QSize:
        """Under a style sheet, some versions of Qt allow for the arrows twice over."""
        ends = (f"{self.prefix()}{end}{self.suffix()}" for end in (self.minimum(), self.maximum()))
        widest = max(map(self.fontMetrics().horizontalAdvance, (*ends, self.specialValueText())))
        arrows_and_frame = px(16) + 12
        least = max(px(38), widest + arrows_and_frame)
        return (super().sizeHint() - QSize(16, 0)).expandedTo(QSize(least, 0))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def number(self) -> int | None:
        self.interpretText()
        if self.specialValueText() and self.value() == self.minimum():
            return None
        return self.value()

    def show_number(self, number: int | None) -> None:
        if number is None:
            number = self.minimum()
        self.blockSignals(True)
        self.setValue(number)
        self.blockSignals(False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """On an arrow: the text has a widget of its own."""
        super().mouseReleaseEvent(event)
        to_the_bar(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._typed = ""
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A space or a letter shows that this is a call, and no number: the figures so far go with it to the bar."""
        letter = "" if event.modifiers() & Qt.KeyboardModifier.ControlModifier else event.text()
        if not self._typed:
            self._before = self.value()
        if letter.isdecimal() or (letter in ("+", "-") and not self._typed):
            self._typed += letter
        elif (letter and is_typing(event)) or (letter == " " and self._typed):
            self._hand_on(self._typed + letter)
            return
        elif event.key() == Qt.Key.Key_Backspace:
            self._typed = self._typed[:-1]
        elif event.text() or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._typed = ""
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            to_the_bar(self)

    def _hand_on(self, call: str) -> None:
        self._typed = ""
        self.setValue(self._before)  # It rewrites the text even if the value is the same.
        to_the_bar(self)
        for letter in call:  # A dialog has no bar, but passes on what is typed in it.
            taker: QWidget | None = self.window().focusWidget()
            if not isinstance(taker, QLineEdit):
                taker = self.window()
            press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            QApplication.sendEvent(taker, press)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Segments(QWidget):
    """A row of buttons, one of which is down."""

    changed = Signal()

    def __init__(self, choices: Sequence[tuple[str, Any, str]]) -> None:
        """Each choice is a label, a value and a tooltip."""
        super().__init__()
        self._values = [value for _, value, _ in choices]
        self.buttons = [button(text, self.changed.emit, tip=tip) for text, _, tip in choices]
        self._group = QButtonGroup(self)
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._dress(each)
            self._group.addButton(each, index)
        self.setLayout(flow(*self.buttons, fill=True, spacing=2))
        self.reset()

    def _dress(self, each: QPushButton) -> None:
        compact(each)

    @property
    def value(self) -> Any:
        return self._values[self._group.checkedId()]

    def choose(self, value: Any) -> None:
        self.buttons[self._values.index(value)].setChecked(True)

    def reset(self) -> None:
        self.buttons[0].setChecked(True)


class SubTabs(Segments):
    """The pages within a tab. They look alike everywhere, and unlike a choice that changes something."""

    def _dress(self, each: QPushButton) -> None:
        each.setProperty("role", "page")
        each.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


def text_box(name: str, entered: Callable[[], object] | None = None) -> QLineEdit:
    box = QLineEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(name)
    if entered:
        box.returnPressed.connect(entered)
        box.returnPressed.connect(lambda: to_the_bar(box))
    return box


def tick_box(text: str, tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_tip(box, tip)
    return box


def take_tick(box: QCheckBox) -> bool:
    """Is it ticked? The tick is used up, so that nobody spends Drive twice by accident."""
    ticked = box.isChecked()
    box.setChecked(False)
    return ticked
