"""Choosing the entries of a handout."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon.public_world import Listing
from gm_companion.features.public.handout import handout
from gm_companion.printing.handout_commands import write_handout
from gm_companion.printing.paper import PAPERS
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.tabs.world.markup import players_markup
from gm_companion.ui.tabs.world.page import EntryPage
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.choice_list import Choice, ChoiceList
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.world.entry import KINDS

_EMPTY = "Nothing is chosen. Click entries in the list to add them."


class HandoutPanel(QWidget):
    """In place of the entry's page, so that the lists and the search serve for choosing."""

    changed = Signal()
    all_wanted = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.chosen: dict[str, None] = {}
        self.heading = label(role="heading")
        self.listing = ChoiceList("In the handout", _EMPTY)
        self.page = EntryPage()
        self.page.pictures.use(controller)
        self.listing.passed.connect(self.preview)
        self.listing.doubleClicked.connect(lambda: self.toggle(self.listing.key or ""))
        self.remove = button("Take out", lambda: self.toggle(self.listing.key or ""))
        self.paper = Pick("Paper", [(words, word) for word, words in PAPERS.items()])
        self.pdf = button("Save PDF…", lambda: self._ask("PDF (*.pdf)", "pdf"), tone="primary")
        self.more = button("More…", self._offer_more, tip="Other kinds of file, and listing Ties and members")
        self._listing = Listing()
        self.clear = button("Clear", self._clear)
        choosing = flow(button("Add all listed", self.all_wanted.emit), self.remove, self.clear)
        preview = label("As the players will read it", role="heading")
        saving = flow(self.pdf, self.paper, self.more)
        layout = column(self.heading, self.listing, choosing, preview, self.page, saving, spacing=4)
        layout.setStretch(1, 1)
        layout.setStretch(4, 2)
        self.setLayout(layout)

    def toggle(self, id_: str) -> None:
        if id_ in self.chosen:
            del self.chosen[id_]
            self.changed.emit()
        else:
            self.add([id_])

    def add(self, ids: list[str]) -> None:
        entries = gazetteer_of(self._controller.session.campaign).entries
        self.chosen |= dict.fromkeys(id_ for id_ in ids if id_ in entries and not entries[id_].secret)
        self.changed.emit()

    def refresh(self, previewed: str) -> None:
        entries = gazetteer_of(self._controller.session.campaign).entries
        self.chosen = {id_: None for id_ in self.chosen if id_ in entries and not entries[id_].secret}
        self.heading.setText(self._heading())
        self.listing.fill(Choice(id_, entries[id_].name, KINDS[entries[id_].kind].label) for id_ in self.chosen)
        for each in (self.pdf, self.clear):
            each.setEnabled(bool(self.chosen))
        self.preview(previewed)

    def preview(self, id_: str) -> None:
        campaign = self._controller.session.campaign
        self.remove.setEnabled(self.listing.mark(id_))
        if id_ not in gazetteer_of(campaign).entries:
            self.page.show_markup("")
            return
        self.page.show_markup(players_markup(handout(campaign, [id_], self._listing)))

    def _heading(self) -> str:
        parts = [f"Handout: {len(self.chosen):,} chosen"]
        if self._listing.ties:
            parts.append("with Ties")
        if self._listing.members:
            parts.append("with members")
        return ", ".join(parts)

    def _offer_more(self) -> None:
        menu = Menu(self)
        html = menu.add("Save HTML, for phones and e-mail…", partial(self._ask, "Web page (*.html)", "html"))
        markdown = menu.add("Save Markdown…", partial(self._ask, "Markdown (*.md)", "md"))
        for saving in (html, markdown):
            saving.setEnabled(bool(self.chosen))
        menu.addSeparator()
        for words, key in (
            ("With Ties and Antipathies to each entry", "ties"),
            ("With members of factions", "members"),
        ):
            is_on = getattr(self._listing, key)
            tick = menu.add(words, partial(self._list, self._listing._replace(**{key: not is_on})))
            tick.setCheckable(True)
            tick.setChecked(is_on)
        menu.open_under(on_screen(self.more))

    def _list(self, listing: Listing) -> None:
        self._listing = listing
        self.changed.emit()

    def _clear(self) -> None:
        self.chosen = {}
        self.changed.emit()

    def _ask(self, kinds: str, suffix: str) -> None:
        name = f"{self._controller.session.campaign.title.name} handout.{suffix}"
        ask_save(self, self._controller, "Save the handout", name, kinds, self._write)

    def _write(self, path: Path) -> None:
        entries = gazetteer_of(self._controller.session.campaign).entries
        chosen = [entries[id_] for id_ in self.chosen if id_ in entries]
        ties = "yes" if self._listing.ties else None
        members = "yes" if self._listing.members else None
        self._controller.submit(write_handout.request(str(path), chosen, self.paper.value, ties, members))
