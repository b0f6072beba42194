"""Alarms: seen and heard until acknowledged, in a box of their own that never takes the keyboard."""

from PySide6.QtWidgets import QApplication, QFrame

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


class AlarmBox(QFrame):
    def __init__(self, controller: Controller, sounds: Sounds) -> None:
        super().__init__()
        self._controller, self._sounds = controller, sounds
        self._last_sound, self._sounded = "", -REPEAT
        self.setProperty("role", "card")
        self.setAccessibleName("Alarms")
        self.heading = label(role="title")
        self.text = Excerpt(3)
        self.acknowledge = button("Acknowledge  F8" if px(100) < 150 else "Seen  F8", lambda: controller.run("ack"))
        self.setLayout(column(row(self.heading, None, self.acknowledge), self.text, margin=6, spacing=2))
        controller.rang.connect(self._ring)

    def refresh(self) -> None:
        present, alarms = self._controller.present, self._controller.watch.alarms
        worst = alarms[0].sound if alarms else ""
        tone = "" if not worst else "warning" if worst == "warning" else "danger"
        heading = {"": "No alarms", "warning": "▲ 1 minute", "alarm": "● TIME", "death": "✖ DEATH"}[worst]
        alike = sum(alarm.sound == worst for alarm in alarms)
        self.heading.setText(heading + (f" ×{alike}" if alike > 1 else ""))
        unheard = "Sound is MUTED." if self._sounds.muted else self._sounds.failure or ""
        # Whoever can still be saved comes first, where the text is sure to be seen.
        in_order = sorted(alarms, key=lambda alarm: (alarm.sound, alarm.deadline.kind) != ("warning", "death"))
        lines = [*(alarm.text(present) for alarm in in_order[:50]), *filter(None, [unheard])]
        self.text.say("\n".join(lines) or "Deaths and your timers ring here.", "" if alarms else "muted")
        set_tone(self, tone)
        set_tone(self.heading, tone or "muted")
        set_tone(self.acknowledge, "danger" if alarms else "")
        self.acknowledge.setEnabled(bool(alarms))
        if tone == "danger" and self._controller.session.timeline.real() - self._sounded >= REPEAT:
            self._ring(worst)
        elif self._last_sound and not alarms:
            self._last_sound = ""
            self._sounds.stop()
        self._prepare()

    def _prepare(self) -> None:
        controller = self._controller
        ahead = (UNSEEN_TICK * controller.live.unseen + READY_BY) * controller.session.timeline.speed
        at, sound = controller.watch.next_ring or (0, "")
        self._sounds.prepare(
            sound if at - controller.present.moment.at <= ahead and not controller.session.read_only else ""
        )

    def _ring(self, sound: str) -> None:
        now = self._controller.session.timeline.real()
        if self._controller.session.read_only:  # The window that has the campaign rings, and only it can acknowledge.
            return
        if now - self._sounded >= TOGETHER or _WORST_LAST.index(sound) > _WORST_LAST.index(self._last_sound):
            self._last_sound, self._sounded = sound, now
            self._sounds.play(sound)
            QApplication.alert(self.window())
