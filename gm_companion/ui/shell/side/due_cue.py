"""Under the rail, while a cue is due: the one that has waited longest, and the key that fires it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.commands import fire
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.plot.actions import CueMenus
from gm_companion.ui.tabs.plot.held_command import fire_and_run, forecast
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import Elided, button, by_keys, column, compact, row, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.popups import on_screen

KEY = str(Key.FIRE_CUE)
TIME_TO_SEE = 700  # Milliseconds. A press any sooner was meant for the cue before.


class DueCue(QFrame):
    wanted = Signal()  # Its key was pressed while it was folded away. Nothing is fired unseen.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._cue: Cue | None = None
        self._runs = False  # A press runs its command too.
        self._ready_at = 0
        self.setProperty("role", "card")
        self.setAccessibleName("The cue that is due")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        set_tone(self, "warning")
        self.title = Elided("heading")
        self.forecast = Excerpt(2 if cramped() else 3)
        self.fire = button(f"Fire  {KEY}", self.press, tone="primary")
        by_keys(self.fire, KEY)
        self.more = compact(button(" More ▾ ", self._open_menu, tip="Delay it, skip it, or fire it and run nothing"))
        self.setLayout(column(self.title, self.forecast, row(self.fire, self.more), margin=6, spacing=2))
        self.hide()

    def refresh(self) -> None:
        before = self._cue
        self._cue = self._longest_due()
        self.setVisible(bool(self._cue))
        if not self._cue:
            return
        if before and before != self._cue:
            self._ready_at = self._controller.session.timeline.real() + TIME_TO_SEE
        self.title.say(f"● Cue: {self._cue.name}")
        self.forecast.setVisible(bool(self._cue.command))
        self._runs = False
        if self._cue.command:
            words, works = forecast(self._controller, self._cue.command)
            self.forecast.say(words)
            # A command too long to be read here is offered under the bar, once the cue has been fired.
            self._runs = works and f"{self._cue.command} →" in self.forecast.text()
        self.fire.setText(f"Fire and run  {KEY}" if self._runs else f"Fire  {KEY}")

    def _longest_due(self) -> Cue | None:
        present = self._controller.present
        if present.secrets_hidden:
            return None
        cues = [row.deadline for row in self._controller.watch.rail if row.deadline.kind == "cue"]
        first = min(cues, key=lambda deadline: deadline.until(present), default=None)
        if not first or first.until(present) > 0:
            return None
        return cues_of(present.campaign).get(first.subject)

    def press(self) -> None:
        if not self._cue or self._controller.session.timeline.real() < self._ready_at:
            return
        if not self.isVisible():
            self.wanted.emit()
        elif self._runs:
            fire_and_run(self._controller, self._cue)
        else:
            self._controller.submit(fire.request(self._cue))

    def _open_menu(self) -> None:
        if self._cue:
            CueMenus(self, self._controller, [self._cue], on_screen(self.more), lambda *_: None).open_all()
