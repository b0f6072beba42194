"""An open campaign: the clock, the command bar, the alarms and the rail stay put around whichever tab is open."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.subjects import Subject
from gm_companion.features.public.commands import show_deadlines
from gm_companion.games.registry import plays_live
from gm_companion.session.computer.power import Power
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.safety import open_safety
from gm_companion.ui.keys import Key
from gm_companion.ui.on_demand import open_checklist, open_copy_down, open_player_controls, open_site_map
from gm_companion.ui.phones.undo import undo_button
from gm_companion.ui.shell.coming_back import ComingBack
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.header.alarm_box import AlarmBox
from gm_companion.ui.shell.header.clock_box import ClockBox
from gm_companion.ui.shell.header.halted_scenes import HaltedScenes
from gm_companion.ui.shell.header.reporter import ReporterChooser
from gm_companion.ui.shell.pointer import Pointer
from gm_companion.ui.shell.power_line import PowerLine
from gm_companion.ui.shell.refusals import TabRefusals
from gm_companion.ui.shell.reply_strip import ReplyStrip
from gm_companion.ui.shell.search_box import SearchBox
from gm_companion.ui.shell.side.column import SideColumn
from gm_companion.ui.shell.tabs import KEYS, TABS, TITLE_SHOWING
from gm_companion.ui.shell.tray.actions import TrayActions
from gm_companion.ui.shell.wrong_box import WrongBox
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import px, rail_width
from gm_companion.ui.widgets.basics import column, row, scrolling, tab_widget
from gm_companion.ui.widgets.keyboard import is_typing
from gm_companion.ui.widgets.tab_order import follow_layout

# Subjects that are shown in a window of their own.
_SHOWN_BESIDE = {
    Subject.CHECKLIST: open_checklist,
    Subject.DEADLINES: open_copy_down,
    Subject.PUBLIC: open_player_controls,
    Subject.SITE_MAP: open_site_map,
}


class WindowBody(QWidget):
    suited = Signal()  # `is_live` has changed.

    def __init__(self, controller: Controller, sounds: Sounds, power: Power, tab_left_open: str) -> None:
        super().__init__()
        self._tab_left_open = tab_left_open
        self.controller = controller
        self.clock = ClockBox(controller)
        self.halted = HaltedScenes(controller, sounds)
        self.tray_actions = TrayActions(controller)
        self.bar = CommandBar(controller, self.tray_actions)
        self.reporter = ReporterChooser(controller)
        self.strip = ReplyStrip(controller, self.bar, self.tray_actions)
        self.alarms = AlarmBox(controller, sounds)
        self.gap = ComingBack(controller)
        self.power = PowerLine(controller, power, self.copy_down)
        WrongBox(controller, self.bar)
        self.tabs = _empty_tabs()
        self.pointer = Pointer(self, self.tabs, controller.session.timeline.real)
        self.side = SideColumn(controller, self.tray_actions, self.bar, self.pointer, self._tab_needs_the_rail)
        self.rail = self.side.rail
        self.tray = self.side.tray
        self.due_cue = self.side.due_cue
        self.is_live = True
        self._pages: dict[str, Page] = {}
        self._search_box: SearchBox | None = None
        self._undo = undo_button(controller, self.tray_actions.undo)
        self._lay_out()
        self.refusal = TabRefusals(self, self.tabs, controller, self.pointer)
        self._suit_the_games()
        self.bar.textEdited.connect(self.pointer.let_go)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.tabBarClicked.connect(lambda: self.bar.setFocus())
        self.rail.opened.connect(self._open_urgent)
        self.tray.built.connect(self._set_focus_order)
        controller.changed.connect(self.refresh)
        controller.replied.connect(self._show_answer)

    def _lay_out(self) -> None:
        self.bar.setMinimumHeight(self.clock.height())  # So that nothing moves when the clock comes.
        layout = column(
            row(self.clock, self.bar, self.tray.count, self.reporter, self._undo),
            row(self.strip, self.alarms, self.halted),
            spacing=3,
        )
        layout.addLayout(row(column(self.power.banner, self.gap, self.tabs, spacing=4), self.side), 1)
        layout.setContentsMargins(6, 2, 6, 0)
        self.setLayout(layout)
        self.alarms.set_slim(False, self.strip.height())
        self._fit_sides(1366)

    def _suit_the_games(self) -> None:
        """Whatever belongs only to games that aren't on is put out of the way."""
        campaign = self.controller.present.campaign
        was_live = self.is_live
        self.is_live = plays_live(campaign)
        for index, tab in enumerate(TABS.values()):
            suits = tab.suits(campaign)
            if suits == self.tabs.isTabVisible(index):  # Saying so again would have Qt repaint the whole page.
                continue
            if suits or was_live != self.is_live:
                self.tabs.setTabVisible(index, suits)
        if was_live == self.is_live:
            return
        self.clock.setVisible(self.is_live)
        self.reporter.setVisible(self.is_live or bool(self.controller.reporter))
        self.bar.set_live(self.is_live)
        self.strip.set_slim(not self.is_live)
        self.alarms.set_slim(not self.is_live, self.strip.height())
        self.suited.emit()

    def _tab_needs_the_rail(self) -> bool:
        """The Field has it from the start, so that the first hit of a battle moves nothing."""
        return self.tab == "Field" and bool(self.controller.present.campaign.cast)

    @property
    def tab(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        """That of the open tab, which is built when it is first asked for."""
        if self.tab not in self._pages:
            self._build_page()
        return self._pages[self.tab]

    def _build_page(self) -> None:
        self.alarms.repaint()  # Building takes a moment, which an alarm shouldn't wait for.
        page = TABS[self.tab].build(self.controller)
        self._pages[self.tab] = page
        page.sent_to.connect(self.ask_tab)
        page.rebuilt.connect(self._set_focus_order)
        if layout := self.tabs.currentWidget().layout():
            layout.addWidget(scrolling(page))
        self._set_focus_order()

    def _set_focus_order(self) -> None:
        """Whatever shares the window with this body, such as the status line, comes last."""
        around = self.parentWidget()
        siblings = around.children() if around else []
        others = [each for each in siblings if isinstance(each, QWidget) and each is not self]
        top = self.bar, self.strip, self.power.banner, self.gap
        beside_the_bar = self.clock, self.halted, self.tray.count, self.reporter, self._undo
        follow_layout(*top, self.tabs, self.side, self.alarms, *beside_the_bar, *others)

    def take_first_offer(self) -> None:
        """The one under the bar, or else the strike on the board."""
        if self.strip.awaits_an_answer:
            self.strip.take_offer()
        else:
            self.page.take_offer()

    def roll_round(self) -> None:
        self.ask_tab("Duels", "roll the round")

    def copy_down(self) -> None:
        self.controller.submit(show_deadlines.request())

    def search(self, text: str = "") -> None:
        if not self._search_box:
            self._search_box = SearchBox(self, self.controller, self.bar, over=self.tabs)
            self._search_box.sent_to.connect(self.ask_tab)
        self._search_box.open(text)

    def ask_tab(self, title: str, query: str) -> None:
        self.open_tab(title).answer(query)

    def open_tab(self, title: str) -> Page:
        self.bar.setFocus()
        index = list(TABS).index(title)
        self.tabs.setTabVisible(index, True)
        self.tabs.setCurrentIndex(index)
        return self.page

    def enter_tab(self) -> None:
        self.tabs.tabBar().setFocus()
        self.focusNextChild()

    def refresh(self, subjects: frozenset[Subject]) -> None:
        if subjects & {Subject.TITLE, Subject.CAST, Subject.CUES}:
            self._suit_the_games()
        self.alarms.refresh()
        self.clock.refresh()
        self.halted.refresh()
        if self.controller.watch.rail or self.halted.isVisibleTo(self):
            self.clock.show()
        self.power.refresh()
        is_counting_down = not self.controller.present.halted or self.controller.watch.next_at is not None
        self.side.refresh(subjects, is_counting_down)
        if not self._pages:
            self._return_to_last_tab()
        if subjects or is_counting_down:
            self.page.refresh(bool(subjects))
        self.bar.refresh(bool(subjects))
        self.strip.refresh()

    def _return_to_last_tab(self) -> None:
        """Before any tab is built, so that only the one that is seen ever is."""
        tab = TABS.get(self._tab_left_open)
        field_matters_more = self.is_live and self.controller.watch.rail
        if tab and tab.suits(self.controller.present.campaign) and not field_matters_more:
            self.open_tab(self._tab_left_open)

    def _tab_changed(self) -> None:
        if self._pages and self.tab not in self._pages:
            self.controller.live.ring_first()
        if not self.tabs.tabBar().hasFocus():  # Qt would hand the keyboard to the new tab's first control.
            self.bar.setFocus()
        self.side.settle_at_once()
        self.page.refresh(True)

    def _open_urgent(self, is_timer: bool, subject: str) -> None:
        if subject in cues_of(self.controller.present.campaign):
            self.ask_tab("Plot", subject)
        elif is_timer:
            self.ask_tab("Field", f"timer:{subject}")
        else:
            self.ask_tab("Field", f"patient:{subject}")

    def _show_answer(self, reply: Reply) -> None:
        """A question is answered wherever its subject is shown, since the strip has room for only two lines."""
        if not reply.outcome or not reply.outcome.about or reply.outcome.selects:
            return
        subject = reply.outcome.about
        data = reply.outcome.data or {}
        if subject in _SHOWN_BESIDE:
            _SHOWN_BESIDE[subject](self, self.controller)
        elif subject is Subject.SAFETY:
            cast = self.controller.present.campaign.everyone
            open_safety(self, self.controller, [person for person in cast if person.number in data["numbers"]])
        elif subject is Subject.SEARCH:
            self.search(data["query"])
        elif title := TITLE_SHOWING.get(subject):
            self.ask_tab(title, data.get("query", TABS[title].shows[subject]))
            self.bar.setFocus()

    def _fit_sides(self, width: int) -> None:
        self.side.panels.setFixedWidth(rail_width(width))
        self.halted.setFixedWidth(min(px(330), width * 27 // 100))
        self.alarms.setFixedWidth(min(px(480), width * 40 // 100))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sides(self.width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A call can come at any moment: whatever is typed outside a text box goes to the bar."""
        if is_typing(event):
            self.bar.put(self.bar.text() + event.text())
        else:
            super().keyPressEvent(event)


def _empty_tabs() -> QTabWidget:
    tabs = tab_widget("Tabs")
    is_text_large = px(100) > 160
    for title, tab in TABS.items():
        holder = QWidget()
        holder.setLayout(column())
        text = tab.short_title if is_text_large and tab.short_title else title
        tabs.setTabToolTip(tabs.addTab(holder, text), str(KEYS.get(title, Key.HELP)))
    return tabs
