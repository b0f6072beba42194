"""After sleep, a crash or a closed app: what fell due meanwhile, and the offer to treat the gap as a halt."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from gm_companion.campaign.cells import Cell
from gm_companion.features.clock.commands import halt
from gm_companion.features.clock.meanwhile import Fell
from gm_companion.features.public.masking import as_shown
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import HOUR, MINUTE, spoken
from gm_companion.session.absence import Gap
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, label, row, set_tone
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.table import Rows

ROW = 22
MOST_ROWS = 5


class ComingBack(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._gaps: list[Gap] = []  # A second one may come before the first has been answered.
        self._fell: list[Fell] = []
        self.setProperty("role", "card")
        set_tone(self, "warning")
        self.heading = label(role="heading", tone="warning", wrap=True)
        when_width = 110 if cramped() else 150
        self.rows = Rows("What fell due meanwhile", {"When": when_width, "What": 0}, self._cells, "", height=ROW)
        self.rows.horizontalHeader().hide()
        give_way(self.rows)
        self.halt = button(
            "Treat the gap as a halt", self._halt, tip="No play time passed meanwhile. Undo reverses it."
        )
        self.went_on = button("Play went on", self._close, tone="primary")
        if cramped():
            self.setLayout(column(self.heading, self.rows, flow(self.went_on, self.halt), margin=4, spacing=3))
        else:
            top = row(self.heading, self.went_on, self.halt)
            top.setStretch(0, 1)
            self.setLayout(column(top, self.rows, margin=4, spacing=3))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()
        controller.returned.connect(self._show)
        controller.secrecy_changed.connect(self.rows.repaint_changes)

    def take_over(self, old: "ComingBack") -> None:
        """What is still to be answered, when the window is laid out afresh."""
        for gap in old._gaps:
            self._show(gap)

    def _show(self, gap: Gap) -> None:
        self._gaps.append(gap)
        self._fell += gap.fell
        self.heading.setText(f"{self._time_away()}. {self._what_fell()}.")
        self.rows.show_rows(range(len(self._fell)))
        most_rows = MOST_ROWS * 100 // px(100)
        self.rows.setFixedHeight(px(ROW) * min(most_rows, len(self._fell)) + 4)
        self.rows.setVisible(bool(self._fell))
        running = not all(each.halted for each in self._gaps)
        self.halt.setVisible(running)
        self.went_on.setText("Play went on" if running else "Dismiss")
        self.show()

    def _time_away(self) -> str:
        seconds = sum(gap.end - gap.start for gap in self._gaps) // 1000
        if seconds >= HOUR:
            seconds -= seconds % MINUTE
        moment = self._controller.present.moment
        start = moment.watch(self._gaps[0].start, seconds=True)
        end = moment.watch(self._gaps[-1].end, seconds=True)
        return f"Away for {spoken(seconds)}, from {start} to {end}"

    def _what_fell(self) -> str:
        if not self._fell:
            return "Nothing fell due"
        words = f"{counted(len(self._fell), 'thing')} fell due"
        if deaths := sum(fell.deadline.kind == "death" for fell in self._fell):
            words += f", with {counted(deaths, 'death')}"
        return words

    def _cells(self, number: int) -> list[Cell]:
        at, deadline = self._fell[number]
        tone = "danger" if deadline.kind == "death" else ""
        when = self._controller.present.moment.watch(at, seconds=True)
        what = as_shown(self._controller.session.present(), deadline).come
        return [Cell(when, tone, digits=True), Cell(what, tone, bold=bool(tone))]

    def _halt(self) -> None:
        for gap in self._gaps:
            if gap.halted:
                continue
            if self._controller.submit(halt.request(span=(gap.start, gap.end))).state != "done":
                return
        self._close()

    def _close(self) -> None:
        self._gaps = []
        self._fell = []
        self.rows.show_rows(())
        self.hide()
