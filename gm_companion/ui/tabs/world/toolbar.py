"""The controls along the top of the World tab."""

from PySide6.QtCore import QObject, Signal

from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.world.markup import OFFERED_KINDS
from gm_companion.ui.tabs.world.modes import DATES, HANDOUT, INDEX, JOURNAL, MAP, PICTURES, RELATIONSHIPS
from gm_companion.ui.tabs.world.search_box import WorldSearchBox
from gm_companion.ui.widgets.basics import button
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, SubTabs, tick_box
from gm_companion.world.entry import JOURNAL_PAGE

_MODES = (
    ("Map", MAP, "Where things are"),
    ("Timeline", DATES, "When things happened"),
    ("Index", INDEX, "Every entry, by kind, and the rules"),
    ("Journal", JOURNAL, "Your own pages, for each evening or event"),
    ("Relationships", RELATIONSHIPS, "Who is tied to whom"),
    ("Pictures", PICTURES, "Your own maps, with pins, and every other picture"),
    ("Handout", HANDOUT, "Choose entries for the players, without their secrets"),
)
_FOR_THE_GM = (PICTURES, HANDOUT)


class Toolbar(QObject):
    stepped = Signal(int)  # Back is -1, and forward 1.
    new_wanted = Signal(str)  # An entry of this kind.

    def __init__(self, parent: QObject, controller: Controller) -> None:
        super().__init__(parent)
        self.back = button("←", lambda: self.stepped.emit(-1), tip=f"Back ({Key.LAST_ENTRY})")
        self.back.setAccessibleName("Back")
        self.forward = button("→", lambda: self.stepped.emit(1), tip=f"Forward ({Key.NEXT_ENTRY})")
        self.forward.setAccessibleName("Forward")
        self.modes = SubTabs(_MODES)
        self.search = WorldSearchBox(controller)
        kinds = [(f"Add {words}", kind) for kind, words in OFFERED_KINDS.items()]
        kinds.append(("Add a journal page", JOURNAL_PAGE))
        self.add = Pick("Add an entry", kinds, width=5)
        self.add.setPlaceholderText("Add…")
        self.add.setCurrentIndex(-1)
        self.add.activated.connect(self._add)
        self.hide_secrets = tick_box("Hide secrets", "Show and find only what is public, so that the table can look")
        self.row = flow(self.back, self.forward, self.modes, self.search, self.add, self.hide_secrets, fill=True)

    def leave_handout(self) -> None:
        if self.modes.value == HANDOUT:
            self.modes.choose(INDEX)

    def show_to_players(self, players: bool) -> None:
        """Writing, choosing a handout and looking through the pictures are the GM's work, and wait."""
        self.add.setEnabled(not players)
        for (_, mode, _), each in zip(_MODES, self.modes.buttons, strict=True):
            if mode in _FOR_THE_GM:
                each.setVisible(not players)
        if players and self.modes.value in _FOR_THE_GM:
            self.modes.choose(INDEX)

    def _add(self) -> None:
        kind = self.add.value
        self.add.setCurrentIndex(-1)
        self.new_wanted.emit(kind)
