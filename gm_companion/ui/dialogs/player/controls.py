"""The referee's side of the player screen: how it looks, and who and what is kept off it."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.clock.timers import timers_in_order
from gm_companion.features.public.commands import clear_screen, hide, hide_timer, reveal, reveal_timer
from gm_companion.features.public.screen import is_public
from gm_companion.rules.text import unmarked
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.player.beside import SideDialog, bring_forward
from gm_companion.ui.dialogs.player.board import PublicBoard
from gm_companion.ui.dialogs.player.screen import follow, screen_updater
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, card, column, label, row, show_beside
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.table import Rows

SHOWN = Cell("● shown", "good")
HIDDEN = Cell("○ hidden", "warning", bold=True)


def open_player_controls(parent: QWidget, controller: Controller) -> "PlayerControls":
    return bring_forward(parent, PlayerControls) or PlayerControls(parent, controller)


class PlayerControls(SideDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._controller = controller
        self._updater = screen_updater(parent, controller)
        self.setWindowTitle("What the players see")
        self.preview = PublicBoard(controller)
        self.preview.setMinimumSize(240, 135)
        self.switch = button("", self._updater.toggle, tone="primary")
        self.take_down = button("Take it down", lambda: controller.submit(clear_screen.request()))
        self.search = text_box("Find a character")
        self.search.textChanged.connect(lambda: self._refresh(True))
        self.people = Rows(
            "Characters",
            {"Character": 0, "Screen": 90},
            self._person,
            "Nobody to list. Clear the search, or add characters.",
            22,
        )
        self.timers = Rows(
            "Timers", {"Timer": 0, "Screen": 90}, self._timer, "No timers. Start one on the Field tab.", 22
        )
        self.timers.hold_for_pointer(lambda: controller.present.moment.at)
        self.people.opened.connect(self._flip_person)
        self.timers.opened.connect(self._flip_timer)
        hint = label("Click a row to hide or reveal it.", tone="muted", wrap=True)
        for each in (self.people, self.timers):
            give_way(each)
        lists = column(hint, self.search, self.people, self.timers)
        lists.setStretch(2, 2)
        lists.setStretch(3, 1)
        buttons = row(self.switch, self.take_down, None, button("Close", self.close))
        left = column(card(column(self.preview, margin=1)), buttons)
        left.setStretch(0, 1)
        layout = row(left, lists, margin=8, spacing=10)
        preview_share = 1 if cramped() else 2
        layout.setStretch(0, preview_share)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(px(880), px(420))
        controller.updated.connect(self._refresh)
        self._updater.toggled.connect(self._name_switch)
        self._name_switch()
        self._refresh(True)
        show_beside(self)
        self.people.setFocus()

    def _name_switch(self) -> None:
        verb = "Close" if self._updater.screen.isVisible() else "Open"
        self.switch.setText(f"{verb} the player screen")

    def _refresh(self, changed: bool) -> None:
        follow(self.preview, self._controller, changed)
        if changed:
            self.take_down.setVisible(bool(self.preview.shown.entry or self.preview.shown.picture))
            present = self._controller.present
            wanted = unmarked(self.search.text())
            everyone = present.campaign.everyone
            found = [who for who in everyone if wanted in unmarked(who.name) or wanted == str(who.number)]
            self.people.show_rows([who.id for who in found])
            self.timers.show_rows([timer.id for timer in timers_in_order(present)])

    def _person(self, who: str) -> list[Cell]:
        person = self._controller.present.campaign.people[who]
        state = HIDDEN if person.hidden else SHOWN
        return [Cell(f"{person.number} {person.name}", name=True), state]

    def _timer(self, timer_id: str) -> list[Cell]:
        present = self._controller.present
        timer = present.campaign.timers[timer_id]
        state = SHOWN if is_public(present, timer) else HIDDEN
        return [Cell(timer.name), state]

    def _flip_person(self) -> None:
        if person := self._controller.present.campaign.people.get(self.people.key):
            command = reveal if person.hidden else hide
            self._controller.submit(command.request([person]))

    def _flip_timer(self) -> None:
        present = self._controller.present
        if timer := present.campaign.timers.get(self.timers.key):
            command = hide_timer if is_public(present, timer) else reveal_timer
            self._controller.submit(command.request(timer))
