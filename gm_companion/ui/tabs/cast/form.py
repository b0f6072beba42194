"""A sheet of KEY=VALUE fields. Each change is saved as it is made, and can be undone."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER, Anyone
from gm_companion.features.cast.commands import set_keys
from gm_companion.language.kinds.sheet_keys import KeyValues
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, text_box
from gm_companion.ui.widgets.keyboard import to_the_bar

_PAIR = 150  # The least room for a caption and its field.
_GRID_COLUMNS = 8  # Four captions, each with its field.


class KeyForm(QWidget):
    """`lines` lays the keys out four to a line. A field's accessible name is its caption."""

    def __init__(self, controller: Controller, fields: dict[str, QWidget], lines: Sequence[Sequence[str]]) -> None:
        super().__init__()
        self.controller = controller
        self._shown: Anyone | None = None
        self._values: dict[str, Any] = {}
        self.fields: dict[str, Any] = {
            "name": text_box("Name"),
            "player": text_box("Player"),
            "number": Spin("Number", 0, HIGHEST_NUMBER),
            **fields,
        }
        for key, field in self.fields.items():
            self._save_when_changed(key, field)
        self._lines = lines
        self._hidden: frozenset[str] = frozenset()
        self._across = 0  # Fields to a line, as now laid out.
        self._captions = {
            key: label(field.accessibleName(), tone="muted")
            for key, field in self.fields.items()
            if not isinstance(field, QCheckBox)
        }
        self._buttons: QWidget | None = None
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(4)
        self.grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._lay_out(max(map(len, lines)))

    def _save_when_changed(self, key: str, field: QWidget) -> None:
        if box := _box(field):
            box.editingFinished.connect(partial(self._save_text, key))
            box.returnPressed.connect(partial(to_the_bar, self))
        if isinstance(field, Pick):
            field.activated.connect(partial(self._chosen, key))
        elif isinstance(field, Spin):
            field.valueChanged.connect(partial(self.set, key))
        elif isinstance(field, QCheckBox):
            field.clicked.connect(lambda: self.set(key, field.isChecked()))

    def add_buttons(self, *buttons: QWidget) -> None:
        self._buttons = QWidget()
        self._buttons.setLayout(flow(*buttons))
        self._lay_out(self._across)

    def hide_keys(self, keys: Iterable[str]) -> None:
        hidden = frozenset(keys)
        if hidden == self._hidden:
            return
        self._hidden = hidden
        for key, field in self.fields.items():
            field.setVisible(key not in hidden)
        for key, caption in self._captions.items():
            caption.setVisible(key not in hidden)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_PAIR), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text a line breaks up, rather than running off the side."""
        across = self._room_across()
        if across != self._across:
            self._lay_out(across)

    def _room_across(self) -> int:
        most = max(map(len, self._lines))
        if self.width() >= most * px(_PAIR):
            return most
        pair = max(caption.sizeHint().width() for caption in self._captions.values()) + px(66)
        ticks = [field.sizeHint().width() for field in self.fields.values() if isinstance(field, QCheckBox)]
        if self.width() >= pair + max([pair, *ticks]):
            return 2
        return 1

    def _lines_of(self, across: int) -> list[Sequence[str]]:
        """An empty key leaves a gap."""
        if across > 2:
            return [("name", "", "player"), *self._lines]
        lines = [("name", "player"), *self._lines]
        return [keys[start : start + across] for keys in lines for start in range(0, len(keys), across)]

    def _lay_out(self, across: int) -> None:
        self._across = across
        while self.grid.takeAt(0):
            pass
        columns = 2 * across
        for column in range(_GRID_COLUMNS):
            holds_fields = column % 2 == 1 and column < columns
            self.grid.setColumnStretch(column, int(holds_fields))
        lines = self._lines_of(across)
        for row, keys in enumerate(lines):
            for place, key in enumerate(keys):
                span = 1
                if row == 0 and across > 2:  # Names need more room than numbers.
                    span = min(3, columns - 2 * place - 1)
                self._place(key, row, 2 * place, span)
        if self._buttons:
            row = len(lines) - 1
            used = 2 * len(lines[-1])
            if used == columns:
                row += 1
                used = 0
            self.grid.addWidget(self._buttons, row, used, 1, columns - used)

    def _place(self, key: str, row: int, column: int, span: int) -> None:
        if key in self._captions:
            self.grid.addWidget(self._captions[key], row, column)
            self.grid.addWidget(self.fields[key], row, column + 1, 1, span)
            self.fields[key].setMinimumWidth(px(56))
        elif key:
            self.grid.addWidget(self.fields[key], row, column, 1, 2)

    def show_values(self, person: Anyone, values: dict[str, Any]) -> None:
        if self._shown and self._shown.id != person.id:
            self._save_typing()
        self._shown = person
        self._values = {"name": person.name, "player": person.player, "number": person.number, **values}
        for key, field in self.fields.items():
            _show(field, self._values[key])

    def set(self, key: str, value: object) -> None:
        values = {key: value}
        if key in ("max-hp", "wound-level") and self._values.get("npc") is False:
            values["npc"] = False  # Numbers given outright would otherwise turn the sheet to the short form.
        self.save(values)

    def save(self, values: KeyValues) -> None:
        """If they are refused, the fields go back to what they were."""
        if not self._shown:
            return
        person = self.controller.present.campaign.people.get(self._shown.id)
        if not person or person.removed:
            return
        reply = self.controller.submit(set_keys.request([person], values), select=False)
        if not reply.outcome:
            self.show_values(person, self._values)

    def _chosen(self, key: str, _index: int) -> None:
        """Qt also says that a choice was made when the keyboard merely leaves the box."""
        value = self.fields[key].value
        if value != self._values.get(key):
            self.set(key, value)

    def _save_typing(self) -> None:
        """What was half typed belongs to whoever was showing."""
        for key, field in self.fields.items():
            if isinstance(field, Spin):
                field.interpretText()
            elif _box(field):
                self._save_text(key)

    def _save_text(self, key: str) -> None:
        box = _box(self.fields[key])
        if box and box.isModified():
            box.setModified(False)
            self.set(key, box.text())


def _box(field: QWidget) -> QLineEdit | None:
    """Where text is typed into it, if any is."""
    if isinstance(field, QLineEdit):
        return field
    if isinstance(field, Pick):
        return field.lineEdit()
    return None


def _show(field: QWidget, value: Any) -> None:
    """Unless something is being typed there."""
    box = _box(field)
    if box and box.isModified():
        return
    if isinstance(field, Pick):  # Even one with a box, or leaving that would seem to choose this value anew.
        field.choose(value)
    elif isinstance(field, QCheckBox):
        field.setChecked(value)
    elif isinstance(field, Spin) and field.value() != value:
        field.show_number(value)
    if box:
        box.setText(value)
        box.setCursorPosition(0)
