"""The time, and the halt."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gm_companion.campaign.queries.schedule import between_events
from gm_companion.features.clock.commands import go, halt
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import StillLabel, button, row, set_tone


def _fit(words: StillLabel, font: QFont, longest: str) -> None:
    words.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    words.setFixedWidth(QFontMetrics(font).horizontalAdvance(longest) + 6)


class ClockBox(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self._brief = px(100) > 125  # The command bar needs the room.
        self.time = StillLabel()
        self.time.setFont(digits(20))
        self.time.setAccessibleName("Time")
        _fit(self.time, digits(20), "00:00:00")
        self.state = StillLabel()
        self.state.setProperty("role", "heading")
        bold = self.font()
        bold.setBold(True)
        _fit(self.state, bold, self._fitting("■ HALTED at 00:00", "■ No event"))
        # Two buttons, like the two keys, so that a double press is harmless.
        self.halt = self._button("Halt", Key.HALT, halt.request(), "Stop every game clock")
        self.go = self._button("Go", Key.GO, go.request(), "Resume play")
        layout = row(self.time, self.state, self.halt, self.go, spacing=4)
        layout.setContentsMargins(6, 1, 2, 1)
        self.setLayout(layout)
        self.setFixedSize(self.sizeHint() + QSize(4, 2))  # With room for the thicker border of a halt.

    def _button(self, word: str, key: Key, request: Request, tip: str) -> QPushButton:
        text = self._fitting(f"{word} {key}", word)
        return button(text, lambda: self._controller.submit(request), tip=f"{tip} ({key})")

    def _fitting(self, in_full: str, in_brief: str) -> str:
        return in_brief if self._brief else in_full

    def refresh(self) -> None:
        present = self._controller.present
        self.time.setText(f"{present.moment.local(present.moment.at):%H:%M:%S}")
        self.state.setText(self._state_words())
        tone = "warning" if present.halted else ""
        set_tone(self, tone)
        set_tone(self.state, tone or "good")
        set_tone(self.go, "primary" if present.halted else "")

    def _state_words(self) -> str:
        present = self._controller.present
        speed = self._controller.session.timeline.speed
        since = present.campaign.clocks.game.halted_since(present.moment.at)
        if since is None and speed == 1:
            return "▶ Running"
        if since is None:
            return self._fitting(f"▶▶ Practice ×{speed}", f"▶▶ ×{speed}")
        if between_events(present.campaign):
            return self._fitting("■ Between events", "■ No event")
        return self._fitting(f"■ HALTED at {present.moment.local(since):%H:%M}", "■ HALTED")
