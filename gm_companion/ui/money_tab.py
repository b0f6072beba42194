"""The converter. The typed sum is the only input: the coin buttons edit its text."""

import re
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from gm_companion.rules.money import COINS, DEFAULT_GOLD_RATE, Change, Coin, coin_count, in_words
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.theme import digits
from gm_companion.ui.widgets import STRETCH, button, card, column, label, row, set_tone
from gm_companion.views.money import Reckoning, handful, reckon, with_coins, with_sign

_EXAMPLE = "1 dubloon"
_HINT = "Type a sum, such as (3 dubloons 2 marks - 1.5 shillings) / 4, or count coins with the buttons."
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _answer(role: str = "", tone: str = "") -> QLabel:
    """A label that wraps in the width it is given, and never asks for more."""
    widget = label(role=role, tone=tone, wrap=True)
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def _unbroken(amount: re.Match[str]) -> str:
    return amount[0].replace(" ", "\u00a0")


def _show(widget: QLabel, text: str) -> None:
    """Lines break between amounts, not inside them, except that a very long number may break at its commas."""
    text = re.sub(r"(?<![0-9,])[0-9]{1,3} [A-Z][a-z']+( of [A-Z][a-z]+| Bars?)?", _unbroken, text)
    widget.setText(re.sub(r"[0-9,]{12,}", lambda number: number[0].replace(",", ",\u200b"), text))


def _large(step: QPushButton, name: str) -> QPushButton:
    step.setFixedSize(44 if len(step.text()) > 1 else 38, 32)
    step.setFont(digits(13 if len(step.text()) > 1 else 20))
    step.setStyleSheet("QPushButton { padding: 0; }")
    step.setAutoRepeat(True)
    step.setAccessibleName(name)
    return step


def _stepper(caption: str) -> tuple[QSpinBox, QLayout]:
    box = QSpinBox(minimum=1, maximum=9999)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setFont(digits(16))
    box.setFixedSize(58, 32)
    box.setAccessibleName(caption)
    fewer = _large(button("−", lambda: box.setValue(box.value() - 1)), f"{caption}: fewer")
    more = _large(button("+", lambda: box.setValue(box.value() + 1)), f"{caption}: more")
    for step in (fewer, more):
        step.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The box itself takes figures and arrow keys.
    return box, row(label(caption), STRETCH, fewer, box, more, spacing=2)


def _piles(change: Change) -> str:
    """A line for each kind of coin."""
    return "\n".join(in_words((pile,)) for pile in change) or "No coins"


class CoinRow:
    """One coin: how many are being counted in, and what the answer comes to in it."""

    def __init__(self, coin: Coin, steps: dict[int, QPushButton]) -> None:
        self.coin, self.steps = coin, steps
        self.name = label(coin.plural)
        self.held, self.comes_to, self.rest = label(), _answer(), _answer(tone="muted")
        self.held.setFixedWidth(50)
        self.held.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.held.setFont(digits(15))
        self.comes_to.setAlignment(_RIGHT)
        self.comes_to.setFont(digits(17))
        self.comes_to.setMinimumWidth(116)  # The longest number that doesn't wrap; a narrower window scrolls.
        self.rest.setMinimumWidth(116)

    def show_held(self, count: int) -> None:
        self.held.setText(str(count) if count < 100_000 else "many")
        set_tone(self.held, "" if count else "muted")


class MoneyTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._gold_rate = DEFAULT_GOLD_RATE
        self._last_good = (_EXAMPLE, 1, 1)
        self.entry = QLineEdit(placeholderText=f"A sum of money, such as {_EXAMPLE}")
        self.entry.setAccessibleName("Sum of money")
        self.entry.setFont(digits(17, bold=False))
        self.entry.setMinimumHeight(32)
        self.plus = button("Plus…", partial(self._begin_handful, "+"), tip="Count more coins, to add")
        self.minus = button("Minus…", partial(self._begin_handful, "-"), tip="Count more coins, to take away")
        self.clear = button("Clear", partial(self.show_sum, ""))
        for each in (self.plus, self.minus, self.clear):
            each.setMinimumSize(64, 32)
        self.times, times = _stepper("Times")
        self.among, among = _stepper("Share among")
        self.status = _answer()
        self.status.setFixedHeight(36)  # Two lines, so that a refusal never moves the buttons under the pointer.
        self.rows = [self._coin_row(coin) for coin in reversed(COINS)]

        body = QWidget()
        columns = row(self._table(), self._summary(times, among))
        columns.setStretch(0, 7)
        columns.setStretch(1, 3)
        body.setLayout(columns)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Or a click on a button would take the keyboard.
        self.scroller.setWidget(body)
        top = row(self.entry, self.plus, self.minus, self.clear)
        self.setLayout(column(top, self.status, self.scroller, margin=6, spacing=2))
        self.setFocusProxy(self.entry)
        steps = [each.steps[more] for each in self.rows for more in (-1, 1)]
        stops = (self.entry, self.times, self.among, self.plus, self.minus, self.clear, *steps, self.scroller)
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

        self.entry.textChanged.connect(self._refresh)
        self.times.valueChanged.connect(self._refresh)
        self.among.valueChanged.connect(self._refresh)
        self._refresh()

    def set_gold_rate(self, rate: int) -> None:
        if rate != self._gold_rate:
            self._gold_rate = rate
            self._refresh()

    def show_sum(self, text: str) -> None:
        self.times.setValue(1)
        self.among.setValue(1)
        self.entry.setText(text)

    def focus_entry(self) -> None:
        self.entry.setFocus()
        self.entry.selectAll()

    def _coin_row(self, coin: Coin) -> CoinRow:
        steps = {
            more: _large(button(text, partial(self._count, coin, more)), f"{more:+} {coin.plural}")
            for more, text in ((-10, "−10"), (-1, "−"), (1, "+"), (10, "+10"))
        }
        for tens in (-10, 10):
            steps[tens].setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Typing is quicker than 22 more tab stops.
        return CoinRow(coin, steps)

    def _table(self) -> QFrame:
        grid = self._grid = QGridLayout()
        grid.setContentsMargins(10, 6, 10, 6)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(6)
        headings = [label(text, role="heading") for text in ("Coin", "Count in", "Comes to", "With this over")]
        headings[1].setAlignment(Qt.AlignmentFlag.AlignCenter)
        headings[2].setAlignment(_RIGHT)
        for place, heading in enumerate(headings):
            grid.addWidget(heading, 0, place)
        for line, each in enumerate(self.rows, 1):
            steps = each.steps
            grid.addWidget(each.name, line, 0)
            grid.addLayout(row(steps[-10], steps[-1], each.held, steps[1], steps[10], spacing=2), line, 1)
            grid.addWidget(each.comes_to, line, 2)
            grid.addWidget(each.rest, line, 3)
        grid.setColumnStretch(3, 4)
        grid.setRowStretch(len(self.rows) + 1, 1)
        return card(grid)

    def _summary(self, *steppers: QLayout) -> QFrame:
        self.caption, self.total, self.farthings = _answer("heading"), _answer("title"), _answer(tone="muted")
        self.sharing, self.rate_note = _answer(), _answer()
        self._fewest_heading, self._silver_heading = _answer("heading"), _answer("heading")
        self.fewest, self.silver = _answer(), _answer()
        changes = row(
            column(self._fewest_heading, self.fewest, STRETCH), column(self._silver_heading, self.silver, STRETCH)
        )
        layout = column(*steppers, margin=10)
        layout.addSpacing(8)
        layout.addLayout(column(self.caption, self.total, self.farthings, self.sharing))
        layout.addSpacing(8)
        layout.addLayout(changes, 1)
        layout.addWidget(self.rate_note)
        frame = card(layout)
        frame.setMinimumWidth(240)
        return frame

    def _count(self, coin: Coin, more: int) -> None:
        self.entry.setText(with_coins(self.entry.text(), coin, more))

    def _begin_handful(self, sign: str) -> None:
        self.entry.setText(with_sign(self.entry.text(), sign))

    def _refresh(self) -> None:
        text = self.entry.text().strip()
        held = handful(text)
        for each in self.rows:
            each.show_held(held.get(each.coin, 0))
        asked = (text or _EXAMPLE, self.times.value(), self.among.value())
        try:
            reckoning = reckon(asked[0], self._gold_rate, *asked[1:])
        except Refusal as refusal:
            self._say(refusal.message, "warning" if text.endswith(("+", "-")) else "danger")
            self._show_last_good()
        else:
            self._last_good = asked
            self._say(reckoning.message if reckoning.wanted else _HINT, "" if reckoning.wanted else "muted")
            caption = "Each gets" if reckoning.total.shared_out else "Total"
            self._show_answer(reckoning, caption if text else f"Example: {_EXAMPLE}", current=bool(text))

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)

    def _show_last_good(self) -> None:
        text, times, among = self._last_good
        try:
            reckoning = reckon(text, self._gold_rate, times, among)
        except Refusal:  # Half a gold coin need not be whole farthings once the rate changes.
            text, reckoning = _EXAMPLE, reckon(_EXAMPLE, self._gold_rate)
        self._show_answer(reckoning, f"Still showing: {text if len(text) < 60 else text[:57] + '…'}", current=False)

    def _show_answer(self, reckoning: Reckoning, caption: str, current: bool) -> None:
        tone = "" if current else "muted"
        for each, equivalent in zip(self.rows, reversed(reckoning.equivalents), strict=True):
            _show(each.comes_to, f"{equivalent.coins:,}")
            _show(each.rest, equivalent.briefly_over)
            set_tone(each.comes_to, tone if equivalent.coins else "muted")
        self._grid.setColumnStretch(2, 2 if len(self.rows[-1].comes_to.text()) <= 10 else 6)  # Room for a fortune.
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
            _show(widget, text)
        self.sharing.setVisible(bool(reckoning.sharing))
        for widget in (self.total, self.sharing, self.fewest, self.silver):
            set_tone(widget, tone)
        set_tone(self.rate_note, "warning" if current and reckoning.crosses_metals else "muted")
