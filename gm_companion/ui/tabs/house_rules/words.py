"""The campaign's own words for radio calls."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.tables.own_words import A_PLACE, OwnWord
from gm_companion.features.rulings.word_commands import own_words, unword, word
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box
from gm_companion.ui.widgets.table import Rows

_HOW = (
    "What your referees say that the app doesn't know. A word can mean words that it does know (stinger: a double), "
    "a character's name or number (Red: 17), or “place”."
)


class OwnWords(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._words: dict[str, OwnWord] = {}
        self.table = Rows("Our own words", {"Word": 200, "Means": 0}, self._cells, "No words of your own yet.")
        self.table.setFixedHeight(px(130))
        self.table.picked.connect(self._enable)
        self.word = text_box("Word", self._add)
        self.means = text_box("What it means", self._add)
        self.add = button("Add word", self._add)
        self.remove = button("Remove word", self._remove)
        self.refusal = label(tone="danger", wrap=True)
        self.refusal.hide()
        heading = label("Our own words for the radio", role="heading")
        entry = flow(self.word, self.means, self.add, self.remove)
        self.setLayout(column(heading, label(_HOW, tone="muted", wrap=True), entry, self.refusal, self.table))

    def refresh(self) -> None:
        self._words = {own.id: own for own in own_words(self._controller.present.campaign)}
        self.table.show_rows(list(self._words))
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        own = self._words[key]
        means = "a place" if own.means == A_PLACE else own.means
        return [Cell(own.name, bold=True), Cell(means)]

    def _enable(self) -> None:
        self.remove.setEnabled(self.table.key in self._words)

    def _add(self) -> None:
        if self.word.text().strip() and not self.means.text().strip():
            self.means.setFocus()
            return
        reply = self._controller.submit(word.request(self.word.text(), self.means.text()))
        self.refusal.setText(reply.message)
        self.refusal.setVisible(not reply.outcome)
        if reply.outcome:
            self.word.clear()
            self.means.clear()

    def _remove(self) -> None:
        if own := self._words.get(self.table.key):
            self._controller.submit(unword.request(own.name))
