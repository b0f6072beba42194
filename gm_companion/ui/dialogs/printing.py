"""Choosing what to print, for whom, and on which paper."""

from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import GAMES
from gm_companion.features.rosters.commands import group
from gm_companion.language.words import quote
from gm_companion.printing.paper import PAPERS
from gm_companion.rules.text import unmarked
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.placing import fit_beside, titled
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, text_box, tick_box
from gm_companion.ui.widgets.table import Rows

_KINDS = {
    "sheets": (
        "Character sheets",
        "Two-sided, with Abilities in full on the back. Your notes stay off.",
    ),
    "cards": ("NPC cards", "Eight to a page, to cut out."),
    "crib": ("Referee's crib", "The rules on one page, under this campaign's house rules."),
}
_WHO = [
    ("Everyone", "all"),
    ("Players", "players"),
    ("NPCs", "npcs"),
    ("At the event", "present"),
    ("Those ticked", ""),
]
_USE_LETTER = ("US", "CA", "MX", "PH", "CL", "CO")


class PrintDialog(QDialog):
    _last_paper = ""

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print to PDF")
        self._controller = controller
        self._ticked = {controller.person.id} if controller.person else set()
        self._included: set[str] = set()
        self.kind = Segments([(title, kind, tip) for kind, (title, tip) in _KINDS.items()])
        self.who, self.paper = Pick("For whom", _WHO, width=11), Pick("Paper", [(t, w) for w, t in PAPERS.items()])
        self.paper.choose(self._last_paper or ("letter" if QLocale.system().name()[-2:] in _USE_LETTER else "a4"))
        self.game = Pick("Game", [(game.title, game.word) for game in GAMES], width=14)
        self.game.choose(max(GAMES, key=lambda game: len(controller.present.campaign.playing(game.sheet))).word)
        self.notes = tick_box("With my notes", "On NPCs' cards only.")
        self.search = text_box("Find a character")
        self.people = Rows(
            "Characters to tick",
            {" ": 30, "No.": 60, "Name": 0},
            self._cells,
            "Nobody to list. Clear the search, or choose another game.",
        )
        self.about = Excerpt(3)
        self.confirm = button("Save as PDF…", self._ask_where, tone="primary")
        self._whom, self._which_game, self._list = titled("For", self.who), titled("Game", self.game), QWidget()
        self._list.setLayout(column(self.search, self.people))
        settings = flow(self._whom, self._which_game, titled("Paper", self.paper), self.notes, spacing=10)
        buttons = row(None, button("Cancel", self.close), self.confirm)
        layout = column(self.kind, settings, self._list, None, self.about, buttons, margin=12, spacing=8)
        layout.setStretch(2, 100)
        self.setLayout(layout)
        self.kind.changed.connect(self._kind_chosen)
        self.who.activated.connect(self._refresh)
        self.search.textChanged.connect(self._refresh)
        self.people.opened.connect(self._tick)
        controller.updated.connect(self._follow)
        self._refresh()
        controller.jobs.warm_up("gm_companion.printing.pdf_writer")
        fit_beside(self, controller, 520, 440)
        self.kind.buttons[0].setFocus(Qt.FocusReason.TabFocusReason)

    def line(self, file: str) -> str:
        kind, people = self.kind.value, self._controller.present.campaign.everyone
        words = f"print {kind} {quote(file)} paper={self.paper.value}"
        if kind == "crib":
            return f"{words} game={self.game.value}"
        who = self.who.value or ",".join(str(each.number) for each in people if each.id in self._ticked)
        return f"{words}{' notes' * (kind == 'cards' and self.notes.isChecked())} for {who}"

    def _cells(self, who: str) -> list[Cell]:
        if not (person := self._controller.present.campaign.people.get(who)):
            return [Cell()] * 3
        mark = "☑" if who in self._included else "☐"
        return [Cell(mark), Cell(str(person.number), "muted"), Cell(person.name, name=True)]

    def _kind_chosen(self) -> None:
        if self.who.value in ("all", "npcs"):
            self.who.choose("npcs" if self.kind.value == "cards" else "all")
        self._refresh()

    def _tick(self) -> None:
        if self.people.key is not None:
            self._ticked = self._included ^ {self.people.key}
            self.who.choose("")
            self._refresh()

    def _follow(self, changed: bool) -> None:
        if changed:
            self._refresh()

    def _refresh(self) -> None:
        kind, wanted = self.kind.value, unmarked(self.search.text())
        for widget, shown in (self._whom, kind != "crib"), (self._list, kind != "crib"), (self.notes, kind == "cards"):
            widget.setVisible(shown)
        self._which_game.setVisible(kind == "crib")
        cast = self._controller.present.campaign.everyone
        self._included = (
            {who.id for who in group(self._controller.present, self.who.value)} if self.who.value else self._ticked
        )
        self.people.show_rows([who.id for who in cast if wanted in unmarked(who.name) or wanted == str(who.number)])
        reply = self._controller.preview(self.line("a.pdf"))
        self.confirm.setEnabled(ready := reply.state == "preview")
        if ready:
            self.about.say(f"{reply.message.removesuffix(' to a.pdf…')}. {_KINDS[kind][1]}", "muted")
        else:
            self.about.say("Tick someone in the list." if reply.state == "unfinished" else reply.message, "warning")

    def _ask_where(self) -> None:
        def chosen(path: Path) -> None:
            PrintDialog._last_paper = self.paper.value
            if (reply := self._controller.run(self.line(str(path)))).state == "done":
                self.close()
            else:
                self.about.say(reply.message, "danger")

        name = f"{self._controller.present.campaign.title.name[:45]} {self.kind.value}.pdf"
        ask_save(self, self._controller, "Save as PDF", name, "PDF (*.pdf)", chosen)
