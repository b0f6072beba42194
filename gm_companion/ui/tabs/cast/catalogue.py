"""The catalogue of skills, Abilities and spells."""

from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import catalogue_of, entry_words, ours_words, shipped, source_of
from gm_companion.features.cast.catalogue_commands import entry_request
from gm_companion.language.words import quote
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
from gm_companion.ui.widgets.panes import Pane, Panes
from gm_companion.ui.widgets.table import Rows

_KINDS = (("Abilities & spells", "ability", ""), ("Skills", "skill", ""))
_BLANK: dict[str, Entry] = {"ability": AbilityEntry("", "", 60), "skill": SkillEntry("", "")}
_FILES = "Catalogues (*.toml)"


class _Draft(NamedTuple):
    """The name is kept apart, since it may still be blank, and an entry with none doesn't read back."""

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
    return {plain(entry.name): entry for entry in (catalogue.skills if kind == "skill" else catalogue.abilities)}


class CataloguePage(QWidget):
    rebuilt = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._catalogue: Catalogue | None = None
        self._live: dict[str, Entry] = {}
        self._entries: dict[str, Entry] = {}  # With those that shipped and were removed.
        self._editing: tuple[str, str] | None = None  # The kind, and the key; an empty key is a new entry.
        self._loaded: Entry | None = None  # As the form had it before any typing.
        self._drafts: dict[tuple[str, str], Entry] = {}  # Typed and not saved: looking at another loses nothing.
        self.kind, self.search = SubTabs(_KINDS), text_box("Find")
        self.kind.changed.connect(self._kind_changed)
        self.search.textChanged.connect(self._list)
        empty = "Nothing matches. Press New to add it."
        self.table = Rows("Catalogue", {"Name and prerequisites": 0, "From": 84}, self._cells, empty, height=38)
        self.table.picked.connect(lambda: self._edit(self.table.key))
        self.abilities, self.skills, self._forms = AbilityForm(), SkillForm(), Pages(self.rebuilt.emit)
        for needs in (self.abilities.skills, self.abilities.after):
            needs.grown.connect(self.rebuilt)
        self.heading, self.ours = label(role="heading"), label(tone="warning", wrap=True)
        self.new, self.save = button("New", self._new), button("Save", self._save, tone="primary")
        self.discard = button("Discard changes", self._discard)
        self.remove = button("Remove", lambda: self._on_entry("remove"), tip="Sheets that have it keep it")
        self.restore = button("Restore", lambda: self._on_entry("restore"), tip="Put it back as it shipped")
        self.bring_in = button("Import catalogue…", self._import, tip="From a TOML file, or another campaign's")
        self.send_out = button("Export catalogue…", self._export, tip="This campaign's own entries and templates")
        left = column(
            flow(self.kind, self.search, fill=True), self.table, flow(self.new, self.bring_in, self.send_out), spacing=4
        )
        buttons = flow(self.save, self.discard, self.remove, self.restore)
        right = column(
            self.heading, self._forms if cramped() else scrolling(self._forms), self.ours, buttons, spacing=4
        )
        for side in (left, right):
            side.setStretch(1, 1)
        give_way(self.table)
        self.setLayout(column(Panes(Pane(left, tall=220), Pane(right, tall=200), least=700)))
        for draft in Unfinished(self, controller, "catalogue-drafts.json", list[_Draft], self._unsaved).kept or ():
            if entry := draft.skill or draft.ability:
                self._drafts["skill" if draft.skill else "ability", draft.key] = replace(entry, name=draft.name)

    def _unsaved(self) -> list[_Draft] | None:
        drafts = dict(self._drafts)
        if self._editing and self._loaded and (typed := self._form.entry) != self._loaded:
            drafts[self._editing] = typed
        return [_Draft.of(key, entry) for (_, key), entry in drafts.items()] or None

    @property
    def _form(self) -> Any:
        return self.skills if self._editing and self._editing[0] == "skill" else self.abilities

    def refresh(self) -> None:
        if (catalogue := catalogue_of(self._controller.present.campaign)) is not self._catalogue:
            self._catalogue = catalogue
            waiting = None if self._editing else next(reversed(self._drafts), None)  # From before quitting.
            if waiting:
                self.kind.choose(waiting[0])
            self._list()
            _, key = self._editing or waiting or ("", next(iter(self._entries), ""))
            self._edit(key if key in self._entries else "")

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
        listed = self._entries.items()
        self.table.show_rows(
            [k for k, e in listed if not wanted or wanted in plain(f"{entry_words(e)} {e.description}")]
        )

    def _cells(self, key: str) -> list[Cell]:
        entry, gone = self._entries[key], key not in self._live
        name = Cell(entry.name, bold=not gone, struck=gone, below=entry_words(entry)[len(entry.name) + 2 :])
        unsaved = (self.kind.value, key) in self._drafts
        return [name, Cell("Removed" if gone else source_of(entry), "muted", below="not saved" * unsaved)]

    def _edit(self, key: str) -> None:
        if self._editing and self._loaded:
            self._drafts.pop(self._editing, None)
            if (typed := self._form.entry) != self._loaded:
                self._drafts[self._editing] = typed
        kind, catalogue = self.kind.value, catalogue_of(self._controller.present.campaign)
        self._editing, entry = (kind, key), self._entries.get(key, _BLANK[kind])
        self._forms.turn_to(self._form)
        self._form.show_entry(entry, catalogue)
        self._loaded = self._form.entry
        if draft := self._drafts.pop(self._editing, None):
            self._form.show_entry(draft, catalogue)
        self.table.pick(key)
        self.table.repaint_changes()
        self.heading.setText(
            f"{'Change this' if key else 'A new'} {'skill' if kind == 'skill' else 'Ability or spell'}"
        )
        self.ours.setText(ours_words(entry.ours))
        self.ours.setVisible(bool(entry.ours))
        self.remove.setEnabled(key in self._live)
        self.restore.setEnabled(key in _of_kind(shipped(), kind) and (key not in self._live or bool(entry.id)))

    def _new(self) -> None:
        self._edit("")
        self._form.name.setFocus()

    def _discard(self) -> None:
        self._loaded = None
        self._edit(self._editing[1] if self._editing else "")

    def _save(self) -> None:
        entry = self._form.entry
        old = self._live.get(self._editing[1]) if self._editing else None
        if not old and (same := self._live.get(plain(entry.name))):  # A command would replace it without a word.
            self._controller.warned.emit(f"The catalogue has {same.name} already. Choose it in the list to change it.")
        elif self._controller.submit(entry_request(entry, old)).state == "done":
            self._loaded = None
            self.search.clear()
            self._edit(plain(entry.name))

    def _on_entry(self, verb: str) -> None:
        if self._editing and (entry := self._entries.get(self._editing[1])):
            self._loaded = None
            self._controller.run(f"catalogue {verb} {self.kind.value} {quote(entry.name)}")
            self._discard()

    def _import(self) -> None:
        ask_open(self, self._controller, "Import a catalogue", _FILES, "import catalogue")

    def _export(self) -> None:
        name = f"{self._controller.present.campaign.title.name} catalogue.toml"
        ask_save(self, self._controller, "Export the catalogue", name, _FILES, "export catalogue")
