"""What a roster would do, shown before it does it: what each column is taken for, and what each row changes."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QSplitter, QWidget

from gm_companion.campaign.records import GAMES
from gm_companion.commands.effects import Fetch
from gm_companion.commands.rosters import report
from gm_companion.commands.rosters.columns import FIELDS, IGNORE, WORKED_OUT
from gm_companion.commands.rosters.fetching import planned
from gm_companion.commands.rosters.shapes import Choices, Plan
from gm_companion.commands.words import quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.ui.columns import give_way
from gm_companion.ui.desk import Desk
from gm_companion.ui.excerpt import Excerpt
from gm_companion.ui.flow import flow
from gm_companion.ui.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.paper.actions import ROSTERS
from gm_companion.ui.paper.files import ask_open
from gm_companion.ui.paper.placing import fit_beside, titled
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import button, column, wrapping
from gm_companion.views.cells import Cell

_MARKS = {
    "bad": Cell("✖ Bad", "danger", bold=True),
    "changed": Cell("▲ Changed", "warning"),
    "new": Cell("+ New", "good"),
    "skipped": Cell("Skipped", "muted"),
    "same": Cell("Same", "muted"),
}
_TITLES = {IGNORE: "Ignored"} | {key: field.title for key, field in FIELDS.items()}


class ImportDialog(QDialog):
    """It follows the file, so a bad row can be mended in the spreadsheet while this stays open."""

    def __init__(self, parent: QWidget, desk: Desk, path: Path) -> None:
        super().__init__(parent)
        self._desk, self._path, self._plan, self._fresh = desk, path, Plan(), False
        self._meanings: dict[str, str] = {}  # What the GM has changed, by the column's letter.
        self._named_sheet, self._settled = "", Choices()
        self._verdict, self._possible = ("", ""), False
        self.sheet = Pick("Sheet", width=12)
        self.header = Spin("Row of headings; 0 for none", 0, 9999, blank="find it")
        self.game = Pick("Game", [("As the file suggests", ""), *((game.title, game.word) for game in GAMES)], width=15)
        self.clear = tick_box("Empty cells erase", "Otherwise a character keeps whatever the file leaves out.")
        self.columns = Rows("Columns", {"Column": 0, "Read as": 0}, self._column_cells, "", 38)
        self.steps = Rows("Rows", {"Row": 44, "Result": 88, "Character": 130, "Changes": 0}, self._step_cells, "")
        choices = [(title, key) for key, title in _TITLES.items() if key != WORKED_OUT]
        self.meaning = Pick("What the selected column holds", choices, width=10)
        self.detail, self.summary = Excerpt(2), Excerpt(3)
        self.confirm = button("Import", self._import, tone="primary", tip="One Undo takes it all back.")
        self._again = button("Read it again", self._read_again)
        self._sheets = titled("Sheet", self.sheet)
        self._lay_out()
        self._sheets.hide()
        self.sheet.activated.connect(self._sheet_chosen)
        self.header.valueChanged.connect(lambda: self._choices_changed())
        self.game.activated.connect(lambda: self._choices_changed())
        self.clear.toggled.connect(lambda: self._choices_changed())
        self.meaning.activated.connect(self._meaning_chosen)
        give_way(self.columns)
        give_way(self.steps, "Row")
        self.columns.picked.connect(self._show_meaning)
        self.columns.doubleClicked.connect(self.meaning.showPopup)
        self.steps.picked.connect(self._show_detail)
        desk.updated.connect(self._refresh)
        desk.jobs.progressed.connect(self._show_progress)
        self._choices_changed()
        fit_beside(self, desk, 1000, 540)
        self.columns.setFocus()

    def _lay_out(self) -> None:
        halves = QSplitter(childrenCollapsible=False)
        for layout in (column(self.columns, titled("Read as", self.meaning)), column(self.steps, self.detail)):
            layout.setStretch(0, 1)
            halves.addWidget(half := QWidget())
            half.setLayout(layout)
        halves.setSizes([300, 700])
        settings = (self._sheets, titled("Headings in row", self.header), titled("Game", self.game), self.clear)
        buttons = (self._again, button("Cancel", self.close), self.confirm)
        layout = column(
            flow(button("Another file…", self._ask_file), *settings, spacing=10),
            halves,
            wrapping(self.summary, *buttons),
            margin=10,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def _choices(self) -> Choices:
        meanings = tuple(self._meanings.items())
        return Choices(self._named_sheet, self.header.number, self.game.value, self.clear.isChecked(), meanings)

    @property
    def line(self) -> str:
        sheet, header, game, clear, meanings = self._choices
        words = [sheet and f"sheet={quote(sheet)}", f"header={header}" * (header is not None), game and f"game={game}"]
        words += ["clear" * clear, *(f"{letter}={key}" for letter, key in meanings)]
        return " ".join(filter(None, ["import", quote(str(self._path)), *words]))

    def _ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self._path = path
            self._start_afresh("")

        ask_open(self, self._desk, "Import a roster", ROSTERS, chosen)

    def _sheet_chosen(self) -> None:
        self._start_afresh(self.sheet.value)

    def _start_afresh(self, sheet: str) -> None:
        self._named_sheet, self._meanings = sheet, {}
        self.header.show_number(None)
        self._choices_changed()

    def _meaning_chosen(self) -> None:
        """A column that held this field until now gives it up."""
        if self.columns.key is not None:
            key = self.meaning.value
            self._meanings = {letter: IGNORE if held == key else held for letter, held in self._meanings.items()}
            self._meanings[self._plan.columns[self.columns.key].letter] = key
            if self.header.number is None:  # What is being looked at stays put.
                self.header.show_number(self._plan.header)
            self._choices_changed()

    def _choices_changed(self) -> None:
        self.setWindowTitle(f"Import {self._path.name}")
        self._settled = self._choices  # A number that is half typed in the box is no choice yet.
        self._refresh()

    def _read_again(self) -> None:
        self._desk.jobs.try_again()
        self._refresh()

    def _refresh(self) -> None:
        try:
            found = planned(self._desk.present.campaign, str(self._path), self._settled)
        except Refusal as refusal:
            found = Plan(trouble=refusal.message)
        self._fresh = isinstance(found, Plan)
        if isinstance(found, Fetch):
            self._desk.jobs.fetch(found)
            self._show_progress()
        else:
            if found is not self._plan:
                self._show(found)
            self._sum_up()
        self._again.setVisible(not self._fresh and not self._desk.jobs.reading)

    def _show_progress(self) -> None:
        if not self._fresh:
            doing, done, total = self._desk.jobs.progress or ("", 0, 0)
            words = f"{doing}: {done:,} of {total:,}" if total else f"{doing}…"
            self.summary.say(words if self._desk.jobs.reading else "The file has not been read.", "muted")
            self.confirm.setEnabled(False)

    def _show(self, plan: Plan) -> None:
        """What needs looking at comes first."""
        chosen, order = self.columns.key, list(_MARKS)
        self.columns.show_rows([])
        self.steps.show_rows([])
        self._plan, self.steps.empty = plan, plan.trouble
        self.columns.show_rows(range(len(plan.columns)))
        self.steps.show_rows(sorted(range(len(plan.steps)), key=lambda n: order.index(plan.steps[n].verdict)))
        self.columns.pick(chosen if chosen in self.columns.rows.keys else 0)
        self.steps.pick(next(iter(self.steps.rows.keys), None))
        self.sheet.offer(as_is(plan.sheets))
        self.sheet.choose(plan.sheet)
        self._sheets.setVisible(len(plan.sheets) > 1)
        self._show_meaning()
        self._show_detail()
        changes, bad = len(plan.having("new", "changed")), len(plan.having("bad"))
        self._possible = bool(changes and not bad)
        self.confirm.setText(f"Import {counted(changes, 'character')}" if self._possible else "Import")
        if plan.trouble:
            self._verdict = plan.trouble, "danger"
        elif bad:
            advice = "Mend the file and save it, or ignore the column at fault."
            self._verdict = f"{counted(bad, 'bad row')}, so nothing can be imported. {advice}", "danger"
        else:
            lead = f"{'' if changes else 'Nothing to import: '}{report.counts(plan)}."
            self._verdict = " ".join([lead, *report.left_out(plan)]), ""

    def _sum_up(self) -> None:
        self.summary.say(*self._verdict)
        self.confirm.setEnabled(self._possible)

    def _show_meaning(self) -> None:
        chosen = None if self.columns.key is None else self._plan.columns[self.columns.key]
        self.meaning.setEnabled(bool(chosen))
        if chosen:
            self.meaning.choose(IGNORE if chosen.key == WORKED_OUT else chosen.key)

    def _show_detail(self) -> None:
        step = None if self.steps.key is None else self._plan.steps[self.steps.key]
        words = step and f"Row {step.row}: {report.step_words(step) or report.VERDICTS[step.verdict]}"
        self.detail.say(words or "", "danger" if step and step.verdict == "bad" else "muted")

    def _column_cells(self, index: int) -> list[Cell]:
        each = self._plan.columns[index]
        heading = Cell(f"{each.letter}  {' '.join(each.heading[:80].split())}", below=" ".join(each.sample.split()))
        return [heading, Cell("— Ignored", "warning") if each.key == IGNORE else Cell(_TITLES[each.key], bold=True)]

    def _step_cells(self, index: int) -> list[Cell]:
        step = self._plan.steps[index]
        words = Cell(" ".join(report.step_words(step)[:300].split()), "danger" * (step.verdict == "bad"))
        return [Cell(str(step.row), "muted"), _MARKS[step.verdict], Cell(step.who, name=True), words]

    def _import(self) -> None:
        """Only what has been shown: if the file was saved again just now, that is shown first."""
        shown = self._plan
        self._choices_changed()
        if self._fresh and self._plan is shown:
            self._desk.updated.disconnect(self._refresh)
            self.close()
            self._desk.run(self.line)
