"""Alarms: seen and heard until acknowledged, in a box beside the reply that never takes the keyboard."""

from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame

from gm_companion.features.clock.commands import acknowledge
from gm_companion.features.clock.deadlines import WARNING, Alarm
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, set_tip, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt

TOGETHER = 3000  # Alarms this close share one sound, unless the later is worse.
REPEAT = 30_000
_WORST_LAST = ("", "warning", "alarm", "death")
MOST_LINES = 50
# By the worst sound that is ringing.
_HEADINGS = {"warning": "▲ 1 minute", "alarm": "● TIME", "death": "✖ DEATH"}
_TONES = {"": "", "warning": "warning", "alarm": "danger", "death": "danger"}


class AlarmBox(QFrame):
    def __init__(self, controller: Controller, sounds: Sounds) -> None:
        super().__init__()
        self._controller = controller
        self._sounds = sounds
        self._last_sound = ""
        self._sounded = -REPEAT
        self._was_ringing = False
        self.setProperty("role", "card")
        self.setAccessibleName("Alarms")
        self.heading = label(role="title")
        self.text = Excerpt(3)
        text = f"Acknowledge  {Key.ACKNOWLEDGE}" if px(100) < 125 else f"Seen  {Key.ACKNOWLEDGE}"
        self.acknowledge = button(text, lambda: controller.submit(acknowledge.request()), tone="danger")
        self._answer = column(self.heading, self.acknowledge, spacing=0)
        layout = row(self._answer, self.text, spacing=10)
        layout.setContentsMargins(6, 1, 4, 2)
        self.setLayout(layout)
        self.hide()
        self.silence = label(role="heading", tone="warning")  # For the status line: why no alarm would be heard.
        controller.rang.connect(self._ring)
        sounds.changed.connect(self._hear_of_the_device)

    def set_slim(self, slim: bool, height: int) -> None:
        """Two lines high, in place of three. It is no taller than the reply, so nothing moves when it comes."""
        self.setFixedHeight(height)
        self.text.set_lines(2 if slim else 3)
        self._answer.setDirection(QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom)
        self._answer.setSpacing(8 if slim else 0)

    def refresh(self) -> None:
        alarms = self._controller.watch.alarms
        worst = alarms[0].sound if alarms else ""
        tone = _TONES[worst]
        self.setVisible(bool(alarms))
        if alarms:
            self._show(alarms, worst)
        self._show_silence()
        if tone == "danger" and self._controller.session.timeline.real() - self._sounded >= REPEAT:
            self._ring(worst)
        elif self._was_ringing and not alarms:
            self._last_sound = ""
            self._sounds.stop()
        self._was_ringing = bool(alarms)

    def _show(self, alarms: list[Alarm], worst: str) -> None:
        heading = _HEADINGS[worst]
        if worst == "warning" and any(alarm.deadline.until(self._controller.present) > WARNING for alarm in alarms):
            heading = "▲ Soon"
        alike = sum(alarm.sound == worst for alarm in alarms)
        if alike > 1:
            heading += f" ×{alike}"
        self.heading.setText(heading)
        self.text.say(self._lines(alarms))
        set_tone(self, _TONES[worst])
        set_tone(self.heading, _TONES[worst])

    def _show_silence(self) -> None:
        words = ""
        if self._sounds.muted:
            words = "▲ Sound is MUTED"
        elif self._sounds.failure:
            words = "▲ NO SOUND"
        if words != self.silence.text():
            self.silence.setText(words)
            set_tip(self.silence, self._sounds.failure or f"{Key.MUTE} turns it back on.")

    def _lines(self, alarms: list[Alarm]) -> str:
        # Whoever can still be saved comes first, where the text is sure to be seen.
        in_order = sorted(alarms, key=lambda alarm: not _warns_of_a_death(alarm))
        lines = [alarm.text(self._controller.present) for alarm in in_order[:MOST_LINES]]
        if self._sounds.failure and not self._sounds.muted:
            lines.append(self._sounds.failure)
        return "\n".join(lines)

    def _hear_of_the_device(self) -> None:
        """What is still ringing when sound comes back went unheard, so it sounds at once."""
        alarms = self._controller.watch.alarms
        if alarms and not self._sounds.failure:
            self._last_sound = ""
            self._ring(alarms[0].sound)
        self.refresh()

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
