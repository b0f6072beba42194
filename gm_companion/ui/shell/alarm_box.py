"""Alarms: seen and heard until acknowledged, in a box of their own that never takes the keyboard."""

from PySide6.QtWidgets import QApplication, QFrame

from gm_companion.features.clock.commands import acknowledge
from gm_companion.features.clock.deadlines import Alarm
from gm_companion.session.live import UNSEEN_TICK
from gm_companion.ui.controller import Controller
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt

TOGETHER = 3000  # Alarms this close share one sound, unless the later is worse.
REPEAT = 30_000
READY_BY = 4000  # The player is started this long before it is wanted.
_WORST_LAST = ("", "warning", "alarm", "death")
MOST_LINES = 50
# By the worst sound that is ringing.
_HEADINGS = {"": "No alarms", "warning": "▲ 1 minute", "alarm": "● TIME", "death": "✖ DEATH"}
_TONES = {"": "", "warning": "warning", "alarm": "danger", "death": "danger"}


class AlarmBox(QFrame):
    def __init__(self, controller: Controller, sounds: Sounds) -> None:
        super().__init__()
        self._controller = controller
        self._sounds = sounds
        self._last_sound = ""
        self._sounded = -REPEAT
        self.setProperty("role", "card")
        self.setAccessibleName("Alarms")
        self.heading = label(role="title")
        self.text = Excerpt(3)
        text = "Acknowledge  F8" if px(100) < 150 else "Seen  F8"
        self.acknowledge = button(text, lambda: controller.submit(acknowledge.request()))
        self.setLayout(column(row(self.heading, None, self.acknowledge), self.text, margin=6, spacing=2))
        controller.rang.connect(self._ring)

    def refresh(self) -> None:
        alarms = self._controller.watch.alarms
        worst = alarms[0].sound if alarms else ""
        tone = _TONES[worst]
        heading = _HEADINGS[worst]
        alike = sum(alarm.sound == worst for alarm in alarms)
        if alike > 1:
            heading += f" ×{alike}"
        self.heading.setText(heading)
        if alarms:
            self.text.say(self._lines(alarms), "")
        else:
            self.text.say(self._lines([]) or "Deaths and your timers ring here.", "muted")
        set_tone(self, tone)
        set_tone(self.heading, tone or "muted")
        set_tone(self.acknowledge, "danger" if alarms else "")
        self.acknowledge.setEnabled(bool(alarms))
        if tone == "danger" and self._controller.session.timeline.real() - self._sounded >= REPEAT:
            self._ring(worst)
        elif self._last_sound and not alarms:
            self._last_sound = ""
            self._sounds.stop()
        self._sounds.prepare(self._coming_sound())

    def _lines(self, alarms: list[Alarm]) -> str:
        # Whoever can still be saved comes first, where the text is sure to be seen.
        in_order = sorted(alarms, key=lambda alarm: not _warns_of_a_death(alarm))
        lines = [alarm.text(self._controller.present) for alarm in in_order[:MOST_LINES]]
        if self._sounds.muted:
            lines.append("Sound is MUTED.")
        elif self._sounds.failure:
            lines.append(self._sounds.failure)
        return "\n".join(lines)

    def _coming_sound(self) -> str:
        """The next to ring, if it is near enough for the player to be started."""
        controller = self._controller
        if not controller.watch.next_ring or controller.session.read_only:
            return ""
        ahead = READY_BY
        if controller.live.unseen:
            ahead += UNSEEN_TICK
        at, sound = controller.watch.next_ring
        if at - controller.present.moment.at > ahead * controller.session.timeline.speed:
            return ""
        return sound

    def _ring(self, sound: str) -> None:
        now = self._controller.session.timeline.real()
        if self._controller.session.read_only:  # The window that has the campaign rings, and only it can acknowledge.
            return
        if now - self._sounded >= TOGETHER or _WORST_LAST.index(sound) > _WORST_LAST.index(self._last_sound):
            self._last_sound = sound
            self._sounded = now
            self._sounds.play(sound)
            QApplication.alert(self.window())


def _warns_of_a_death(alarm: Alarm) -> bool:
    return alarm.sound == "warning" and alarm.deadline.kind == "death"
