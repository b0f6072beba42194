"""Ending an event, a step at a time. Play goes on meanwhile, and the last step makes one command of the choices."""

from gm_companion.campaign.queries.schedule import current_event
from gm_companion.campaign.tables.events import Event
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.open_step import OpenStep
from gm_companion.ui.tabs.events.steps import Choices, RecoveryStep, Step, TiesStep, XpStep
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.sections import Sections
from gm_companion.ui.tabs.unfinished import Unfinished
from gm_companion.ui.widgets.basics import STRETCH, Elided, button, card, column, label, set_tone
from gm_companion.ui.widgets.flow import flow


class LastStep(Page):
    """What the command will say, a sentence to a line."""

    def __init__(self, controller: Controller, steps: list[Step]) -> None:
        super().__init__(controller)
        self._steps = steps
        self.summary = label(wrap=True)
        self.end = button("End the event", lambda: controller.run(self._line(), select=False), tone="primary")
        self.anyway = button(
            "End it with them still dying",
            lambda: controller.run(f"overrule {self._line()}", select=False),
            tip="They don't recover, and their time runs on with the next advance or event",
        )
        about = label("This is what ending it will do. One Undo takes it all back.", tone="muted", wrap=True)
        self.setLayout(column(about, card(column(self.summary, margin=10)), flow(self.end, self.anyway), STRETCH))

    def refresh(self, changed: bool) -> None:
        if changed:
            reply = self.controller.preview(self._line())
            ready = reply.state == "preview"
            self.summary.setText(reply.message)
            set_tone(self.summary, "" if ready else "warning")
            self.end.setEnabled(ready)
            self.anyway.setVisible(any(offer.kind == "overrule" for offer in reply.offers))

    def _line(self) -> str:
        for step in self._steps:
            step.refresh(True)  # A call may have come in since it was looked at.
        return " ".join(["event end", *(word for step in self._steps for word in step.words())])


class WalkThrough(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.open, self.ties, self.xp, self.recovery = (
            OpenStep(controller),
            TiesStep(controller),
            XpStep(controller),
            RecoveryStep(controller),
        )
        self._steps: list[Step] = [self.open, self.ties, self.xp, self.recovery]
        self.last = LastStep(controller, self._steps)
        titles = ("1. Still open", "2. Burned Ties", "3. XP", "4. Recovery", "5. Finish")
        self.sections = Sections(dict(zip(titles, (*self._steps, self.last), strict=True)))
        self.title = Elided("title")
        self.back, self.onward = button("◀ Back", lambda: self._turn(-1)), button("Next ▶", lambda: self._turn(1))
        self.leave = button("Keep playing", lambda: None, tip="Back to the register. Your choices here are kept.")
        layout = column(self.title, self.sections, flow(self.back, self.onward, self.leave))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._event: Event | None = None
        self._unfinished = Unfinished(self, controller, "ending.json", Choices, self._choices)
        self.sections.turned.connect(self._enable)

    def refresh(self, changed: bool) -> None:
        if changed and (event := current_event(self.controller.present.campaign)):
            self.title.say(f"Ending {event.name}")
            if not self._event or self._event.id != event.id:
                self._begin(event)
            self._event = event
        self.sections.current.refresh(changed)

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

    def _turn(self, by: int) -> None:
        self.sections.turn_to(self.sections.panels[self.sections.place + by])

    def _enable(self) -> None:
        self.back.setEnabled(self.sections.place > 0)
        self.onward.setEnabled(self.sections.current is not self.last)
