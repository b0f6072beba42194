"""Why someone is as they are: the verdict, a chart of their wounds, and the story to read out."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Work
from gm_companion.features.chronicle.commands import why
from gm_companion.features.chronicle.why import story
from gm_companion.features.chronicle.why.steps import Step, Why
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.chronicle.chart import WoundChart
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.keyboard import is_typing, to_the_bar
from gm_companion.ui.widgets.slices import Slices

NOBODY = Why("Choose a character above, to hear the story of their state with the rule behind each step.", [])


class Reader(QTextBrowser):
    """The story's text. It leaves the keyboard with the command bar, as every table does."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The story, step by step")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(px(150))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)  # Its table may round up by a pixel.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_typing(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        to_the_bar(self)


class Story(QWidget):
    entry_wanted = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.why = NOBODY
        self._person_id: str | None = None
        self._everything = False
        self._told_from: list[object] = []
        self._reopened: Reopened | None = None
        self._slices = Slices(self)
        self._slices.went_on.connect(self._tell_if_reopened)
        self.verdict = label(NOBODY.verdict, wrap=True)
        font = self.verdict.font()
        font.setBold(True)
        self.verdict.setFont(font)
        tip = "Tell what came before the opening step too"
        self.earlier = button("Earlier", self._ask_for_all, tip=tip)
        self.chart = WoundChart()
        self.reader = Reader()
        self.reader.anchorClicked.connect(self._follow)
        top = row(self.verdict, self.earlier)
        top.setStretch(0, 1)
        layout = column(top, self.chart, self.reader)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def begin(self, *, everything: bool) -> None:
        self._everything = everything
        self._told_from = []

    def refresh(self, person: Anyone | None) -> None:
        """It is told again only when something of theirs has changed."""
        present = self._controller.present
        person_id = person.id if person else None
        is_another = person_id != self._person_id
        if is_another and self._told_from:  # Unless `begin` has just asked for all of theirs.
            self._everything = False
        self._person_id = person_id
        sources = self._sources(present, person)
        is_the_same = len(sources) == len(self._told_from) and all(map(operator.is_, sources, self._told_from))
        if not is_the_same:
            self._told_from = sources
            self._tell(present, person)
            self._write(keep_place=not is_another)
        self.chart.show_plot(self.why.plot, present.moment)

    def _sources(self, present: Present, person: Anyone | None) -> list[object]:
        campaign = present.campaign
        if not person or person.id not in campaign.characters:
            return [person, campaign.tables["duels"]]
        shared = (campaign.tables[name] for name in ("clock", "scenes", "rules", "anchors"))
        return [person, campaign.conditions.story(person.id), present.condition(person.id), *shared]

    def _tell(self, present: Present, person: Anyone | None) -> None:
        self.why = self._story_of(present, person) if person else NOBODY
        self.verdict.setText(self.why.verdict)
        self.earlier.setVisible(self.why.earlier and not self._everything)

    def _story_of(self, present: Present, person: Anyone) -> Why:
        """While sealed history is being reopened for it, it is told without."""
        history = self._controller.session.history
        must_reopen = partial(story.must_reopen, history=history, who=person.id, everything=self._everything)
        if not must_reopen(present.campaign):
            self._slices.stop()
            self._reopened = None
        elif not self._slices.busy:
            if not (self._reopened and self._reopened.follow(present.campaign)):
                self._reopened = Reopened(present.campaign, history)
            self._slices.run(_reopening(self._reopened, must_reopen))
        if self._slices.busy:
            told = story.why(present, history, person, self._everything)
            return told._replace(verdict=f"{told.verdict} Reading the sealed history…")
        campaign = self._reopened.campaign if self._reopened else present.campaign
        return story.why(Present(campaign, present.moment), history, person, self._everything)

    def _tell_if_reopened(self) -> None:
        if not self._slices.busy:
            present = self._controller.present
            self._tell(present, present.campaign.people.get(self._person_id or ""))
            self.chart.show_plot(self.why.plot, present.moment)
            QTimer.singleShot(0, self, self._write)  # It takes as long again.

    def _write(self, *, keep_place: bool = True) -> None:
        bar = self.reader.verticalScrollBar()
        place = bar.value() if keep_place else 0
        self.reader.setHtml(_html(self.why.steps))
        bar.setValue(place)

    def _ask_for_all(self) -> None:
        if person := self._controller.present.campaign.people.get(self._person_id or ""):
            self._controller.submit(why.request(person, everything=True))

    def _follow(self, link: QUrl) -> None:
        self.entry_wanted.emit(link.toString())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._write()


def _reopening(reopened: Reopened, must_go_on: Callable[[Campaign], bool]) -> Work[None]:
    with suppress(Refusal):
        if must_go_on(reopened.campaign):
            yield from reopened.further(must_go_on)
    yield from reopened.campaign.folding()


def _html(steps: list[Step]) -> str:
    rows = []
    ahead = False
    last_time = ""
    for step in steps:
        if step.future and not ahead:
            rows.append(f"<tr><td colspan='3' bgcolor='{colours().window}'><b>If nothing more is done</b></td></tr>")
            ahead = True
            last_time = ""
        time = "" if step.time == last_time else step.time
        rows.append(_row(step, time))
        last_time = step.time
    return f"<table width='100%' cellspacing='0' cellpadding='3'>{''.join(rows)}</table>"


def _row(step: Step, time: str) -> str:
    theme = colours()
    what = f"<span style='color: {getattr(theme, step.tone or 'text')}'>{escape(step.what)}</span>"
    if step.state:
        what += f" <b>→ {escape(step.state)}</b>"
    if step.rule:
        what += f"<br><i style='color: {theme.muted}'>{escape(step.rule)}</i>"
    link = f"<a href='{step.entry}' style='color: {theme.accent}'>{step.entry}</a>" if step.entry else ""
    unbroken = "<td style='white-space: nowrap'>"
    return f"<tr>{unbroken}<b>{time}</b></td><td width='100%'>{what}</td>{unbroken}{link}</td></tr>"
