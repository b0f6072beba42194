"""The form for writing an entry, or for annotating and overriding a shipped one."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.inserting import PictureInserter, picture_button
from gm_companion.ui.tabs.world.draft import Draft, Fields
from gm_companion.ui.tabs.world.link_editor import LinkEditor
from gm_companion.ui.tabs.world.page import EntryPage
from gm_companion.ui.tabs.world.writing import Suggest, TextBox
from gm_companion.ui.widgets.basics import button, column, label, row, set_tip, tab_widget
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, text_box, tick_box
from gm_companion.world.entry import KINDS

_HINT = "Markdown works. Type [[ to link to an entry or a character.\n\nWhat follows GM: stays out of handouts."


class Editor(QWidget):
    changed = Signal()
    saved = Signal()
    discarded = Signal()
    pin_wanted = Signal()

    def __init__(self, controller: Controller, suggest: Suggest, preview: Callable[[Fields], str]) -> None:
        super().__init__()
        self._draft = Draft(Fields(), Fields())
        self._preview = preview
        self._filling = False  # The boxes are being set from a draft, and not by the user.
        self.name = text_box("Name")
        self.aliases = text_box("Other names, with commas between")
        self.year = text_box("Year, or 2360..2365")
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
        self.tabs.addTab(self.page, "Preview")
        self._tools = [
            button("Link", lambda: self._box().start_link(), tip="Link to an entry or a character: [[name]]"),
            button("Bold", lambda: self._box().surround("**")),
            button("Italic", lambda: self._box().surround("*")),
            picture_button(lambda: inserters[self._box()]),
            button("Secret", lambda: self._box().toggle_secret(), tip="Make these paragraphs GM only, or public again"),
        ]
        self.problem = label(tone="danger", wrap=True)
        self.save = button("Save", self.saved.emit, tip="Ctrl+S", tone="primary")
        self.discard = button("Discard", self.discarded.emit, tip="Close the editor without saving")
        pin = button("Pin…", self.pin_wanted.emit, tip="Click its place on the map")
        set_tip(self.pin, "Degrees east and north; west is negative")
        layout = column(
            row(self.name, self.kind),
            row(self.aliases, self.secret),
            flow(self.year, self.pin, pin, fill=True),
            self.tabs,
            self.problem,
            flow(*self._tools, self.save, self.discard),
            spacing=4,
        )
        self.setLayout(layout)
        self._connect()

    def _connect(self) -> None:
        for line in self._lines().values():
            line.textChanged.connect(self._edited)
        self.text.textChanged.connect(self._edited)
        self.annotation.textChanged.connect(self._edited)
        self.kind.currentIndexChanged.connect(self._edited)
        self.secret.toggled.connect(self._edited)
        self.links.changed.connect(self._edited)
        self.name.returnPressed.connect(lambda: self._box().setFocus())
        self.tabs.currentChanged.connect(self._part_changed)
        for keys in ("Ctrl+S", "Ctrl+Return"):
            QShortcut(QKeySequence(keys), self, self.saved.emit, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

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
        self.links.begin(now.links, now.kind)
        self.tabs.setTabVisible(0, draft.shipped or bool(now.annotation))
        if draft.shipped and now.text == draft.was.text:
            self.tabs.setCurrentWidget(self.annotation)
        else:
            self.tabs.setCurrentWidget(self.text)
        self.say("")
        self._filling = False

    def take_keyboard(self) -> None:
        if self.name.text():
            self._box().setFocus()
        else:
            self.name.setFocus()

    def say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def _lines(self) -> dict[str, QLineEdit]:
        return {"name": self.name, "aliases": self.aliases, "year": self.year, "pin": self.pin}

    def _box(self) -> TextBox:
        """The one that is being written in."""
        if self.tabs.currentWidget() is self.annotation:
            return self.annotation
        return self.text

    def _edited(self) -> None:
        if not self._filling:
            self.say("")
            self.changed.emit()

    def _part_changed(self) -> None:
        for tool in self._tools:
            tool.setEnabled(isinstance(self.tabs.currentWidget(), TextBox))
        if self.tabs.currentWidget() is self.page:
            self.page.show_markup(self._preview(self.draft.now))
