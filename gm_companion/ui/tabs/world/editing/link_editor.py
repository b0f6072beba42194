"""An entry's typed links, in the editor."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.world.editing.draft import DraftLink
from gm_companion.ui.tabs.world.editing.writing import NameBox, Suggest
from gm_companion.ui.widgets.basics import button, column, row, set_tip
from gm_companion.ui.widgets.choice_list import Choice, ChoiceList
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, text_box, tick_box
from gm_companion.world.entry import JOURNAL_PAGE
from gm_companion.world.link_types import LINK_WORDS, is_built_in, link_key, link_type, stored_words
from gm_companion.world.names import name_key

_BUILT_IN = [(link_type(word).label, word) for word in LINK_WORDS]
_LIKELIEST = {"person": "", "faction": "based-in", "event": "happened-in", JOURNAL_PAGE: "involves"}
_EMPTY = "No links yet. Choose a kind or type your own, such as lover; name the other end; and press Add link."


class LinkEditor(QWidget):
    changed = Signal()

    def __init__(self, suggest: Suggest) -> None:
        super().__init__()
        self._links: tuple[DraftLink, ...] = ()
        self.type = Pick("Lover, rival, owes…", typed=True, width=14)
        self.type.setAccessibleName("Kind of link")
        self.to = NameBox("An entry or a character", suggest)
        self.back = text_box("How it reads from the other end (optional)")
        set_tip(self.back, "For “father”, perhaps “daughter”. The same words make it mutual.")
        self.secret = tick_box("Secret link", "Leave this link out of handouts, though both its ends are public")
        self.listing = ChoiceList("Links", _EMPTY)
        self.listing.setMinimumHeight(40)
        self.remove = button("Remove link", self._remove)
        tools = flow(self.secret, button("Add link", self._add), self.remove)
        self.setLayout(column(row(self.type, self.to), self.back, tools, self.listing))
        self.to.returnPressed.connect(self._add)
        self.back.returnPressed.connect(self._add)
        self.to.completed.connect(self._completed)
        self.to.textEdited.connect(self.changed)
        self.type.editTextChanged.connect(self._type_changed)
        self.listing.passed.connect(lambda: self.remove.setEnabled(True))
        self.listing.doubleClicked.connect(self._take_up)

    @property
    def links(self) -> tuple[DraftLink, ...]:
        """All of them, with any that is typed but not yet added, which was surely meant."""
        to = self.to.text().strip()
        if not to:
            return self._links
        words = stored_words(self.type.value)
        back = "" if is_built_in(words) else self.back.text().strip()
        others = [
            old for old in self._links if link_key(old.type) != link_key(words) or name_key(old.to) != name_key(to)
        ]
        return (*others, DraftLink(words, to, self.secret.isChecked(), back))

    def begin(self, links: tuple[DraftLink, ...], kind: str, own_words: list[str]) -> None:
        self.type.offer([*as_is(own_words), *_BUILT_IN])
        self.type.choose(_LIKELIEST.get(kind, "part-of"))
        self._type_changed()
        self._show(links)

    def _show(self, links: tuple[DraftLink, ...]) -> None:
        self._links = links
        self.to.clear()
        self.back.clear()
        self.secret.setChecked(False)
        self.listing.fill(_choice(number, link) for number, link in enumerate(links))
        self.listing.mark(None)
        self.remove.setEnabled(False)

    def _type_changed(self) -> None:
        self.back.setVisible(not is_built_in(self.type.value))

    def _completed(self) -> None:
        """A link in the GM's own words has its other end still to be put in words."""
        if is_built_in(self.type.value):
            self._add()
        else:
            self.back.setFocus()

    def _add(self) -> None:
        if not self.type.value:
            self.type.setFocus()
            return
        self._show(self.links)
        self.to.setFocus()
        self.changed.emit()

    def _remove(self) -> None:
        self._show(tuple(link for n, link in enumerate(self._links) if str(n) != self.listing.key))
        self.changed.emit()

    def _take_up(self) -> None:
        """Put the chosen link back in the boxes, to be changed."""
        if self.listing.key is None:
            return
        link = self._links[int(self.listing.key)]
        self._show(tuple(each for each in self.links if each != link))
        self.type.choose(link.type)
        self.to.setText(link.to)
        self.back.setText(link.back)
        self.secret.setChecked(link.secret)


def _choice(number: int, link: DraftLink) -> Choice:
    details = []
    if link.back:
        details.append(f"back: {link.back}")
    if link.secret:
        details.append("GM only")
    return Choice(str(number), f"{link_type(link.type).label}: {link.to}", ", ".join(details))
