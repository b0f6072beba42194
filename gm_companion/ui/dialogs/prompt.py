"""A small form that makes one command, previewed like a typed one."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, show_beside
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick


class Prompt(QDialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        fields: Mapping[str, Sequence[tuple[str, str]]],
        line: Callable[..., str],
    ) -> None:
        """Each field offers its choices and takes any other text. `line` makes the command from their values."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self._controller, self._line = controller, line
        self.fields = [Pick(name, choices, typed=True) for name, choices in fields.items()]
        self._preview = Excerpt(3)
        form = QFormLayout()
        for name, field in zip(fields, self.fields, strict=True):
            form.addRow(label(name), field)
            field.editTextChanged.connect(self._show_preview)
        self.confirm = button("Do it", self._run, tone="primary")
        self.confirm.setDefault(True)
        self.setLayout(column(form, self._preview, row(None, button("Cancel", self.close), self.confirm), margin=12))
        self.setMinimumWidth(min(px(460), 760))
        self._show_preview()
        show_beside(self)
        if edit := self.fields[0].lineEdit():
            edit.selectAll()

    def _command(self) -> str:
        return self._line(*(field.value for field in self.fields))

    def _show_preview(self) -> None:
        reply = self._controller.preview(self._command())
        self._preview.say(reply.message, "muted" if reply.state == "preview" else "warning")

    def _run(self) -> None:
        reply = self._controller.run(self._command())
        if reply.state == "done":
            self.close()
        else:
            self._preview.say(reply.message, "danger")


def minutes_ago(*minutes: int) -> list[tuple[str, str]]:
    return [(f"{n} minute{'s' * (n != 1)} ago", f"-{n}") for n in minutes]


def as_when(text: str) -> str:
    """In a box that asks only for a time, 14:03 needs no @ and 4 no minus."""
    if not text[:1].isdecimal() or text.endswith("ago"):
        return text
    return f"@{text}" if ":" in text or (text.isdecimal() and len(text) == 4) else f"-{text}"
