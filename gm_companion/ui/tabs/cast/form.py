"""A sheet of KEY=VALUE fields. Each change is saved as it is made, and can be undone."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER, Anyone
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, text_box
from gm_companion.ui.widgets.keyboard import to_the_bar

_PAIR = 150  # The least room for a caption and its field.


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
            if box := _box(field):
                box.editingFinished.connect(partial(self._save_text, key))
                box.returnPressed.connect(partial(to_the_bar, self))
            if isinstance(field, Pick):
                field.activated.connect(partial(self._chosen, key))
            elif isinstance(field, Spin):
                field.valueChanged.connect(partial(self.set, key))
            elif isinstance(field, QCheckBox):
                field.clicked.connect(
                    partial(lambda k, _on=False: self.set(k, "yes" if self.fields[k].isChecked() else "no"), key)
                )
        self._lines, self._hidden, self._across = lines, frozenset[str](), 0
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

    def add_buttons(self, *buttons: QWidget) -> None:
        self._buttons = QWidget()
        self._buttons.setLayout(flow(*buttons))
        self._lay_out(self._across)

    def hide_keys(self, keys: Iterable[str]) -> None:
        if (hidden := frozenset(keys)) != self._hidden:
            self._hidden = hidden
            for key, field in self.fields.items():
                for widget in (field, self._captions.get(key, field)):
                    widget.setVisible(key not in hidden)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_PAIR), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text a line breaks up, rather than running off the side."""
        most = max(map(len, self._lines))
        if (across := most if self.width() >= most * px(_PAIR) else self._narrower()) != self._across:
            self._lay_out(across)

    def _narrower(self) -> int:
        captions = max(each.sizeHint().width() for each in self._captions.values())
        ticks = [each.sizeHint().width() for each in self.fields.values() if isinstance(each, QCheckBox)]
        return 2 if self.width() >= captions + px(66) + max([captions + px(66), *ticks]) else 1

    def _lay_out(self, across: int) -> None:
        self._across = across
        while self.grid.takeAt(0):
            pass
        lines: list[Sequence[str]] = [("name", "", "player"), *self._lines]
        if across <= 2:
            lines[0] = ("name", "player")
            lines = [keys[at : at + across] for keys in lines for at in range(0, len(keys), across)]
        for at in range(8):
            self.grid.setColumnStretch(at, int(at % 2 == 1 and at < 2 * across))
        for line, keys in enumerate(lines):
            for place, key in enumerate(keys):
                if key in self._captions:
                    span = min(3, 2 * (across - place) - 1) if line == 0 and across > 2 else 1
                    self.grid.addWidget(self._captions[key], line, 2 * place)
                    self.grid.addWidget(self.fields[key], line, 2 * place + 1, 1, span)
                    self.fields[key].setMinimumWidth(px(56))
                elif key:
                    self.grid.addWidget(self.fields[key], line, 2 * place, 1, 2)
        if self._buttons:
            used = 2 * len(lines[-1]) % (2 * across)
            self.grid.addWidget(self._buttons, len(lines) - bool(used), used, 1, 2 * across - used)

    def show_values(self, person: Anyone, values: dict[str, Any]) -> None:
        if self._shown and self._shown.id != person.id:
            self._save_typing()
        self._shown = person
        self._values = {"name": person.name, "player": person.player, "number": person.number, **values}
        for key, field in self.fields.items():
            value = self._values[key]
            if box := _box(field):
                if not box.isModified():
                    if isinstance(field, Pick):  # Or leaving the box would seem to choose this value anew.
                        field.choose(value)
                    box.setText(value)
                    box.setCursorPosition(0)
            elif isinstance(field, Pick):
                field.choose(value)
            elif isinstance(field, QCheckBox):
                field.setChecked(value)
            elif field.value() != value:
                field.show_number(value)

    def set(self, key: str, value: object) -> None:
        person = self.controller.present.campaign.people.get(self._shown.id) if self._shown else None
        words = f"{key}={value if isinstance(value, int) else quote(str(value))}"
        if key in ("max-hp", "wound-level") and self._values.get("npc") is False:
            words += " npc=no"  # Numbers given outright would otherwise turn the sheet to the short form.
        if (
            person
            and not person.removed
            and not self.controller.run(f"set {person.number} {words}", select=False).outcome
        ):
            self.show_values(person, self._values)

    def _chosen(self, key: str, _index: int) -> None:
        """Qt also says that a choice was made when the keyboard merely leaves the box."""
        if (value := self.fields[key].value) != self._values.get(key):
            self.set(key, value)

    def _save_typing(self) -> None:
        """What was half typed belongs to whoever was showing."""
        for key, field in self.fields.items():
            if isinstance(field, Spin):
                field.interpretText()
            elif _box(field):
                self._save_text(key)

    def _save_text(self, key: str) -> None:
        if (box := _box(self.fields[key])) and box.isModified():
            box.setModified(False)
            self.set(key, box.text())


def _box(field: QWidget) -> QLineEdit | None:
    return field if isinstance(field, QLineEdit) else field.lineEdit() if isinstance(field, Pick) else None
