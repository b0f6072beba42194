"""An open campaign: the clock, the command bar, the alarms and the rail stay put around whichever tab is open."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QTabWidget, QWidget

from gm_companion.ui.alarm_box import AlarmBox
from gm_companion.ui.cast.tab import CastTab
from gm_companion.ui.chronicle_tab import ChronicleTab
from gm_companion.ui.command_bar import CommandBar
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.duels.tab import DuelsTab
from gm_companion.ui.field.tab import FieldTab
from gm_companion.ui.help_tab import HelpTab
from gm_companion.ui.house_rules_tab import HouseRulesTab
from gm_companion.ui.keyboard import is_typing
from gm_companion.ui.page import Page
from gm_companion.ui.rail import Rail
from gm_companion.ui.reference_tabs import MoneyPage, WorldPage
from gm_companion.ui.reply_strip import ReplyStrip
from gm_companion.ui.sounds import Sounds
from gm_companion.ui.tab_order import follow_layout
from gm_companion.ui.theme import digits
from gm_companion.ui.widgets import StillLabel, button, column, label, row, set_tone

RAIL_WIDTH = 330
TABS: dict[str, Callable[[Desk], Page]] = {
    "Field": FieldTab,
    "Duels": DuelsTab,
    "Cast": CastTab,
    "Money": MoneyPage,
    "World": WorldPage,
    "Chronicle": ChronicleTab,
    "House rules": HouseRulesTab,
    "Help": HelpTab,
}
# A question typed in the bar is answered on the tab that has the room.
_ANSWERED_ON = {
    "show": "Field",
    "show cast": "Field",
    "show timers": "Field",
    "show initiative": "Duels",
    "show duel": "Duels",
    "duel": "Duels",
    "roll": "Duels",
    "odds": "Duels",
    "coins": "Money",
    "find": "World",
    "show timeline": "World",
    "show history": "Chronicle",
    "show rules": "House rules",
    "help": "Help",
}


class ClockBox(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("role", "card")
        self.time, self.state = StillLabel(), label(role="heading")
        self.time.setFont(digits(32))
        # Two buttons, like the two keys, so that a double press is harmless.
        self.halt = button("Halt F9", lambda: desk.run("halt"), tip="Stop every game clock")
        self.go = button("Go F10", lambda: desk.run("go"), tip="Resume play")
        self.setLayout(column(self.time, self.state, row(self.halt, self.go), margin=6, spacing=2))
        self.setFixedWidth(196)

    def refresh(self) -> None:
        present = self._desk.present
        since = present.halted_since
        self.time.setText(f"{present.moment.local(present.moment.at):%H:%M:%S}")
        self.state.setText("▶ Running" if since is None else f"■ HALTED at {present.moment.local(since):%H:%M}")
        set_tone(self, "warning" if present.halted else "")
        set_tone(self.state, "warning" if present.halted else "good")
        set_tone(self.go, "primary" if present.halted else "")


class EventView(QWidget):
    def __init__(self, desk: Desk, sounds: Sounds) -> None:
        super().__init__()
        self.desk = desk
        self.clock, self.bar, self.rail = ClockBox(desk), CommandBar(desk), Rail(desk)
        self.strip, self.alarms = ReplyStrip(desk, self.bar), AlarmBox(desk, sounds)
        self.tabs = QTabWidget()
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
        grid.addWidget(self.tabs, 1, 0)
        grid.addWidget(self.rail, 1, 1)
        grid.setRowStretch(1, 1)
        for side in (self.alarms, self.rail):
            side.setFixedWidth(RAIL_WIDTH)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.tabBarClicked.connect(lambda: self.bar.setFocus())
        self.rail.opened.connect(self._open_urgent)
        desk.updated.connect(self.refresh)
        desk.replied.connect(self._answer)

    @property
    def page(self) -> Page:
        title = self.tabs.tabText(self.tabs.currentIndex())
        if title not in self._pages:
            page = self._pages[title] = TABS[title](self.desk)
            page.sent_to.connect(lambda other, query: self.open_tab(other).answer(query))
            page.rebuilt.connect(self._order_tabs)
            if layout := self.tabs.currentWidget().layout():
                layout.addWidget(page)
            self._order_tabs()
        return self._pages[title]

    def _order_tabs(self) -> None:
        follow_layout(self.bar, self.strip, self.tabs, self.rail, self.alarms, self.clock)

    def take_first_offer(self) -> None:
        """The one under the bar, or else the strike on the board."""
        if self.strip.reply and self.strip.reply.offers:
            self.strip.take_offer()
        elif isinstance(self.page, DuelsTab):
            self.page.strike()

    def roll_round(self) -> None:
        if isinstance(page := self.open_tab("Duels"), DuelsTab):
            page.roll_round()

    def open_tab(self, title: str) -> Page:
        self.bar.setFocus()
        self.tabs.setCurrentIndex(list(TABS).index(title))
        return self.page

    def enter_tab(self) -> None:
        self.tabs.tabBar().setFocus()
        self.focusNextChild()

    def refresh(self, changed: bool) -> None:
        self.alarms.refresh()
        self.rail.refresh(changed)
        self.clock.refresh()
        self.page.refresh(changed)
        self.bar.refresh()

    def _tab_changed(self) -> None:
        if not self.tabs.tabBar().hasFocus():  # Qt would hand the keyboard to the new tab's first control.
            self.bar.setFocus()
        self.page.refresh(True)

    def _open_urgent(self, is_timer: bool, subject: str) -> None:
        field = self.open_tab("Field")
        if not is_timer:
            self.desk.select(subject)
        elif isinstance(field, FieldTab):
            field.timers.table.pick(subject)
            field.timers.refresh(True)

    def _answer(self, reply: Reply) -> None:
        if reply.outcome and reply.outcome.command in _ANSWERED_ON:
            title = _ANSWERED_ON[reply.outcome.command]
            page = self.open_tab("Cast" if reply.outcome.command == "show" and not self.desk.character else title)
            page.answer(str((reply.outcome.data or {}).get("query", "")))
            self.bar.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A call can come at any moment: whatever is typed outside a text box goes to the bar."""
        if is_typing(event):
            self.bar.put(self.bar.text() + event.text())
        else:
            super().keyPressEvent(event)
