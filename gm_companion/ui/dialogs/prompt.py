"""A small form that makes one request, previewed like a typed command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from gm_companion.language.request import Request, as_typed
from gm_companion.rules.text import counted
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, row, show_beside
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick


class Prompt(QDialog):
    """Each field offers its choices and takes any other text.

    `request` is given each field's value: that of the choice, or else the text that was typed. The preview has room
    for so many `lines`.
    """

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        fields: Mapping[str, Sequence[tuple[str, Any]]],
        request: Callable[..., Request],
        lines: int = 3,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._controller = controller
        self._make_request = request
        self.fields = [Pick(name, choices, typed=True) for name, choices in fields.items()]
        self._preview = Excerpt(lines)
        form = QFormLayout()
        for name, field in zip(fields, self.fields, strict=True):
            form.addRow(label(name), field)
            field.editTextChanged.connect(self._show_preview)
        self.confirm = button("Do it", self._submit, tone="primary")
        self.confirm.setDefault(True)
        self.setLayout(column(form, self._preview, row(None, button("Cancel", self.close), self.confirm), margin=12))
        self.setMinimumWidth(min(px(460), 760))
        self._show_preview()
        show_beside(self)
        if edit := self.fields[0].lineEdit():
            edit.selectAll()

    def close_unless(self, still_applies: Callable[[], bool]) -> None:
        """For a form about something that a later call may take away."""
        self._still_applies = still_applies
        self._controller.updated.connect(self._close_if_stale)

    def _close_if_stale(self) -> None:
        if not self._still_applies():
            self.close()

    def _request(self) -> Request:
        return self._make_request(*(field.value for field in self.fields))

    def _show_preview(self) -> None:
        reply = self._controller.preview(self._request())
        tone = "muted" if reply.state == "preview" else "warning"
        self._preview.say(reply.message, tone)

    def _submit(self) -> None:
        reply = self._controller.submit(self._request())
        if reply.state == "done":
            self.close()
        else:
            self._preview.say(reply.message, "danger")


def minutes_ago(*minutes: int) -> list[tuple[str, str]]:
    """Choices for a box that takes a time. Each stands for what could have been typed there."""
    return [(f"{counted(count, 'minute')} ago", f"-{count}") for count in minutes]


def as_when(text: str) -> str:
    """In a box that asks only for a time, 14:03 needs no @ and 4 no minus."""
    if not text[:1].isdecimal() or text.endswith("ago"):
        return text
    is_on_a_watch = ":" in text or (text.isdecimal() and len(text) == 4)
    if is_on_a_watch:
        return f"@{text}"
    return f"-{text}"


def typed_time(text: str) -> Any:
    """A request's WHEN, from the text in a box that asks only for a time."""
    return as_typed(as_when(text))
