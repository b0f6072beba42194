"""The Events tab: this event, downtime, and all events so far."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.schedule import current_event
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.events.downtime import Downtime
from gm_companion.ui.tabs.events.past import PastEvents
from gm_companion.ui.tabs.events.register import Register
from gm_companion.ui.tabs.events.starting import Starting
from gm_companion.ui.tabs.events.walk_through import WalkThrough
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.sections import Sections
from gm_companion.ui.widgets.basics import MARGIN, column


class ThisEvent(Page):
    """Whichever of starting, the register and ending fits how things stand, so that it follows undo."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.starting = Starting(controller)
        self.register = Register(controller)
        self.ending = WalkThrough(controller)
        self._being_ended: str | None = None
        self._current: Page | None = None
        self.register.end_wanted.connect(self._begin_ending)
        self.ending.left.connect(self._keep_playing)
        self.setLayout(column(self.starting, self.register, self.ending))

    def refresh(self, changed: bool) -> None:
        wanted = self._fitting()
        wanted.refresh(changed or wanted is not self._current)
        if wanted is not self._current:
            self._current = wanted
            for panel in (self.starting, self.register, self.ending):
                if panel is not wanted:
                    panel.hide()
            wanted.show()

    def _fitting(self) -> Page:
        event = current_event(self.controller.present.campaign)
        if not event:
            return self.starting
        if event.id == self._being_ended:
            return self.ending
        return self.register

    def find_text(self) -> None:
        if self._current:
            self._current.find_text()

    def _begin_ending(self) -> None:
        if event := current_event(self.controller.present.campaign):
            self._being_ended = event.id
            self._turn(self.ending.onward)

    def _keep_playing(self) -> None:
        self._being_ended = None
        self._turn(self.register.end)

    def _turn(self, next_button: QWidget) -> None:
        """Show the panel that now fits. If the keyboard was on the last one, it goes to this button."""
        by_keys = self.isAncestorOf(self.window().focusWidget())
        self.refresh(True)
        if by_keys:
            next_button.setFocus()


class EventsTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.today = ThisEvent(controller)
        self.downtime = Downtime(controller)
        self.past = PastEvents(controller)
        self.sections = Sections({"This event": self.today, "Downtime": self.downtime, "All events": self.past})
        self.setLayout(column(self.sections, margin=MARGIN))
        self.past.sent_to.connect(self.sent_to)
        controller.replied.connect(self._follow)

    def refresh(self, changed: bool) -> None:
        self.sections.current.refresh(changed)

    def find_text(self) -> None:
        self.sections.current.find_text()

    def answer(self, query: str) -> None:
        """`query` is event, downtime, events, or an event's id."""
        running = current_event(self.controller.present.campaign)
        if query == "event" or (running and query == running.id):
            self.sections.turn_to(self.today)
        elif query == "downtime":
            self.sections.turn_to(self.downtime)
        else:
            self.sections.turn_to(self.past)
            self.past.answer(query)

    def _follow(self, reply: Reply) -> None:
        """What has just ended is shown with its chronicle's button; undoing that goes back to the walk-through."""
        if reply.outcome and self.isVisible():
            was = current_event(reply.outcome.before)
            now = current_event(reply.outcome.campaign)
            if now and not was:
                self.answer("event")
            elif was and not now and was.id in reply.outcome.campaign.tables["events"]:
                self.answer(was.id)
