"""The event under way: who is here, who came late, and who has gone."""

from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import span_words, visit_words
from gm_companion.campaign.queries.schedule import Visit, current_event, visits
from gm_companion.features.field.casualties import filtered
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.when_pick import WhenPick
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import Elided, button, column, label, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.table import Rows


class Register(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.name, self.about = Elided("title"), label(tone="muted", wrap=True)
        self.end = button("End the event…", lambda: None, tip="Go through what is open. Nothing ends yet.")
        self.search, self.when = text_box("Find"), WhenPick("When they came or went")
        self.arrive = button("Check in", partial(self._run, "checkin"))
        self.leave = button("Check out", partial(self._run, "checkout"), tip="They left early, and still get the XP")
        self.absent = button("Never came", partial(self._run, "absent"), tip="They were checked in by mistake")
        columns = {"#": 52, "Name": 0, "Player": 0, "Attendance": 0}
        self.table = Rows("Register", columns, self._cells, "Nobody here. Add characters on the Cast tab.")
        give_way(self.table, "Player")
        keep_rows(self.table)
        moves = flow(self.search, self.arrive, self.leave, self.when, self.absent)
        self.setLayout(column(row(self.name, self.end), self.about, moves, self.table))
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.table.picked.connect(self._enable)

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        if changed and (event := current_event(present.campaign)):
            came = visits(present.campaign, event).values()
            gone = sum(visit.left is not None for visit in came)
            span = span_words(present, event)
            self.name.say(event.name)
            self.about.setText(f"U{span[1:]}. {len(came) - gone} here{f', and {gone} left early' * bool(gone)}.")
            shown = [who.id for who in filtered(present.campaign.everyone, self.search.text())]
            self.table.show_rows(shown)
            if len(shown) == 1:
                self.table.pick(shown[0])
            self._enable()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _visit(self, who: str) -> Visit | None:
        event = current_event(campaign := self.controller.present.campaign)
        return visits(campaign, event).get(who) if event else None

    def _enable(self) -> None:
        visit = self._visit(self.table.key)
        here = visit is not None and visit.left is None
        self.arrive.setEnabled(self.table.key is not None and not here)
        self.leave.setEnabled(here)
        self.absent.setEnabled(visit is not None)

    def _cells(self, key: str) -> list[Cell]:
        present, visit = self.controller.present, self._visit(key)
        who, event = present.campaign.people[key], current_event(present.campaign)
        state = Cell("not checked in", "muted")
        if visit and event:
            note = visit_words(present, event, visit)
            state = Cell(note, "warning") if visit.left else Cell(", ".join(filter(None, ("✔ here", note))), "good")
        return [Cell(str(who.number), "muted", digits=True), Cell(who.name, name=True), Cell(who.player), state]

    def _run(self, verb: str) -> None:
        if who := self.controller.present.campaign.people.get(self.table.key):
            self.controller.run(f"{verb} {who.number}{'' if verb == 'absent' else self.when.value}")
            self.when.choose("")
