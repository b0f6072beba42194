"""Every event so far, who came to it, and its chronicle."""

from functools import partial
from pathlib import Path

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import attendees, span_words
from gm_companion.campaign.queries.schedule import events, visits
from gm_companion.campaign.tables.events import Event
from gm_companion.features.chronicle.commands import export_chronicle
from gm_companion.features.events.commands import rename
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.events.attendance import attendance_cell
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import Elided, button, column, label, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.table import Rows


class PastEvents(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        empty = "There has been no event yet. Start one under This event."
        self.table = MenuRows("Events", {"Event": 0, "Came": 60}, self._event_cells, empty, height=42)
        columns = {"#": 52, "Name": 0, "Player": 0, "Attendance": 0}
        self.came = Rows("Who came", columns, self._guest_cells, "Nobody was checked in.")
        give_way(self.table, "Came")
        give_way(self.came, "Player")
        self.name = Elided("title")
        self.about = label(tone="muted", wrap=True)
        tip = "As Markdown, to read or pass on"
        self.export = button("Export its chronicle…", self._ask_for_file, tip=tip, tone="primary")
        self.rename = button("Rename…", self._ask_for_name)
        chosen = column(self.name, self.about, flow(self.export, self.rename), self.came)
        layout = row(self.table, chosen, spacing=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.table.picked.connect(self._show_event)
        self.table.acted_on_by(self, self.export, self.rename)
        self.came.doubleClicked.connect(self._open_sheet)

    @property
    def _event(self) -> Event | None:
        event: Event | None = self.controller.present.campaign.tables["events"].get(self.table.key)
        return event

    def refresh(self, changed: bool) -> None:
        if changed:
            held = [event.id for event in reversed(events(self.controller.present.campaign))]
            self.table.show_rows(held)
            if held and self.table.key is None:
                self.table.pick(held[0])
            self._show_event()

    def answer(self, query: str) -> None:
        if query in self.table.rows.keys:
            self.table.pick(query)
            self._show_event()

    def _show_event(self) -> None:
        present = self.controller.present
        event = self._event
        self.export.setVisible(event is not None)
        self.rename.setVisible(event is not None)
        if not event:
            self.name.say("")
            self.about.clear()
            self.came.empty = "Who came to an event is listed here."
            self.came.show_rows([])
            return
        span = span_words(present, event)
        self.name.say(event.name)
        self.about.setText(span[0].upper() + span[1:])
        self.came.empty = "Nobody was checked in."
        self.came.show_rows([who.id for who, _ in attendees(present.campaign, event)])

    def _event_cells(self, key: str) -> list[Cell]:
        present = self.controller.present
        event = present.campaign.tables["events"][key]
        came = str(len(visits(present.campaign, event)))
        return [Cell(event.name, bold=True, below=span_words(present, event)), Cell(came, digits=True)]

    def _guest_cells(self, key: str) -> list[Cell]:
        present = self.controller.present
        who = present.campaign.people[key]
        return [
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, name=True),
            Cell(who.player),
            attendance_cell(present, self._event, key),
        ]

    def _open_sheet(self) -> None:
        who = self.came.key
        self.sent_to.emit("Cast", f"who:{who}")
        self.controller.select(who)

    def _ask_for_name(self) -> None:
        if event := self._event:
            names = {"Name": [(event.name, event.name)]}
            Prompt(self, self.controller, "Rename the event", names, partial(rename.request, event=event))

    def _ask_for_file(self) -> None:
        if event := self._event:
            export = partial(self._export, event)
            ask_save(self, self.controller, "Export the chronicle", f"{event.name}.md", "Markdown (*.md)", export)

    def _export(self, event: Event, path: Path) -> None:
        self.controller.submit(export_chronicle.request(str(path), event))
