"""The time, and the halt."""

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.queries.schedule import between_events
from gm_companion.features.clock.commands import go, halt
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import StillLabel, button, column, label, row, set_tone


class ClockBox(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.time = StillLabel()
        self.state = label(role="heading")
        self._brief = px(100) > 160  # The command bar needs the room.
        figures = digits(32)
        figures.setPixelSize(min(figures.pixelSize(), 40))  # Large enough already.
        self.time.setFont(figures)
        self.time.setAccessibleName("Time")
        # Two buttons, like the two keys, so that a double press is harmless.
        tip = "Stop every game clock (F9)"
        self.halt = button(self._fitting("Halt F9", "Halt"), lambda: controller.submit(halt.request()), tip=tip)
        self.go = button(
            self._fitting("Go F10", "Go"), lambda: controller.submit(go.request()), tip="Resume play (F10)"
        )
        self.setLayout(column(self.time, self.state, row(self.halt, self.go), margin=6, spacing=2))
        for_the_time = self.time.fontMetrics().horizontalAdvance("00:00:00") + 20
        for_the_buttons = 212 if self._brief else px(156)
        self.setFixedWidth(max(for_the_time, for_the_buttons, 196))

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
