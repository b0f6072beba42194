"""The whole plan, in the places of the casualties and the selected character: its rows, and beside them its chart."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.triage.actions import burn_requests, dispel_requests, help_requests
from gm_companion.features.triage.board import Board, Key
from gm_companion.features.triage.commands import plan_first
from gm_companion.features.triage.lanes import Lanes, lanes_of
from gm_companion.features.triage.reasons import away_words, loss_sentence, still_afflicted
from gm_companion.features.triage.words import cost_words
from gm_companion.language.request import Request
from gm_companion.rules.triage.situation import Help, Loss, Step
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.plan.chart import LanesChart
from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.tabs.field.plan.settings import PlanSettings
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.table import Rows

ROW = 35
MOST_LOST_ROWS = 3
SHARED_ROWS = 10  # What the steps leave of these is for the lost.
STEP_BUTTONS = {"Start": "Start this", "Send": "Send the medic"}
HELP_BUTTONS = {"resist": "Resist", "stop": "Break off", "burn": "Burn Tie"}
NO_STEPS = "No first aid would save anyone."
NOBODY = "Nobody is dying.\nWhen someone is, the order in which to treat them appears here."


class WholePlan(QWidget):
    """The steps, and those who aren't saved. `side` has the buttons and the chart, and is for the tab to place."""

    def __init__(self, controller: Controller, follower: Follower) -> None:
        super().__init__()
        self._controller = controller
        self._follower = follower
        self.table = Rows("Triage plan", {"When": 84, "Who, and what": 0}, self._cells, NOBODY, height=ROW)
        # Apart from the steps, so that however many of those there are, it stays in sight.
        self.lost = Rows("Not saved", {"Not saved": 84, "Why, and what would help": 0}, self._cells, "", height=ROW)
        for rows in (self.table, self.lost):
            give_way(rows)
            rows.hold_for_pointer(lambda: controller.present.moment.at)
            rows.picked.connect(partial(self._picked, rows))
        self.act = button("Start this", self._act, tip="Carry out the selected row now")
        self.first = button("Put first", self._put_first, tip="Save the selected character before anyone else")
        self.clear = button(
            "Nobody first", lambda: self._submit(plan_first.request()), tip="Go back to the usual order"
        )
        self.settings = button(
            "Medics and walks…", lambda: PlanSettings(self, controller), tip="Who may be sent, and how far it is"
        )
        self.cost = Excerpt(2)
        self.chart = LanesChart()
        self.chart.picked.connect(controller.select)
        self.cost.setAccessibleName("What putting someone first costs")
        self.side = QWidget()
        self._lay_out()
        follower.changed.connect(self.refresh)
        controller.selected.connect(lambda: self.refresh(True))

    def _lay_out(self) -> None:
        lists = column(self.table, self.lost, spacing=4)
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        self.setLayout(lists)
        controls = flow(self.act, self.first, self.clear, self.settings, spacing=4)
        side = column(controls, self.cost, self.chart, spacing=4)
        side.setStretch(2, 1)
        self.side.setLayout(side)

    def refresh(self, changed: bool) -> None:
        if not self.isVisible():
            return
        if changed:
            self._show_rows()
            self._follow_selection()
            self._enable()
        else:
            self.act.setEnabled(self.act.isEnabled() and self._follower.fresh)
            self.table.repaint_changes()
            self.lost.repaint_changes()
        self.chart.show_lanes(self._lanes())

    def _lanes(self) -> Lanes:
        board = self._follower.board
        if not board:
            return Lanes()
        person = self._controller.person
        return lanes_of(board, person.id if person else None)

    def _keys(self) -> list[Key]:
        board = self._follower.board
        if not board:
            return []
        return list(board.rows)

    def _show_rows(self) -> None:
        if self._follower.board:
            self.table.empty = NO_STEPS
        elif self._follower.wanted:
            self.table.empty = self._follower.excuse
        else:
            self.table.empty = NOBODY
        self.table.show_rows([key for key in self._keys() if key.kind in ("step", "work")])
        lost = self._follower.board.not_saved if self._follower.board else []
        self.lost.show_rows(lost)
        self.lost.setVisible(bool(lost))
        frame = self.lost.horizontalHeader().sizeHint().height() + 2
        self.lost.setMinimumHeight(frame + px(ROW))
        most = max(MOST_LOST_ROWS, SHARED_ROWS * 100 // px(100) - len(self.table.rows.keys))
        self.lost.setMaximumHeight(frame + px(ROW) * max(1, min(len(lost), most)))

    def _follow_selection(self) -> None:
        """Pick the selected character's first row, unless one of theirs is picked already."""
        person = self._controller.person
        if self._key and (not person or self._key.who == person.id):
            return
        theirs = next((key for key in self._keys() if person and key.who == person.id), None)
        self.table.pick(theirs)
        self.lost.pick(theirs)

    def _cells(self, key: Key) -> list[Cell]:
        board = self._follower.board
        if not board:
            return [Cell(), Cell()]
        return board.cells(key)

    def _picked(self, rows: Rows) -> None:
        other = self.lost if rows is self.table else self.table
        other.pick(None)
        self._controller.select(rows.key.who)
        self._enable()

    @property
    def _key(self) -> Key | None:
        key: Key | None = self.table.key or self.lost.key
        return key

    @property
    def _chosen(self) -> Step | Loss | Help | None:
        board = self._follower.board
        if not board or not self._key:
            return None
        return board.rows.get(self._key)

    def _enable(self) -> None:
        board = self._follower.board
        text, is_possible = _action(board, self._chosen)
        self.act.setText(text)
        self.act.setEnabled(is_possible and self._follower.fresh)
        self.first.setEnabled(self._could_go_first())
        self.clear.setVisible(bool(board and board.plan.first))
        text, tone = self._explanation()
        self.cost.say(text, tone)
        self.cost.setVisible(tone != "muted" or px(100) == 100)  # With large text, the chart needs a hint's room.

    def _could_go_first(self) -> bool:
        board = self._follower.board
        key = self._key
        if not key or key.kind not in ("step", "loss") or _is_hopeless(self._chosen):
            return False
        return not board or key.who != board.plan.first

    def _explanation(self) -> tuple[str, str]:
        """What putting someone first costs, and why the chosen one is lost; or else a hint. It comes with its tone."""
        board = self._follower.board
        if not board:
            return "", "muted"
        cost = cost_words(board.brief, board.plan)
        chosen = self._chosen
        why = ""
        if isinstance(chosen, Loss) and (chosen.burning or chosen.hindrances or _is_hopeless(chosen)):
            why = loss_sentence(board.brief, chosen)
        if cost:
            return f"{cost} {why}".strip(), "warning"
        if why:
            return why, ""
        if afflicted := still_afflicted(board.brief, board.plan):
            return f"Safe for an hour, but with more harm to come: {board.brief.tags(afflicted)}.", "warning"
        return f"{away_words(board.brief)} {self._hint(board)}".strip(), "muted"

    def _hint(self, board: Board) -> str:
        if not self._key:
            return "Select someone and put them first, to see what that costs."
        if self._could_go_first():
            return f"Put {board.brief.tag(self._key.who)} first, to see what that costs."
        return ""

    def _act(self) -> None:
        board = self._follower.board
        chosen = self._chosen
        if not board or not chosen:
            return
        if isinstance(chosen, Step):
            self._follower.start(chosen)
            return
        campaign = self._controller.present.campaign
        if isinstance(chosen, Help):
            requests = help_requests(campaign, board.brief, chosen)
        else:
            requests = burn_requests(campaign, board.brief, chosen) or dispel_requests(campaign, board.brief, chosen)
        for request in requests:
            if not self._submit(request):
                break

    def _put_first(self) -> None:
        characters = self._controller.present.campaign.characters
        if self._key and self._key.who in characters:
            self._submit(plan_first.request(characters[self._key.who]))

    def _submit(self, request: Request) -> bool:
        return self._controller.submit(request).state == "done"


def _is_hopeless(chosen: Step | Loss | Help | None) -> bool:
    return isinstance(chosen, Loss) and chosen.why == "hopeless"


def _action(board: Board | None, chosen: Step | Loss | Help | None) -> tuple[str, bool]:
    """What the main button says for this row, and whether that can be done now."""
    if isinstance(chosen, Help):
        return HELP_BUTTONS[chosen.how], True
    if isinstance(chosen, Loss) and chosen.burning:
        return "Burn Tie", not chosen.burning.after
    if isinstance(chosen, Loss) and any(each.kind == "affliction" for each in chosen.hindrances):
        return "Dispel", True
    if board and isinstance(chosen, Step):
        return STEP_BUTTONS[board.action(chosen)], board.can_start(chosen)
    return "Start this", False
