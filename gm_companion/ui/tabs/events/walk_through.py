"""Ending an event, a step at a time. Play goes on meanwhile, and the last step makes one request of the choices."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from gm_companion.campaign.queries.schedule import current_event
from gm_companion.campaign.tables.events import Event
from gm_companion.features.events.arguments import Exceptions
from gm_companion.features.events.commands import end
from gm_companion.games.registry import plays_live
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.open_step import OpenStep
from gm_companion.ui.tabs.events.recovery_step import RecoveryStep
from gm_companion.ui.tabs.events.step import Choices, Step
from gm_companion.ui.tabs.events.ties_step import TiesStep
from gm_companion.ui.tabs.events.xp_step import XpStep
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.sections import Sections
from gm_companion.ui.tabs.unfinished import Unfinished
from gm_companion.ui.widgets.basics import STRETCH, Elided, button, card, column, keep_its_room, label, set_tone
from gm_companion.ui.widgets.flow import flow

_TITLES = ("Still open", "Burned Ties", "XP", "Recovery", "Finish")


class LastStep(Page):
    """What the command will say, a sentence to a line."""

    def __init__(self, controller: Controller, request: Callable[[], Request]) -> None:
        super().__init__(controller)
        self._request = request
        self.summary = label(wrap=True)
        self.caution = label(tone="warning", wrap=True)
        self.end = button("End the event", lambda: self._end(overruling=False), tone="primary")
        self.anyway = button(
            "End it with them still dying",
            lambda: self._end(overruling=True),
            tip="They don't recover, and their time runs on with the next advance or event",
        )
        about = label("This is what ending it will do. One Undo takes it all back.", tone="muted", wrap=True)
        summary = card(column(self.caution, self.summary, margin=10))
        self.setLayout(column(about, summary, flow(self.end, self.anyway), STRETCH))

    def refresh(self, changed: bool) -> None:
        if changed:
            reply = self.controller.preview(self._request())
            ready = reply.state == "preview"
            self.summary.setText(reply.message)
            set_tone(self.summary, "" if ready else "warning")
            self.caution.setText(reply.caution.message if reply.caution else "")
            self.caution.setVisible(bool(reply.caution))
            self.end.setEnabled(ready)
            self.anyway.setVisible(any(offer.kind == "overrule" for offer in reply.offers))

    def _end(self, overruling: bool) -> None:
        self.controller.submit(self._request()._replace(overruling=overruling), select=False)


class WalkThrough(Page):
    left = Signal()  # The referee would rather keep playing.

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.open = OpenStep(controller)
        self.ties = TiesStep(controller)
        self.xp = XpStep(controller)
        self.recovery = RecoveryStep(controller)
        self._steps: list[Step] = [self.open, self.ties, self.xp, self.recovery]
        self.last = LastStep(controller, self._request)
        self.sections = Sections(dict(zip(_TITLES, (*self._steps, self.last), strict=True)))
        self._route = self.sections.panels
        self.title = Elided("title")
        self.back = button("◀ Back", lambda: self._turn(-1))
        self.onward = button("Next ▶", lambda: self._turn(1), tone="primary")
        self.leave = button("Keep playing", self.left.emit, tip="Back to the register. Your choices here are kept.")
        for each in (self.back, self.onward):
            keep_its_room(each)
        layout = column(self.title, self.sections, flow(self.back, self.onward, self.leave))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._event: Event | None = None
        self._unfinished = Unfinished(self, controller, "ending.json", Choices, self._choices)
        self.sections.turned.connect(self._enable)

    def refresh(self, changed: bool) -> None:
        event = current_event(self.controller.present.campaign)
        if changed and event:
            self.title.say(f"Ending {event.name}")
            self._suit_the_games()
            if not self._event or self._event.id != event.id:
                self._begin(event)
            self._event = event
        self.sections.current.refresh(changed)

    def _suit_the_games(self) -> None:
        """Only Lace & Steel has Ties and XP."""
        self._route = self.sections.panels
        if not plays_live(self.controller.present.campaign):
            self._route = [self.open, self.recovery, self.last]
        for title, panel, tab in zip(_TITLES, self.sections.panels, self.sections.buttons, strict=True):
            tab.setVisible(panel in self._route)
            if panel in self._route:
                tab.setText(f"{self._route.index(panel) + 1}. {title}")
        if self.sections.current not in self._route:
            self.sections.turn_to(self.open)

    def _begin(self, event: Event) -> None:
        choices = self._unfinished.kept
        if not choices or choices.event != event.id:
            choices = Choices(event.id, xp=self.xp.each.value())  # What everyone gets is likely to be the same.
        for step in self._steps:
            step.take_up(choices)
        self.sections.turn_to(self.open)

    def _choices(self) -> Choices | None:
        if not self._event:
            return self._unfinished.kept
        choices = Choices(self._event.id)
        for step in self._steps:
            step.note_in(choices)
        return choices

    def _request(self) -> Request:
        for step in self._steps:
            step.refresh(True)  # A call may have come in since it was looked at.
        timers = "cancel" if self.open.cancel_timers.isChecked() else None
        duels = "keep" if self.open.keep_duels.isChecked() else None
        return end.request(
            xp=self.xp.each.number,
            timers=timers,
            duels=duels,
            exceptions=Exceptions(self.xp.exceptions(), self.ties.exceptions()),
            unhealed=self.recovery.unhealed() or None,
        )

    def _turn(self, by: int) -> None:
        place = self._route.index(self.sections.current)
        self.sections.turn_to(self._route[place + by])

    def _enable(self) -> None:
        self.back.setVisible(self.sections.place > 0)
        self.onward.setVisible(self.sections.current is not self.last)
