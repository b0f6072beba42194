"""An entry's typed links, in the editor."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.world.draft import DraftLink
from gm_companion.ui.tabs.world.writing import NameBox, Suggest
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.choice_list import Choice, ChoiceList
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, tick_box
from gm_companion.world.entry import LINK_TYPES
from gm_companion.world.names import name_key

_LABELS = {word.replace("_", "-"): type_.label for word, type_ in LINK_TYPES.items()}
_LIKELIEST = {"person": "member-of", "faction": "based-in", "event": "happened-in"}


class LinkEditor(QWidget):
    changed = Signal()

    def __init__(self, suggest: Suggest) -> None:
        super().__init__()
        self._links: tuple[DraftLink, ...] = ()
        self.type = Pick("Kind of link", [(label, word) for word, label in _LABELS.items()], width=10)
        self.to = NameBox("An entry or a character", suggest)
        self.secret = tick_box("Secret link", "Leave this link out of handouts, though both its ends are public")
        self.listing = ChoiceList("Links", "No links yet. Choose a kind, name the other end, and press Add link.")
        self.listing.setMinimumHeight(40)
        self.remove = button("Remove link", self._remove)
        tools = flow(self.secret, button("Add link", self._add), self.remove)
        self.setLayout(column(row(self.type, self.to), tools, self.listing))
        self.to.returnPressed.connect(self._add)
        self.to.completed.connect(self._add)
        self.to.textEdited.connect(self.changed)
        self.listing.passed.connect(lambda: self.remove.setEnabled(True))

    @property
    def links(self) -> tuple[DraftLink, ...]:
        """All of them, with any that is typed but not yet added, which was surely meant."""
        to = self.to.text().strip()
        if not to:
            return self._links
        new = DraftLink(self.type.value, to, self.secret.isChecked())
        others = [old for old in self._links if old.type != new.type or name_key(old.to) != name_key(to)]
        return (*others, new)

    def begin(self, links: tuple[DraftLink, ...], kind: str) -> None:
        self.type.choose(_LIKELIEST.get(kind, "part-of"))
        self._show(links)

    def _show(self, links: tuple[DraftLink, ...]) -> None:
        self._links = links
        self.to.clear()
        self.secret.setChecked(False)
        rows = []
        for number, link in enumerate(links):
            detail = "GM only" if link.secret else ""
            rows.append(Choice(str(number), f"{_LABELS[link.type]}: {link.to}", detail))
        self.listing.fill(rows)
        self.listing.mark(None)
        self.remove.setEnabled(False)

    def _add(self) -> None:
        self._show(self.links)
        self.to.setFocus()
        self.changed.emit()

    def _remove(self) -> None:
        self._show(tuple(link for n, link in enumerate(self._links) if str(n) != self.listing.key))
        self.changed.emit()
