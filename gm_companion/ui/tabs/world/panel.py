"""The open entry: its page and buttons, or its editor. Whatever is unsaved waits here for the GM to come back."""

from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QRect, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from gm_companion.features.canon import commands
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.journal_pages import new_title, todays_page
from gm_companion.features.canon.public_world import Listing, Omissions, public_world
from gm_companion.features.canon.values import Pin
from gm_companion.storage.disk import why
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.player.exhibits import ScreenSwitch
from gm_companion.ui.pictures.adding import FileDrops
from gm_companion.ui.pictures.portraits import add_portrait
from gm_companion.ui.tabs.world.actions import EntryActions, edit_words
from gm_companion.ui.tabs.world.editing.assistance import link_choices, preview_markup
from gm_companion.ui.tabs.world.editing.draft import Draft, Fields, fields_of, read_drafts, write_drafts
from gm_companion.ui.tabs.world.editing.editor import Editor
from gm_companion.ui.tabs.world.markup import NEW, entry_markup, missing_markup, public_link
from gm_companion.ui.tabs.world.page import EntryPage
from gm_companion.ui.widgets.basics import Elided, button, card, column, row
from gm_companion.ui.widgets.choice_list import Choice
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.world.entry import JOURNAL_PAGE, MISSING, Entry
from gm_companion.world.names import linkable


class EntryPanel(QWidget):
    opened = Signal(str)
    pin_wanted = Signal(str)  # For what name.
    pin_moved = Signal(object)  # Where the draft in the editor has it, or None.
    located = Signal()
    editing_changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._file = controller.session.folder / "drafts.json"
        self._drafts = read_drafts(self._file)
        self._discarded: tuple[str, Draft] | None = None
        self._entry: Entry | None = None
        self.editing: str | None = None  # The id of the draft in the editor.
        self._editor: Editor | None = None
        self._keep_soon = QTimer(self, singleShot=True, interval=1500)
        self._keep_soon.timeout.connect(self._keep)
        self.page = EntryPage()
        self.page.pictures.use(controller)
        FileDrops(self.page.viewport(), self._take_portrait)
        self.page.followed.connect(self.opened)
        self.edit = button("Edit", self.start_editing)
        self.more = button("More…", self._offer_more, tip="Links, a sheet, a pin, a portrait, secrecy, removing it")
        self.locate = button("Show on map", self.located.emit)
        self.menus = EntryActions(self, self.more, controller)
        self.menus.pin_wanted.connect(self._ask_pin)
        self.showing = ScreenSwitch(controller, lambda: self._entry)
        self._waiting = Elided()
        self.resume = button("Resume", self._resume)
        self.banner = card(row(self._waiting, self.resume, margin=4))
        self.banner.setProperty("tone", "warning")
        self._reading = QWidget()
        buttons = flow(self.edit, self.showing.button, self.more, self.locate, spacing=4)
        self._reading.setLayout(column(self.page, buttons, spacing=4))
        self._layout = column(self.banner, self._reading, spacing=4)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)

    @property
    def editor(self) -> Editor:
        if not self._editor:
            editor = self._editor = Editor(self._controller, self._suggest, self._preview)
            editor.changed.connect(self._note_draft)
            editor.saved.connect(self._save)
            editor.discarded.connect(self._discard)
            editor.pin_wanted.connect(self._ask_pin)
            self._layout.addWidget(editor, 1)
        return self._editor

    @property
    def for_players(self) -> bool:
        """The page shows only what a handout would."""
        return self._controller.session.secrets_hidden

    def has_draft(self, id_: str) -> bool:
        return id_ in self._drafts

    def show_entry(self, reader: Reader, id_: str, scrolled: int, where: str) -> None:
        """`where` labels the button that shows it on the map or the timeline, if there is to be one."""
        self._entry = reader.world.entries.get(id_)
        self.locate.setText(where)
        if id_ in self._drafts and not self.for_players:
            self._arrange(editing=id_)
        else:
            self.page.show_markup(self._markup(reader, id_), scrolled)
            self._arrange(editing=None)

    def show_notice(self, markup: str) -> None:
        self._entry = None
        self.page.show_markup(markup)
        self._arrange(editing=None)

    def start_editing(self) -> None:
        if self._entry and not self.for_players:
            self._edit(self._entry)

    def start_new(self, kind: str, name: str = "", secret: bool = False) -> None:
        fields = Fields(linkable(name), kind, secret=secret)
        if kind == JOURNAL_PAGE:
            reader = self._reader()
            today = self._now().date()
            fields = Fields(new_title(reader.campaign, reader.world, today), kind, secret=True, date=today.isoformat())
        ids = (f"{NEW}{number}" for number in count(1))
        unused = next(id_ for id_ in ids if id_ not in self._drafts)
        self._begin(unused, Draft(fields, fields))

    def start_todays_page(self) -> None:
        """Go on with it, saved or not, or else begin it."""
        reader = self._reader()
        now = self._now()
        page = todays_page(reader.world, now)
        unsaved = [id_ for id_, draft in self._drafts.items() if id_.startswith(NEW) and draft.now.kind == JOURNAL_PAGE]
        unsaved = [id_ for id_ in unsaved if self._drafts[id_].now.date == now.date().isoformat()]
        if unsaved:
            self._begin(unsaved[0], self._drafts[unsaved[0]])
        elif page:
            self._edit(page)
        else:
            self.start_new(JOURNAL_PAGE)

    def start_linking(self, id_: str) -> None:
        """Open its links in the editor. A character, or a name that leads nowhere, is given an entry to hold them."""
        reader = self._reader()
        if entry := reader.world.entries.get(id_):
            self._edit(entry)
        elif id_ not in self._drafts:
            found = reader.reference(id_)
            self.start_new("person", found.name, secret=found.character and not found.public)
        if self.editing:
            self.editor.tabs.setCurrentWidget(self.editor.links)
            self.editor.take_keyboard()

    def open_menu(self, ids: list[str], place: QRect) -> None:
        """For a right click on these entries. One alone is the one that is open."""
        entries = [entry for entry in map(self._reader().world.entries.get, ids) if entry]
        if not entries or self.for_players:
            return
        menu = Menu(self.parentWidget() or self)
        if len(entries) > 1:
            self.menus.offer_for_several(menu, entries)
        else:
            menu.add(edit_words(entries[0]), partial(self._edit, entries[0]))
            self.menus.offer(menu, entries[0])
        menu.open_under(place)

    def take_pin(self, longitude: float, latitude: float) -> None:
        pin = Pin(round(longitude, 2), round(latitude, 2))
        if self.editing:
            self.editor.pin.setText(str(pin))
            self.editor.take_keyboard()
        elif self._entry:
            self._controller.submit(commands.pin.request(self._entry, pin))

    def take_keyboard(self) -> None:
        if self.editing:
            self.editor.take_keyboard()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._keep_soon.isActive():
            self._keep()

    def _markup(self, reader: Reader, id_: str) -> str:
        if self.for_players:
            if not self._entry or self._entry.secret:
                return ""
            article = public_world(reader.campaign).article(id_, Listing(), Omissions())
            return entry_markup(article, public_link)
        if self._entry:
            return entry_markup(reader.article(self._entry))
        name = id_.removeprefix(MISSING)
        return missing_markup(name, reader.wanting(name))

    def _reader(self) -> Reader:
        return Reader(self._controller.session.campaign)

    def _now(self) -> datetime:
        moment = self._controller.present.moment
        return moment.local(moment.at)

    def _edit(self, entry: Entry) -> None:
        fields = fields_of(self._reader(), entry)
        self._begin(entry.id, self._drafts.get(entry.id) or Draft(fields, fields, shipped=not entry.own))

    def _begin(self, id_: str, draft: Draft) -> None:
        self._drafts[id_] = draft
        self.opened.emit(id_)
        self.editor.take_keyboard()

    def _arrange(self, editing: str | None) -> None:
        if editing != self.editing:
            self._switch_editor(editing)
        self._show_buttons()
        self._show_banner()

    def _switch_editor(self, editing: str | None) -> None:
        """To another draft, or to none. One that is left unchanged is forgotten."""
        if self.editing in self._drafts and not self._drafts[self.editing].changed:
            del self._drafts[self.editing]
        if self._editor and self._editor.isAncestorOf(self.window().focusWidget() or self):
            to_the_bar(self)
        self.editing = editing
        new_pin = None
        if editing:
            self.editor.begin(self._drafts[editing])
            new_pin = self._drafts[editing].new_pin
        self._reading.setVisible(not editing)
        self.editor.setVisible(bool(editing))
        self.pin_moved.emit(new_pin)
        self.editing_changed.emit()

    def _show_banner(self) -> None:
        waiting = [draft.title for id_, draft in self._drafts.items() if id_ != self.editing]
        self.banner.setVisible(bool(waiting or self._discarded) and not self.for_players)
        if waiting:
            self._waiting.say(f"Unsaved: {', '.join(waiting)}")
            self.resume.setText("Resume")
        elif self._discarded:
            _, draft = self._discarded
            self._waiting.say(f"Discarded: {draft.title}")
            self.resume.setText("Bring back")

    def _show_buttons(self) -> None:
        entry = self._entry
        self.locate.setVisible(bool(entry and self.locate.text()))
        for each in (self.edit, self.more):
            each.setVisible(bool(entry) and not self.for_players)
        self.showing.refresh()
        if entry:
            self.edit.setText(edit_words(entry))

    def _offer_more(self) -> None:
        if self._entry:
            menu = Menu(self)
            self.menus.offer(menu, self._entry)
            menu.open_under(on_screen(self.more))

    def _take_portrait(self, file: Path) -> None:
        if self._entry:
            add_portrait(self._controller, self._reader().reference(self._entry.id), file)

    def _ask_pin(self) -> None:
        if self.editing:
            self.pin_wanted.emit(self.editor.name.text() or "the new entry")
        elif self._entry:
            self.pin_wanted.emit(self._entry.name)

    def _note_draft(self) -> None:
        if self.editing:
            self._drafts[self.editing] = draft = self.editor.draft
            self.pin_moved.emit(draft.new_pin)
            if not self._keep_soon.isActive():
                self._keep_soon.start()

    def _keep(self) -> None:
        self._keep_soon.stop()
        try:
            write_drafts(self._file, self._drafts)
        except OSError as error:
            self._controller.noticed.emit(f"The unsaved entry can't be kept in {self._file}: {why(error)}")

    def _resume(self) -> None:
        if waiting := [id_ for id_ in self._drafts if id_ != self.editing]:
            self._begin(waiting[0], self._drafts[waiting[0]])
        elif discarded := self._discarded:
            self._discarded = None
            self._begin(*discarded)
            self._keep()

    def _save(self) -> None:
        id_ = self.editing
        if not id_:
            return
        draft = self.editor.draft
        if not draft.now.name.strip():
            self.editor.say("Give it a name first.")
            self.editor.name.setFocus()
            return
        if any(not link.type for link in draft.now.links):
            self.editor.say("Say what kind of link it is, under Links: lover, rival, or one from the list.")
            return
        before = self._reader()
        if request := draft.request(before, id_):
            reply = self._controller.submit(request)
            if reply.state != "done":
                self.editor.say(reply.message)
                return
        self._discarded = None
        added = self._reader().world.entries.keys() - before.world.entries.keys()
        self._close(then_open=min(added, default=id_))

    def _discard(self) -> None:
        if not self.editing:
            return
        self._discarded = None
        if self.editor.draft.changed:
            self._discarded = self.editing, self.editor.draft
        self._close(then_open=self.editing)

    def _close(self, then_open: str) -> None:
        self._drafts.pop(self.editing or "", None)
        self._keep()
        self.opened.emit(then_open)

    def _suggest(self, text: str) -> list[Choice]:
        return link_choices(self._reader(), text)

    def _preview(self, fields: Fields) -> str:
        return preview_markup(self._reader(), fields)
