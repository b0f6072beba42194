"""What can be done with a row of the initiative board."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Anyone
from gm_companion.features.duels import initiative_commands as commands
from gm_companion.features.duels.initiative import SeatRow, TurnRow
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.initiative import Mark
from gm_companion.rules.text import counted
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.popups import Menu

USUAL_ROUNDS = (1, 2, 3)
MOST_LISTED = 24  # Of those who share a turn.


class TurnMenu(Menu):
    def __init__(self, panel: QWidget, controller: Controller) -> None:
        super().__init__(panel)
        self._panel = panel
        self._controller = controller

    def offer_turn(self, rows: Sequence[TurnRow], turn: TurnRow, edit_score: Callable[[], None]) -> None:
        position = rows.index(turn) + 1
        self.caption(turn.title)
        self.add("Change the score", edit_score)
        if position > 1:
            self._offer(self, "Move up", commands.move.request(turn.people[0], position - 1))
        if position < len(rows):
            self._offer(self, "Move down", commands.move.request(turn.people[0], position + 1))
        self._offer_for(self, turn.seats)
        if len(turn.seats) > 1:
            self.addSeparator()
            for seat in turn.seats[:MOST_LISTED]:
                title = " · ".join([seat.person.name, *seat.notes])
                self._offer_for(self.branch(title), [seat])
        self.addSeparator()

    def offer_board(self) -> None:
        self._offer(self, "Roll again for the whole board", commands.roll_initiative.request())
        self._offer(self, "Empty the board", commands.clear_initiative.request())

    def _offer_for(self, menu: Menu, seats: Sequence[SeatRow]) -> None:
        people = [seat.person for seat in seats]
        self._offer(menu, "Roll again", commands.roll_initiative.request(people))
        marks = menu.branch("Mark as")
        for name in commands.USUAL_CONDITIONS:
            spans = marks.branch(name)
            for rounds in USUAL_ROUNDS:
                self._offer(spans, f"For {counted(rounds, 'round')}", commands.condition.request(people, name, rounds))
            self._offer(spans, "Until cleared", commands.condition.request(people, name))
        marks.add("Something else…", partial(_ask_condition, self._panel, self._controller, people))
        if len(seats) == 1:
            for name, _ in seats[0].conditions:
                self._offer(menu, f"No longer {name}", commands.clear.request(people[0], Mark(name)))
        self._offer(menu, "Leave the board", commands.leave.request(people))

    def _offer(self, menu: Menu, text: str, request: Request) -> None:
        menu.add(text, partial(self._controller.submit, request))


def _ask_condition(panel: QWidget, controller: Controller, people: list[Anyone]) -> None:
    def request(name: str, rounds: str) -> Request:
        return commands.condition.request(people, name, as_typed(rounds))

    spans = [("Until cleared", ""), *as_is(map(str, USUAL_ROUNDS))]
    Prompt(panel, controller, "A condition", {"Condition": as_is(commands.USUAL_CONDITIONS), "Rounds": spans}, request)
