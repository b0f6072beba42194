"""The World tab: a search box, the kinds, their entries, and the page."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QSplitter, QWidget

from gm_companion.ui.widgets import button, column, label, row, set_tone
from gm_companion.ui.world.history import History
from gm_companion.ui.world.lists import Choice, ChoiceList
from gm_companion.ui.world.markup import entry_markup, no_hit_markup
from gm_companion.ui.world.page import Page
from gm_companion.world.entry import KINDS
from gm_companion.world.gazetteer import load_gazetteer
from gm_companion.world.loading import TIMELINE

_FIRST_PAGE = "europe"
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_MOUSE_STEPS = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class WorldTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._world = load_gazetteer()
        self._history = History(_FIRST_PAGE)
        self._present_year: int | None = None
        self._no_hit = False  # The page says so, in place of the history's current entry.

        self.search = QLineEdit(placeholderText="Search places, people, history and rules", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the world")
        self.search.setMaxLength(200)
        self.back = button("← Back", partial(self._step, -1), tip="Alt+Left")
        self.forward = button("Forward →", partial(self._step, 1), tip="Alt+Right")
        self.status = label(tone="muted")
        self.status.setMinimumWidth(90)
        self.kinds, self.entries, self.page = ChoiceList("Kinds"), ChoiceList("Entries"), Page()
        self.kinds.fill(Choice(key, kind.plural, str(len(self._world.of_kind(key)))) for key, kind in KINDS.items())
        self._lay_out()

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._accept)
        self.kinds.passed.connect(self._browse)
        self.entries.passed.connect(partial(self._open, passing=True))
        self.entries.chosen.connect(self._open)
        self.page.followed.connect(self._open)
        QShortcut(QKeySequence("Alt+Left"), self, partial(self._step, -1))
        QShortcut(QKeySequence("Alt+Right"), self, partial(self._step, 1))
        for widget in (self, self.search, self.kinds.viewport(), self.entries.viewport(), self.page.viewport()):
            widget.installEventFilter(self)
        self._show()

    def look_up(self, text: str) -> None:
        """Search, and open the best hit."""
        self._keep_page()
        self._set_search(text)
        self._search()
        self._keep_page()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def set_present_year(self, year: int) -> None:
        if year != self._present_year:
            self._present_year = year
            if self._history.current.entry == TIMELINE and not self._no_hit:
                self._open(TIMELINE, passing=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.button() in _MOUSE_STEPS:
            if event.type() in _PRESSES:
                self._step(_MOUSE_STEPS[event.button()])
            return True
        if watched is self.search and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.entries, event)
            return True
        return False

    def _lay_out(self) -> None:
        panes = QSplitter(childrenCollapsible=False)
        for pane, least in ((self.kinds, 110), (self.entries, 140), (self.page, 260)):
            pane.setMinimumWidth(least)
            panes.addWidget(pane)
        panes.setStretchFactor(2, 1)
        panes.setSizes([165, 255, 620])
        layout = column(row(self.back, self.forward, self.search, self.status), margin=6)
        layout.addWidget(panes, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.search)

    def _set_search(self, text: str) -> None:
        self.search.textChanged.disconnect(self._search)
        self.search.setText(text)
        self.search.textChanged.connect(self._search)

    def _search(self) -> None:
        text = self.search.text().strip()
        self._note_scroll()
        if not text:
            self._show()
            return
        hits = self._world.search(text, len(self._world.entries))
        self.kinds.mark(None)
        self.entries.fill(Choice(hit.id, hit.name, hit.when or KINDS[hit.kind].label) for hit in hits)
        self._say(f"{len(hits)} found" if hits else "Nothing found", "muted" if hits else "warning")
        if hits:
            self._open(hits[0].id, passing=True)
        else:
            self._no_hit = True
            self.page.show_markup(no_hit_markup(text))
            self._enable_steps()

    def _accept(self) -> None:
        """Enter in the search box: stay on this page, and take the keyboard to its links."""
        if not self._no_hit:
            self._keep_page()
            self.page.setFocus()

    def _browse(self, kind: str) -> None:
        self._list_kind(kind)
        self._open(self._world.of_kind(kind)[0].id, passing=True)

    def _list_kind(self, kind: str) -> None:
        entries = self._world.of_kind(kind)
        self._set_search("")
        self._say("")
        self.kinds.mark(kind)
        self.entries.fill(Choice(entry.id, entry.name, entry.when) for entry in entries)

    def _open(self, id_: str, passing: bool = False) -> None:
        if id_ in self._world.entries:
            self._note_scroll()
            self._history.visit(id_, passing)
            self._show()

    def _step(self, steps: int) -> None:
        self._note_scroll()
        if not (self._no_hit and steps < 0):
            self._history.step(steps)
        self._show()

    def _show(self) -> None:
        """Show the history's current entry, and list it: among the hits if it is one, or else with its kind."""
        visit = self._history.current
        entry = self._world.entries[visit.entry]
        self._no_hit = False
        listing = self.search.text().strip() or self.kinds.key == entry.kind
        if not (listing and self.entries.mark(entry.id)):
            self._list_kind(entry.kind)
            self.entries.mark(entry.id)
        year = self._present_year if entry.id == TIMELINE else None
        self.page.show_markup(entry_markup(entry, self._world.related(entry), year), visit.scroll)
        self._enable_steps()

    def _keep_page(self) -> None:
        self._history.current.passing = False

    def _note_scroll(self) -> None:
        if not self._no_hit:
            self._history.current.scroll = self.page.scrolled

    def _enable_steps(self) -> None:
        self.back.setEnabled(self._no_hit or self._history.peek(-1) is not None)
        self.forward.setEnabled(self._history.peek(1) is not None)

    def _say(self, text: str, tone: str = "muted") -> None:
        self.status.setText(text)
        set_tone(self.status, tone)
