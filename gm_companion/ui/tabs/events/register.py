"""The event under way: who is here, who came late, and who has gone."""

from PySide6.QtCore import Signal

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import span_words, visit_words
from gm_companion.campaign.queries.schedule import Visit, current_event, visits
from gm_companion.campaign.records import Anyone
from gm_companion.features.events.commands import absent, check_in, check_out
from gm_companion.features.events.night import is_night, morning
from gm_companion.features.field.casualties import filtered
from gm_companion.games.registry import plays_live
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.night import ask_night
from gm_companion.ui.tabs.events.attendance import WhenPick
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import Elided, button, column, keep_its_room, label, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.menu_rows import MenuRows


class Register(Page):
    end_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.name = Elided("title")
        self.about = label(tone="muted", wrap=True)
        self.end = button("End the event…", self.end_wanted.emit, tip="Go through what is open. Nothing ends yet.")
        self.night = button("Night…", self._night_or_morning, tip="Halt, dawn and recovery in one step; then Morning")
        self.search = text_box("Find")
        self.when = WhenPick("When they came or went")
        self.arrive = button("Check in", self._check_in, tone="primary")
        self.leave = button("Check out", self._check_out, tip="They left early, and still get the XP")
        self.absent = button("Never came", self._never_came, tip="They were checked in by mistake")
        columns = {"#": 52, "Name": 0, "Player": 0, "Attendance": 0}
        self.table = MenuRows("Register", columns, self._cells, "Nobody here. Add characters on the Cast tab.")
        give_way(self.table, "Player")
        keep_rows(self.table)
        moves = flow(self.search, self.arrive, self.leave, self.when, self.absent)
        self.setLayout(column(row(self.name, self.night, self.end), self.about, moves, self.table))
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.table.allow_several()
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.acted_on_by(self, self.arrive, self.leave, self.absent)
        self.table.doubleClicked.connect(self._double_clicked)
        keep_its_room(self.when)

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        event = current_event(present.campaign)
        if not changed or not event:
            return
        came = visits(present.campaign, event).values()
        gone = sum(visit.left is not None for visit in came)
        count = f"{len(came) - gone} here"
        if gone:
            count += f", and {gone} left early"
        span = span_words(present, event)
        self.name.say(event.name)
        self.night.setVisible(plays_live(present.campaign) or is_night(present))
        self.night.setText("Morning: resume" if is_night(present) else "Night…")
        self.about.setText(f"{span[0].upper()}{span[1:]}. {count}. Choose people to check them in or out.")
        shown = [who.id for who in filtered(present.campaign.everyone, self.search.text())]
        self.table.show_rows(shown)
        if len(shown) == 1:
            self.table.choose(shown[0])
        self._enable()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _visit(self, who: str) -> Visit | None:
        campaign = self.controller.present.campaign
        if event := current_event(campaign):
            return visits(campaign, event).get(who)
        return None

    def _is_here(self, who: Anyone) -> bool:
        visit = self._visit(who.id)
        return visit is not None and visit.left is None

    def _may_arrive(self) -> list[Anyone]:
        return [who for who in self._selected() if not self._is_here(who)]

    def _may_leave(self) -> list[Anyone]:
        return [who for who in self._selected() if self._is_here(who)]

    def _came(self) -> list[Anyone]:
        return [who for who in self._selected() if self._visit(who.id)]

    def _enable(self) -> None:
        """Each button comes with somebody that it would apply to."""
        self.arrive.setVisible(bool(self._may_arrive()))
        self.leave.setVisible(bool(self._may_leave()))
        self.absent.setVisible(bool(self._came()))
        self.when.setVisible(bool(self._selected()))

    def _double_clicked(self) -> None:
        if self._may_arrive():
            self._check_in()

    def _cells(self, key: str) -> list[Cell]:
        who = self.controller.present.campaign.people[key]
        number = Cell(str(who.number), "muted", digits=True)
        return [number, Cell(who.name, name=True), Cell(who.player), self._state_cell(key)]

    def _state_cell(self, who: str) -> Cell:
        present = self.controller.present
        event = current_event(present.campaign)
        visit = self._visit(who)
        if not event or not visit:
            return Cell("not checked in", "muted")
        note = visit_words(present, event, visit)
        if visit.left is not None:
            return Cell(note, "warning")
        if note:
            return Cell(f"✔ here, {note}", "good")
        return Cell("✔ here", "good")

    def _night_or_morning(self) -> None:
        if is_night(self.controller.present):
            self.controller.submit(morning.request())
        else:
            ask_night(self, self.controller)

    def _check_in(self) -> None:
        self._submit(check_in.request(self._may_arrive(), self.when.at))

    def _check_out(self) -> None:
        self._submit(check_out.request(self._may_leave(), self.when.at))

    def _never_came(self) -> None:
        self._submit(absent.request(self._came()))

    def _selected(self) -> list[Anyone]:
        people = self.controller.present.campaign.people
        return [people[key] for key in self.table.chosen if key in people]

    def _submit(self, request: Request) -> None:
        self.controller.submit(request)
        self.when.choose("")
