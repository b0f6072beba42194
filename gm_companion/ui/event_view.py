"""An open campaign: the clock, the command bar, the alarms and the rail stay put around whichever tab is open."""

from pkgutil import resolve_name

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from gm_companion.app.power import Power
from gm_companion.ui.alarm_box import AlarmBox
from gm_companion.ui.clock_box import ClockBox
from gm_companion.ui.coming_back import ComingBack
from gm_companion.ui.command_bar import CommandBar
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.keyboard import is_typing
from gm_companion.ui.page import Page
from gm_companion.ui.power_line import PowerLine
from gm_companion.ui.rail import Rail
from gm_companion.ui.reply_strip import ReplyStrip
from gm_companion.ui.sounds import Sounds
from gm_companion.ui.tab_order import follow_layout
from gm_companion.ui.tabs import ANSWERED_BESIDE, ANSWERED_ON, TABS, built
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import button, column, row, scrolling

RAIL_WIDTH = 330


class EventView(QWidget):
    def __init__(self, desk: Desk, sounds: Sounds, power: Power) -> None:
        super().__init__()
        self.desk = desk
        self.clock, self.bar, self.rail = ClockBox(desk), CommandBar(desk), Rail(desk)
        self.strip, self.alarms = ReplyStrip(desk, self.bar), AlarmBox(desk, sounds)
        self.gap, self.power = ComingBack(desk), PowerLine(desk, power, self.copy_down)
        self.tabs = QTabWidget()
        self.tabs.setCornerWidget(self.power)
        self.tabs.tabBar().setAccessibleName("Tabs")
        self._pages: dict[str, Page] = {}
        for title in TABS:
            holder = QWidget()
            holder.setLayout(column())
            self.tabs.addTab(holder, title)
        undo = button("Undo", lambda: desk.run("undo"), tip="Take back the latest change (Ctrl+Z)")
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 4, 6, 0)
        grid.addLayout(row(self.clock, column(row(self.bar, undo), self.strip, spacing=2)), 0, 0)
        grid.addWidget(self.alarms, 0, 1)
        grid.addLayout(column(self.power.banner, self.gap, self.tabs, spacing=4), 1, 0)
        grid.addWidget(self.rail, 1, 1)
        grid.setRowStretch(1, 1)
        self._fit_sides(1366)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.tabBarClicked.connect(lambda: self.bar.setFocus())
        self.rail.opened.connect(self._open_urgent)
        desk.updated.connect(self.refresh)
        desk.replied.connect(self._answer)

    @property
    def tab(self) -> str:
        return self.tabs.tabText(self.tabs.currentIndex())

    @property
    def page(self) -> Page:
        if (title := self.tab) not in self._pages:
            page = self._pages[title] = built(title, self.desk)
            page.sent_to.connect(lambda other, query: self.open_tab(other).answer(query))
            page.rebuilt.connect(self._order_tabs)
            if layout := self.tabs.currentWidget().layout():
                layout.addWidget(scrolling(page))
            self._order_tabs()
        return self._pages[title]

    def _order_tabs(self) -> None:
        follow_layout(self.bar, self.strip, self.power.banner, self.gap, self.tabs, self.rail, self.alarms, self.clock)

    def take_first_offer(self) -> None:
        """The one under the bar, or else the strike on the board."""
        if self.strip.reply and self.strip.reply.offers:
            self.strip.take_offer()
        else:
            self.page.take_offer()

    def roll_round(self) -> None:
        from gm_companion.ui.duels.tab import DuelsTab

        if isinstance(page := self.open_tab("Duels"), DuelsTab):
            page.roll_round()

    def copy_down(self) -> None:
        self.desk.run("show deadlines")

    def open_beside(self, opener: str) -> None:
        """A window of its own, imported only now. `opener` is a `module:function` that takes this view and its desk."""
        resolve_name(f"gm_companion.ui.{opener}")(self, self.desk)

    def search(self, text: str = "") -> None:
        from gm_companion.ui.search.palette import open_search

        open_search(self, text)

    def open_tab(self, title: str) -> Page:
        self.bar.setFocus()
        self.tabs.setCurrentIndex(list(TABS).index(title))
        return self.page

    def enter_tab(self) -> None:
        self.tabs.tabBar().setFocus()
        self.focusNextChild()

    def refresh(self, changed: bool) -> None:
        self.alarms.refresh()
        self.clock.refresh()
        self.power.refresh()
        if changed or not self.desk.present.halted or self.desk.watch.next_at is not None:
            self.rail.refresh(changed)
            self.page.refresh(changed)
        self.bar.refresh()

    def _tab_changed(self) -> None:
        if not self.tabs.tabBar().hasFocus():  # Qt would hand the keyboard to the new tab's first control.
            self.bar.setFocus()
        self.page.refresh(True)

    def _open_urgent(self, is_timer: bool, subject: str) -> None:
        from gm_companion.ui.field.tab import FieldTab

        field = self.open_tab("Field")
        if not is_timer:
            self.desk.select(subject)
        elif isinstance(field, FieldTab):
            field.timers.table.pick(subject)
            field.timers.refresh(True)

    def _answer(self, reply: Reply) -> None:
        if reply.outcome and reply.outcome.command in ANSWERED_BESIDE:
            self.open_beside(ANSWERED_BESIDE[reply.outcome.command])
        elif reply.outcome and reply.outcome.command == "search":
            self.search(str((reply.outcome.data or {})["query"]))
        elif reply.outcome and reply.outcome.command in ANSWERED_ON:
            title = ANSWERED_ON[reply.outcome.command]
            page = self.open_tab("Cast" if reply.outcome.command == "show" and not self.desk.character else title)
            page.answer(str((reply.outcome.data or {}).get("query", "")))
            self.bar.setFocus()

    def _fit_sides(self, width: int) -> None:
        for side in (self.alarms, self.rail):
            side.setFixedWidth(min(px(RAIL_WIDTH), max(RAIL_WIDTH, width // 3)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sides(self.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A call can come at any moment: whatever is typed outside a text box goes to the bar."""
        if is_typing(event):
            self.bar.put(self.bar.text() + event.text())
        else:
            super().keyPressEvent(event)
