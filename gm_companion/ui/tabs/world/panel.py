"""The open entry: its page and buttons, or its editor. Whatever is unsaved waits here for the GM to come back."""

import re
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.choosing import handle
from gm_companion.features.canon.public_world import Listing, Omissions, public_world
from gm_companion.language.words import as_word
from gm_companion.storage.disk import why
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.world.draft import Draft, Fields, fields_of, read_drafts, write_drafts
from gm_companion.ui.tabs.world.markup import NEW, entry_markup, link, missing_markup, public_link
from gm_companion.ui.tabs.world.page import Page
from gm_companion.ui.widgets.basics import Elided, button, card, column, row
from gm_companion.ui.widgets.choice_list import Choice
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.world.entry import CROSS_LINK, MISSING, Entry
from gm_companion.world.names import linkable
from gm_companion.world.rich_text import prose

if TYPE_CHECKING:
    from gm_companion.ui.tabs.world.editor import Editor


class Panel(QWidget):
    opened = Signal(str)
    pin_wanted = Signal(str)  # For what name.
    pin_moved = Signal(object)  # Where the draft in the editor has it, or None.
    located = Signal()
    editing_changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._file = controller, controller.session.folder / "drafts.json"
        self._drafts = read_drafts(self._file)
        self._discarded: tuple[str, Draft] | None = None
        self._entry: Entry | None = None
        self.editing: str | None = None  # The id of the draft in the editor.
        self._editor: Editor | None = None
        self._persistence = QTimer(self, singleShot=True, interval=1500)
        self._persistence.timeout.connect(self._keep)
        self.page = Page()
        self.page.followed.connect(self.opened)
        self.edit = button("Edit", self.start_editing)
        self.pin = button("Pin…", self._ask_pin, tip="Click its place on the map")
        self.locate = button("Show on map", self.located.emit)
        self.secrecy = button("", self._toggle_secrecy)
        self.revert = button("Revert", partial(self._run, "revert"), tip="Drop your changes. Undo brings them back.")
        self.remove = button("Remove", partial(self._run, "remove"), tip="Undo brings it back")
        self._buttons = self.edit, self.pin, self.secrecy, self.revert, self.remove, self.locate
        self._waiting, self.resume = Elided(), button("Resume", self._resume)
        self.banner = card(row(self._waiting, self.resume, margin=4))
        self.banner.setProperty("tone", "warning")
        self._reading = QWidget()
        self._reading.setLayout(column(self.page, flow(*self._buttons, spacing=4), spacing=4))
        self._layout = column(self.banner, self._reading, spacing=4)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)

    @property
    def editor(self) -> "Editor":
        if not self._editor:
            from gm_companion.ui.tabs.world.editor import Editor

            editor = self._editor = Editor(self._suggest, self._previewed)
            editor.changed.connect(self._note_draft)
            editor.saved.connect(self._save)
            editor.discarded.connect(self._discard)
            editor.pin_wanted.connect(self._ask_pin)
            self._layout.addWidget(editor, 1)
        return self._editor

    @property
    def for_players(self) -> bool:
        """The page shows only what a handout would."""
        return self._controller.session.secrets_hidden

    def has_draft(self, id_: str) -> bool:
        return id_ in self._drafts

    def show_entry(self, reader: Reader, id_: str, scrolled: int, where: str) -> None:
        """`where` labels the button that shows it on the map or the timeline, if there is to be one."""
        self._entry = reader.world.entries.get(id_)
        editing = id_ if id_ in self._drafts and not self.for_players else None
        if not editing:
            self.page.show_markup(self._markup(reader, id_), scrolled)
        self.locate.setText(where)
        self._arrange(editing)

    def show_notice(self, markup: str) -> None:
        self._entry = None
        self.page.show_markup(markup)
        self._arrange(None)

    def start_editing(self) -> None:
        if entry := self._entry:
            fields = fields_of(self._reader(), entry)
            self._begin(entry.id, Draft(fields, fields, shipped=not entry.own))

    def start_new(self, kind: str, name: str = "") -> None:
        fields = Fields(linkable(name), kind)
        self._begin(next(id_ for n in count(1) if (id_ := f"{NEW}{n}") not in self._drafts), Draft(fields, fields))

    def take_pin(self, longitude: float, latitude: float) -> None:
        at = f"{round(longitude, 2):g},{round(latitude, 2):g}"
        if self.editing:
            self.editor.pin.setText(at)
            self.editor.take_keyboard()
        else:
            self._run("pin", at)

    def take_keyboard(self) -> None:
        if self.editing:
            self.editor.take_keyboard()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._persistence.isActive():
            self._keep()

    def _markup(self, reader: Reader, id_: str) -> str:
        if self.for_players:
            if not self._entry or self._entry.secret:
                return ""
            return entry_markup(public_world(reader.campaign).article(id_, Listing(), Omissions()), public_link)
        name = id_.removeprefix(MISSING)
        return entry_markup(reader.article(self._entry)) if self._entry else missing_markup(name, reader.wanting(name))

    def _reader(self) -> Reader:
        return Reader(self._controller.session.campaign)

    def _begin(self, id_: str, draft: Draft) -> None:
        self._drafts[id_] = draft
        self.opened.emit(id_)
        self.editor.take_keyboard()

    def _arrange(self, editing: str | None) -> None:
        if editing != self.editing:
            if self.editing in self._drafts and not self._drafts[self.editing].changed:
                del self._drafts[self.editing]
            if self._editor and self._editor.isAncestorOf(self.window().focusWidget() or self):
                to_the_bar(self)
            self.editing = editing
            if editing:
                self.editor.begin(self._drafts[editing])
            self._reading.setVisible(not editing)
            self.editor.setVisible(bool(editing))
            self.pin_moved.emit(self._drafts[editing].new_pin if editing else None)
            self.editing_changed.emit()
        self._show_buttons()
        waiting = [draft.now.name or "a new entry" for id_, draft in self._drafts.items() if id_ != editing]
        self.banner.setVisible(bool(waiting or self._discarded) and not self.for_players)
        if waiting:
            self._waiting.say(f"Unsaved: {', '.join(waiting)}")
        elif self._discarded:
            self._waiting.say(f"Discarded: {self._discarded[1].now.name or 'a new entry'}")
        self.resume.setText("Resume" if waiting else "Bring back")

    def _show_buttons(self) -> None:
        entry = self._entry
        shown = [False] * len(self._buttons)
        if entry and self.for_players:
            shown[-1] = bool(self.locate.text())
        elif entry:
            shown = [True, entry.kind != "rule", True, entry.amended, entry.own, bool(self.locate.text())]
            self.edit.setText("Edit" if entry.own else "Annotate or edit")
            self.secrecy.setText("Make public" if entry.secret else "Make GM only")
        for each, visible in zip(self._buttons, shown, strict=True):
            each.setVisible(visible)

    def _run(self, verb: str, more: str = "") -> None:
        if self._entry:
            self._controller.run(f"world {verb} {as_word(handle(self._reader().world, self._entry))} {more}".strip())

    def _toggle_secrecy(self) -> None:
        self._run("reveal" if self._entry and self._entry.secret else "hide")

    def _ask_pin(self) -> None:
        name = self.editor.name.text() if self.editing else self._entry.name if self._entry else ""
        self.pin_wanted.emit(name or "the new entry")

    def _note_draft(self) -> None:
        if self.editing:
            self._drafts[self.editing] = draft = self.editor.draft
            self.pin_moved.emit(draft.new_pin)
            if not self._persistence.isActive():
                self._persistence.start()

    def _keep(self) -> None:
        self._persistence.stop()
        try:
            write_drafts(self._file, self._drafts)
        except OSError as error:
            self._controller.noticed.emit(f"The unsaved entry can't be kept in {self._file}: {why(error)}")

    def _resume(self) -> None:
        if waiting := [id_ for id_ in self._drafts if id_ != self.editing]:
            self._begin(waiting[0], self._drafts[waiting[0]])
        elif discarded := self._discarded:
            self._discarded = None
            self._begin(*discarded)
            self._keep()

    def _save(self) -> None:
        if not (id_ := self.editing):
            return
        before, draft = self._reader(), self.editor.draft
        if not draft.now.name.strip():
            self.editor.say("Give it a name first.")
            self.editor.name.setFocus()
            return
        if (line := draft.command(before, id_)) and (reply := self._controller.run(line)).state != "done":
            self.editor.say(reply.message)
            return
        self._discarded = None
        self._close(next(iter(self._reader().world.entries.keys() - before.world.entries.keys()), id_))

    def _discard(self) -> None:
        if self.editing:
            self._discarded = (self.editing, self.editor.draft) if self.editor.draft.changed else None
            self._close(self.editing)

    def _close(self, then_open: str) -> None:
        self._drafts.pop(self.editing or "", None)
        self._keep()
        self.opened.emit(then_open)

    def _suggest(self, text: str) -> list[Choice]:
        from gm_companion.features.reference.finder import finder

        reader, choices = self._reader(), []
        for result in finder(secrets_hidden=False).names(reader.campaign, text):
            name = linkable(result.name)
            if entry := reader.world.entries.get(result.key) if result.group != "cast" else None:
                to = handle(reader.world, entry)
            else:
                to = result.name if reader.named(name).id == f"cast:{result.key}" else f"cast:{result.key}"
            choices.append(Choice(name if to == result.name else f"{to}|{name}", result.name, result.label))
        return choices

    def _previewed(self, fields: Fields) -> str:
        reader = self._reader()

        def resolved_link(found: re.Match[str]) -> str:
            name = reader.linked_name(found[1].strip())
            return f"[[{reader.named(name).id}|{found[2] or name}]]"

        def resolved(text: str) -> str:
            return CROSS_LINK.sub(resolved_link, text)

        return (
            prose(resolved(fields.text), link) + prose(resolved(fields.annotation), link) or "Nothing is written yet."
        )
