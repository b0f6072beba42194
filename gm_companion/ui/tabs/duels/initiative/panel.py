"""The initiative board: a row for each turn, and a way to put people on it."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.features.duels import initiative_commands as commands
from gm_companion.features.duels.initiative import TurnRow, turn_words, turns
from gm_companion.features.duels.turns import band_title, bands
from gm_companion.language.request import as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.duels.initiative.dragged_rows import DraggedRows
from gm_companion.ui.tabs.duels.initiative.menu import TurnMenu
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, row, set_tip
from gm_companion.ui.widgets.inputs import Pick, text_box
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.popups import on_screen

SCORE_COLUMN = 1
LONGEST_TITLE = 22  # Letters. A duel with a longer one has a line for each side.
_EMPTY = "Nobody is on the board.\nRoll for everyone, or choose someone below."


class _ScoreBox(QLineEdit):
    """Lies over a row's score while that is being changed. Esc, or a click elsewhere, leaves the score as it was."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("New score")
        self.hide()

    def put_away(self) -> None:
        to_the_bar(self)
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returnPressed.emit()  # Left to Qt, the key would go on to the table.
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.hide()


class InitiativePanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._rows: dict[str, TurnRow] = {}
        self._turn: str | None = None
        self._rescored: list[Anyone] = []
        self.heading = Elided(role="heading")
        self.back = button("Back", lambda: controller.submit(commands.back.request()), tip=str(Key.BACK_A_TURN))
        self.next = button(
            f"Next turn  {Key.NEXT_TURN}", lambda: controller.submit(commands.next_turn.request()), tone="primary"
        )
        self.more = button("More", lambda: self._open_menu(on_screen(self.more)), tip="For the chosen row")
        self.roll = button("Roll for everyone", lambda: controller.submit(commands.roll_initiative.request()))
        self.table = DraggedRows("Initiative", {"": 20, "Score": 52, "Name": 0}, self._cells, _EMPTY, height=38)
        self.table.horizontalHeader().hide()
        self.table.dropped.connect(self._move_to)
        self.table.doubleClicked.connect(lambda: self._edit_score())
        self.table.menu_wanted.connect(self._open_menu)
        self.new_score = _ScoreBox(self.table.viewport())
        self.new_score.returnPressed.connect(self._rescore)
        self.who = Pick("Who joins")
        self.score = text_box("Score", self._join)
        self.score.setPlaceholderText("roll")
        self.score.setFixedWidth(px(52))
        set_tip(self.score, "Their score, such as 12 or 12.5. Leave it empty to roll")
        self.join = button("Join", self._join, tip="Put them on the board")
        stepping = row(self.back, self.next, self.more, self.roll, spacing=4)
        stepping.setStretch(1, 1)
        joining = row(self.who, self.score, self.join, spacing=4)
        joining.setStretch(0, 1)
        self.setLayout(column(self.heading, stepping, self.table, joining, spacing=4))

    def refresh(self) -> None:
        present = self._controller.present
        self._rows = {turn.id: turn for turn in turns(present)}
        self.table.show_rows(list(self._rows))
        now = next((turn.id for turn in self._rows.values() if turn.has_turn), None)
        if now != self._turn or self.table.key is None:
            self._turn = now
            self.table.pick(now)
        self.heading.say(turn_words(present) if self._rows else "Initiative")
        for each in (self.back, self.next, self.more):
            each.setVisible(bool(self._rows))
        self.roll.setVisible(not self._rows)
        self.roll.setEnabled(bool(present.campaign.everyone))
        self._offer_the_unseated()

    def _offer_the_unseated(self) -> None:
        """Each band whole, and then one by one."""
        campaign = self._controller.present.campaign
        seated = {seat.who for seat in campaign.board.seats}
        choices = []
        for band in bands([who for who in campaign.everyone if who.id not in seated]):
            if len(band) > 1:
                choices.append((band_title(band), tuple(who.id for who in band)))
            choices += [(f"{who.number} {who.name}", (who.id,)) for who in band]
        self.who.offer(choices)
        for each in (self.who, self.score, self.join):
            each.setVisible(bool(choices))

    def _cells(self, key: str) -> list[Cell]:
        turn = self._rows[key]
        pointer = "▶" if turn.has_turn else ""
        tone = "danger" if all(seat.state for seat in turn.seats) else ""
        title = turn.title
        below = turn.notes
        first, versus, second = title.partition(" vs ")
        if versus and len(title) > LONGEST_TITLE:
            title = first
            below = " · ".join(filter(None, (f"vs {second}", turn.notes)))
        return [
            Cell(pointer, "good", bold=True),
            Cell(str(turn.score), digits=True),
            Cell(title, tone, bold=turn.has_turn, name=True, below=below),
        ]

    def _open_menu(self, place: QRect) -> None:
        menu = TurnMenu(self, self._controller)
        if turn := self._rows.get(self.table.key):
            menu.offer_turn(list(self._rows.values()), turn, self._edit_score)
        menu.offer_board()
        menu.open_under(place)

    def _move_to(self, place: int) -> None:
        """The row stays chosen, even if the turn passes."""
        if turn := self._rows.get(self.table.key):
            self._controller.submit(commands.move.request(turn.people[0], place + 1))
            self.table.pick(turn.id)

    def _edit_score(self) -> None:
        turn = self._rows.get(self.table.key)
        if not turn:
            return
        self._rescored = turn.people
        cell = self.table.visualRect(self.table.rows.index(list(self._rows).index(turn.id), SCORE_COLUMN))
        self.new_score.setGeometry(cell.adjusted(-px(16), 0, 0, 0))
        self.new_score.setText(str(turn.score))
        self.new_score.selectAll()
        self.new_score.show()
        self.new_score.setFocus()

    def _rescore(self) -> None:
        request = commands.join.request(self._rescored, as_typed(self.new_score.text()))
        if self._controller.submit(request).outcome:
            self.new_score.put_away()

    def seat(self, people: list[Anyone]) -> None:
        """Put them on the board at the score in the box, or at one that is rolled if that is empty."""
        request = commands.roll_initiative.request(people)
        if self.score.text().strip():
            request = commands.join.request(people, as_typed(self.score.text()))
        if self._controller.submit(request).outcome:
            self.score.clear()

    def _join(self) -> None:
        people = self._controller.present.campaign.people
        if self.who.value:
            self.seat([people[who] for who in self.who.value])
