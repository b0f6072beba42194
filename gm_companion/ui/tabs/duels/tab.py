"""The Duels tab: the initiative board, beside the current duel of whichever game."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.records import Anyone
from gm_companion.features.duels import commands
from gm_companion.features.duels.overview import (
    AnyDuel,
    current_duel,
    duel_id,
    is_closed,
    listings,
    sides,
    state_words,
)
from gm_companion.games.registry import TABLETOP_GAMES, game_of_duel, games_on
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.blades_board import BladesBoard
from gm_companion.ui.tabs.duels.board import DuelBoard
from gm_companion.ui.tabs.duels.checks import ChecksPanel
from gm_companion.ui.tabs.duels.encounters import EncountersPanel
from gm_companion.ui.tabs.duels.initiative.panel import InitiativePanel
from gm_companion.ui.tabs.duels.new_duel import NewDuel
from gm_companion.ui.tabs.duels.rapier import RapierBoard
from gm_companion.ui.tabs.duels.stunts_board import StuntsBoard
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, Elided, button, column, scrolling, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.panes import Pane, Panes

INITIATIVE_WIDTH = 270
BOARDS: dict[str, Callable[[Controller], DuelBoard]] = {
    "lace": RapierBoard,
    "blades": BladesBoard,
    "stunts": StuntsBoard,
}


class DuelsTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._duel: AnyDuel | None = None
        self._ways_back: dict[str, str] = {}  # For each duel in the list, a fighter whose latest it is.
        self.initiative = InitiativePanel(controller)
        letters = 14 if cramped() else 18
        self.which = Pick("Which duel", width=letters)
        self.which.activated.connect(self._go_to_duel)
        self.state = Elided(role="heading")
        self.new = button("New duel", lambda: self._turn_to(self.new))
        self.prepare = button("Encounters", lambda: self._turn_to(self.prepare), tip="Fights that are prepared ahead")
        self.dice = button("Dice", lambda: self._turn_to(self.dice), tip="Dice and checks")
        self._switches = [self.new, self.prepare, self.dice]  # Each brings up a page in place of the duel's board.
        for switch in self._switches:
            switch.setCheckable(True)
        seat = "Seat" if px(100) > 160 else "To initiative"
        self.seat = button(
            seat, self._seat, tip="Put this duel's fighters on the board, at the score in its box or at a rolled one"
        )
        self.end = button("End", lambda: controller.submit(commands.end.request()), tip="Close this duel. Wounds stay")
        self.setting_up = NewDuel(controller, lambda game: self.sent_to.emit("Cast", game))
        self.setting_up.started.connect(self._show_board)
        self._boards: dict[str, DuelBoard] = {}
        self._stack = column(self.setting_up)
        self._holder = QWidget()
        self._holder.setLayout(self._stack)
        self._lay_out()

    def _lay_out(self) -> None:
        # With large text the whole page scrolls: one scroll bar is enough.
        boards = self._holder if cramped() else scrolling(self._holder)
        heading = flow(self.which, self.state, self.seat, self.end, *self._switches, fill=True, spacing=4)
        heading.setStretch(1, 1)
        duel = column(heading, boards, spacing=4)
        duel.setStretch(1, 1)
        initiative = Pane(self.initiative, tall=330, wide=INITIATIVE_WIDTH)
        panes = Panes(initiative, Pane(duel, tall=200), least=700, last_on_top=True)
        self.setLayout(column(panes, margin=MARGIN))

    def board(self, game: str) -> DuelBoard:
        """It is built when its game is first played, since the tabletop ones bring in the charts."""
        if game not in self._boards:
            self._boards[game] = BOARDS[game](self.controller)
            self._stack.addWidget(self._boards[game])
            self.rebuilt.emit()
        return self._boards[game]

    @cached_property
    def encounters(self) -> EncountersPanel:
        panel = EncountersPanel(self.controller)
        panel.begun.connect(self._show_board)
        self._stack.addWidget(panel)
        self.rebuilt.emit()
        return panel

    @cached_property
    def checks(self) -> ChecksPanel:
        panel = ChecksPanel(self.controller)
        self._stack.addWidget(panel)
        self.rebuilt.emit()
        return panel

    def answer(self, query: str) -> None:
        if query == "encounters":
            self.prepare.setChecked(True)
            self._turn_to(self.prepare)
        elif query == "rolls":
            self.dice.setChecked(True)
            self._turn_to(self.dice)
        elif query == "roll the round":
            self.roll_round()

    def _turn_to(self, pressed: QPushButton | None) -> None:
        for switch in self._switches:
            if switch is not pressed:
                switch.setChecked(False)
        self.refresh(True)

    def refresh(self, changed: bool) -> None:
        if changed:
            self._follow_the_current_duel()
            self.initiative.refresh()
            self._show_heading()
        shown = self._refreshed_board(changed)
        if shown.isHidden() or changed:
            for page in self._holder.children():
                if isinstance(page, QWidget) and page is not shown:
                    page.hide()
            shown.show()

    def _follow_the_current_duel(self) -> None:
        was = self._duel
        self._duel = current_duel(self.controller.present)
        if self._duel and (not was or duel_id(was) != duel_id(self._duel)):
            for switch in self._switches:
                switch.setChecked(False)

    def _refreshed_board(self, changed: bool) -> QWidget:
        """The board to show."""
        if self.prepare.isChecked():
            if changed:
                self.encounters.refresh()
            return self.encounters
        if self.dice.isChecked():
            if changed:
                self.checks.refresh()
            return self.checks
        duel = self._duel
        if not duel or self.new.isChecked():
            if changed:
                self.setting_up.refresh()
            else:
                for each in self.setting_up.lists:
                    each.repaint_changes()
            return self.setting_up
        board = self.board(game_of_duel(duel).word)
        board.show_duel(duel, changed)
        return board

    def roll_round(self) -> None:
        if self.dice.isChecked():
            self.checks.roll_now()
            return
        self._show_board()
        if self._duel:
            self.board(game_of_duel(self._duel).word).roll_round()
        else:
            self.controller.submit(commands.roll.request())  # Its refusal says how to start a duel.

    def take_offer(self) -> None:
        if self._duel:
            self.board(game_of_duel(self._duel).word).take_offer()

    def _show_board(self) -> None:
        self._turn_to(None)

    def _show_heading(self) -> None:
        duel = self._duel
        found = listings(self.controller.present)
        self._ways_back = {each.id: each.fighter for each in found}
        choices = [(each.title, each.id) for each in found]
        if not duel or not found:
            choices.insert(0, ("Choose a duel" if found else "No duel yet", ""))
        self.which.offer(choices)
        self.which.setEnabled(bool(found))
        if duel:
            self.which.choose(duel_id(duel))
            self.state.say(self._state_words(duel))
        else:
            self.which.choose("")
            self.state.say("")
        tone = "good" if duel and duel.over else ""
        set_tone(self.state, tone)
        self.new.setEnabled(duel is not None or self.prepare.isChecked() or self.dice.isChecked())
        at_a_table = any(game in TABLETOP_GAMES for game in games_on(self.controller.present.campaign))
        self.dice.setVisible(at_a_table or self.dice.isChecked())
        self.seat.setVisible(bool(self._unseated()))
        self.end.setEnabled(duel is not None and not is_closed(duel))

    def _state_words(self, duel: AnyDuel) -> str:
        """The only round that is headed is the initiative board's, if it has one. The duel's are in its log."""
        present = self.controller.present
        if duel.over or not present.campaign.board.seats:
            return state_words(present, duel)
        return game_of_duel(duel).duels.brief_terms(duel).capitalize()

    def _go_to_duel(self) -> None:
        if fighter := self._ways_back.get(self.which.value):
            self.controller.submit(commands.duel.request([self.controller.present.campaign.people[fighter]]))
            self._show_board()

    def _unseated(self) -> list[Anyone]:
        """The current duel's fighters who could be on the initiative board, and aren't."""
        if not self._duel or self._duel.over:
            return []
        present = self.controller.present
        fighters = [who for side in sides(self._duel) for who in side if present.can_act(who)]
        people = [present.campaign.people[who] for who in fighters if present.campaign.board.place(who) is None]
        return [person for person in people if not person.removed]

    def _seat(self) -> None:
        self.initiative.seat(self._unseated())
