"""Getting around the gazetteer: which entry is open, and whether beside the map, the timeline or the index."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from gm_companion.features.canon.belonging import cast_by_id
from gm_companion.features.canon.relationships import FOLK
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.world.browser import OURS
from gm_companion.ui.tabs.world.history import History
from gm_companion.ui.tabs.world.markup import (
    NEW,
    character_markup,
    no_hit_markup,
    no_pages_markup,
    no_public_hit_markup,
)
from gm_companion.ui.tabs.world.modes import (
    DATES,
    HANDOUT,
    INDEX,
    JOURNAL,
    MAP,
    PICTURES,
    RELATIONSHIPS,
    WITH_THE_LISTS,
)
from gm_companion.ui.tabs.world.panes import WorldPanes
from gm_companion.ui.tabs.world.source import WorldSource
from gm_companion.ui.tabs.world.toolbar import Toolbar
from gm_companion.ui.widgets.basics import MARGIN, column
from gm_companion.ui.widgets.choice_list import LIST_KEYS
from gm_companion.world.entry import JOURNAL_PAGE, Entry

_FIRST_PAGE = "europe"
_MOST_HITS = 200
_MOUSE_STEPS = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class GazetteerView(QWidget):
    sent_to = Signal(str, str)
    rebuilt = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._source = WorldSource(self, controller)
        self._history = History(_FIRST_PAGE)
        self._no_hit = False  # The page says so, in place of the history's current entry.
        self.toolbar = Toolbar(self, controller)
        self.modes = self.toolbar.modes
        self.search = self.toolbar.search
        self.panes = WorldPanes(controller, self._source)
        self.browser = self.panes.browser
        self.panel = self.panes.panel
        self.page = self.panel.page
        layout = column(self.toolbar.row, margin=MARGIN)
        layout.addWidget(self.panes, 1)
        self.setLayout(layout)
        self._connect()
        self._show_world()
        self.toolbar.hide_secrets.setChecked(self._source.secrets_hidden)

    def _connect(self) -> None:
        self.toolbar.stepped.connect(self._step)
        self.toolbar.new_wanted.connect(self._start_new)
        self.toolbar.hide_secrets.toggled.connect(self._hide_secrets)
        self.search.ready.connect(self._show_hits)
        self.search.returnPressed.connect(self._accept_hit)
        self.modes.changed.connect(self._mode_chosen)
        self.browser.kinds.passed.connect(self._browse)
        self.browser.entries.passed.connect(partial(self._open, passing=True))
        self.browser.entries.chosen.connect(self._choose)
        for pane in (self.panel, self.panes.map, self.panes.timeline):
            pane.opened.connect(self._open)
        for drawing in (self.panes.map, self.panes.timeline):
            drawing.menu_wanted.connect(self.panel.open_menu)
        pages = self.panes.journal.pages
        pages.passed.connect(partial(self._open, passing=True))
        pages.chosen.connect(self._open)
        for entries in (self.browser.entries, pages):
            entries.menu_wanted.connect(self.panel.open_menu)
            entries.doubleClicked.connect(self._edit_chosen)
        self.panes.journal.today_wanted.connect(self.write_todays_page)
        self.panes.relationships.opened.connect(self._open_beside)
        for asker in (self.panes.relationships, self.panel.menus):
            asker.sheet_wanted.connect(self._open)
            asker.link_wanted.connect(self._start_linking)
        self.panel.menus.relationships_wanted.connect(self.show_relationships)
        self.panel.menus.handout_wanted.connect(self._add_to_handout)
        self.panes.rebuilt.connect(self.rebuilt)
        self.panes.handout_changed.connect(self._arrange)
        self.panel.pin_wanted.connect(self._start_pinning)
        self.panel.located.connect(self._locate)
        self.panel.editing_changed.connect(self._editing_changed)
        self._controller.replied.connect(self._follow_command)
        QShortcut(Key.LAST_ENTRY.sequences[0], self, partial(self._step, -1))
        QShortcut(Key.NEXT_ENTRY.sequences[0], self, partial(self._step, 1))
        self.installEventFilter(self)
        self.search.installEventFilter(self)
        for view in (self.browser.kinds, self.browser.entries, self.page):
            view.viewport().installEventFilter(self)

    # What the rest of the window asks of it.

    def refresh(self) -> None:
        if self._source.is_behind:
            self._source.prepare(then=self._catch_up)

    def look_up(self, text: str) -> None:
        """Search, and open the best hit."""
        self.toolbar.leave_handout()
        self._history.keep_current()
        self.search.search_now(text)
        self._history.keep_current()

    def go_to(self, id_: str) -> None:
        """From another tab or a command: open it where it is best seen."""
        self._catch_up()
        self.search.set_quietly("")
        best = self.panes.best_mode(id_)
        if self.modes.value == HANDOUT or (id_ in self._source.world.entries and best != INDEX):
            self.modes.choose(best)
        self._open(id_)

    def list_ours(self) -> None:
        self._catch_up()
        self.modes.choose(INDEX)
        self._browse(OURS)

    def show_mode(self, mode: str) -> None:
        self._catch_up()
        self.modes.choose(mode)
        self._mode_chosen()

    def show_relationships(self, id_: str) -> None:
        self.show_mode(RELATIONSHIPS)
        self.panes.relationships.bring_in(id_)

    def write_todays_page(self) -> None:
        self.show_mode(JOURNAL)
        if not self._source.secrets_hidden:
            self.panel.start_todays_page()
            QTimer.singleShot(1, self, self.panel.take_keyboard)

    def open_picture(self, picture_id: str) -> None:
        if not self._source.secrets_hidden:
            self.show_mode(PICTURES)
            self.panes.gallery.open(picture_id)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    # Keeping up with the campaign.

    def _catch_up(self) -> None:
        before = self._source.reader.campaign.tables
        if not self._source.catch_up():
            return
        self._note_scroll()
        if self._source.world is not self.panes.map.world or self.panes.isHidden():
            self._show_world()
        elif self._has_changed_beside_the_world(before) and not self._no_hit:
            self._show()

    def _has_changed_beside_the_world(self, before: Mapping[str, object]) -> bool:
        tables = self._source.reader.campaign.tables
        return any(tables[name] is not before[name] for name in ("characters", "pictures", "portraits"))

    def _show_world(self) -> None:
        self.panes.show_world(self._source.world, self._source.reader.campaign.rules.year)
        self._show()
        self.panes.show()

    def _follow_command(self, reply: Reply) -> None:
        """An entry added or changed from the bar is opened, unless another is being written."""
        outcome = reply.outcome
        if (
            not (outcome and outcome.command.startswith(("world ", "journal ")))
            or self.panel.editing
            or not self.isVisible()
        ):
            return
        self._catch_up()
        changed = next((change.after for change in outcome.changes if change.table == "world"), None)
        for id_, lore in self._source.world.canon.items():
            if lore is changed:
                self._open(id_)
                return

    def _hide_secrets(self, hidden: bool) -> None:
        self._controller.hide_secrets(hidden)
        self.search.set_quietly("")
        self.browser.list_hits([])
        self.panes.map.stop_pinning()
        self.toolbar.show_to_players(hidden)
        self.panes.hide()  # Until they hold only what they should.
        self._source.prepare(then=self._show_afresh)
        self._source.hurry_if_small()

    def _show_afresh(self) -> None:
        self._source.catch_up()
        self._show_world()

    # What the user does.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The mouse's back and forward buttons work anywhere, and the search box's arrows move through the hits."""
        if isinstance(event, QMouseEvent) and event.button() in _MOUSE_STEPS:
            if event.type() in _PRESSES:
                self._step(_MOUSE_STEPS[event.button()])
            return True
        if watched is self.search and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.browser.entries, event)
            return True
        return False

    def _show_hits(self) -> None:
        self._catch_up()
        self._note_scroll()
        query = self.search.query
        if not query:
            self._show()
            return
        hits = self._source.world.search(query, _MOST_HITS)
        self.browser.list_hits(hits)
        if hits:
            self._open(hits[0].id, passing=True)
            return
        self._no_hit = True
        notice = no_public_hit_markup if self._source.secrets_hidden else no_hit_markup
        self.panel.show_notice(notice(query))
        self._arrange()

    def _accept_hit(self) -> None:
        """Enter in the search box: stay on this page, and take the keyboard to its links."""
        self.search.finish()
        if self.modes.value == HANDOUT:
            self.panes.handout.add([self.browser.entries.key or ""])
            self.search.selectAll()
            return
        if not self._no_hit:
            self._history.keep_current()
            if INDEX not in (self.modes.value, self.panes.best_mode(self._history.current.entry)):
                self._locate()
        self.page.setFocus()

    def _locate(self) -> None:
        self.modes.choose(self.panes.best_mode(self._history.current.entry))
        self._mode_chosen()

    def _mode_chosen(self) -> None:
        self.panes.map.stop_pinning()
        self._note_scroll()
        if self.modes.value not in WITH_THE_LISTS:
            self.search.set_quietly("")
            entry = self._current_entry()
            if entry and entry.kind == "rule" and not self.panel.editing:
                self._history.visit(_FIRST_PAGE)
        self._show()
        if self.modes.value == JOURNAL and not self.panel.editing:
            self._turn_to_a_page()

    def _turn_to_a_page(self) -> None:
        """The latest, unless one is open."""
        pages = self._source.world.of_kind(JOURNAL_PAGE)
        if not pages:
            self.panel.show_notice(no_pages_markup(self._source.secrets_hidden))
        elif self._current_entry() not in pages:
            self._open(pages[0].id)

    def _edit_chosen(self) -> None:
        if self.modes.value != HANDOUT and not self.panel.editing:
            self.panel.start_editing()

    def _start_linking(self, id_: str) -> None:
        self.toolbar.leave_handout()
        entry = self._current_entry()
        if id_:
            self.panel.start_linking(id_)
        elif entry and entry.kind in FOLK:
            self.panel.start_linking(entry.id)
        elif self.panel.editing:
            self.panel.start_linking(self.panel.editing)
        else:
            self.panel.start_new("person")
            self.panel.start_linking(self._history.current.entry)
        QTimer.singleShot(1, self, self.panel.take_keyboard)

    def _add_to_handout(self, ids: list[str]) -> None:
        self.show_mode(HANDOUT)
        self.panes.handout.add(ids)

    def _open_beside(self, id_: str) -> None:
        """From the drawing of relationships, which stays in sight even for someone who has only a sheet."""
        reader = self._source.reader
        who = cast_by_id(reader.campaign).get(id_)
        if not who:
            self._open(id_)
        elif not self._source.secrets_hidden:
            self.panel.show_notice(character_markup(reader.reference(id_), reader.about(who)))

    def _editing_changed(self) -> None:
        self.rebuilt.emit()
        if self.panel.editing:  # Links will want completing.
            self.search.index_ahead()

    def _start_new(self, kind: str, name: str = "") -> None:
        self.search.set_quietly("")
        self.toolbar.leave_handout()
        self.browser.list_kind(OURS)
        if kind == JOURNAL_PAGE:
            self.modes.choose(JOURNAL)
        self.panel.start_new(kind, name)
        if kind == "site":
            self._start_pinning(name or "the new place")
        QTimer.singleShot(1, self, self.panel.take_keyboard)  # After the list has given it back to the bar.

    def _start_pinning(self, name: str) -> None:
        """On the picture that is in sight, if there is one, and otherwise on the atlas."""
        if self._mode_in_sight() == PICTURES and self.panes.gallery.board.picture and not self.panel.editing:
            self.panes.gallery.board.start_placing()
            return
        self.modes.choose(MAP)
        self._mode_chosen()
        self.panes.map.start_pinning(name)

    def _browse(self, kind: str) -> None:
        self.search.set_quietly("")
        self.browser.list_kind(kind)
        if self.browser.listed:
            self._open(self.browser.listed[0].id, passing=True)
        else:
            self._arrange()

    def _choose(self, id_: str) -> None:
        self._open(id_)
        if self.modes.value == HANDOUT:
            self.panes.handout.toggle(id_)

    def _open(self, id_: str, passing: bool = False) -> None:
        """Follow a link: to a character, to an offer of a new entry, or to a page."""
        if who := cast_by_id(self._source.reader.campaign).get(id_):
            self.sent_to.emit("Cast", f"who:{who.id}")
            self._controller.select(who.id)
        elif id_.startswith(NEW) and id_.count(":") > 1:
            _, kind, name = id_.split(":", 2)
            self._start_new(kind, name)
        else:
            self._catch_up()
            self._note_scroll()
            if id_ != self._history.current.entry or not self.panel.has_draft(id_):
                self.panes.map.stop_pinning()
            self._history.visit(id_, passing)
            self._show()

    def _step(self, steps: int) -> None:
        self._note_scroll()
        self.panes.map.stop_pinning()
        if not (self._no_hit and steps < 0):
            self._history.step(steps)
        self._show()

    # Showing the history's current entry.

    def _current_entry(self) -> Entry | None:
        return self._source.world.entries.get(self._history.current.entry)

    def _show(self) -> None:
        self._history.settle(self._page_for, _FIRST_PAGE)
        self._no_hit = False
        visit = self._history.current
        entry = self._current_entry()
        if entry:
            self._list(entry)
        if self.modes.value != HANDOUT:
            self.panel.show_entry(self._source.reader, visit.entry, visit.scroll, self._locating_words())
        self._arrange()
        selected = entry.id if entry else None
        self.panes.map.select(selected)
        self.panes.timeline.select(selected)

    def _page_for(self, id_: str) -> str | None:
        if self.panel.has_draft(id_) and not self._source.secrets_hidden:
            return id_
        return self._source.page_for(id_)

    def _list(self, entry: Entry) -> None:
        """Among the hits if it is one, or else with its kind."""
        list_stands = bool(self.browser.kind or self.search.query)
        if not (list_stands and self.browser.holds(entry)):
            self.search.set_quietly("")
            self.browser.list_kind(entry.kind)
        if entry.kind == "rule" and self.modes.value in (MAP, DATES, RELATIONSHIPS) and not self.search.query:
            self.modes.choose(INDEX)  # Its tables need the room.

    def _locating_words(self) -> str:
        """For the button that shows it on the map or the timeline. Empty if none is needed."""
        best = self.panes.best_mode(self._history.current.entry)
        if best in (INDEX, self._mode_in_sight()):
            return ""
        if best == JOURNAL:
            return "Show in journal"
        return f"Show on {best}"

    def _mode_in_sight(self) -> str:
        """A search's hits take the place of the map or the timeline."""
        mode: str = self.modes.value
        if mode not in WITH_THE_LISTS and self.search.query:
            return INDEX
        return mode

    def _arrange(self) -> None:
        self.toolbar.back.setEnabled(self._no_hit or self._history.can_step(-1))
        self.toolbar.forward.setEnabled(self._history.can_step(1))
        self.panes.arrange(self._mode_in_sight(), self._history.current.entry)

    def _note_scroll(self) -> None:
        if not self._no_hit:
            self._history.current.scroll = self.page.scrolled
