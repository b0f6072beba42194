"""A sheet of KEY=VALUE fields. Each change is saved as it is made, and can be undone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER, Anyone
from gm_companion.commands.words import quote
from gm_companion.ui.desk import Desk
from gm_companion.ui.inputs import Pick, Spin, text_box
from gm_companion.ui.keyboard import to_the_bar
from gm_companion.ui.widgets import label


class KeyForm(QWidget):
    """`lines` lays the keys out four to a line. A field's accessible name is its caption."""

    def __init__(self, desk: Desk, fields: dict[str, QWidget], lines: Sequence[Sequence[str]]) -> None:
        super().__init__()
        self.desk = desk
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
                field.activated.connect(partial(lambda k, _index: self.set(k, self.fields[k].value), key))
            elif isinstance(field, Spin):
                field.valueChanged.connect(partial(self.set, key))
            elif isinstance(field, QCheckBox):
                field.clicked.connect(
                    partial(lambda k, _on=False: self.set(k, "yes" if self.fields[k].isChecked() else "no"), key)
                )
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(4)
        for line, keys in enumerate([("name", "", "player"), *lines]):
            for place, key in enumerate(keys):
                if key:
                    self._place(self.fields[key], line, 2 * place)

    def _place(self, field: QWidget, line: int, at: int) -> None:
        if isinstance(field, QCheckBox):
            self.grid.addWidget(field, line, at, 1, 2)
            return
        self.grid.addWidget(label(field.accessibleName(), tone="muted"), line, at)
        self.grid.addWidget(field, line, at + 1, 1, 3 if line == 0 else 1)
        self.grid.setColumnStretch(at + 1, 1)
        field.setMinimumWidth(56)

    def show_values(self, person: Anyone, values: dict[str, Any]) -> None:
        if self._shown and self._shown.id != person.id:
            self._save_typing()
        self._shown = person
        self._values = {"name": person.name, "player": person.player, "number": person.number, **values}
        for key, field in self.fields.items():
            value = self._values[key]
            if box := _box(field):
                if not box.isModified():
                    box.setText(value)
                    box.setCursorPosition(0)
            elif isinstance(field, Pick):
                field.choose(value)
            elif isinstance(field, QCheckBox):
                field.setChecked(value)
            elif field.value() != value:
                field.show_number(value)

    def set(self, key: str, value: object) -> None:
        person = self.desk.present.campaign.people.get(self._shown.id) if self._shown else None
        words = f"{key}={value if isinstance(value, int) else quote(str(value))}"
        if person and not person.removed and not self.desk.run(f"set {person.number} {words}", select=False).outcome:
            self.show_values(person, self._values)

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
