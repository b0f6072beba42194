"""The import's rows, with the buttons that answer whatever the selected one asks."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.features.rosters import report
from gm_companion.features.rosters.columns import CREW, SAFETY
from gm_companion.features.rosters.questions import name_heading
from gm_companion.features.rosters.shapes import Difference, Plan, Side, Step
from gm_companion.ui.widgets.basics import button, column, literal
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.table import Rows

# In the order of their need to be looked at.
_VERDICTS = {
    "bad": Cell("✖ Bad", "danger", bold=True),
    "unsure": Cell("? Unsure", "danger", bold=True),
    "clash": Cell("▲ Waiting", "warning"),
    "changed": Cell("▲ Changed", "warning"),
    "new": Cell("+ New", "good"),
    "skipped": Cell("Skipped", "muted"),
    "same": Cell("Same", "muted"),
}
_RENAMED = Cell("▲ Renamed", "warning", bold=True)
_WINNERS = {
    None: Cell("? Clash", "danger", bold=True),
    "app": Cell("App's kept", "muted"),
    "file": Cell("File's taken", "warning"),
}
_MOST_BUTTONS = 4


class Line(NamedTuple):
    """A row of the file, or one of its cells that differs from the app."""

    row: int
    cell: str = ""


class Answer(NamedTuple):
    label: str
    give: Callable[[], object]


class ImportRows(QWidget):
    answered = Signal()
    names_chosen = Signal(str, str)  # A column's letter, and the field of whose names it holds.

    def __init__(self) -> None:
        super().__init__()
        self.winners: dict[str, Side] = {}  # By cell.
        self.renames: dict[int, bool] = {}  # By row. False: they are someone new.
        self._plan = Plan()
        self._steps: dict[int, Step] = {}
        self._consequences: report.Consequences = {}
        self._order: list[int] = []  # Rows keep their places while they are being answered.
        self._answers: list[Answer] = []
        self._just_answered = False
        self.table = Rows("Rows", {"Row": 44, "Result": 92, "Name": 130, "Changes": 0}, self._cells, "")
        self.detail = Excerpt(3)
        self.buttons = [button("Answer", partial(self._give, place)) for place in range(_MOST_BUTTONS)]
        layout = column(self.table, self.detail)
        layout.addLayout(flow(*self.buttons))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        give_way(self.table, "Row")
        self.table.picked.connect(self._show_selected)
        self._show_selected()

    def forget_answers(self) -> None:
        self.winners.clear()
        self.renames.clear()

    def show_plan(self, plan: Plan, consequences: report.Consequences) -> None:
        selected = self.table.key
        self.table.show_rows([])
        self._plan = plan
        self._steps = {step.row: step for step in plan.steps}
        self._consequences = consequences
        if not (self.winners or self.renames) or set(self._order) != self._steps.keys():
            self._order = [step.row for step in sorted(plan.steps, key=self._need)]
        lines = []
        for row in self._order:
            lines.append(Line(row))
            lines += [Line(row, difference.cell) for difference in self._steps[row].differences]
        self.table.empty = plan.trouble
        self.table.show_rows(lines)
        if self._just_answered or selected not in lines or plan.having("bad"):
            selected = self._next_to_show(lines, selected)
        self._just_answered = False
        self.table.pick(selected)
        self._show_selected()

    def _next_to_show(self, lines: list[Line], selected: Line | None) -> Line | None:
        """The first that is waiting for the GM; or else the one that was selected; or else the top one."""
        for line in lines:
            if self._is_open(line):
                return line
        if selected in lines:
            return selected
        return next(iter(lines), None)

    def show_consequences(self, consequences: report.Consequences) -> None:
        self._consequences = consequences
        self.table.repaint_changes()
        self._show_selected()

    def _need(self, step: Step) -> tuple[int, int, bool]:
        """What needs looking at sorts first."""
        if step.verdict in ("bad", "unsure", "clash"):
            group = 0
        elif step.could_rename or step.row in self._consequences:
            group = 1
        else:
            group = 2
        return group, list(_VERDICTS).index(step.verdict), not step.differences

    def _difference(self, line: Line) -> Difference | None:
        return next((each for each in self._steps[line.row].differences if each.cell == line.cell), None)

    def _is_open(self, line: Line) -> bool:
        if difference := self._difference(line):
            return difference.winner is None
        return self._steps[line.row].verdict in ("bad", "unsure")

    def _cells(self, line: Line) -> list[Cell]:
        step = self._steps[line.row]
        if difference := self._difference(line):
            words = f"{difference.app} in the app, {difference.file} in the file"
            return [Cell(""), _WINNERS[difference.winner], Cell(f"↳ {difference.title}"), Cell(words)]
        words = " ".join(report.step_words(step, self._consequences)[:300].split())
        tone = "danger" if step.verdict == "bad" else ""
        if step.row in self._consequences:
            tone = "warning"
        verdict = _RENAMED if step.old_name else _VERDICTS[step.verdict]
        return [Cell(str(step.row), "muted"), verdict, Cell(step.who, name=True), Cell(words, tone)]

    def _show_selected(self) -> None:
        line = self.table.key
        if line is None:
            self.detail.say("")
            self._offer(self._answers_on_names())
            return
        step = self._steps[line.row]
        tone = "danger" if self._is_open(line) else "muted"
        if difference := self._difference(line):
            self.detail.say(f"{difference.cell}, {step.who}: {report.difference_words(difference)}", tone)
            self._offer(self._answers_on_cell(difference))
        else:
            words = report.step_words(step, self._consequences) or report.VERDICTS[step.verdict]
            self.detail.say(f"Row {step.row}: {words}", tone)
            self._offer(self._answers_on_row(step))

    def _answers_on_names(self) -> list[Answer]:
        """A plain Name may also be that of the crew, or of the players in a file that is only about their safety."""
        doubtful = self._plan.maybe_names
        readings = [(each, "name", "the characters") for each in doubtful]
        if real := next((each for each in doubtful if name_heading(each.heading)), None):
            readings.append((real, CREW, "the crew"))
            if any(each.key == SAFETY for each in self._plan.columns):
                readings.append((real, "player", "the players"))
        return [
            Answer(f"“{each.called[:24]}” holds {whom}", partial(self.names_chosen.emit, each.letter, key))
            for each, key, whom in readings
        ]

    def _answers_on_cell(self, difference: Difference) -> list[Answer]:
        answers = [
            Answer("Keep the app's", partial(self._settle, [difference], "app")),
            Answer("Take the file's", partial(self._settle, [difference], "file")),
        ]
        clashes = [clash for step in self._plan.steps for clash in step.clashes]
        if len(clashes) > 1:
            answers.append(Answer(f"Keep all {len(clashes)}", partial(self._settle, clashes, "app")))
            answers.append(Answer(f"Take all {len(clashes)}", partial(self._settle, clashes, "file")))
        return answers

    def _answers_on_row(self, step: Step) -> list[Answer]:
        if not step.resembles:
            return []
        if not step.could_rename:  # They have been removed.
            return [Answer("Add them again", partial(self._rename, [step], False))]
        otherwise = "Someone new" if step.verdict in ("new", "unsure") else "Don't rename"
        answers = [
            Answer(f"Rename {step.resembles[:20]}", partial(self._rename, [step], True)),
            Answer(otherwise, partial(self._rename, [step], False)),
        ]
        waiting = [each for each in self._plan.steps if each.could_rename and each.row not in self.renames]
        if len(waiting) > 1:
            answers.append(Answer(f"Rename all {len(waiting)}", partial(self._rename, waiting, True)))
            answers.append(Answer("Rename none", partial(self._rename, waiting, False)))
        return answers

    def _offer(self, answers: list[Answer]) -> None:
        self._answers = answers
        for place, each in enumerate(self.buttons):
            if place < len(answers):
                each.setText(literal(answers[place].label))
            each.setVisible(place < len(answers))

    def _give(self, place: int) -> None:
        self._answers[place].give()

    def _settle(self, differences: list[Difference], winner: Side) -> None:
        self.winners.update({each.cell: winner for each in differences})
        self._just_answered = True
        self.answered.emit()

    def _rename(self, steps: list[Step], renames: bool) -> None:
        self.renames.update({step.row: renames for step in steps})
        self._just_answered = True
        self.answered.emit()
