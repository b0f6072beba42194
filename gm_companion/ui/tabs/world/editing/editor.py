"""The form for writing an entry, or for annotating and overriding a shipped one."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from gm_companion.features.canon.linking import own_link_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.pictures.inserting import PictureInserter, picture_button
from gm_companion.ui.tabs.world.editing.draft import Draft, Fields
from gm_companion.ui.tabs.world.editing.link_editor import LinkEditor
from gm_companion.ui.tabs.world.editing.writing import Suggest, TextBox
from gm_companion.ui.tabs.world.page import EntryPage
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, set_tip, tab_widget
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, text_box, tick_box
from gm_companion.world.entry import JOURNAL_PAGE, KINDS

_HINT = "Markdown works. Type [[ to link to an entry or a character.\n\nWhat follows GM: stays out of handouts."


class Editor(QWidget):
    changed = Signal()
    saved = Signal()
    discarded = Signal()
    pin_wanted = Signal()

    def __init__(self, controller: Controller, suggest: Suggest, preview: Callable[[Fields], str]) -> None:
        super().__init__()
        self._draft = Draft(Fields(), Fields())
        self._controller = controller
        self._preview = preview
        self._filling = False  # The boxes are being set from a draft, and not by the user.
        self.name = text_box("Name")
        self.aliases = text_box("Other names, with commas between")
        self.year = text_box("Year")
        self.date = text_box("Date")
        self.pin = text_box("Longitude, latitude")
        self.kind = Pick("Kind", [(kind.label, word) for word, kind in KINDS.items()], width=10)
        self.secret = tick_box("GM only", "Leave the whole entry, and every link to it, out of handouts")
        self.text = TextBox("Text", suggest)
        self.annotation = TextBox("Annotation", suggest)
        self.text.setPlaceholderText(_HINT)
        self.annotation.setPlaceholderText(f"What you write here follows the entry's own text.\n\n{_HINT}")
        self.links = LinkEditor(suggest)
        self.page = EntryPage()
        self.page.pictures.use(controller)
        inserters = {box: PictureInserter(controller, box) for box in (self.text, self.annotation)}
        self.tabs = tab_widget("Parts of the entry", "page")
        self.tabs.addTab(self.annotation, "Annotation")
        self.tabs.addTab(self.text, "Text")
        self.tabs.addTab(self.links, "Links")
        self.details = self._details()
        self.tabs.addTab(self.details, "Details")
        self.tabs.addTab(self.page, "Preview")
        self._tools = [
            button("Link", lambda: self._box().start_link(), tip="Link to an entry or a character: [[name]]"),
            button("Bold", lambda: self._box().surround("**")),
            button("Italic", lambda: self._box().surround("*")),
            picture_button(lambda: inserters[self._box()]),
            button("Secret", lambda: self._box().toggle_secret(), tip="Make these paragraphs GM only, or public again"),
        ]
        self.problem = label(tone="danger", wrap=True)
        self.save = button("Save", self.saved.emit, tip=str(Key.SAVE_ENTRY), tone="primary")
        self.discard = button("Discard", self.discarded.emit, tip="Close the editor without saving")
        set_tip(self.year, "For the timeline: 2360, or 2360..2365")
        set_tip(self.date, "Such as 2027-05-08")
        for short in (self.year, self.date):
            short.setMaximumWidth(px(105))
        layout = column(
            row(self.name, self.year, self.date, self.secret),
            self.tabs,
            self.problem,
            flow(self.save, self.discard, *self._tools),
            spacing=4,
        )
        self.setLayout(layout)
        self._connect()

    def _details(self) -> QWidget:
        """What most entries leave as it is."""
        set_tip(self.pin, "Degrees east and north; west is negative")
        details = QWidget()
        form = QFormLayout(details)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        form.addRow("Kind", self.kind)
        form.addRow("Also called", self.aliases)
        form.addRow("On the map", row(self.pin, button("Pin…", self.pin_wanted.emit, tip="Click its place on the map")))
        return details

    def _connect(self) -> None:
        for line in self._lines().values():
            line.textChanged.connect(self._edited)
        self.text.textChanged.connect(self._edited)
        self.annotation.textChanged.connect(self._edited)
        self.kind.currentIndexChanged.connect(self._kind_changed)
        self.secret.toggled.connect(self._edited)
        self.links.changed.connect(self._edited)
        self.name.returnPressed.connect(self.take_keyboard)
        self.tabs.currentChanged.connect(self._part_changed)
        for keys in Key.SAVE_ENTRY.sequences:
            QShortcut(keys, self, self.saved.emit, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    @property
    def draft(self) -> Draft:
        def written(box: TextBox, was: str) -> str:
            return box.toPlainText() if box.document().isUndoAvailable() else was  # Qt alters some spaces.

        now = Fields(
            **{key: box.text() for key, box in self._lines().items()},
            kind=self.kind.value,
            secret=self.secret.isChecked(),
            text=written(self.text, self._draft.now.text),
            annotation=written(self.annotation, self._draft.now.annotation),
            links=self.links.links,
        )
        return replace(self._draft, now=now)

    def begin(self, draft: Draft) -> None:
        self._draft = draft
        self._filling = True
        now = draft.now
        for key, box in self._lines().items():
            box.setText(getattr(now, key))
            box.setCursorPosition(0)
        self.kind.choose(now.kind)
        self.secret.setChecked(now.secret)
        for part, text in ((self.text, now.text), (self.annotation, now.annotation)):
            part.setPlainText(text)
            part.moveCursor(part.textCursor().MoveOperation.End)
        self.links.begin(now.links, now.kind, own_link_words(self._controller.session.campaign))
        self._kind_changed()
        self.tabs.setTabVisible(0, draft.shipped or bool(now.annotation))
        if draft.shipped and now.text == draft.was.text:
            self.tabs.setCurrentWidget(self.annotation)
        else:
            self.tabs.setCurrentWidget(self.text)
        self.say("")
        self._filling = False

    def take_keyboard(self) -> None:
        if not self.name.text():
            self.name.setFocus()
        elif self.tabs.currentWidget() is self.links:
            self.links.type.setFocus()
        elif self.tabs.currentWidget() is self.details:
            self.pin.setFocus()
        else:
            self._box().setFocus()

    def say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def _lines(self) -> dict[str, QLineEdit]:
        return {"name": self.name, "aliases": self.aliases, "year": self.year, "date": self.date, "pin": self.pin}

    def _box(self) -> TextBox:
        """The one that is being written in."""
        if self.tabs.currentWidget() is self.annotation:
            return self.annotation
        return self.text

    def _kind_changed(self) -> None:
        is_a_page = self.kind.value == JOURNAL_PAGE
        self.date.setVisible(is_a_page)
        self.year.setVisible(not is_a_page or bool(self.year.text()))
        if is_a_page and not self._filling:
            self.secret.setChecked(True)
        self._edited()

    def _edited(self) -> None:
        if not self._filling:
            self.say("")
            self.changed.emit()

    def _part_changed(self) -> None:
        for tool in self._tools:
            tool.setVisible(isinstance(self.tabs.currentWidget(), TextBox))
        if self.tabs.currentWidget() is self.page:
            self.page.show_markup(self._preview(self.draft.now))
