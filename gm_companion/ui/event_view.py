"""An open campaign: the clock, the command bar, the alarms and the rail stay put around whichever tab is open."""

from pkgutil import resolve_name

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_companion.app.power import Power
from gm_companion.ui.alarm_box import AlarmBox
from gm_companion.ui.clock_box import ClockBox
from gm_companion.ui.coming_back import ComingBack
from gm_companion.ui.command_bar import CommandBar
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.kept_panel import KeptPanel
from gm_companion.ui.keyboard import is_typing
from gm_companion.ui.page import Page
from gm_companion.ui.power_line import PowerLine
from gm_companion.ui.rail import Rail
from gm_companion.ui.reply_strip import ReplyStrip
from gm_companion.ui.sounds import Sounds
from gm_companion.ui.tab_order import follow_layout
from gm_companion.ui.tabs import ANSWERED_BESIDE, ANSWERED_ON, TABS, built
from gm_companion.ui.theme import px, rail_width
from gm_companion.ui.widgets import button, column, row, scrolling, tab_widget
from gm_companion.ui.wrong_box import WrongBox

_BRIEFLY = {"House rules": "Rules"}


class EventView(QWidget):
    def __init__(self, desk: Desk, sounds: Sounds, power: Power) -> None:
        super().__init__()
        self.desk = desk
        self.clock, self.bar, self.rail = ClockBox(desk), CommandBar(desk), Rail(desk)
        self.strip, self.alarms = ReplyStrip(desk, self.bar), AlarmBox(desk, sounds)
        self.gap, self.power = ComingBack(desk), PowerLine(desk, power, self.copy_down)
        self.kept = KeptPanel(desk, self.bar)
        WrongBox(desk, self.bar)
        self.tabs = tab_widget("Tabs")
        self._pages: dict[str, Page] = {}
        for title in TABS:
            holder = QWidget()
            holder.setLayout(column())
            self.tabs.addTab(holder, _BRIEFLY.get(title, title) if px(100) > 160 else title)
        self._undo = button("Undo", lambda: desk.run("undo"), tip="Take back the latest change (Ctrl+Z)")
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
        desk.updated.connect(self.refresh)
        desk.replied.connect(self._answer)

    @property
    def tab(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        if (title := self.tab) not in self._pages:
            self.alarms.repaint()  # Building takes a moment, which an alarm shouldn't wait for.
            page = self._pages[title] = built(title, self.desk)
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
        self.strip.refresh()

    def _tab_changed(self) -> None:
        if self.tab not in self._pages:
            self.desk.ring_first()
        if not self.tabs.tabBar().hasFocus():  # Qt would hand the keyboard to the new tab's first control.
            self.bar.setFocus()
        self.page.refresh(True)

    def _open_urgent(self, is_timer: bool, subject: str) -> None:
        from gm_companion.ui.field.tab import FieldTab

        field = self.open_tab("Field")
        if not is_timer:
            self.desk.select(subject)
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
            page = self.open_tab("Cast" if reply.outcome.command == "show" and not self.desk.character else title)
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
