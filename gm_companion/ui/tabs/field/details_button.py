"""The question that stays open when hits are counted on top of a bare `down`: are they its details?"""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Character
from gm_companion.features.field.downs import open_question
from gm_companion.rules.refusal import Offer
from gm_companion.session.judging import working_offers
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import button, row, set_tip

_QUESTION = "Their hits are counted on top of a bare “down”. If they are what it was, this gives:"


class DetailsButton(QWidget):
    """It is there only while the offer would be accepted, and its tip gives the result."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._offer: Offer | None = None
        text = "Details?" if cramped() else "Details of “down”?"
        self.button = button(text, self._take, tone="primary")
        self.setLayout(row(self.button))
        self.hide()

    def refresh(self, character: Character) -> None:
        present = self._controller.present
        self._offer = None
        if question := open_question(present, character):
            working = working_offers(present, self._controller.session.history, [question])
            self._offer = next(iter(working), None)
        self.setVisible(self._offer is not None)
        if self._offer:
            set_tip(self.button, f"{_QUESTION}\n{self._offer.result}")

    def _take(self) -> None:
        if self._offer:
            self._controller.run(self._offer.line)
