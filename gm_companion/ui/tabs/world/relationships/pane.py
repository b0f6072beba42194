"""The drawing with its controls, and whom it is centred on."""

from functools import partial

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.features.canon.relationships import Web
from gm_companion.ui.tabs.world.relationships.drawing import WebDrawing
from gm_companion.ui.tabs.world.relationships.layout import MOST_AT_ONCE
from gm_companion.ui.widgets.basics import Elided, button, column, label, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.popups import Menu
from gm_companion.world.entry import CAST, MISSING

_EVERYONE = ""
_HINT = "Click a name to open it, and double-click to centre on it."
_NONE_YET = (
    "Nobody is tied to anybody yet. Press Add a relationship, or centre on one of the book's people."
    " Ties and Antipathies on sheets are drawn too."
)


class RelationshipsPane(QWidget):
    opened = Signal(str)  # The id of an entry, a character or a name that leads nowhere.
    sheet_wanted = Signal(str)
    link_wanted = Signal(str)  # From this one; or, if empty, from whoever is open.

    def __init__(self) -> None:
        super().__init__()
        self._web: Web | None = None
        self._for_players = False
        self._centre = _EVERYONE
        self._chosen = ""
        self._open_entry = ""
        self.centre = Pick("Centre on", width=16)
        self.add = button("Add a relationship…", self._add, tip="From the person who is open, or else from a new one")
        self.drawing = WebDrawing()
        self.hint = Elided()
        set_tone(self.hint, "muted")
        layout = column(flow(label("Centre on"), self.centre, self.add), self.drawing, self.hint, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.centre.activated.connect(lambda: self._centre_on(self.centre.value))
        self.drawing.picked.connect(self._pick)
        self.drawing.centre_wanted.connect(self._centre_on)
        self.drawing.menu_wanted.connect(self._open_menu)

    def show_web(self, web: Web, open_entry: str, for_players: bool) -> None:
        self._web = web
        self._for_players = for_players
        if open_entry != self._open_entry:
            self._open_entry = open_entry
            self._chosen = next((key for key, party in web.parties.items() if party.id == open_entry), "")
        self._refresh()

    def bring_in(self, id_: str) -> None:
        """Centre on this entry, unless the drawing of everyone has it."""
        if self._web and id_ in self._web.tied:
            in_the_whole = id_ in self._web.ours and len(self._web.ours) <= MOST_AT_ONCE
            self._chosen = id_
            self._centre = _EVERYONE if in_the_whole else id_
            self._refresh()

    def _refresh(self) -> None:
        web = self._web
        assert web
        choices = [(web.parties[party].name, party) for party in web.tied]
        if self._centre not in web.tied:
            self._centre = _EVERYONE
        if self._chosen not in web.tied:
            self._chosen = ""
        if len(web.ours) <= MOST_AT_ONCE:
            choices.insert(0, ("Everyone", _EVERYONE))
        elif not self._centre:
            self._centre = max(web.ours, key=lambda party: len(web.neighbours(party)))
        self.centre.offer(choices)
        self.centre.choose(self._centre)
        self.add.setVisible(not self._for_players)
        self.drawing.empty = "No relationship is public." if self._for_players else _NONE_YET
        self.drawing.show_web(web, self._centre or None, self._chosen or None)
        hint = _HINT
        if self._centre:
            hint += " +2 is two more to see."
        if not self._for_players:
            hint += " † Secret."
        self.hint.say(hint)

    def _pick(self, party: str) -> None:
        assert self._web
        self._chosen = party
        self._refresh()
        self.opened.emit(self._web.parties[party].id)

    def _centre_on(self, party: str) -> None:
        self._centre = party
        if party:
            self._pick(party)
        else:
            self._refresh()

    def _add(self) -> None:
        if self._web and self._chosen:
            self.link_wanted.emit(self._web.parties[self._chosen].id)
        else:
            self.link_wanted.emit("")

    def _open_menu(self, party: str, place: QRect) -> None:
        assert self._web
        id_ = self._web.parties[party].id
        menu = Menu(self)
        menu.add("Centre on them", partial(self._centre_on, party))
        if not self._for_players and not id_.startswith(MISSING):
            menu.add("Add a relationship…", partial(self.link_wanted.emit, id_))
        if not self._for_players and id_.startswith(CAST):
            menu.add("Open their sheet", partial(self.sheet_wanted.emit, id_))
        menu.open_under(place)
