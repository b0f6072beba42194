"""A form about the current duel."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.ui.desk import Desk
from gm_companion.ui.prompt import Prompt


class DuelPrompt(Prompt):
    """It closes when another duel becomes the current one, or its command would be played there."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        title: str,
        fields: Mapping[str, Sequence[tuple[str, str]]],
        line: Callable[..., str],
    ) -> None:
        super().__init__(parent, desk, title, fields, line)
        self._focus = desk.present.campaign.focus
        desk.updated.connect(self._close_if_stale)

    def _close_if_stale(self) -> None:
        if self._desk.present.campaign.focus != self._focus:
            self.close()
