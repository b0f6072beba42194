"""Naming the next event, and ticking off who has come."""

from collections.abc import Iterable

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import is_dead, span_words
from gm_companion.campaign.queries.schedule import last_ended, next_name, visits
from gm_companion.campaign.records import Anyone
from gm_companion.features.cast.people import person_line
from gm_companion.features.events.commands import show_checklist, start
from gm_companion.features.field.casualties import filtered
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.attendance import WhenPick
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.tick_list import TickList
from gm_companion.ui.widgets.basics import STRETCH, button, column, label, row
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box


class Starting(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.name = text_box("Name of the event")
        self.search = text_box("Find")
        self.when = WhenPick("When it began")
        self.start = button("Start the event", self._start, tone="primary")
        self.checklist = button(
            "Before the event…",
            lambda: controller.submit(show_checklist.request()),
            tip="Check the sound, battery, clock and backup",
        )
        self.about = label(tone="muted", wrap=True)
        self.count = label(role="heading")
        empty = "Nobody here. Add characters on the Cast tab, or start now and check them in later."
        self.table = TickList(controller, "Who is present", {"Player": 0, "State": 0}, self._cells, empty)
        give_way(self.table, "Player")
        keep_rows(self.table)
        groups = {
            "Everyone listed": lambda: self._living(self.table.with_all_listed()),
            "Those with a player": self._players,
            "Those who came last time": self._as_before,
        }
        choices = flow(self.search, self.table.menu_button(groups), self.count)
        top = flow(self.name, self.when, self.start, fill=True)
        heading = row(label("Start an event", role="title"), STRETCH, self.checklist)
        self.setLayout(column(heading, self.about, top, choices, self.table))
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.table.changed.connect(self._show_count)

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        present = self.controller.present
        campaign = present.campaign
        previous = last_ended(campaign)
        self.table.show_rows([who.id for who in filtered(campaign.everyone, self.search.text())])
        self.name.setPlaceholderText(f"Its name, or leave it as {next_name(campaign)}")
        if previous:
            about = f"The last was {previous.name}, {span_words(present, previous)}. Starting the next resumes play."
        else:
            about = "An event keeps who came and its own chronicle, and its end settles Ties, XP and recovery."
        self.about.setText(about)
        self._show_count()

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _show_count(self) -> None:
        if ticked := self.table.ticked_people():
            self.count.setText(f"{len(ticked)} present")
        else:
            self.count.setText("Tick who is present")

    def _cells(self, who: Anyone) -> list[Cell]:
        return [Cell(who.player), Cell(person_line(self.controller.present, who), "muted")]

    def _living(self, ids: Iterable[str]) -> list[str]:
        return [who for who in ids if not is_dead(self.controller.present, who)]

    def _players(self) -> list[str]:
        return self._living(who.id for who in self.controller.present.campaign.everyone if who.player)

    def _as_before(self) -> list[str]:
        campaign = self.controller.present.campaign
        previous = last_ended(campaign)
        if not previous:
            return []
        came = visits(campaign, previous)
        return self._living(who.id for who in campaign.everyone if who.id in came)

    def _start(self) -> None:
        name = self.name.text().strip() or None
        guests = self.table.ticked_people() or None
        if self.controller.submit(start.request(name, guests, self.when.at)).state == "done":
            self.name.clear()
            self.when.choose("")
            self.table.tick(())
