"""The answer in words, and the change for it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QFrame, QLayout, QSpinBox

from gm_companion.features.money.reckoning import Reckoning
from gm_companion.rules.money import Change, coin_count, in_words
from gm_companion.ui.tabs.money.parts import answer_label, show_amounts, step_button
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import STRETCH, by_keys, column, label, row, set_tone


def _stepper(caption: str) -> tuple[QSpinBox, QLayout]:
    box = QSpinBox(minimum=1, maximum=9999)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setFont(digits(16))
    box.setFixedSize(px(58), px(16) + 16)
    box.setAccessibleName(caption)
    fewer = step_button("−", f"{caption}: fewer", lambda: box.setValue(box.value() - 1))
    more = step_button("+", f"{caption}: more", lambda: box.setValue(box.value() + 1))
    for step in (fewer, more):
        by_keys(step, "Up and Down, in the box")
    return box, row(label(caption), STRETCH, fewer, box, more, spacing=2)


def _piles(change: Change) -> str:
    """A line for each kind of coin."""
    return "\n".join(in_words((pile,)) for pile in change) or "No coins"


class Summary(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.times, times = _stepper("Times")
        self.among, among = _stepper("Share among")
        self.caption = answer_label("heading")
        self.total = answer_label("title")
        self.farthings = answer_label(tone="muted")
        self.sharing = answer_label()
        self._fewest_heading = answer_label("heading")
        self.fewest = answer_label()
        self._silver_heading = answer_label("heading")
        self.silver = answer_label()
        self.rate_note = answer_label()
        fewest = column(self._fewest_heading, self.fewest, STRETCH)
        silver = column(self._silver_heading, self.silver, STRETCH)
        layout = column(times, among, margin=10)
        layout.addSpacing(8)
        layout.addLayout(column(self.caption, self.total, self.farthings, self.sharing))
        layout.addSpacing(8)
        layout.addLayout(row(fewest, silver), 1)
        layout.addWidget(self.rate_note)
        self.setLayout(layout)
        self.setMinimumWidth(px(240))

    def show_answer(self, reckoning: Reckoning, caption: str, tone: str) -> None:
        for widget, text in (
            (self.caption, caption),
            (self.total, reckoning.in_words),
            (self.farthings, reckoning.in_farthings),
            (self.sharing, reckoning.sharing),
            (self._fewest_heading, f"Fewest coins: {coin_count(reckoning.change):,}"),
            (self.fewest, _piles(reckoning.change)),
            (self._silver_heading, f"Without gold: {coin_count(reckoning.silver_change):,}"),
            (self.silver, _piles(reckoning.silver_change)),
            (self.rate_note, reckoning.rate_note),
        ):
            show_amounts(widget, text)
        self.sharing.setVisible(bool(reckoning.sharing))
        for widget in (self.total, self.sharing, self.fewest, self.silver):
            set_tone(widget, tone)
        if reckoning.crosses_metals and tone != "muted":
            set_tone(self.rate_note, "warning")
        else:
            set_tone(self.rate_note, "muted")
