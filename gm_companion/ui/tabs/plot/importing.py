"""The preview of a running order from a spreadsheet, with a say in how it is read."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.cues.importing.commands import import_cues
from gm_companion.features.cues.importing.headings import FIELDS, IGNORE
from gm_companion.features.rosters.encodings import CODE_PAGES
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.placing import fit_beside
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows

_COLUMNS = {"Row": 70, "Cue": 0, "When": 190, "Change": 110, "Command": 130}
_DATES = {"dmy": "Day first, as in 31/12", "mdy": "Month first, as in 12/31"}
_DAYS = {day.lower(): day for day in ("Day 1", "Day 2", "Day 3", "Friday", "Saturday", "Sunday")}


class ImportCues(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import the running order from {path.name}")
        self._controller = controller
        self._path = path
        self._options: dict[str, Any] = {}
        self._fields: dict[str, str] = {}  # By a column's letter.
        self._data: dict[str, Any] = {}
        self._lines: list[list[Cell]] = []
        self.rows = Rows("What would be imported", _COLUMNS, lambda line: self._lines[line], "")
        give_way(self.rows, "Command", "Row", share=140)
        self.message = Excerpt(4)
        self.options = button("How it is read ▾", self._open_options, tip="Columns, days, dates and accents")
        self.confirm = button("Import", self._import, tone="primary")
        buttons = row(self.options, None, button("Cancel", self.close), self.confirm)
        self.setLayout(column(self.rows, self.message, buttons, margin=12))
        controller.jobs.fetched.connect(self._refresh)
        controller.updated.connect(self._follow)
        controller.replied.connect(self._hear)
        controller.secrecy_changed.connect(self.close)
        fit_beside(self, controller, 780, 480)
        self._refresh()

    def _request(self, preview: bool) -> Request:
        columns = tuple(self._fields.items()) or None
        return import_cues.request(str(self._path), preview, columns=columns, **self._options)

    def _follow(self, changed: bool) -> None:
        if changed:
            self._refresh()

    def _refresh(self) -> None:
        reply = self._controller.preview(self._request(preview=True))
        outcome = reply.outcome
        self._data = (outcome and outcome.data) or {}
        faults = self._data.get("faults", [])
        self.rows.show_rows(())
        self._lines = [_cells(each) for each in self._data.get("cues", [])]
        self.rows.show_rows(range(len(self._lines)))
        self.confirm.setEnabled(bool(self._lines) and not faults)
        if faults:
            self.message.say("\n".join(["✖ Nothing can be imported until the file is mended.", *faults]), "danger")
        elif outcome:
            self.message.say(outcome.brief or reply.message)
        else:
            self.message.say(f"✖ {reply.message}", "danger")

    def _open_options(self) -> None:
        menu = Menu(self)
        menu.add("Read the file again", self._refresh)
        menu.addSeparator()
        for each in self._data.get("columns", []):
            branch = menu.branch(f"Column {each['column']}, {each['heading'][:30]}: {each['field']}")
            for field in (*FIELDS, IGNORE):
                branch.add(field.capitalize(), partial(self._tell, each["column"], field))
        menu.addSeparator()
        sheets = {name: name for name in self._data.get("sheets", [])}
        self._add_option(menu, "Sheet", "sheet", sheets)
        self._add_option(menu, "Rows with no day are on", "day", _DAYS)
        self._add_option(menu, "Dates in figures", "dates", _DATES)
        if self._data.get("encoding") or "encoding" in self._options:
            self._add_option(menu, "Accents", "encoding", CODE_PAGES)
        menu.open_under(on_screen(self.options))

    def _add_option(self, menu: Menu, title: str, option: str, choices: dict[str, str]) -> None:
        if len(choices) > 1:
            branch = menu.branch(title)
            for value, text in choices.items():
                branch.add(text, partial(self._choose, option, value))

    def _choose(self, option: str, value: str) -> None:
        self._options[option] = value
        if option == "sheet":
            self._fields = {}
        self._refresh()

    def _tell(self, column_letter: str, field: str) -> None:
        """The latest word on a field is the one that counts."""
        self._fields = {each: held for each, held in self._fields.items() if held != field or held == IGNORE}
        self._fields[column_letter] = field
        self._refresh()

    def _import(self) -> None:
        """If the file has been saved again since it was shown, it is shown afresh first."""
        shown = self._data
        self._refresh()
        if self._data == shown:
            self._controller.submit(self._request(preview=False))

    def _hear(self, reply: Reply) -> None:
        if reply.request != self._request(preview=False):
            return
        if reply.state == "done":
            self.close()
        else:
            self.message.say(f"✖ {reply.message}", "danger")


def _cells(cue: dict[str, Any]) -> list[Cell]:
    tone = "muted" if cue["effect"] == "unchanged" else ""
    return [
        Cell(cue["row"], "muted"),
        Cell(cue["name"], tone),
        Cell(cue["when"], tone),
        Cell(cue["effect"], tone),
        Cell(cue["command"] or "", "warning"),
    ]
