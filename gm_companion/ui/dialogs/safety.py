"""The players' safety notes, and the button that opens them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import crew_names
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.safety import Player, characters_of, played_by, player_of
from gm_companion.campaign.subjects import Subject
from gm_companion.features.rosters.commands import export_safety
from gm_companion.features.safety.arguments import EVERYONE
from gm_companion.features.safety.commands import erase_note, rewrite_note
from gm_companion.features.safety.notes import called, row_of
from gm_companion.language.request import Request
from gm_companion.printing.commands import print_safety
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.widgets.basics import button, column, compact, label, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.keyboard import PopupCalls
from gm_companion.ui.widgets.table import Rows
from gm_companion.ui.widgets.text_area import TextArea

PRIVATE = "Kept on this laptop only. They reach no phone, player screen or ordinary print."


def open_safety(parent: QWidget, controller: Controller, first: Sequence[Anyone] = ()) -> None:
    """The players of the `first` characters head the list."""
    SafetyDialog(parent.window(), controller, first)


def safety_button(parent: QWidget, controller: Controller, whose: Callable[[], Sequence[Anyone]]) -> QPushButton:
    tip = "The real player's allergies, conditions and whom to ring"
    return compact(button("✚ Safety", lambda: open_safety(parent, controller, whose()), tip=tip))


def has_a_note(present: Present, person: Anyone) -> bool:
    """Or may have one that this laptop can't show, which the referee must be told."""
    return bool(present.safety.trouble or present.safety.about(present.campaign, person))


class SafetyDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, first: Sequence[Anyone]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Players' safety notes")
        self._controller = controller
        self._first = {person.id for person in first}
        self._shown: Player | None = None
        self._to_erase: Player | None = None
        self.search = text_box("Find a player, character or number")
        self.players = Rows("Players", {"Player": 0, "Note": 0}, self._cells, "Nobody is found.", height=42)
        self.heading = label(role="title", wrap=True)
        self.plays = label(tone="muted", wrap=True)
        self.note = TextArea("Safety note", "Allergies, conditions, where their medicine is, whom to ring.")
        self.message = Excerpt(3)
        self._save_button = button("Save", self._save, tip="It is also saved as you leave the box", tone="primary")
        self._erase_button = button("Erase for good", self._erase, tone="danger")
        self._erase_button.hide()
        self._lay_out()
        self.search.textChanged.connect(self._list)
        self.players.picked.connect(lambda: self._show(self.players.key))
        self.note.left.connect(self._save)
        self.note.modificationChanged.connect(self._save_button.setEnabled)
        controller.changed.connect(self._follow)
        controller.destroyed.connect(self.deleteLater)
        self._list()
        trouble = controller.present.safety.trouble
        self.message.say(trouble or PRIVATE, "danger" if trouble else "muted")
        show_with_room(self, 880, 440)
        self.search.setFocus()

    def _lay_out(self) -> None:
        menu = QMenu(self)
        menu.addAction("Print for the first aider…", partial(self._write, "PDF (*.pdf)", "pdf", print_safety.request))
        menu.addAction("Export for another laptop…", partial(self._write, "CSV (*.csv)", "csv", export_safety.request))
        menu.addSeparator()
        menu.addAction("Erase this note…", lambda: self._ask_to_erase(self._shown))
        menu.addAction("Erase every note…", lambda: self._ask_to_erase(EVERYONE))
        PopupCalls(menu)
        self.more = QPushButton("More", autoDefault=False)
        self.more.setMenu(menu)
        buttons = flow(self._save_button, self._erase_button, self.more, button("Close", self.close))
        right = column(self.heading, self.plays, self.note, self.message, buttons)
        right.setStretch(2, 1)
        whole = row(column(self.search, self.players), right, margin=10, spacing=12)
        whole.setStretch(0, 1)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def _follow(self, subjects: frozenset[Subject]) -> None:
        if subjects & {Subject.SAFETY, Subject.CAST}:
            self._list(reorder=False)

    def _list(self, *, reorder: bool = True) -> None:
        """Saving a note moves no row, since that happens as another is clicked."""
        found = self._found()
        if not reorder:
            places = {player.key: place for place, player in enumerate(self.players.rows.keys)}
            found.sort(key=lambda player: places.get(player.key, len(places)))
        self.players.show_rows(found)
        shown = next((player for player in found if self._shown and player.key == self._shown.key), None)
        if reorder and self.search.text():
            shown = None  # The best match is shown, and not whoever matched the first letter.
        self._show(shown or next(iter(found), None))

    def _found(self) -> list[Player]:
        """Whoever has the number that was typed, then those asked for, and among equals those who have a note."""
        present = self._controller.present
        campaign = present.campaign
        players = {key: player_of(characters[0]) for key, characters in played_by(campaign).items()}
        players |= {crew.key: crew for crew in map(Player, crew_names(campaign)) if crew.key not in players}
        players |= {key: note.player for key, note in present.safety.by_key.items()}
        wanted = plain(self.search.text())
        ranked = []
        for player in players.values():
            characters = characters_of(campaign, player)
            names = [player.name, *(f"{person.name} {person.number}" for person in characters)]
            if wanted in plain(" ".join(names)):
                is_numbered = any(str(person.number) == wanted for person in characters)
                is_first = any(person.id in self._first for person in characters)
                has_note = bool(present.safety.of(player))
                ranked.append((not is_numbered, not is_first, not has_note, not player.name, player.key, player))
        return [rank[-1] for rank in sorted(ranked)]

    def _text_of(self, player: Player | None) -> str:
        note = self._controller.present.safety.of(player) if player else None
        return note.text if note else ""

    def _cells(self, player: Player) -> list[Cell]:
        about = row_of(self._controller.present.campaign, player, self._text_of(player))
        first, *others = about.note.splitlines() or [""]
        note = Cell(first, below="; ".join(others)) if first else Cell("No note", tone="muted")
        return [Cell(about.player, bold=bool(first), below=about.characters), note]

    def _show(self, player: Player | None) -> None:
        if player != self._shown:
            self._save()
            self._erase_button.hide()
            self.note.document().setModified(False)
        self._shown = player
        self.players.pick(player)
        self.note.setEnabled(player is not None)
        about = row_of(self._controller.present.campaign, player, "") if player else None
        self.heading.setText(about.player if about else "")
        self.plays.setText(about.characters if about else "")
        if not self.note.document().isModified() and self.note.toPlainText().strip() != self._text_of(player):
            self.note.setPlainText(self._text_of(player))
        self._save_button.setEnabled(self.note.document().isModified())

    def _save(self) -> None:
        document = self.note.document()
        if not self._shown or not document.isModified():
            return
        text = self.note.toPlainText()
        document.setModified(False)  # First, since saving refreshes the list.
        if not text.strip():
            self.note.setPlainText(self._text_of(self._shown))
            self._ask_to_erase(self._shown)
        elif not self._submit(rewrite_note.request(self._shown, text)):
            self.note.setPlainText(text)
            document.setModified(True)

    def _ask_to_erase(self, player: Player | None) -> None:
        if player != EVERYONE and not self._text_of(player):
            self.message.say("There is no note to erase.", "muted")
            return
        whose = "every player's note"
        if player and player != EVERYONE:
            whose = f"the note for {called(self._controller.present.campaign, player)}"
        self._to_erase = player
        self.message.say(f"Erase {whose}? Neither undo nor a backup can bring it back.", "danger")
        self._erase_button.show()

    def _erase(self) -> None:
        self._erase_button.hide()
        if self._to_erase:
            self._submit(erase_note.request(self._to_erase))

    def _write(self, kinds: str, ending: str, request: Callable[[str], Request]) -> None:
        def chosen(path: Path) -> None:
            self._submit(request(str(path)))

        ask_save(self, self._controller, "Save the safety notes", f"Safety notes.{ending}", kinds, chosen)

    def _submit(self, request: Request) -> bool:
        reply = self._controller.submit(request, select=False)
        is_done = reply.state == "done"
        self.message.say(reply.message, "good" if is_done else "danger")
        return is_done

    def reject(self) -> None:
        self._save()
        super().reject()
