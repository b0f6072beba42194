"""What can be done to entries, as menus: under More, and for a right click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.features.canon import commands
from gm_companion.features.canon.articles import Reader
from gm_companion.games.registry import games_on
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.portraits import open_portrait_menu
from gm_companion.ui.widgets.popups import Menu
from gm_companion.world.entry import JOURNAL_PAGE, Entry
from gm_companion.world.names import cast_id


def edit_words(entry: Entry) -> str:
    return "Edit" if entry.own else "Annotate or edit"


class EntryActions(QObject):
    pin_wanted = Signal()
    link_wanted = Signal(str)  # An entry's id, as for the next.
    relationships_wanted = Signal(str)
    sheet_wanted = Signal(str)  # A character's id, as links have it.
    handout_wanted = Signal(list)

    def __init__(self, panel: QWidget, more: QWidget, controller: Controller) -> None:
        super().__init__(panel)
        self._panel = panel
        self._more = more
        self._controller = controller

    def offer(self, menu: Menu, entry: Entry) -> None:
        """For the entry that is open."""
        reader = Reader(self._controller.session.campaign)
        menu.add("Add a link or a relationship…", partial(self.link_wanted.emit, entry.id))
        if entry.kind == "person":
            menu.add("Show their relationships", partial(self.relationships_wanted.emit, entry.id))
            self._offer_sheet(menu, reader, entry)
        if entry.kind not in ("rule", JOURNAL_PAGE):
            menu.add("Pin on the map…", self.pin_wanted.emit)
            of = reader.reference(entry.id)
            menu.add("Portrait…", partial(open_portrait_menu, self._panel, self._more, self._controller, of))
        menu.addSeparator()
        self.offer_for_several(menu, [entry])
        menu.addSeparator()
        if entry.amended:
            menu.add("Revert to the book's", self._submitting([commands.revert.request(entry)]))
        if entry.own:
            menu.add("Remove", self._submitting([commands.remove.request(entry)]))

    def offer_for_several(self, menu: Menu, entries: list[Entry]) -> None:
        public = [entry for entry in entries if not entry.secret]
        secret = [entry for entry in entries if entry.secret]
        if public:
            menu.add("Add to the handout", partial(self.handout_wanted.emit, [entry.id for entry in public]))
            menu.add("Make GM only", self._submitting([commands.hide.request(entry) for entry in public]))
        if secret:
            menu.add("Make public", self._submitting([commands.reveal.request(entry) for entry in secret]))

    def _offer_sheet(self, menu: Menu, reader: Reader, entry: Entry) -> None:
        if who := reader.sheet_of(entry):
            menu.add("Open their sheet", partial(self.sheet_wanted.emit, cast_id(who.id)))
            return
        for game in games_on(reader.campaign):
            menu.add(f"Give a sheet: {game.title}", self._submitting([commands.give_sheet.request(entry, game.word)]))

    def _submitting(self, requests: list[Request]) -> Callable[[], None]:
        def submit() -> None:
            for request in requests:
                self._controller.submit(request, select=False)

        return submit
