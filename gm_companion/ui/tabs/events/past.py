"""Every event so far, who came to it, and its chronicle."""

from functools import partial
from pathlib import Path

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import attendees, span_words, visit_words
from gm_companion.campaign.queries.schedule import events, visits
from gm_companion.campaign.tables.events import Event
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import Elided, button, column, label, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.table import Rows


class PastEvents(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        empty = "There has been no event yet. Start one under This event."
        self.table = Rows("Events", {"Event": 0, "Came": 60}, self._event_cells, empty, height=42)
        columns = {"#": 52, "Name": 0, "Player": 0, "Attendance": 0}
        self.came = Rows("Who came", columns, self._guest_cells, "Nobody was checked in.")
        give_way(self.table, "Came")
        give_way(self.came, "Player")
        self.name, self.about = Elided("title"), label(tone="muted", wrap=True)
        self.export = button("Export its chronicle…", self._ask_for_file, tip="As Markdown, to read or pass on")
        self.rename = button("Rename…", self._ask_for_name)
        layout = row(self.table, column(self.name, self.about, flow(self.export, self.rename), self.came), spacing=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.table.picked.connect(self._show_event)

    @property
    def _event(self) -> Event | None:
        event: Event | None = self.controller.present.campaign.tables["events"].get(self.table.key)
        return event

    def refresh(self, changed: bool) -> None:
        if changed:
            self.table.show_rows(held := [event.id for event in reversed(events(self.controller.present.campaign))])
            if held and self.table.key is None:
                self.table.pick(held[0])
            self._show_event()

    def answer(self, query: str) -> None:
        if query in self.table.rows.keys:
            self.table.pick(query)
            self._show_event()

    def _show_event(self) -> None:
        present, event = self.controller.present, self._event
        span = span_words(present, event) if event else ""
        self.name.say(event.name if event else "")
        self.about.setText(span[:1].upper() + span[1:])
        self.came.empty = "Nobody was checked in." if event else "Who came to an event is listed here."
        self.came.show_rows([who.id for who, _ in attendees(present.campaign, event)] if event else [])
        for each in (self.export, self.rename):
            each.setEnabled(bool(event))

    def _event_cells(self, key: str) -> list[Cell]:
        present = self.controller.present
        event = present.campaign.tables["events"][key]
        came = str(len(visits(present.campaign, event)))
        return [Cell(event.name, bold=True, below=span_words(present, event)), Cell(came, digits=True)]

    def _guest_cells(self, key: str) -> list[Cell]:
        present, event = self.controller.present, self._event
        who, visit = present.campaign.people[key], visits(present.campaign, event).get(key) if event else None
        note = visit_words(present, event, visit) or "throughout" if event and visit else ""
        return [
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, name=True),
            Cell(who.player),
            Cell(note, "muted"),
        ]

    def _ask_for_name(self) -> None:
        if event := self._event:
            names = {"Name": [(event.name, event.name)]}
            Prompt(
                self,
                self.controller,
                "Rename the event",
                names,
                lambda new: f"event name {quote(new)} for {quote(event.name)}",
            )

    def _ask_for_file(self) -> None:
        if event := self._event:
            export = partial(self._export, event)
            ask_save(self, self.controller, "Export the chronicle", f"{event.name}.md", "Markdown (*.md)", export)

    def _export(self, event: Event, path: Path) -> None:
        self.controller.run(f"export chronicle {quote(str(path))} of {quote(event.name)}")
