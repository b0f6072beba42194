"""The Duels tab: the initiative board, beside the current duel of whichever game."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from gm_companion.features.duels.overview import AnyDuel, current_duel, duel_id, is_closed, listings, sides, state_words
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.stunts.conflict import Conflict
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.blades_board import BladesBoard
from gm_companion.ui.tabs.duels.initiative import InitiativePanel
from gm_companion.ui.tabs.duels.new_duel import NewDuel
from gm_companion.ui.tabs.duels.rapier import RapierBoard
from gm_companion.ui.tabs.duels.stunts_board import StuntsBoard
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, Elided, button, column, scrolling, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.panes import Pane, Panes

INITIATIVE_WIDTH = 246


class DuelsTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._duel: AnyDuel | None = None
        self._fighters: dict[str, int] = {}
        self.initiative = InitiativePanel(controller)
        self.which = Pick("Which duel", width=14 if cramped() else 26)
        self.which.activated.connect(self._go_to_duel)
        self.state = Elided(role="heading")
        self.new = button("New duel", lambda: self.refresh(True))
        self.new.setCheckable(True)
        self.seat = button(
            "Seat" if px(100) > 160 else "To initiative",
            self._seat,
            tip="Put this duel's fighters on the board, at the score given",
        )
        self.end = button("End", lambda: controller.run("end"), tip="Close this duel. Wounds stay")
        self.setting_up = NewDuel(controller, lambda game: self.sent_to.emit("Cast", game))
        self.setting_up.started.connect(self._show_board)
        self._boards, holder = column(self.setting_up), QWidget()
        holder.setLayout(self._boards)
        heading = flow(self.which, self.state, self.seat, self.end, self.new, fill=True, spacing=4)
        heading.setStretch(1, 1)
        # With large text the whole page scrolls: one scroll bar is enough.
        (beside := column(heading, holder if cramped() else scrolling(holder), spacing=4)).setStretch(1, 1)
        board = Pane(beside, tall=200)
        panes = Panes(Pane(self.initiative, tall=330, wide=INITIATIVE_WIDTH), board, least=700, last_on_top=True)
        self.setLayout(column(panes, margin=MARGIN))

    # A board is built when its game is first played: the tabletop ones bring in the charts.
    @cached_property
    def rapier(self) -> RapierBoard:
        self._add(board := RapierBoard(self.controller))
        return board

    @cached_property
    def blades(self) -> BladesBoard:
        self._add(board := BladesBoard(self.controller))
        return board

    @cached_property
    def stunts(self) -> StuntsBoard:
        self._add(board := StuntsBoard(self.controller))
        return board

    def _add(self, board: QWidget) -> None:
        self._boards.addWidget(board)
        self.rebuilt.emit()

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        if changed:
            was, self._duel = self._duel, current_duel(present)
            if self._duel and (not was or duel_id(was) != duel_id(self._duel)):
                self.new.setChecked(False)
            self.initiative.refresh()
            self._show_heading()
        duel = None if self.new.isChecked() else self._duel
        shown: QWidget = self.setting_up
        if isinstance(duel, Fight):
            shown = self.blades
            if changed:
                self.blades.show_fight(duel)
        elif isinstance(duel, Conflict):
            shown = self.stunts
            if changed:
                self.stunts.show_conflict(duel)
        elif duel:
            shown = self.rapier
            self.rapier.show_duel(duel, changed)
        elif changed:
            self.setting_up.refresh()
        else:
            for each in self.setting_up.lists:
                each.repaint_changes()
        if shown.isHidden() or changed:
            for index in range(self._boards.count()):
                if (item := self._boards.itemAt(index)) and (board := item.widget()) and board is not shown:
                    board.hide()
            shown.show()

    def roll_round(self) -> None:
        """With whatever real dice have been entered on the board."""
        self._show_board()
        if isinstance(self._duel, Fight | Conflict):
            (self.blades if isinstance(self._duel, Fight) else self.stunts).roll_round()
        else:
            self.controller.run("roll")

    def take_offer(self) -> None:
        for side in self.blades.sides if isinstance(self._duel, Fight) else ():
            if side.strike.isVisible():
                side.strike.click()

    def _show_board(self) -> None:
        self.new.setChecked(False)
        self.refresh(True)

    def _show_heading(self) -> None:
        duel, found = self._duel, listings(self.controller.present)
        self._fighters = {each.id: each.fighter for each in found}
        self.which.offer([(each.title, each.id) for each in found] or [("No duel yet", "")])
        self.which.choose(duel_id(duel) if duel else "")
        self.which.setEnabled(bool(found))
        self.state.say(state_words(self.controller.present, duel) if duel else "")
        set_tone(self.state, "good" if duel and duel.over else "")
        self.new.setEnabled(duel is not None)
        self.seat.setEnabled(bool(self._unseated()))
        self.end.setEnabled(bool(duel and not is_closed(duel)))

    def _go_to_duel(self) -> None:
        if self.which.value in self._fighters:
            self.controller.run(f"duel {self._fighters[self.which.value]}")
            self._show_board()

    def _unseated(self) -> list[int]:
        present, duel = self.controller.present, self._duel
        fighters = [who for side in sides(duel) for who in side] if duel and not duel.over else []
        free = [who for who in fighters if present.campaign.board.place(who) is None and present.can_act(who)]
        return [person.number for who in free if not (person := present.campaign.people[who]).removed]

    def _seat(self) -> None:
        self.controller.run(f"join {','.join(map(str, self._unseated()))} {self.initiative.score.number}")
