"""The time, and the halt."""

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.queries.schedule import between_events
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import StillLabel, button, column, label, row, set_tone


class ClockBox(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.time, self.state = StillLabel(), label(role="heading")
        self._brief = px(100) > 160  # The command bar needs the room.
        figures = digits(32)
        figures.setPixelSize(min(figures.pixelSize(), 40))  # Large enough already.
        self.time.setFont(figures)
        self.time.setAccessibleName("Time")
        # Two buttons, like the two keys, so that a double press is harmless.
        self.halt = button(
            "Halt" if self._brief else "Halt F9", lambda: controller.run("halt"), tip="Stop every game clock (F9)"
        )
        self.go = button("Go" if self._brief else "Go F10", lambda: controller.run("go"), tip="Resume play (F10)")
        self.setLayout(column(self.time, self.state, row(self.halt, self.go), margin=6, spacing=2))
        for_the_time = self.time.fontMetrics().horizontalAdvance("00:00:00") + 20
        self.setFixedWidth(max(for_the_time, 212 if self._brief else px(156), 196))

    def refresh(self) -> None:
        present, speed = self._controller.present, self._controller.session.timeline.speed
        since = present.halted_since
        running = "▶ Running" if speed == 1 else f"▶▶ {'' if self._brief else 'Practice '}×{speed}"
        self.time.setText(f"{present.moment.local(present.moment.at):%H:%M:%S}")
        if since is None:
            self.state.setText(running)
        elif between_events(present.campaign):
            self.state.setText("■ No event" if self._brief else "■ Between events")
        else:
            self.state.setText("■ HALTED" if self._brief else f"■ HALTED at {present.moment.local(since):%H:%M}")
        set_tone(self, "warning" if present.halted else "")
        set_tone(self.state, "warning" if present.halted else "good")
        set_tone(self.go, "primary" if present.halted else "")
