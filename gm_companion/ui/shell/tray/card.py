"""The tray's open item: why it waits, and a button for each way to settle it, over what that would do."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gm_companion.session.tray.choices import MOST_CHOICES, Question
from gm_companion.ui.keys import READINGS, Key
from gm_companion.ui.widgets.basics import STRETCH, Elided, button, column, compact, label, literal, row, set_tip

LONGEST_TEXT = 300  # Characters. The rest is in a tooltip.
_LONGEST_TIP = 2000
_LONG_RUN = re.compile(r"\S{14}(?=\S{4})")


class Card(QWidget):
    """Its widgets stay and only their words change, so that a tick never takes the keyboard or a click from one."""

    def __init__(self, take: Callable[[int], None], edit: Callable[[], None], throw_out: Callable[[], None]) -> None:
        super().__init__()
        self._shown: tuple[str, Question, bool, int] | None = None
        self.title = Elided("heading")
        self.edit = compact(button("Edit", edit, tip=f"Put it back in the bar. It keeps its time. ({Key.TRAY_EDIT})"))
        self.throw_out = compact(button("✕", throw_out, tip=f"Throw it out, unrecorded ({Key.THROW_OUT})"))
        self.throw_out.setAccessibleName("Throw it out")
        self.reason = _wrapping("")
        self.buttons = [compact(button("", partial(take, number))) for number in range(MOST_CHOICES)]
        self.results = [_wrapping("muted") for _ in self.buttons]
        layout = column(row(self.title, self.edit, self.throw_out, spacing=3), self.reason, spacing=2)
        for choice, result in zip(self.buttons, self.results, strict=True):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(choice)
            layout.addWidget(result)
        layout.addLayout(column(STRETCH), 1)
        self.setLayout(layout)
        for each in (*self.buttons, self.throw_out):
            each.installEventFilter(self)

    def show_question(self, title: str, question: Question, is_a_line: bool, width: int) -> None:
        if self._shown == (title, question, is_a_line, width):
            return
        self._shown = (title, question, is_a_line, width)
        self.title.say(title)
        self.edit.setVisible(is_a_line)
        self.throw_out.setVisible(is_a_line)
        _say(self.reason, question.text)
        for number, (widget, result) in enumerate(zip(self.buttons, self.results, strict=True)):
            is_used = number < len(question.choices)
            widget.setVisible(is_used)
            result.setVisible(is_used)
            if is_used:
                choice = question.choices[number]
                widget.setText(self._with_key(choice.label, number, width))
                set_tip(widget, f"{choice.label}\n{choice.request.line}"[:_LONGEST_TIP].strip())
                _say(result, choice.result)

    def _with_key(self, text: str, number: int, width: int) -> str:
        key = f"  ({READINGS[number]})"
        room = width - self.fontMetrics().horizontalAdvance(key) - 12
        return literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room) + key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second half of a double click would settle the next item, unread."""
        return event.type() == QEvent.Type.MouseButtonDblClick


def _wrapping(tone: str) -> QLabel:
    widget = label(tone=tone, wrap=True)
    widget.setMinimumWidth(1)  # Or one long word would widen the card.
    return widget


def _breakable(text: str) -> str:
    """A label wraps only between words, and a key that was leant on makes a word wider than the card."""
    return _LONG_RUN.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)


def _say(widget: QLabel, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        widget.setText(_breakable(f"{text[:LONGEST_TEXT]}…"))
        set_tip(widget, text[:_LONGEST_TIP])
    else:
        widget.setText(_breakable(text))
        set_tip(widget, "")
