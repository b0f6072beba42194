"""A form about the current duel."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt

Fields = Mapping[str, Sequence[tuple[str, str]]]


class DuelPrompt(Prompt):
    """It closes when another duel becomes the current one, or its command would be played there."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        title: str,
        fields: Fields,
        request: Callable[..., Request],
    ) -> None:
        super().__init__(parent, controller, title, fields, request)
        self._focus = controller.present.campaign.focus
        controller.updated.connect(self._close_if_stale)

    def _close_if_stale(self) -> None:
        if self._controller.present.campaign.focus != self._focus:
            self.close()
