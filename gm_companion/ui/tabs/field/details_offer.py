"""The question that stays open when hits are counted on top of a bare `down`: are they its details?"""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Character
from gm_companion.features.field.downs import open_question
from gm_companion.rules.refusal import Offer
from gm_companion.session.judging import working_offers
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import Elided, button, row, set_tip, set_tone


class DetailsOffer(QWidget):
    """It is there only while the offer would be accepted, and its button's tip gives the result."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._offer: Offer | None = None
        words = Elided()
        words.say("▲ Hits are counted on top of the “down”.")
        set_tone(words, "warning")
        self.button = button("They are the details", self._take)
        layout = row(words, self.button)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def refresh(self, character: Character) -> None:
        present = self._controller.present
        self._offer = None
        if question := open_question(present, character):
            working = working_offers(present, self._controller.session.history, [question])
            self._offer = next(iter(working), None)
        self.setVisible(self._offer is not None)
        if self._offer:
            set_tip(self.button, self._offer.result)

    def _take(self) -> None:
        if self._offer:
            self._controller.run(self._offer.line)
