"""What a roster would do, shown before it does it: what each column is taken for, and what each row changes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QDialog, QSplitter, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.work import Progress
from gm_companion.features.rosters import encodings, report
from gm_companion.features.rosters.columns import FIELDS, IGNORE, SAFETY, WORKED_OUT
from gm_companion.features.rosters.commands import import_roster
from gm_companion.features.rosters.fetching import planned
from gm_companion.features.rosters.importing import consequences
from gm_companion.features.rosters.shapes import Choices, Plan
from gm_companion.games.registry import GAMES
from gm_companion.language.effects import Fetch
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.storage.spreadsheets.books import Version, version_of
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_open
from gm_companion.ui.dialogs.import_rows import ImportRows
from gm_companion.ui.dialogs.placing import fit_beside, titled
from gm_companion.ui.widgets.basics import button, column, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, tick_box
from gm_companion.ui.widgets.table import Rows

_TITLES = {IGNORE: "Ignored"} | {key: field.title for key, field in FIELDS.items()}
_ROSTERS = "Rosters (*.xlsx *.xlsm *.csv *.tsv *.txt *.xls *.ods)"  # The last two are refused, with advice.


def ask_for_roster(parent: QWidget, controller: Controller, then: Callable[[Path], object]) -> None:
    ask_open(parent, controller, "Import a roster", _ROSTERS, then)


class ImportDialog(QDialog):
    """It follows the file, so a bad row can be mended in the spreadsheet while this stays open."""

    def __init__(self, parent: QWidget, controller: Controller, path: Path) -> None:
        super().__init__(parent)
        self._controller = controller
        self._path = path
        self._version: Version | None = None
        self._plan = Plan()
        self._fresh = False  # The plan is of the file and the choices as they are now.
        self._meanings: dict[str, str] = {}  # What the GM has changed, by the column's letter.
        self._named_sheet = ""
        self._named_encoding = ""
        self._header_row: int | None = None  # A number that is half typed in the box is no choice yet.
        self._verdict = ("", "")
        self._make_controls()
        self._lay_out()
        self._connect()
        self._choices_changed()
        fit_beside(self, controller, 1000, 540)
        self.columns.setFocus()

    def _make_controls(self) -> None:
        self.sheet = Pick("Sheet", width=12)
        self.header = Spin("Row of headings; 0 for none", 0, 9999, blank="find it")
        self.game = Pick("Game", [("As the file suggests", ""), *((game.title, game.word) for game in GAMES)], width=15)
        self.clear = tick_box("Empty cells erase", "Otherwise a character keeps whatever the file leaves out.")
        self.encoding = Pick("Code page", width=22)
        self.spelling = Excerpt(2)
        self.columns = Rows("Columns", {"Column": 0, "Read as": 136}, self._column_cells, "", 38)
        fields = [(title, key) for key, title in _TITLES.items() if key != WORKED_OUT]
        self.meaning = Pick("What the selected column holds", fields, width=10)
        self.rows = ImportRows()
        self.summary = Excerpt(3)
        self.confirm = button("Import", self._import, tone="primary", tip="One Undo takes it all back.")
        self._again = button("Read it again", self._read_again)
        self._sheets = titled("Sheet", self.sheet)
        self._code_pages = QWidget()

    def _lay_out(self) -> None:
        left = QWidget()
        left.setLayout(column(self.columns, titled("Read as", self.meaning)))
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.rows)
        halves.setSizes([430, 570])
        code_pages = row(titled("Code page", self.encoding), self.spelling, spacing=10)
        code_pages.setStretch(1, 1)
        self._code_pages.setLayout(code_pages)
        settings = (self._sheets, titled("Headings in row", self.header), titled("Game", self.game), self.clear)
        layout = column(
            flow(button("Another file…", self._ask_file), *settings, spacing=10),
            self._code_pages,
            halves,
            flow(self.summary, self._again, button("Cancel", self.close), self.confirm, fill=True),
            margin=10,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._sheets.hide()
        self._code_pages.hide()
        give_way(self.columns)

    def _connect(self) -> None:
        self.sheet.activated.connect(lambda: self._start_afresh(self.sheet.value))
        self.header.valueChanged.connect(lambda: self._layout_changed())
        self.game.activated.connect(lambda: self._choices_changed())
        self.clear.toggled.connect(lambda: self._choices_changed())
        self.encoding.activated.connect(self._encoding_chosen)
        self.meaning.activated.connect(self._meaning_chosen)
        self.columns.picked.connect(self._show_meaning)
        self.columns.doubleClicked.connect(self.meaning.showPopup)
        self.rows.answered.connect(self._choices_changed)
        self.rows.names_chosen.connect(self._read_as)
        self._controller.updated.connect(self._refresh)
        self._controller.jobs.progressed.connect(self._show_progress)

    @property
    def _choices(self) -> Choices:
        winners = self.rows.winners.items()
        renames = self.rows.renames.items()
        return Choices(
            sheet=self._named_sheet,
            header=self._header_row,
            game=self.game.value,
            clear=self.clear.isChecked(),
            columns=tuple(self._meanings.items()),
            encoding=self._named_encoding,
            renames=tuple(str(number) for number, renamed in renames if renamed),
            new=tuple(str(number) for number, renamed in renames if not renamed),
            keep=tuple(cell for cell, winner in winners if winner == "app"),
            take=tuple(cell for cell, winner in winners if winner == "file"),
        )

    def _request(self) -> Request:
        choices = self._choices
        return import_roster.request(
            str(self._path),
            clear=choices.clear,
            renames=choices.renames,
            new=choices.new,
            keep=choices.keep,
            take=choices.take,
            encoding=choices.encoding or None,
            sheet=choices.sheet or None,
            header=choices.header,
            game=choices.game or None,
            meanings=choices.columns,
        )

    def _ask_file(self) -> None:
        def chosen(path: Path) -> None:
            self._path = path
            self._named_encoding = ""
            self._code_pages.hide()
            self._start_afresh("")

        ask_for_roster(self, self._controller, chosen)

    def _start_afresh(self, sheet: str) -> None:
        self._named_sheet = sheet
        self._meanings = {}
        self.header.show_number(None)
        self._layout_changed()

    def _encoding_chosen(self) -> None:
        self._named_encoding = self.encoding.value
        self._layout_changed()

    def _meaning_chosen(self) -> None:
        if self.columns.key is not None:
            self._read_as(self._plan.columns[self.columns.key].letter, self.meaning.value)

    def _read_as(self, letter: str, key: str) -> None:
        """A column that held this field until now gives it up. Any number may hold safety notes."""
        for other, held in self._meanings.items():
            if held == key and key != SAFETY:
                self._meanings[other] = IGNORE
        self._meanings[letter] = key
        if self.header.number is None:  # What is being looked at stays put.
            self.header.show_number(self._plan.header)
        self._layout_changed()

    def _layout_changed(self) -> None:
        """Answers go by cell and row, which may now mean something else."""
        self.rows.forget_answers()
        self._choices_changed()

    def _choices_changed(self) -> None:
        self.setWindowTitle(f"Import {self._path.name}")
        self._header_row = self.header.number
        self._refresh()

    def _read_again(self) -> None:
        self._controller.jobs.try_again()
        self._refresh()

    def _refresh(self, play_moved_on: bool = False) -> None:
        found = self._look_up_plan()
        self._fresh = isinstance(found, Plan)
        if isinstance(found, Fetch):
            self._controller.jobs.fetch(found)
            self._show_progress()
        else:
            if found is not self._plan:
                self._show(found)
            elif play_moved_on:
                effects = self._consequences()
                self.rows.show_consequences(effects)
                self._verdict = _verdict(found, effects)
            self.summary.say(*self._verdict)
            self.confirm.setEnabled(_is_worth_running(found))
        self._again.setVisible(not self._fresh and not self._controller.jobs.reading)

    def _look_up_plan(self) -> Plan | Fetch:
        try:
            version = version_of(str(self._path))
            if version != self._version:
                self._version = version
                self.rows.forget_answers()
            return planned(self._controller.present.campaign, str(self._path), self._choices)
        except Refusal as refusal:
            return Plan(trouble=refusal.message)

    def _consequences(self) -> report.Consequences:
        with suppress(Refusal):  # Sealed history isn't reopened for a preview.
            return consequences(self._controller.present, self._controller.session.history, self._plan)
        return {}

    def _show_progress(self) -> None:
        if self._fresh:
            return
        doing, done, total, _ = self._controller.jobs.progress or Progress("")
        if not self._controller.jobs.reading:
            words = "The file has not been read."
        elif total:
            words = f"{doing}: {done:,} of {total:,}"
        else:
            words = f"{doing}…"
        self.summary.say(words, "muted")
        self.confirm.setEnabled(False)

    def _show(self, plan: Plan) -> None:
        chosen = self.columns.key
        self.columns.show_rows([])
        self._plan = plan
        self.columns.show_rows(range(len(plan.columns)))
        if chosen not in range(len(plan.columns)):
            chosen = 0
        self.columns.pick(chosen)
        effects = self._consequences()
        self.rows.show_plan(plan, effects)
        self.sheet.offer(as_is(plan.sheets))
        self.sheet.choose(plan.sheet)
        self._sheets.setVisible(len(plan.sheets) > 1)
        self._show_meaning()
        self._show_encoding(plan.text)
        changes = len(plan.having("new", "changed"))
        if changes and plan.is_ready and plan.lists_the_crew:
            self.confirm.setText(f"Import {changes} crew")
        elif changes and plan.is_ready:
            self.confirm.setText(f"Import {counted(changes, 'character')}")
        else:
            self.confirm.setText("Import")
        self._verdict = _verdict(plan, effects)

    def _show_encoding(self, text: encodings.TextReading | None) -> None:
        """The list is made from the reading that was assumed, and stays as it is while others are tried."""
        if self._named_encoding:
            samples = text.samples if text else ()
            self.spelling.say(", ".join(samples))
            return
        self._code_pages.setVisible(bool(text and text.in_doubt))
        if text and text.in_doubt:
            assumed = "Choose one" if text.has_gaps else _code_page_label(text.encoding, text.samples)
            others = [(_code_page_label(page, samples), page) for page, samples in encodings.alternatives(text).items()]
            self.encoding.offer([(assumed, ""), *others])
            self.encoding.choose("")
            self.spelling.say(f"{encodings.as_read(text)} If that is wrong, choose another.", "warning")

    def _show_meaning(self) -> None:
        self.meaning.setEnabled(self.columns.key is not None)
        if self.columns.key is None:
            return
        key = self._plan.columns[self.columns.key].key
        if key == WORKED_OUT:
            key = IGNORE
        self.meaning.choose(key)

    def _column_cells(self, index: int) -> list[Cell]:
        each = self._plan.columns[index]
        heading = Cell(f"{each.letter}  {' '.join(each.heading[:80].split())}", below=" ".join(each.sample.split()))
        if each.maybe_names:
            return [heading, Cell("? Whose names", "danger", bold=True)]
        if each.key == IGNORE:
            return [heading, Cell("— Ignored", "warning")]
        return [heading, Cell(_TITLES[each.key], bold=True)]

    def _import(self) -> None:
        """Only what has been shown: if the file was saved again just now, that is shown first."""
        shown = self._plan
        self._choices_changed()
        if self._fresh and self._plan is shown:
            self._controller.updated.disconnect(self._refresh)
            self.close()
            self._controller.submit(self._request())


def _code_page_label(encoding: str, samples: tuple[str, ...]) -> str:
    name = encodings.CODE_PAGES.get(encoding, encoding)
    return f"{name}: {', '.join(samples[:3])}" if samples else name


def _is_worth_running(plan: Plan) -> bool:
    """Even if nothing changes, a clash that has been settled is worth remembering, and a safety note keeping."""
    return plan.is_ready and bool(plan.having("new", "changed") or plan.settles_clashes or plan.safety)


def _verdict(plan: Plan, effects: report.Consequences) -> tuple[str, str]:
    """The words beside the Import button, and their tone."""
    if plan.trouble:
        return plan.trouble, "danger"
    if bad := plan.having("bad"):
        advice = "Mend the file and save it, or ignore the column at fault."
        return f"{counted(len(bad), 'bad row')}, so nothing can be imported. {advice}", "danger"
    if not plan.is_ready:
        questions = len(plan.having("unsure")) + sum(len(step.clashes) for step in plan.steps)
        return f"{counted(questions, 'question')} to answer first: each is marked with ? above.", "warning"
    lead = "" if _is_worth_running(plan) else "Nothing to import: "
    sentences = [f"{lead}{report.counts(plan)}."]
    if plan.safety:
        sentences.append(f"It has {counted(len(plan.safety), 'safety note')}.")
    if affected := [step.who for step in plan.steps if step.row in effects]:
        sentences.append(f"HP or status changes for {listed(affected, most=4)}.")
    return " ".join([*sentences, *report.left_out(plan)]), ""
