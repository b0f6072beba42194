"""Choosing what to print, for whom, and on which paper."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.features.rosters.arguments import WHY_EMPTY, group
from gm_companion.games.registry import GAMES, most_played
from gm_companion.language.request import Request
from gm_companion.printing.commands import print_cards, print_crib, print_sheets
from gm_companion.printing.paper import PAPERS, Paper
from gm_companion.printing.running_order import print_cues
from gm_companion.rules.text import counted, unmarked
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save, local_paper
from gm_companion.ui.dialogs.placing import fit_beside, titled
from gm_companion.ui.dialogs.print_preview import PrintPreview
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, text_box, tick_box
from gm_companion.ui.widgets.table import Rows


class _Kind(NamedTuple):
    title: str
    about: str


_KINDS = {
    "sheets": _Kind("Character sheets", "Two-sided, with Abilities in full on the back. Your notes stay off."),
    "cards": _Kind("NPC cards", "Eight to a page, to cut out."),
    "crib": _Kind("Referee's crib", "The rules on one page, under this campaign's house rules."),
    "cues": _Kind("Running order", "Times, cues, places and who is needed. It is for the crew, and not the players."),
}
_CUE_COPIES = [
    ("Without my notes", ""),
    ("With notes, less what is secret", "notes"),
    ("My own copy, with secrets", "secrets"),
]
_WHO = [
    ("Everyone", "all"),
    ("Players", "players"),
    ("NPCs", "npcs"),
    ("At the event", "present"),
    ("Those ticked", ""),
]


class PrintDialog(QDialog):
    _last_paper: Paper | None = None

    def __init__(self, parent: QWidget, controller: Controller, kind: str = "sheets") -> None:
        super().__init__(parent)
        self.setWindowTitle("Print to PDF")
        self._controller = controller
        self._ticked = {controller.person.id} if controller.person else set()
        self._included: set[str] = set()  # The group that is chosen, or else those ticked.
        self._previewed: Request | None = None
        self._make_controls()
        self._lay_out()
        self.kind.choose(kind)
        self.kind.changed.connect(self._kind_chosen)
        for pick in (self.who, self.paper, self.game, self.cue_copy):
            pick.activated.connect(self._refresh)
        self.notes.toggled.connect(self._refresh)
        self.search.textChanged.connect(self._refresh)
        self.people.opened.connect(self._tick)
        controller.updated.connect(self._follow)
        self._refresh()
        controller.jobs.warm_up("gm_companion.printing.preview")
        fit_beside(self, controller, 940, 560)
        self.kind.buttons[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _make_controls(self) -> None:
        self.kind = Segments([(kind.title, word, kind.about) for word, kind in _KINDS.items()])
        self.who = Pick("For whom", _WHO, width=11)
        self.paper = Pick("Paper", [(title, word) for word, title in PAPERS.items()])
        self.paper.choose(self._last_paper or local_paper())
        self.game = Pick("Game", [(game.title, game.word) for game in GAMES], width=14)
        self.game.choose(most_played(self._controller.present.campaign).word)
        self.notes = tick_box("With my notes", "On NPCs' cards only.")
        self.cue_copy = Pick("How much of each cue", _CUE_COPIES, width=24)
        self.search = text_box("Find a character")
        self.people = Rows(
            "Characters to tick",
            {" ": 30, "No.": 60, "Name": 0},
            self._cells,
            "Nobody to list. Clear the search, or choose another game.",
        )
        self.preview = PrintPreview(self._controller)
        self.previewing = tick_box("Preview", "Show the pages in place of these choices")
        self.about = Excerpt(3)
        self.confirm = button("Save as PDF…", self._ask_where, tone="primary")

    def _lay_out(self) -> None:
        self._whom = titled("For", self.who)
        self._which_game = titled("Game", self.game)
        self._list = QWidget()
        self._list.setLayout(column(self.search, self.people))
        paper = titled("Paper", self.paper)
        settings = flow(self._whom, self._which_game, self.cue_copy, paper, self.notes, spacing=10)
        self._choices = QWidget()
        choices = column(self.kind, settings, self._list, None, self.about, spacing=8)
        choices.setStretch(2, 100)
        self._choices.setLayout(choices)
        beside = row(spacing=12)
        beside.addWidget(self._choices, 1)
        beside.addWidget(self.preview, 1)
        buttons = row(self.previewing, None, button("Cancel", self.close), self.confirm)
        layout = column(beside, buttons, margin=12, spacing=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if cramped():  # The two take turns.
            self.preview.hide()
            self.previewing.toggled.connect(self._choices.setHidden)
            self.previewing.toggled.connect(self.preview.setVisible)
        else:
            self.previewing.hide()

    def _chosen(self) -> list[Anyone]:
        present = self._controller.present
        if self.who.value:
            return group(present, self.who.value)
        return [who for who in present.campaign.everyone if who.id in self._ticked]

    def _request(self, file: str) -> Request:
        if self.kind.value == "crib":
            return print_crib.request(file, self.game.value, self.paper.value)
        if self.kind.value == "cues":
            copy = self.cue_copy.value
            return print_cues.request(file, copy == "notes", copy == "secrets", self.paper.value)
        if self.kind.value == "cards":
            return print_cards.request(file, self._chosen(), self.notes.isChecked(), self.paper.value)
        return print_sheets.request(file, self._chosen(), self.paper.value)

    def _cells(self, who: str) -> list[Cell]:
        person = self._controller.present.campaign.people.get(who)
        if not person:
            return [Cell()] * 3
        mark = "☑" if who in self._included else "☐"
        return [Cell(mark), Cell(str(person.number), "muted"), Cell(person.name, name=True)]

    def _kind_chosen(self) -> None:
        if self.who.value in ("all", "npcs"):
            usual = "npcs" if self.kind.value == "cards" else "all"
            self.who.choose(usual)
        self._refresh()

    def _tick(self) -> None:
        if self.people.key is not None:
            self._ticked = self._included ^ {self.people.key}
            self.who.choose("")
            self._refresh()

    def _follow(self, changed: bool) -> None:
        if changed:
            self._refresh()
            self.preview.draw_again()

    def _refresh(self) -> None:
        is_of_people = self.kind.value in ("sheets", "cards")
        self._whom.setVisible(is_of_people)
        self._list.setVisible(is_of_people)
        self._which_game.setVisible(self.kind.value == "crib")
        self.cue_copy.setVisible(self.kind.value == "cues")
        self.notes.setVisible(self.kind.value == "cards")
        self._included = {who.id for who in self._chosen()}
        wanted = unmarked(self.search.text())
        cast = self._controller.present.campaign.everyone
        self.people.show_rows([who.id for who in cast if wanted in unmarked(who.name) or wanted == str(who.number)])
        is_ready = not is_of_people or bool(self._included)
        self.confirm.setEnabled(is_ready)
        self._preview(is_ready)
        if is_ready:
            self.about.say(f"Printing {self._what()}. {_KINDS[self.kind.value].about}", "muted")
        else:
            self.about.say(WHY_EMPTY.get(self.who.value, "Tick someone in the list."), "warning")

    def _preview(self, is_ready: bool) -> None:
        request = self._request("preview.pdf") if is_ready else None
        if request is None or request != self._previewed:
            self._previewed = request
            self.preview.show_print(request)

    def _what(self) -> str:
        if self.kind.value == "crib":
            return "the referee's crib"
        if self.kind.value == "cues":
            return "the running order"
        return counted(len(self._included), self.kind.value.removesuffix("s"))

    def _ask_where(self) -> None:
        def chosen(path: Path) -> None:
            PrintDialog._last_paper = self.paper.value
            reply = self._controller.submit(self._request(str(path)))
            if reply.state == "done":
                self.close()
            else:
                self.previewing.setChecked(False)
                self.about.say(reply.message, "danger")

        name = f"{self._controller.present.campaign.title.name[:45]} {self.kind.value}.pdf"
        ask_save(self, self._controller, "Save as PDF", name, "PDF (*.pdf)", chosen)
