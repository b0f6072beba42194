"""The catalogue of skills, Abilities and spells."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import (
    catalogue_of,
    entry_terms,
    entry_words,
    ours_words,
    shipped,
    source_of,
)
from gm_companion.features.cast.catalogue_commands import (
    catalogue_remove,
    catalogue_restore,
    entry_request,
    export_catalogue,
    import_catalogue,
)
from gm_companion.language.request import Request
from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, Entry, SkillEntry
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_open, ask_save
from gm_companion.ui.tabs.cast.entry_forms import AbilityForm, SkillForm
from gm_companion.ui.tabs.cast.pages import Pages
from gm_companion.ui.tabs.unfinished import Unfinished
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import button, column, label, scrolling
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs, text_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.popups import Menu, on_screen

_KINDS = (("Abilities & spells", "ability", ""), ("Skills", "skill", ""))
_BLANK: dict[str, Entry] = {"ability": AbilityEntry("", "", 60), "skill": SkillEntry("", "")}
_NOUNS = {"ability": "Ability or spell", "skill": "skill"}
_FILES = "Catalogues (*.toml)"


class _Place(NamedTuple):
    """Which entry of the list."""

    kind: str
    key: str  # Empty for a new one.


class _Draft(NamedTuple):
    """An unsaved entry, as it is kept on disk.

    The name is kept apart, since it may still be blank, and an entry with none doesn't read back.
    """

    key: str
    name: str
    skill: SkillEntry | None
    ability: AbilityEntry | None

    @classmethod
    def of(cls, key: str, entry: Entry) -> "_Draft":
        if isinstance(entry, SkillEntry):
            return cls(key, entry.name, replace(entry, name="draft"), None)
        return cls(key, entry.name, None, replace(entry, name="draft"))


def _of_kind(catalogue: Catalogue, kind: str) -> dict[str, Entry]:
    entries = catalogue.skills if kind == "skill" else catalogue.abilities
    return {plain(entry.name): entry for entry in entries}


class CataloguePage(QWidget):
    rebuilt = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._catalogue: Catalogue | None = None
        self._live: dict[str, Entry] = {}
        self._entries: dict[str, Entry] = {}  # With those that shipped and were removed.
        self._editing: _Place | None = None
        self._loaded: Entry | None = None  # As the form had it before any typing.
        self._drafts: dict[_Place, Entry] = {}  # Typed and not saved: looking at another loses nothing.
        self.kind = SubTabs(_KINDS)
        self.search = text_box("Find")
        self.kind.changed.connect(self._kind_changed)
        self.search.textChanged.connect(self._list)
        empty = "Nothing matches. Press New to add it."
        self.table = MenuRows("Catalogue", {"Name and prerequisites": 0, "From": 84}, self._cells, empty, height=38)
        self.table.picked.connect(lambda: self._edit(self.table.key))
        self.table.doubleClicked.connect(lambda: self._form.name.setFocus())
        self.table.menu_wanted.connect(lambda place: self._entry_menu().open_under(place))
        self.abilities = AbilityForm()
        self.skills = SkillForm()
        self._forms = Pages(self.rebuilt.emit)
        for needs in (self.abilities.skills, self.abilities.after):
            needs.grown.connect(self.rebuilt)
        self.heading = label(role="heading")
        self.ours = label(tone="warning", wrap=True)
        self.new = button("New", self._new)
        self.save = button("Save", self._save, tone="primary")
        self.more = button("More ▾", self._open_more, tip="Discard changes, remove or restore; import and export")
        self.problem = label(tone="danger", wrap=True)
        self._lay_out()
        unfinished = Unfinished(self, controller, "catalogue-drafts.json", list[_Draft], self._unsaved)
        for draft in unfinished.kept or ():
            if entry := draft.skill or draft.ability:
                self._drafts[_Place(entry.kind, draft.key)] = replace(entry, name=draft.name)

    def _lay_out(self) -> None:
        finding = flow(self.kind, self.search, self.new, fill=True)
        left = column(finding, self.table, spacing=4)
        forms = self._forms if cramped() else scrolling(self._forms)
        buttons = flow(self.save, self.more)
        right = column(self.heading, forms, self.ours, self.problem, buttons, spacing=4)
        for side in (left, right):
            side.setStretch(1, 1)
        give_way(self.table)
        self.setLayout(column(Panes(Pane(left, tall=220), Pane(right, tall=200), least=700)))

    def _unsaved(self) -> list[_Draft] | None:
        drafts = self._drafts | self._being_typed()
        return [_Draft.of(place.key, entry) for place, entry in drafts.items()] or None

    def _being_typed(self) -> dict[_Place, Entry]:
        """What is in the form, if that has been changed."""
        if self._editing and self._loaded and self._form.entry != self._loaded:
            return {self._editing: self._form.entry}
        return {}

    @property
    def _form(self) -> Any:
        if self._editing and self._editing.kind == "skill":
            return self.skills
        return self.abilities

    @property
    def _key(self) -> str:
        """That of the entry in the form."""
        return self._editing.key if self._editing else ""

    def refresh(self) -> None:
        catalogue = catalogue_of(self._controller.present.campaign)
        if catalogue is self._catalogue:
            return
        self._catalogue = catalogue
        place = self._editing
        if not place and self._drafts:  # From before quitting.
            place = next(reversed(self._drafts))
            self.kind.choose(place.kind)
        self._list()
        if not place:
            self._edit(next(iter(self._entries), ""))
        elif place.key in self._entries:
            self._edit(place.key)
        else:
            self._edit("")

    def show_entry(self, kind: str, name: str) -> None:
        self.kind.choose(kind)
        self.search.clear()
        self._list()
        self._edit(plain(name))

    def _kind_changed(self) -> None:
        self._list()
        self._edit(next(iter(self.table.rows.keys), ""))

    def _list(self) -> None:
        self._live = _of_kind(catalogue_of(self._controller.present.campaign), self.kind.value)
        self._entries = dict(sorted((_of_kind(shipped(), self.kind.value) | self._live).items()))
        wanted = plain(self.search.text())
        texts = {key: plain(f"{entry_words(entry)} {entry.description}") for key, entry in self._entries.items()}
        self.table.show_rows([key for key, text in texts.items() if wanted in text])

    def _cells(self, key: str) -> list[Cell]:
        entry = self._entries[key]
        gone = key not in self._live
        name = Cell(entry.name, bold=not gone, struck=gone, below=entry_terms(entry))
        source = "Removed" if gone else source_of(entry)
        note = "not saved" if _Place(self.kind.value, key) in self._drafts else ""
        return [name, Cell(source, "muted", below=note)]

    def _edit(self, key: str) -> None:
        self._drafts |= self._being_typed()
        kind = self.kind.value
        catalogue = catalogue_of(self._controller.present.campaign)
        entry = self._entries.get(key, _BLANK[kind])
        self._editing = _Place(kind, key)
        self._forms.turn_to(self._form)
        self._form.show_entry(entry, catalogue)
        self._loaded = self._form.entry
        if draft := self._drafts.pop(self._editing, None):
            self._form.show_entry(draft, catalogue)
        self.table.choose(key)
        self.table.repaint_changes()
        lead = "Change this" if key else "A new"
        self.heading.setText(f"{lead} {_NOUNS[kind]}")
        self.ours.setText(ours_words(entry.ours))
        self.ours.setVisible(bool(entry.ours))
        self.problem.hide()

    def _entry_menu(self) -> Menu:
        """What can be done with the entry in the form, besides saving it."""
        menu = Menu(self)
        entry = self._entries.get(self._key)
        is_live = self._key in self._live
        if self._being_typed():
            menu.add("Discard changes", self._discard)
        if is_live:
            menu.add("Remove (sheets that have it keep it)", partial(self._submit_for_entry, catalogue_remove.request))
        has_shipped = self._key in _of_kind(shipped(), self.kind.value)
        if entry and has_shipped and (entry.id or not is_live):
            menu.add("Restore it as it shipped", partial(self._submit_for_entry, catalogue_restore.request))
        return menu

    def _open_more(self) -> None:
        menu = self._entry_menu()
        menu.addSeparator()
        menu.add("Import a catalogue…", self._import)
        menu.add("Export this campaign's entries and templates…", self._export)
        menu.open_under(on_screen(self.more))

    def _new(self) -> None:
        """What was looked for in vain is likely to be its name."""
        self._edit("")
        if not self.table.rows.keys and not self._form.name.text():
            self._form.name.setText(self.search.text().strip())
        self._form.name.setFocus()

    def _discard(self) -> None:
        self._loaded = None
        self._edit(self._key)

    def _save(self) -> None:
        entry = self._form.entry
        old = self._live.get(self._key)
        same = self._live.get(plain(entry.name))
        if same and not old:  # A command would replace it without a word.
            self.problem.setText(f"✖ The catalogue has {same.name} already. Choose it in the list to change it.")
            self.problem.show()
        elif self._controller.submit(entry_request(entry, old)).state == "done":
            self._loaded = None
            self.search.clear()
            self._edit(plain(entry.name))

    def _submit_for_entry(self, request: Callable[[Entry], Request]) -> None:
        if entry := self._entries.get(self._key):
            self._loaded = None
            self._controller.submit(request(entry))
            self._discard()

    def _import(self) -> None:
        def chosen(path: Path) -> None:
            self._controller.submit(import_catalogue.request(str(path)))

        ask_open(self, self._controller, "Import a catalogue", _FILES, chosen)

    def _export(self) -> None:
        def chosen(path: Path) -> None:
            self._controller.submit(export_catalogue.request(str(path)))

        name = f"{self._controller.present.campaign.title.name} catalogue.toml"
        ask_save(self, self._controller, "Export the catalogue", name, _FILES, chosen)
