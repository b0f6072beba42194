"""The gazetteer: the map, the timeline or the index, beside the open entry."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QSplitter, QWidget

from gm_companion.campaign.queries.world import preparing
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import cast_by_id
from gm_companion.features.canon.public_world import public_world
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.atlas.map_view import MapView
from gm_companion.ui.tabs.atlas.timeline_view import TimelineView
from gm_companion.ui.tabs.world.browser import OURS, Browser
from gm_companion.ui.tabs.world.history import History
from gm_companion.ui.tabs.world.markup import NEW, OFFERED_KINDS, no_hit_markup, no_public_hit_markup
from gm_companion.ui.tabs.world.panel import Panel
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column
from gm_companion.ui.widgets.choice_list import LIST_KEYS
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, SubTabs, tick_box
from gm_companion.ui.widgets.slices import Slices
from gm_companion.world.entry import CAST, MISSING
from gm_companion.world.gazetteer import Gazetteer
from gm_companion.world.loading import TIMELINE

if TYPE_CHECKING:
    from gm_companion.ui.tabs.world.handout import HandoutPanel

MAP, DATES, INDEX, HANDOUT = "map", "timeline", "index", "handout"
_MODES = (
    ("Map", MAP, "Where things are"),
    ("Timeline", DATES, "When things happened"),
    ("Index", INDEX, "Every entry, by kind, and the rules"),
    ("Handout", HANDOUT, "Choose entries for the players, without their secrets"),
)
_FIRST_PAGE, _MOST_HITS = "europe", 200
_READ_AT_ONCE = 300  # Entries of the GM's. With more, hiding secrets is done between keys.
_MOUSE_STEPS = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class GazetteerView(QWidget):
    sent_to = Signal(str, str)
    rebuilt = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._history = controller, History(_FIRST_PAGE)
        self._reader = Reader(Campaign.of([controller.session.campaign.title]))  # Until a large canon has been read.
        self._laying, self._indexing = Slices(self), Slices(self)
        self._no_hit = False  # The page says so, in place of the history's current entry.
        self._arrangement: tuple[object, ...] = ()

        self.search = QLineEdit(placeholderText="Search the world and the rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the world")
        self.search.setMaxLength(200)
        self.back = button("←", partial(self._step, -1), tip="Back (Alt+Left)")
        self.forward = button("→", partial(self._step, 1), tip="Forward (Alt+Right)")
        self.back.setAccessibleName("Back")
        self.forward.setAccessibleName("Forward")
        self.modes = SubTabs(_MODES)
        adding = [(f"Add {words}", kind) for kind, words in OFFERED_KINDS.items()]
        self.add = Pick("Add an entry", adding, width=5 if cramped() else 11)
        self.add.setPlaceholderText("Add…")
        self.add.setCurrentIndex(-1)
        self.hide_secrets = tick_box("Hide secrets", "Show and find only what is public, so that the table can look")
        self._browser, self.panel = Browser(), Panel(controller)
        self.kinds, self.entries, self.page = self._browser.kinds, self._browser.entries, self.panel.page
        self.map, self.timeline = MapView(), TimelineView()
        self._lay_out()
        self._connect()
        self._show_world()
        self.hide_secrets.setChecked(controller.session.secrets_hidden)

    @cached_property
    def handout(self) -> "HandoutPanel":
        from gm_companion.ui.tabs.world.handout import HandoutPanel

        handout = HandoutPanel(self._controller)
        handout.changed.connect(self._arrange)
        handout.all_wanted.connect(lambda: handout.add([entry.id for entry in self._browser.listed]))
        self._panes.addWidget(handout)
        self.rebuilt.emit()
        return handout

    @property
    def _world(self) -> Gazetteer:
        """All that the map, the timeline, the lists and the search are given."""
        if self._controller.session.secrets_hidden:
            return public_world(self._reader.campaign).gazetteer
        return self._reader.world

    def refresh(self) -> None:
        tables, known = self._controller.session.campaign.tables, self._reader.campaign.tables
        if any(tables[name] is not known[name] for name in ("world", "link_names", "rules", "characters")):
            self._laying.run(self._preparing(), self._catch_up)

    def look_up(self, text: str) -> None:
        """Search, and open the best hit."""
        if self.modes.value == HANDOUT:
            self.modes.choose(INDEX)
        self._keep_page()
        self._set_search(text)
        self._search()
        self._indexing.finish()
        self._keep_page()

    def go_to(self, id_: str) -> None:
        """From another tab or a command: open it where it is best seen."""
        self._catch_up()
        self._set_search("")
        entry = self._world.entries.get(id_)
        if self.modes.value == HANDOUT or (entry and self._best_mode(id_) not in (INDEX, self.modes.value)):
            self.modes.choose(self._best_mode(id_))
        self._open(id_)

    def list_ours(self) -> None:
        self._catch_up()
        self.modes.choose(INDEX)
        self._browse(OURS)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() in _MOUSE_STEPS:
            if event.type() in _PRESSES:
                self._step(_MOUSE_STEPS[event.button()])
            return True
        if watched is self.search and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.entries, event)
            return True
        return False

    def _lay_out(self) -> None:
        self._panes = QSplitter(childrenCollapsible=False)
        for pane in (self.kinds, self.entries, self.map, self.timeline, self.panel):
            self._panes.addWidget(pane)
            pane.hide()
        for wide in (self.map, self.timeline):
            self._panes.setStretchFactor(self._panes.indexOf(wide), 1)
        layout = column(
            flow(self.back, self.forward, self.modes, self.search, self.add, self.hide_secrets, fill=True),
            margin=MARGIN,
        )
        layout.addWidget(self._panes, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._accept)
        self.modes.changed.connect(self._mode_chosen)
        self.add.activated.connect(self._add)
        self.kinds.passed.connect(self._browse)
        self.entries.passed.connect(partial(self._open, passing=True))
        self.entries.chosen.connect(self._choose)
        for source in (self.panel, self.map, self.timeline):
            source.opened.connect(self._open)
        self.panel.pin_wanted.connect(self._start_pinning)
        self.panel.pin_moved.connect(self.map.show_pending)
        self.panel.located.connect(self._locate)
        self.panel.editing_changed.connect(self._editing_changed)
        self.map.pinned.connect(self.panel.take_pin)
        self.hide_secrets.toggled.connect(self._hide_secrets)
        self._controller.replied.connect(self._follow_command)
        QShortcut(QKeySequence("Alt+Left"), self, partial(self._step, -1))
        QShortcut(QKeySequence("Alt+Right"), self, partial(self._step, 1))
        for widget in (self, self.search, self.kinds.viewport(), self.entries.viewport(), self.page.viewport()):
            widget.installEventFilter(self)

    def _preparing(self) -> Iterator[object]:
        campaign = self._controller.session.campaign
        yield from preparing(campaign)
        if self._controller.session.secrets_hidden:
            yield from public_world(campaign).preparing()

    def _catch_up(self) -> None:
        before, campaign = self._reader, self._controller.session.campaign
        if campaign is not before.campaign:
            self._reader = Reader(campaign)
            self._note_scroll()
            if self._world is not self.map.world or self._panes.isHidden():
                self._show_world()
            elif campaign.people is not before.campaign.people and not self._no_hit:
                self._show()

    def _show_world(self) -> None:
        world = self._world
        for view in (self._browser, self.map, self.timeline):
            view.show_world(world)
        self.timeline.set_present_year(self._reader.campaign.rules.year)
        self._show()
        self._panes.show()

    def _follow_command(self, reply: Reply) -> None:
        """An entry added or changed from the bar is opened, unless another is being written."""
        if self.isVisible() and reply.outcome and reply.outcome.command.startswith("world ") and not self.panel.editing:
            self._catch_up()
            changed = next((change.after for change in reply.outcome.changes if change.table == "world"), None)
            if id_ := next((id_ for id_, lore in self._world.canon.items() if lore is changed), None):
                self._open(id_)

    def _set_search(self, text: str) -> None:
        self._indexing.stop()
        self.search.textChanged.disconnect(self._search)
        self.search.setText(text)
        self.search.textChanged.connect(self._search)

    def _search(self) -> None:
        self._indexing.run(self._reading(), self._show_hits)

    def _reading(self) -> Iterator[object]:
        from gm_companion.features.reference.finder import finder

        session = self._controller.session
        return finder(session.secrets_hidden).reading_world(session.campaign)

    def _show_hits(self) -> None:
        self._catch_up()
        self._note_scroll()
        if not (text := self.search.text().strip()):
            self._show()
            return
        hits = self._world.search(text, _MOST_HITS)
        self._browser.list_hits(hits)
        if hits:
            self._open(hits[0].id, passing=True)
        else:
            self._no_hit = True
            notice = no_public_hit_markup if self._controller.session.secrets_hidden else no_hit_markup
            self.panel.show_notice(notice(text))
            self._arrange()

    def _accept(self) -> None:
        """Enter in the search box: stay on this page, and take the keyboard to its links."""
        self._indexing.finish()
        if self.modes.value == HANDOUT:
            self.handout.add([self.entries.key or ""])
            self.search.selectAll()
            return
        if not self._no_hit:
            self._keep_page()
            if self.modes.value != INDEX and self._best_mode(self._history.current.entry) != INDEX:
                self._locate()
        self.page.setFocus()

    def _best_mode(self, id_: str) -> str:
        entry = self._world.entries.get(id_)
        if id_ == TIMELINE or (entry and entry.kind == "event" and self.timeline.shows(id_)):
            return DATES
        return INDEX if not entry else MAP if self.map.shows(id_) else DATES if self.timeline.shows(id_) else INDEX

    def _locate(self) -> None:
        self.modes.choose(self._best_mode(self._history.current.entry))
        self._mode_chosen()

    def _mode_chosen(self) -> None:
        self.map.stop_pinning()
        self._note_scroll()
        if self.modes.value in (MAP, DATES):
            self._set_search("")
            entry = self._world.entries.get(self._history.current.entry)
            if entry and entry.kind == "rule" and not self.panel.editing:
                self._history.visit(_FIRST_PAGE)
        self._show()

    def _editing_changed(self) -> None:
        self.rebuilt.emit()
        if self.panel.editing and not self._indexing.busy:  # Links will want completing.
            self._indexing.run(self._reading())

    def _hide_secrets(self, hidden: bool) -> None:
        """For showing the table. Writing and choosing a handout are the GM's work, and wait."""
        self._controller.hide_secrets(hidden)
        self._set_search("")
        self._browser.list_hits([])
        self.map.stop_pinning()
        self.add.setEnabled(not hidden)
        self.modes.buttons[-1].setVisible(not hidden)
        if hidden and self.modes.value == HANDOUT:
            self.modes.choose(INDEX)
        self._panes.hide()  # Until they hold only what they should.
        self._laying.run(self._preparing(), self._show_afresh)
        if len(self._controller.session.campaign.tables["world"]) <= _READ_AT_ONCE:
            self._laying.finish()

    def _show_afresh(self) -> None:
        self._reader = Reader(self._controller.session.campaign)
        self._show_world()

    def _add(self) -> None:
        kind = self.add.value
        self.add.setCurrentIndex(-1)
        self._start_new(kind, "")

    def _start_new(self, kind: str, name: str) -> None:
        self._set_search("")
        if self.modes.value == HANDOUT:
            self.modes.choose(INDEX)
        self._browser.list_kind(OURS)
        self.panel.start_new(kind, name)
        if kind == "site":
            self._start_pinning(name or "the new place")
        QTimer.singleShot(1, self, self.panel.take_keyboard)  # After the list has given it back to the bar.

    def _start_pinning(self, name: str) -> None:
        self.modes.choose(MAP)
        self._mode_chosen()
        self.map.start_pinning(name)

    def _browse(self, kind: str) -> None:
        self._set_search("")
        self._browser.list_kind(kind)
        if self._browser.listed:
            self._open(self._browser.listed[0].id, passing=True)
        else:
            self._arrange()

    def _choose(self, id_: str) -> None:
        self._open(id_)
        if self.modes.value == HANDOUT:
            self.handout.toggle(id_)

    def _open(self, id_: str, passing: bool = False) -> None:
        if id_.startswith(CAST) and (who := cast_by_id(self._reader.campaign).get(id_)):
            self.sent_to.emit("Cast", f"who:{who.id}")
            self._controller.select(who.id)
        elif id_.startswith(NEW) and id_.count(":") > 1:
            self._start_new(*id_.split(":", 2)[1:])
        else:
            self._catch_up()
            self._note_scroll()
            if id_ != self._history.current.entry or not self.panel.has_draft(id_):
                self.map.stop_pinning()
            self._history.visit(id_, passing)
            self._show()

    def _step(self, steps: int) -> None:
        self._note_scroll()
        self.map.stop_pinning()
        if not (self._no_hit and steps < 0):
            self._history.step(steps)
        self._show()

    def _show(self) -> None:
        """Show the history's current entry, and list it: among the hits if it is one, or else with its kind."""
        self._history.settle(self._standing, _FIRST_PAGE)
        visit, self._no_hit = self._history.current, False
        entry = self._world.entries.get(visit.entry)
        if entry and not (self._browser.holds(entry) and (self._browser.kind or self.search.text().strip())):
            self._set_search("")
            self._browser.list_kind(entry.kind)
        if entry and entry.kind == "rule" and self.modes.value in (MAP, DATES) and not self.search.text().strip():
            self.modes.choose(INDEX)  # Its tables need the room.
        best = self._best_mode(visit.entry)
        there = best == INDEX or (best == self.modes.value and not self.search.text().strip())
        if self.modes.value != HANDOUT:
            self.panel.show_entry(self._reader, visit.entry, visit.scroll, "" if there else f"Show on {best}")
        self._arrange()
        for view in (self.map, self.timeline):
            view.select(entry.id if entry else None)

    def _standing(self, id_: str) -> str | None:
        """What a visit is to now: an entry may have been made, or removed, since."""
        if self._controller.session.secrets_hidden:
            return id_ if id_ in self._world.entries else None
        if id_.startswith(MISSING):
            found = self._reader.named(id_[1:])
            return id_ if found.missing else None if found.character else found.id
        return id_ if id_ in self._world.entries or self.panel.has_draft(id_) else None

    def _arrange(self) -> None:
        mode, editing = self.modes.value, bool(self.panel.editing)
        if mode in (MAP, DATES) and self.search.text().strip():
            mode = INDEX
        self.back.setEnabled(self._no_hit or self._history.peek(-1) is not None)
        self.forward.setEnabled(self._history.peek(1) is not None)
        if mode == HANDOUT:
            self.handout.refresh(self._history.current.entry)
        if mode in (INDEX, HANDOUT):
            self._browser.fill(self._history.current.entry, self.handout.chosen if mode == HANDOUT else ())
        if (mode, editing) == self._arrangement:
            return
        self._arrangement = mode, editing
        upright = mode == DATES and not editing  # A timeline wants the whole width.
        room = max(self._panes.height() if upright else self._panes.width(), 500 if upright else 900)
        side = min(px(440), room // 2) if editing else min(room if upright else px(320), room * 2 // 5)
        kinds, entries = min(px(165), room * 27 // 100), min(px(255), room // 4)
        page = self.handout if mode == HANDOUT else self.panel
        sizes = {
            MAP: {self.map: room - side, self.panel: side},
            DATES: {self.timeline: room - side, self.panel: side},
        }.get(mode) or {self.kinds: kinds, self.entries: entries, page: room - kinds - entries}
        panes = [pane for n in range(self._panes.count()) if (pane := self._panes.widget(n))]
        for pane in sorted(panes, key=sizes.__contains__):
            pane.setVisible(pane in sizes)
        self._panes.setOrientation(Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal)
        self._panes.setSizes([sizes.get(pane, 0) for pane in panes])

    def _keep_page(self) -> None:
        self._history.current.passing = False

    def _note_scroll(self) -> None:
        if not self._no_hit:
            self._history.current.scroll = self.page.scrolled
