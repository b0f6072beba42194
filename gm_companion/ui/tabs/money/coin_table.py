"""The eleven coins: buttons to count each in, and the answer in each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from gm_companion.features.money.reckoning import Equivalent, Reckoning
from gm_companion.rules.money import COINS, Coin
from gm_companion.ui.tabs.money.parts import answer_label, show_amounts, step_button
from gm_companion.ui.theme.style import digits, px, standing_out
from gm_companion.ui.widgets.basics import by_keys, keep_its_room, label, row, set_tone

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

_STEPS = {-1: "−", 1: "+", 10: "+10"}
_ONCE_COUNTING = (-1, 10)  # These come with the first coin of their kind.
_MOST_HELD_SHOWN = 99_999


class CoinRow:
    """One coin: how many are being counted in, and what the answer comes to in it."""

    def __init__(self, coin: Coin, count: Callable[[Coin, int], None]) -> None:
        self.coin = coin
        self.steps = {
            more: step_button(text, f"{more:+} {coin.plural}", partial(count, coin, more))
            for more, text in _STEPS.items()
        }
        by_keys(self.steps[10], "type the sum")  # That is quicker than more tab stops.
        for more in _ONCE_COUNTING:
            keep_its_room(self.steps[more])
        self.name = label(coin.plural)
        self.held = label()
        self.comes_to = answer_label()
        self.rest = answer_label(tone="muted")
        self.held.setFixedWidth(standing_out(15) * 10 // 3)
        self.held.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.held.setFont(digits(15))
        self.comes_to.setAlignment(_RIGHT)
        self.comes_to.setFont(digits(17))
        self.comes_to.setMinimumWidth(standing_out(17) * 116 // 17)  # The longest number that doesn't wrap.
        self.rest.setMinimumWidth(max(116, px(64)))

    def show_held(self, count: int) -> None:
        text = str(count) if count <= _MOST_HELD_SHOWN else "many"
        tone = "" if count else "muted"
        self.held.setText(text)
        set_tone(self.held, tone)
        for more in _ONCE_COUNTING:
            self.steps[more].setVisible(count > 0)

    def show_equivalent(self, equivalent: Equivalent, tone: str) -> None:
        show_amounts(self.comes_to, f"{equivalent.coins:,}")
        show_amounts(self.rest, equivalent.briefly_over)
        if not equivalent.coins:
            tone = "muted"
        set_tone(self.comes_to, tone)


class CoinTable(QFrame):
    def __init__(self, count: Callable[[Coin, int], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.rows = [CoinRow(coin, count) for coin in reversed(COINS)]
        self._grid = QGridLayout(self)
        grid = self._grid
        grid.setContentsMargins(10, 6, 10, 6)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        over = "With this over" if px(100) < 150 else "Over"
        headings = [label(text, role="heading") for text in ("Coin", "Count in", "Comes to", over)]
        headings[1].setAlignment(Qt.AlignmentFlag.AlignCenter)
        headings[2].setAlignment(_RIGHT)
        for place, heading in enumerate(headings):
            grid.addWidget(heading, 0, place)
        for line, each in enumerate(self.rows, 1):
            steps = each.steps
            grid.addWidget(each.name, line, 0)
            grid.addLayout(row(steps[-1], each.held, steps[1], steps[10], spacing=2), line, 1)
            grid.addWidget(each.comes_to, line, 2)
            grid.addWidget(each.rest, line, 3)
        grid.setColumnStretch(3, 4)
        grid.setRowStretch(len(self.rows) + 1, 1)

    def show_answer(self, reckoning: Reckoning, tone: str) -> None:
        for each, equivalent in zip(self.rows, reversed(reckoning.equivalents), strict=True):
            each.show_equivalent(equivalent, tone)
        is_a_fortune = len(self.rows[-1].comes_to.text()) > 10
        stretch = 6 if is_a_fortune else 2
        self._grid.setColumnStretch(2, stretch)
