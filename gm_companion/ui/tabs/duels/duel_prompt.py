"""A form about the current duel."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt


class DuelPrompt(Prompt):
    """It closes when another duel becomes the current one, or its command would be played there."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        fields: Mapping[str, Sequence[tuple[str, str]]],
        line: Callable[..., str],
    ) -> None:
        super().__init__(parent, controller, title, fields, line)
        self._focus = controller.present.campaign.focus
        controller.updated.connect(self._close_if_stale)

    def _close_if_stale(self) -> None:
        if self._controller.present.campaign.focus != self._focus:
            self.close()
