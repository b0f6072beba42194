"""The World tab's panes, and which of them show at what size."""

from functools import cached_property

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from gm_companion.features.canon.relationships import web_of
from gm_companion.features.rulings.house_rule_commands import rule
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.gallery import Gallery
from gm_companion.ui.tabs.atlas.map_view import MapView
from gm_companion.ui.tabs.atlas.timeline_view import TimelineView
from gm_companion.ui.tabs.world.browser import Browser
from gm_companion.ui.tabs.world.handout import HandoutPanel
from gm_companion.ui.tabs.world.journal_pane import JournalPane
from gm_companion.ui.tabs.world.modes import DATES, HANDOUT, INDEX, JOURNAL, MAP, PICTURES, RELATIONSHIPS
from gm_companion.ui.tabs.world.panel import EntryPanel
from gm_companion.ui.tabs.world.relationships.pane import RelationshipsPane
from gm_companion.ui.tabs.world.source import WorldSource
from gm_companion.ui.theme.style import px
from gm_companion.world.entry import JOURNAL_PAGE
from gm_companion.world.gazetteer import Gazetteer
from gm_companion.world.loading import TIMELINE


class WorldPanes(QSplitter):
    rebuilt = Signal()  # There are new controls.
    handout_changed = Signal()

    def __init__(self, controller: Controller, source: WorldSource) -> None:
        super().__init__(childrenCollapsible=False)
        self._controller = controller
        self._source = source
        self._arranged_for: tuple[str, bool] | None = None
        self.browser = Browser()
        self.map = MapView()
        self.timeline = TimelineView()
        self.journal = JournalPane()
        self.relationships = RelationshipsPane()
        self.panel = EntryPanel(controller)
        lists = (self.browser.kinds, self.browser.entries, self.journal)
        drawings = (self.map, self.timeline, self.relationships)
        for pane in (*lists, *drawings, self.panel):
            self.addWidget(pane)
            pane.hide()
        self.journal.setMaximumWidth(px(300))
        for wide in drawings:
            self.setStretchFactor(self.indexOf(wide), 1)
        self.panel.pin_moved.connect(self.map.show_pending)
        self.timeline.year_chosen.connect(lambda year: controller.submit(rule.request("year", str(year))))
        self.map.pinned.connect(self.panel.take_pin)

    @cached_property
    def handout(self) -> HandoutPanel:
        handout = HandoutPanel(self._controller)
        handout.changed.connect(self.handout_changed)
        handout.all_wanted.connect(lambda: handout.add([entry.id for entry in self.browser.listed]))
        self.addWidget(handout)
        self.rebuilt.emit()
        return handout

    @cached_property
    def gallery(self) -> Gallery:
        gallery = Gallery(self._controller)
        gallery.board.opened.connect(self.panel.opened)
        self.insertWidget(self.indexOf(self.panel), gallery)
        self.setStretchFactor(self.indexOf(gallery), 1)
        self.rebuilt.emit()
        return gallery

    def show_world(self, world: Gazetteer, year: int) -> None:
        for view in (self.browser, self.map, self.timeline):
            view.show_world(world)
        self.timeline.set_present_year(year)

    def best_mode(self, id_: str) -> str:
        """Where this entry is best seen."""
        if id_ == TIMELINE:
            return DATES
        entry = self.map.world.entries.get(id_)
        if not entry:
            return INDEX
        if entry.kind == JOURNAL_PAGE:
            return JOURNAL
        is_dated = self.timeline.shows(id_)
        if entry.kind == "event" and is_dated:
            return DATES
        if self.map.shows(id_):
            return MAP
        return DATES if is_dated else INDEX

    def arrange(self, mode: str, open_entry: str) -> None:
        """Fill and show the panes of this mode. The user's own sizes stay until the mode changes."""
        if mode == HANDOUT:
            self.handout.refresh(open_entry)
            self.browser.fill(open_entry, ticked=self.handout.chosen)
        elif mode == INDEX:
            self.browser.fill(open_entry, ticked=())
        elif mode == PICTURES:
            self.gallery.board.suggested = open_entry
        elif mode == JOURNAL:
            self.journal.show_pages(self._source.world, open_entry, self._source.secrets_hidden)
        elif mode == RELATIONSHIPS:
            hidden = self._source.secrets_hidden
            self.relationships.show_web(web_of(self._source.reader.campaign, hidden), open_entry, hidden)
        editing = bool(self.panel.editing)
        if (mode, editing) == self._arranged_for:
            return
        self._arranged_for = mode, editing
        if mode == DATES and not editing:  # A timeline wants the whole width.
            self._show_only(self._sizes_down(), Qt.Orientation.Vertical)
        else:
            self._show_only(self._sizes_across(mode, editing), Qt.Orientation.Horizontal)

    def _sizes_down(self) -> dict[QWidget, int]:
        room = max(self.height(), 500)
        entry = room * 2 // 5
        return {self.timeline: room - entry, self.panel: entry}

    def _sizes_across(self, mode: str, editing: bool) -> dict[QWidget, int]:
        room = max(self.width(), 900)
        if mode in (INDEX, HANDOUT):
            kinds = min(px(165), room * 27 // 100)
            entries = min(px(255), room // 4)
            last = self.handout if mode == HANDOUT else self.panel
            return {self.browser.kinds: kinds, self.browser.entries: entries, last: room - kinds - entries}
        if mode == JOURNAL:
            pages = min(px(270), room // 3)
            return {self.journal: pages, self.panel: room - pages}
        entry = min(px(335), room * 2 // 5)
        if editing:
            entry = min(px(440), room // 2)
        if mode == PICTURES:
            return {self.gallery: room - entry, self.panel: entry}
        drawings = {MAP: self.map, DATES: self.timeline, RELATIONSHIPS: self.relationships}
        return {drawings[mode]: room - entry, self.panel: entry}

    def _show_only(self, sizes: dict[QWidget, int], orientation: Qt.Orientation) -> None:
        panes = list(filter(None, map(self.widget, range(self.count()))))
        for pane in panes:
            if pane not in sizes:
                pane.hide()
        for pane in sizes:
            pane.show()
        self.setOrientation(orientation)
        self.setSizes([sizes.get(pane, 0) for pane in panes])
