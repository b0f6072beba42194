"""The battery, beside the tabs, and the warning that it is time to go back to paper."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.rules.time_grades import HOUR
from gm_companion.session.power import Battery, Power
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, label, row, set_tip, set_tone

WARN_AT = (20, 10, 5)  # Per cent.
URGENT_WITHIN = 2 * HOUR * 1000  # A week's tailoring is no reason to stay awake.
_AWAKE = {
    None: "Nothing urgent is running, so the computer may sleep.",
    True: "The computer is kept awake while anything urgent is running. Shutting the lid may still send it to sleep.",
    False: "This computer won't agree to stay awake, and no alarm sounds while it sleeps. Turn its sleep timer off.",
}


def _remaining(battery: Battery) -> str:
    return f"{battery.percent}%" + (f", about {battery.seconds_left // 60} min" if battery.seconds_left else "")


class PowerLine(QWidget):
    def __init__(self, controller: Controller, power: Power, copy_down: Callable[[], object]) -> None:
        super().__init__()
        self._controller, self._power = controller, power
        self._shown: tuple[Battery | None, bool | None] | None = None
        self._warned = 101
        self.text, self.warning = label(tone="muted"), label(role="heading", tone="danger", wrap=True)
        self.setLayout(row(self.text))
        self.text.setWordWrap(px(100) > 100)  # It is under the rail then.
        self.banner = QFrame()
        self.banner.setProperty("role", "card")
        set_tone(self.banner, "danger")
        paper = button("Copy-down list", copy_down, tone="primary")
        self.banner.setLayout(line := row(self.warning, paper, button("Dismiss", self.banner.hide), margin=4))
        line.setStretch(0, 1)
        self.banner.hide()

    def refresh(self) -> None:
        soonest, power = self._controller.watch.next_at, self._power
        near = soonest is not None and soonest - self._controller.present.moment.at <= URGENT_WITHIN
        power.want_awake(bool(near and self._controller.watch.rail))
        if (state := (power.battery, power.awake)) != self._shown:
            self._shown = state
            self._show(*state)

    def _show(self, battery: Battery | None, awake: bool | None) -> None:
        low = battery is not None and not battery.plugged and battery.percent <= WARN_AT[0]
        charge = battery and f"{'▲ ' * low}Battery {battery.percent}%{', charging' * battery.plugged}"
        self.text.setText(" · ".join(filter(None, ["Computer may sleep" * (awake is False), charge])))
        self.text.setVisible(bool(self.text.text()))
        set_tone(self.text, "danger" if low else "warning" if awake is False else "muted")
        set_tip(self.text, _AWAKE[awake])
        if not (battery and low):
            self._warned = 101
            self.banner.hide()
            return
        self.warning.setText(f"▲ The battery is low: {_remaining(battery)}. Plug in, or copy the deadlines down.")
        if (step := min(step for step in WARN_AT if battery.percent <= step)) < self._warned:
            self._warned = step
            self.banner.show()
            self._controller.rang.emit("warning")
