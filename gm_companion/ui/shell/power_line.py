"""The battery, in the status line, and the warning that it is time to go back to paper."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from gm_companion.rules.time_grades import HOUR
from gm_companion.session.computer.power import STILL_SLEEPS, Battery, Power
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, label, row, set_tip, set_tone

WARN_AT = (20, 10, 5)  # Per cent.
URGENT_WITHIN = 2 * HOUR * 1000  # A week's tailoring is no reason to stay awake.
_AWAKE = {
    None: "Nothing urgent is running, so the computer may sleep.",
    True: f"The computer has agreed to stay awake for phones and anything urgent. {STILL_SLEEPS}",
    False: "This computer won't agree to stay awake, and no alarm sounds while it sleeps. Turn its sleep timer off.",
}


def _remaining(battery: Battery) -> str:
    if battery.seconds_left:
        return f"{battery.percent}%, about {battery.seconds_left // 60} min"
    return f"{battery.percent}%"


def _is_low(battery: Battery) -> bool:
    return not battery.plugged and battery.percent <= WARN_AT[0]


def _charge_words(battery: Battery) -> str:
    if battery.plugged:
        return f"Battery {battery.percent}%, plugged in"
    if _is_low(battery):
        return f"▲ Battery {battery.percent}%"
    return f"Battery {battery.percent}%"


class PowerLine(QWidget):
    def __init__(self, controller: Controller, power: Power, copy_down: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self._power = power
        self._shown: tuple[Battery | None, bool | None] | None = None
        self._warned: int | None = None  # The step of WARN_AT at which the banner last came up.
        self.text = label(tone="muted")
        self.warning = label(role="heading", tone="danger", wrap=True)
        self.setLayout(row(self.text))
        self.banner = QFrame()
        self.banner.setProperty("role", "card")
        set_tone(self.banner, "danger")
        paper = button("Copy-down list", copy_down, tone="primary")
        line = row(self.warning, paper, button("Dismiss", self.banner.hide), margin=4)
        line.setStretch(0, 1)
        self.banner.setLayout(line)
        self.banner.hide()

    def refresh(self) -> None:
        soonest = self._controller.watch.next_at
        is_near = soonest is not None and soonest - self._controller.present.moment.at <= URGENT_WITHIN
        is_urgent = is_near and bool(self._controller.watch.rail)
        self._power.want_awake(is_urgent or self._controller.serves_phones)
        battery = self._power.battery
        awake = self._power.awake
        if (battery, awake) != self._shown:
            self._shown = (battery, awake)
            self._show_line(battery, awake)
            self._show_banner(battery)

    def _show_line(self, battery: Battery | None, awake: bool | None) -> None:
        parts = []
        tone = "muted"
        if awake is False:
            parts.append("Computer may sleep")
            tone = "warning"
        if battery:
            parts.append(_charge_words(battery))
            if _is_low(battery):
                tone = "danger"
        self.text.setText(" · ".join(parts))
        self.text.setVisible(bool(parts))
        set_tone(self.text, tone)
        set_tip(self.text, _AWAKE[awake])

    def _show_banner(self, battery: Battery | None) -> None:
        if not battery or not _is_low(battery):
            self._warned = None
            self.banner.hide()
            return
        self.warning.setText(f"▲ The battery is low: {_remaining(battery)}. Plug in, or copy the deadlines down.")
        step = min(step for step in WARN_AT if battery.percent <= step)
        if self._warned is None or step < self._warned:
            self._warned = step
            self.banner.show()
            self._controller.rang.emit("warning")
