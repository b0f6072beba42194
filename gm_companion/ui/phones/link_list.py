"""The referees and the players, each with when they were last heard, and buttons for their link."""

from functools import partial

from PySide6.QtCore import QRect, Signal

from gm_companion.campaign.cells import Cell
from gm_companion.phones.links import Link
from gm_companion.ui.phones.switch import PhoneSwitch
from gm_companion.ui.widgets.button_rows import ButtonRows
from gm_companion.ui.widgets.popups import Menu

PLAYERS = ""  # The name on their link.
_CODE_COLUMN = 1
_MINUTE = 60_000


class LinkList(ButtonRows):
    """Its keys are names. A revoked referee keeps their row, so that nobody else's Revoke comes under the pointer."""

    code_wanted = Signal(str)
    revoke_wanted = Signal(str)
    new_link_wanted = Signal(str)

    def __init__(self, switch: PhoneSwitch) -> None:
        super().__init__("Links", {"Who": 0, "Code": 86, "Link": 86}, self._cells, "", height=42)
        self._switch = switch
        self.pushed.connect(self._push)
        self.menu_wanted.connect(self._open_menu)

    def link_of(self, name: str) -> Link | None:
        return next((link for link in self._switch.links.all if link.name == name), None)

    def refresh(self) -> None:
        names = [PLAYERS, *self.rows.keys, *(link.name for link in self._switch.links.referees)]
        self.show_rows(list(dict.fromkeys(names)))

    def _cells(self, name: str) -> list[Cell]:
        link = self.link_of(name)
        if not link:
            return [Cell(name, "muted", struck=True, below="Revoked"), Cell(), Cell("New link", button=True)]
        who = Cell(name or "The players", bold=True, below=self._presence(link))
        if self._switch.is_quiet(link):
            who = who._replace(text=f"▲ {name}", tone="warning")
        return [who, Cell("Show code", button=True), Cell("Revoke", button=True)]

    def _presence(self, link: Link) -> str:
        if self._switch.is_connected(link):
            return "✔ Connected"
        silence = self._switch.silence(link)
        if silence is None:
            return "Not heard yet"
        if silence < _MINUTE:
            return f"Heard {silence // 1000} s ago"
        return f"Heard {silence // _MINUTE} min ago"

    def _push(self, name: str, column: int, _: QRect) -> None:
        if column == _CODE_COLUMN:
            self.code_wanted.emit(name)
        elif self.link_of(name):
            self.revoke_wanted.emit(name)
        else:
            self.new_link_wanted.emit(name)

    def _open_menu(self, name: str, place: QRect) -> None:
        menu = Menu(self)
        if self.link_of(name):
            menu.add("Show the code", partial(self.code_wanted.emit, name))
            menu.add("Revoke the link", partial(self.revoke_wanted.emit, name))
        menu.add("Give a new link", partial(self.new_link_wanted.emit, name))
        menu.open_under(place)
