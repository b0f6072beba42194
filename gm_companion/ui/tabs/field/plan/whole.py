"""The whole plan, in the places of the casualties and the selected character: its rows, and beside them its chart."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.triage.board import Key, Lanes
from gm_companion.features.triage.plan import away_words, cost_words, loss_sentence, settings
from gm_companion.features.triage.planning import burn_commands, help_commands
from gm_companion.language.words import quote
from gm_companion.rules.time_grades import typed
from gm_companion.rules.triage.scene import Help, Loss, Step
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.plan.chart import LanesChart
from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.table import Rows

ROW, MOST_LOST_ROWS = 35, 3
NO_WALK = "none"
WALKS = (NO_WALK, "10s", "20s", "30s", "45s", "1m", "1m30s", "2m", "3m", "5m")
NO_STEPS = "No first aid would save anyone."
NOBODY = "Nobody is dying.\nWhen someone is, the order in which to treat them appears here."


class WholePlan(QWidget):
    """`side` is for the tab to place."""

    def __init__(self, controller: Controller, follower: Follower) -> None:
        super().__init__()
        self._controller, self._follower = controller, follower
        self._walk = -1
        self.table = Rows("Triage plan", {"When": 84, "Who, and what": 0}, self._cells, NOBODY, height=ROW)
        # Apart from the steps, so that however many of those there are, it stays in sight.
        self.lost = Rows("Not saved", {"Not saved": 84, "Why, and what would help": 0}, self._cells, "", height=ROW)
        for rows in (self.table, self.lost):
            give_way(rows)
            rows.hold_for_pointer(lambda: controller.present.moment.at)
            rows.picked.connect(partial(self._picked, rows))
        self.act = button("Start this", self._act, tip="Carry out the selected row now")
        self.first = button("Put first", self._put_first, tip="Save the selected character before anyone else")
        self.clear = button("Nobody first", lambda: self._run("plan first"), tip="Go back to the usual order")
        self.walk = Pick("Walk between patients", as_is(WALKS), typed=True)
        self.walk.activated.connect(self._set_walk)
        if box := self.walk.lineEdit():
            box.editingFinished.connect(self._set_walk)
            box.returnPressed.connect(self._walk_entered)
        self.cost, self.chart = Excerpt(2), LanesChart()
        self.chart.picked.connect(controller.select)
        self.cost.setAccessibleName("What putting someone first costs")
        lists = column(self.table, self.lost, spacing=4)
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        self.setLayout(lists)
        self.side, walk = QWidget(), QWidget()
        walk.setLayout(row(label("Walk", tone="muted"), self.walk, spacing=4))
        controls = flow(self.act, self.first, self.clear, walk, spacing=4)
        side = column(controls, self.cost, self.chart, spacing=4)
        side.setStretch(2, 1)
        self.side.setLayout(side)
        follower.changed.connect(self.refresh)
        controller.selected.connect(lambda: self.refresh(True))

    def refresh(self, changed: bool) -> None:
        if not self.isVisible():
            return
        board, person = self._follower.board, self._controller.person
        if changed:
            self.table.empty = NO_STEPS if board else self._follower.excuse if self._follower.wanted else NOBODY
            keys = list(board.rows) if board else []
            self.table.show_rows([key for key in keys if key.kind in ("step", "work")])
            self.lost.show_rows(lost := [key for key in keys if key.kind in ("help", "loss")])
            self.lost.setVisible(bool(lost))
            heading = self.lost.horizontalHeader().sizeHint().height()
            self.lost.setMinimumHeight(heading + px(ROW) + 2)
            self.lost.setMaximumHeight(heading + px(ROW) * max(1, min(len(lost), MOST_LOST_ROWS)) + 2)
            if not (key := self._key) or (person and key.who != person.id):
                for rows in (self.table, self.lost):
                    rows.pick(next((key for key in keys if person and key.who == person.id), None))
            if (walk := settings(self._controller.present).walk) != self._walk:
                self._walk = walk
                self.walk.choose(typed(walk) if walk else NO_WALK)
            self._enable()
        else:
            self.act.setEnabled(self.act.isEnabled() and self._follower.fresh)
            self.table.repaint_changes()
            self.lost.repaint_changes()
        self.chart.show_lanes(board.lanes(person.id if person else None) if board else Lanes())

    def _cells(self, key: Key) -> list[Cell]:
        return board.cells(key) if (board := self._follower.board) else [Cell(), Cell()]

    def _picked(self, rows: Rows) -> None:
        (self.lost if rows is self.table else self.table).pick(None)
        self._controller.select(rows.key.who)
        self._enable()

    @property
    def _key(self) -> Key | None:
        key: Key | None = self.table.key or self.lost.key
        return key

    @property
    def _chosen(self) -> Step | Loss | Help | None:
        return board.rows.get(key) if (board := self._follower.board) and (key := self._key) else None

    def _enable(self) -> None:
        board, chosen, key = self._follower.board, self._chosen, self._key
        text, can = "Start this", bool(board and isinstance(chosen, Step) and board.can_start(chosen))
        if isinstance(chosen, Help):
            text, can = {"resist": "Resist", "stop": "Break off", "burn": "Burn Tie"}[chosen.how], True
        elif isinstance(chosen, Loss) and chosen.burning:
            text, can = "Burn Tie", not chosen.burning.after
        self.act.setText(text)
        self.act.setEnabled(can and self._follower.fresh)
        first = board.plan.first if board else None
        hopeless = isinstance(chosen, Loss) and chosen.why == "hopeless"
        self.first.setEnabled(bool(key and key.kind in ("step", "loss") and key.who != first and not hopeless))
        self.clear.setEnabled(bool(first))
        cost = cost_words(board.brief, board.plan) if board else ""
        hint = "Select someone and put them first, to see what that costs." if board else ""
        if board and key:
            hint = f"Put {board.brief.name(key.who)} first, to see what that costs." * self.first.isEnabled()
        lost = chosen if isinstance(chosen, Loss) and (chosen.burning or hopeless) else None
        tie = loss_sentence(board.brief, lost) if board and lost else ""
        if board and board.brief.away:
            hint = f"{away_words(board.brief)} {hint}"
        self.cost.say(" ".join(filter(None, (cost, tie))) or hint, "warning" if cost else "" if tie else "muted")
        self.cost.setVisible(bool(cost or tie) or px(100) == 100)  # With large text, the chart needs the room.

    def _act(self) -> None:
        board, chosen = self._follower.board, self._chosen
        if isinstance(chosen, Step):
            self._follower.start(chosen)
        elif board and chosen:
            brief = board.brief
            for line in help_commands(brief, chosen) if isinstance(chosen, Help) else burn_commands(brief, chosen):
                if not self._run(line):
                    break

    def _put_first(self) -> None:
        if (board := self._follower.board) and (key := self._key):
            self._run(f"plan first {board.brief.numbers[key.who]}")

    def _set_walk(self) -> None:
        if (text := self.walk.value or NO_WALK) != (typed(self._walk) if self._walk > 0 else NO_WALK):
            if self._run(f"plan walk {text if text in (NO_WALK, '0') else quote(text)}"):
                self._walk = -1  # So that the box says it in the usual way.
                self.refresh(True)
            elif box := self.walk.lineEdit():
                box.selectAll()

    def _walk_entered(self) -> None:
        """What was refused keeps the keyboard, to be mended."""
        self._set_walk()
        if not (box := self.walk.lineEdit()) or not box.hasSelectedText():
            to_the_bar(self)

    def _run(self, line: str) -> bool:
        return self._controller.run(line).state == "done"
