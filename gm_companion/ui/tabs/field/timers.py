"""The referee's own timers: a Time Grade at a click, or any length."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QMenu, QPushButton

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Timer
from gm_companion.features.clock.timer_commands import cancel, extend, push, timer
from gm_companion.features.clock.timers import timer_cells, timers_in_order
from gm_companion.features.public.commands import hide_timer, reveal_timer
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.time_grades import HOUR, MINUTE, TIME_GRADES
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, compact, label, row
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, text_box, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.table import Rows

LENGTHS = ("45s", "2m", "5m", "15m", "20m", "45m", "1h30m", "2h")


class TimersPanel(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "card")
        self.grades = {
            grade.short: button(grade.short, partial(self._start, grade.seconds), tip=f"Start a timer: {grade.name}")
            for grade in TIME_GRADES
            if grade.seconds <= HOUR
        }
        self.more = QPushButton("more")
        menu = QMenu(self.more)
        for grade in TIME_GRADES[len(self.grades) :]:
            menu.addAction(grade.name, partial(self._start, grade.seconds))
        self.more.setMenu(menu)
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setMinimumWidth(px(66))
        self.name = text_box("Name (optional)")
        self.length = Pick("Length", as_is(LENGTHS), typed=True)
        self.length.choose("5m")
        self.start = button("Start", lambda: self._start(as_typed(self.length.value)))
        for box in (self.name, self.length.lineEdit()):
            if box:
                box.returnPressed.connect(self.start.click)
        self.push = tick_box("Push", "Start the next timer one Time Grade quicker")
        self.real = tick_box("Real", "The next timer ignores halts and advances: for lunch, say")
        empty = "No timers. Click a Time Grade to start one."
        self.table = Rows("Timers", {"Left": 112, "Name": 0}, self._cells, empty, 22)
        self.table.horizontalHeader().hide()
        self.table.setFixedHeight(px(68))
        self.table.hold_for_pointer(lambda: controller.present.moment.at)
        self.table.picked.connect(self._enable)
        self.extend = button("+1 min", lambda: self._on_selected(lambda each: extend.request(each, MINUTE)))
        self.quicker = button(
            "Push", lambda: self._on_selected(push.request), tip="Make this timer one Time Grade quicker"
        )
        self.cancel = button("Remove", lambda: self._on_selected(cancel.request))
        self.secret = tick_box("Hidden", "Keep the next timer off the player screen")
        tip = "Keep this timer off the player screen, or put it back"
        self.veil = button("Hide", lambda: self._on_selected(_hide_or_reveal), tip=tip)
        self._offered: set[str] = set()  # Lines in place of the last start that was refused.
        controller.replied.connect(self._clear_if_offer_taken)
        self._halves: QBoxLayout | None = None
        self._lay_out()

    def _lay_out(self) -> None:
        grades = flow(label("Timers", role="heading"), *self.grades.values(), self.more, fill=True, spacing=3)
        for each in self.grades.values():
            compact(each)
        free = flow(self.name, self.length, self.start, self.push, self.real, self.secret, fill=True, spacing=4)
        give_way(self.table)
        if cramped():  # It has a side of the tab to itself.
            self.table.setMaximumHeight(px(900))
            buttons = flow(self.extend, self.quicker, self.cancel, self.veil, fill=True, spacing=3)
            layout: QBoxLayout = column(grades, free, self.table, buttons, margin=5, spacing=4)
            layout.setStretch(2, 1)
        else:
            upper = row(self.extend, self.quicker, spacing=3)
            lower = row(self.cancel, self.veil, spacing=3)
            running = row(self.table, column(upper, lower, spacing=4))
            layout = row(column(grades, free, spacing=4), running, margin=5)
            self._halves = layout
            layout.setStretch(1, 1)
            self.setMinimumWidth(px(500))  # Or it could never be made narrow enough to turn.
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the list goes underneath. `Panes` would do that too, but it would slow the launch."""
        if not self._halves:
            return
        if self.width() < px(830):
            self._halves.setDirection(QBoxLayout.Direction.TopToBottom)
        else:
            self._halves.setDirection(QBoxLayout.Direction.LeftToRight)

    def refresh(self, changed: bool) -> None:
        if not changed:
            self.table.repaint_changes()
            return
        timers = [each.id for each in timers_in_order(self._controller.present)]
        known = set(self.table.rows.keys)
        self.table.show_rows(timers)
        if new := [key for key in timers if key not in known]:  # Never after a removal: a double click would take two.
            self.table.pick(new[0])
        self._enable()

    def _enable(self) -> None:
        for each in (self.extend, self.quicker, self.cancel, self.veil):
            each.setEnabled(self.table.key is not None)
        selected = self._selected()
        self.veil.setText("Reveal" if selected and selected.hidden else "Hide")

    def _cells(self, key: str) -> list[Cell]:
        return timer_cells(self._controller.present, key)

    def _selected(self) -> Timer | None:
        return self._controller.present.campaign.timers.get(self.table.key)

    def _start(self, length: int) -> None:
        request = timer.request(
            self.name.text(),
            length,
            real=self.real.isChecked(),
            pushes=self.push.isChecked(),
            hidden="yes" if self.secret.isChecked() else None,
        )
        reply = self._controller.submit(request)
        if reply.state == "done":
            self._clear_form()
        else:
            self._offered = {offer.line for offer in reply.offers}

    def _clear_if_offer_taken(self, reply: Reply) -> None:
        if reply.state == "done" and reply.request.line in self._offered:
            self._clear_form()

    def _clear_form(self) -> None:
        """Only once the timer has started, or a second try would put a hidden one on the player screen."""
        self._offered = set()
        self.name.clear()
        for box in (self.push, self.real, self.secret):
            box.setChecked(False)
        if self.name.hasFocus() or self.length.hasFocus():
            to_the_bar(self)

    def _on_selected(self, request: Callable[[Timer], Request]) -> None:
        if selected := self._selected():
            self._controller.submit(request(selected))


def _hide_or_reveal(selected: Timer) -> Request:
    if selected.hidden:
        return reveal_timer.request(selected)
    return hide_timer.request(selected)
