"""The time, and the halt."""

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.schedule import between_events
from gm_companion.ui.desk import Desk
from gm_companion.ui.theme import digits, px
from gm_companion.ui.widgets import StillLabel, button, column, label, row, set_tone


class ClockBox(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("role", "card")
        self.time, self.state = StillLabel(), label(role="heading")
        figures = digits(32)
        figures.setPixelSize(min(px(32), 40))  # Large enough already, and the page needs the room.
        self.time.setFont(figures)
        self.time.setAccessibleName("Time")
        # Two buttons, like the two keys, so that a double press is harmless.
        self.halt = button("Halt F9", lambda: desk.run("halt"), tip="Stop every game clock")
        self.go = button("Go F10", lambda: desk.run("go"), tip="Resume play")
        self.setLayout(column(self.time, self.state, row(self.halt, self.go), margin=6, spacing=2))
        self.setFixedWidth(max(196, px(156)))

    def refresh(self) -> None:
        present, speed = self._desk.present, self._desk.session.timeline.speed
        since = present.halted_since
        running = "▶ Running" if speed == 1 else f"▶▶ Practice ×{speed}"
        self.time.setText(f"{present.moment.local(present.moment.at):%H:%M:%S}")
        if since is None:
            self.state.setText(running)
        elif between_events(present.campaign):
            self.state.setText("■ Between events")
        else:
            self.state.setText(f"■ HALTED at {present.moment.local(since):%H:%M}")
        set_tone(self, "warning" if present.halted else "")
        set_tone(self.state, "warning" if present.halted else "good")
        set_tone(self.go, "primary" if present.halted else "")
