"""Why someone is as they are: the verdict, a chart of their wounds, and the story to read out."""

from contextlib import suppress
from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.sealing import reopening
from gm_companion.features.chronicle.why import story
from gm_companion.features.chronicle.why.steps import Step, Why
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.chronicle.chart import WoundChart
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.keyboard import is_typing, to_the_bar

NOBODY = Why("Choose a character above, to hear the story of their state with the rule behind each step.", [])


class Reader(QTextBrowser):
    """It leaves the keyboard with the command bar, as every table does."""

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
        self._person: Anyone | None = None
        self._everything = False
        self._told_from: list[object] = []
        self.verdict = label(NOBODY.verdict, wrap=True)
        font = self.verdict.font()
        font.setBold(True)
        self.verdict.setFont(font)
        tip = "Tell what came before the opening step too"
        self.earlier = button("Earlier", self._ask_for_all, tip=tip)
        self.chart, self.reader = WoundChart(), Reader()
        self.reader.anchorClicked.connect(self._follow)
        top = row(self.verdict, self.earlier)
        top.setStretch(0, 1)
        layout = column(top, self.chart, self.reader)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def begin(self, everything: bool) -> None:
        self._everything, self._told_from = everything, []

    def refresh(self, person: Anyone | None) -> None:
        """It is told again only when something of theirs has changed."""
        present = self._controller.present
        if another := (person and person.id) != (self._person and self._person.id):
            self._everything = self._everything and not self._told_from
        self._person, sources = person, self._sources(present, person)
        if len(sources) != len(self._told_from) or any(
            a is not b for a, b in zip(sources, self._told_from, strict=True)
        ):
            self._told_from = sources
            self._tell(present, person, another)
        self.chart.show_plot(self.why.plot, present.moment)

    def _sources(self, present: Present, person: Anyone | None) -> list[object]:
        campaign = present.campaign
        if not person or person.id not in campaign.characters:
            return [person, campaign.tables["duels"]]
        shared = (campaign.tables[name] for name in ("clock", "rules", "anchors"))
        return [person, campaign.conditions.story(person.id), present.condition(person.id), *shared]

    def _tell(self, present: Present, person: Anyone | None, another: bool) -> None:
        history, more = self._controller.session.history, False
        self.why = NOBODY
        if person:
            campaign, sealed = present.campaign, story.can_reopen if self._everything else story.death_is_sealed
            with suppress(Refusal):
                while sealed(campaign, history, person.id):
                    campaign = campaign.applied(reopening(campaign, history))
            most = None if self._everything else story.MOST_FACTS
            self.why = story.why(Present(campaign, present.moment), history, person, most)
            more = self.why.earlier and not self._everything
        self.verdict.setText(self.why.verdict)
        self.earlier.setVisible(more)
        self._write(keep_place=not another)

    def _write(self, *, keep_place: bool = True) -> None:
        bar = self.reader.verticalScrollBar()
        place = bar.value() * keep_place
        self.reader.setHtml(_html(self.why.steps))
        bar.setValue(place)

    def _ask_for_all(self) -> None:
        if self._person:
            self._controller.run(f"why {self._person.number} all")

    def _follow(self, link: QUrl) -> None:
        self.entry_wanted.emit(link.toString())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._write()


def _html(steps: list[Step]) -> str:
    theme, rows, ahead, last_time = colours(), [], False, ""
    for step in steps:
        if step.future and not ahead:
            rows.append(f"<tr><td colspan='3' bgcolor='{theme.window}'><b>If nothing more is done</b></td></tr>")
            ahead, last_time = True, ""
        what = f"<span style='color: {getattr(theme, step.tone or 'text')}'>{escape(step.what)}</span>"
        state = f" <b>→ {escape(step.state)}</b>" if step.state else ""
        rule = f"<br><i style='color: {theme.muted}'>{escape(step.rule)}</i>" if step.rule else ""
        link = f"<a href='{step.entry}' style='color: {theme.accent}'>{step.entry}</a>" if step.entry else ""
        time, last_time = step.time * (step.time != last_time), step.time
        when = f"<td style='white-space: nowrap'><b>{time}</b></td>"
        rows.append(
            f"<tr>{when}<td width='100%'>{what}{state}{rule}</td><td style='white-space: nowrap'>{link}</td></tr>"
        )
    return f"<table width='100%' cellspacing='0' cellpadding='3'>{''.join(rows)}</table>"
