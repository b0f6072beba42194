"""An open campaign: the clock, the command bar, the alarms and the rail stay put around whichever tab is open."""

from pkgutil import resolve_name

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_companion.campaign.subjects import Subject
from gm_companion.session.power import Power
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.shell.alarm_box import AlarmBox
from gm_companion.ui.shell.clock_box import ClockBox
from gm_companion.ui.shell.coming_back import ComingBack
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.kept_panel import KeptPanel
from gm_companion.ui.shell.power_line import PowerLine
from gm_companion.ui.shell.rail import Rail
from gm_companion.ui.shell.reply_strip import ReplyStrip
from gm_companion.ui.shell.tabs import ANSWERED_BESIDE, ANSWERED_ON, TABS, built
from gm_companion.ui.shell.wrong_box import WrongBox
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import px, rail_width
from gm_companion.ui.widgets.basics import button, column, row, scrolling, tab_widget
from gm_companion.ui.widgets.keyboard import is_typing
from gm_companion.ui.widgets.tab_order import follow_layout

_BRIEFLY = {"House rules": "Rules"}


class WindowBody(QWidget):
    def __init__(self, controller: Controller, sounds: Sounds, power: Power) -> None:
        super().__init__()
        self.controller = controller
        self.clock, self.bar, self.rail = ClockBox(controller), CommandBar(controller), Rail(controller)
        self.strip, self.alarms = ReplyStrip(controller, self.bar), AlarmBox(controller, sounds)
        self.gap, self.power = ComingBack(controller), PowerLine(controller, power, self.copy_down)
        self.kept = KeptPanel(controller, self.bar)
        WrongBox(controller, self.bar)
        self.tabs = tab_widget("Tabs")
        self._pages: dict[str, Page] = {}
        for title in TABS:
            holder = QWidget()
            holder.setLayout(column())
            self.tabs.addTab(holder, _BRIEFLY.get(title, title) if px(100) > 160 else title)
        self._undo = button("Undo", lambda: controller.run("undo"), tip="Take back the latest change (Ctrl+Z)")
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 4, 6, 0)
        grid.addLayout(row(self.clock, column(row(self.bar, self._undo), self.strip, spacing=2)), 0, 0)
        grid.addWidget(self.alarms, 0, 1)
        grid.addLayout(column(self.power.banner, self.gap, self.tabs, spacing=4), 1, 0)
        grid.addLayout(side := column(self.rail, self.kept, spacing=2), 1, 1)
        if px(100) > 100:  # Beside the tabs it would crowd out the last of them.
            side.addWidget(self.power)
        else:
            self.tabs.setCornerWidget(self.power)
        grid.setRowStretch(1, 1)
        self._fit_sides(1366)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.tabBarClicked.connect(lambda: self.bar.setFocus())
        self.rail.opened.connect(self._open_urgent)
        self.bar.kept_changed.connect(self._order_tabs)
        if self.bar.kept.lines:
            self.kept.refresh()
        controller.changed.connect(self.refresh)
        controller.replied.connect(self._answer)

    @property
    def tab(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        if (title := self.tab) not in self._pages:
            self.alarms.repaint()  # Building takes a moment, which an alarm shouldn't wait for.
            page = self._pages[title] = built(title, self.controller)
            page.sent_to.connect(lambda other, query: self.open_tab(other).answer(query))
            page.rebuilt.connect(self._order_tabs)
            if layout := self.tabs.currentWidget().layout():
                layout.addWidget(scrolling(page))
            self._order_tabs()
        return self._pages[title]

    def _order_tabs(self) -> None:
        """Whatever shares the window with this view, such as the status line, comes last."""
        around = self.parentWidget()
        others = (
            [each for each in around.children() if isinstance(each, QWidget) and each is not self] if around else []
        )
        top = self.bar, self.strip, self.power.banner, self.gap
        follow_layout(*top, self.tabs, self.rail, self.kept, self.alarms, self.clock, self._undo, *others)

    def take_first_offer(self) -> None:
        """The one under the bar, or else the strike on the board."""
        if self.strip.offers:
            self.strip.take_offer()
        else:
            self.page.take_offer()

    def roll_round(self) -> None:
        from gm_companion.ui.tabs.duels.tab import DuelsTab

        if isinstance(page := self.open_tab("Duels"), DuelsTab):
            page.roll_round()

    def copy_down(self) -> None:
        self.controller.run("show deadlines")

    def open_beside(self, opener: str) -> None:
        """A window of its own, imported only now. `opener` is a `module:function` of this and its controller."""
        resolve_name(f"gm_companion.ui.{opener}")(self, self.controller)

    def search(self, text: str = "") -> None:
        from gm_companion.ui.shell.search_box import open_search

        open_search(self, text)

    def open_tab(self, title: str) -> Page:
        self.bar.setFocus()
        self.tabs.setCurrentIndex(list(TABS).index(title))
        return self.page

    def enter_tab(self) -> None:
        self.tabs.tabBar().setFocus()
        self.focusNextChild()

    def refresh(self, subjects: frozenset[Subject]) -> None:
        self.alarms.refresh()
        self.clock.refresh()
        self.power.refresh()
        is_counting_down = not self.controller.present.halted or self.controller.watch.next_at is not None
        if subjects or is_counting_down:
            self.rail.refresh(Subject.DEADLINES in subjects)
            self.page.refresh(bool(subjects))
        self.bar.refresh()
        self.strip.refresh()

    def _tab_changed(self) -> None:
        if self.tab not in self._pages:
            self.controller.live.ring_first()
        if not self.tabs.tabBar().hasFocus():  # Qt would hand the keyboard to the new tab's first control.
            self.bar.setFocus()
        self.page.refresh(True)

    def _open_urgent(self, is_timer: bool, subject: str) -> None:
        from gm_companion.ui.tabs.field.tab import FieldTab

        field = self.open_tab("Field")
        if not is_timer:
            self.controller.select(subject)
        elif isinstance(field, FieldTab):
            field.answer("timers")
            field.timers.table.pick(subject)
            field.timers.refresh(True)

    def _answer(self, reply: Reply) -> None:
        if reply.outcome and reply.outcome.command in ANSWERED_BESIDE:
            self.open_beside(ANSWERED_BESIDE[reply.outcome.command])
        elif reply.outcome and reply.outcome.command == "search":
            self.search(str((reply.outcome.data or {})["query"]))
        elif reply.outcome and reply.outcome.command in ANSWERED_ON:
            title = ANSWERED_ON[reply.outcome.command]
            page = self.open_tab("Cast" if reply.outcome.command == "show" and not self.controller.character else title)
            asked = "timers" if reply.outcome.command == "show timers" else ""
            page.answer(str((reply.outcome.data or {}).get("query", asked)))
            self.bar.setFocus()

    def _fit_sides(self, width: int) -> None:
        for side in (self.alarms, self.rail, self.kept):
            side.setFixedWidth(rail_width(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sides(self.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A call can come at any moment: whatever is typed outside a text box goes to the bar."""
        if is_typing(event):
            self.bar.put(self.bar.text() + event.text())
        else:
            super().keyPressEvent(event)
