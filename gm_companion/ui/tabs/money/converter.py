"""The converter. The typed sum is the only input: the coin buttons edit its text."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QSizePolicy, QWidget

from gm_companion.features.money.counting import handful, with_coins, with_sign
from gm_companion.features.money.reckoning import Reckoning, reckon
from gm_companion.rules.money import DEFAULT_GOLD_RATE, Coin
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.tabs.money.coin_table import CoinTable
from gm_companion.ui.tabs.money.parts import answer_label
from gm_companion.ui.tabs.money.summary import Summary
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import button, column, keep_its_room, row, set_tone
from gm_companion.ui.widgets.panes import Pane, Panes

_EXAMPLE = "1 dubloon"
_HINT = "Type a sum, such as (3 dubloons 2 marks - 1.5 shillings) / 4, or count coins with the buttons."

_LONGEST_CAPTION = 59  # Characters of a sum.


class _Question(NamedTuple):
    text: str = _EXAMPLE
    times: int = 1
    among: int = 1

    def answer(self, gold_rate: int) -> Reckoning:
        return reckon(self.text, gold_rate, self.times, self.among)


class Converter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._gold_rate = DEFAULT_GOLD_RATE
        self._last_good = _Question()
        self.entry = QLineEdit(placeholderText=f"A sum of money, such as {_EXAMPLE}")
        self.entry.setAccessibleName("Sum of money")
        self.entry.setFont(digits(17, bold=False))
        self.entry.setMinimumHeight(px(16) + 16)
        self.plus = button("Plus…", partial(self._begin_handful, "+"), tip="Count more coins, to add")
        self.minus = button("Minus…", partial(self._begin_handful, "-"), tip="Count more coins, to take away")
        self.clear = button("Clear", partial(self.show_sum, ""))
        for each in (self.plus, self.minus, self.clear):
            each.setMinimumSize(px(64), px(16) + 16)
            keep_its_room(each)
        self.table = CoinTable(self._count)
        self.summary = Summary()
        self.times = self.summary.times
        self.among = self.summary.among
        self.status = answer_label()
        self.status.setFixedHeight(px(36))  # Two lines, so that a refusal never moves the buttons under the pointer.
        self.scroller = QScrollArea(widgetResizable=True)
        self._lay_out()
        self.entry.textChanged.connect(self._refresh)
        self.times.valueChanged.connect(self._refresh)
        self.among.valueChanged.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        panes = Panes(Pane(self.table, 7), Pane(self.summary, 3), least=850, spacing=6, last_on_top=True)
        body = QWidget()
        body.setLayout(column(panes))
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Or a click on a button would take the keyboard.
        # It asks for no height, so that the page has one scroll bar and not two.
        self.scroller.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.scroller.setWidget(body)
        self.scroller.setAccessibleName("The coins")
        top = row(self.entry, self.plus, self.minus, self.clear)
        self.setLayout(column(top, self.status, self.scroller, spacing=2))
        steps = [each.steps[more] for each in self.table.rows for more in (-1, 1)]
        stops = (self.entry, self.times, self.among, self.plus, self.minus, self.clear, *steps, self.scroller)
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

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

    def _count(self, coin: Coin, more: int) -> None:
        self.entry.setText(with_coins(self.entry.text(), coin, more))

    def _begin_handful(self, sign: str) -> None:
        self.entry.setText(with_sign(self.entry.text(), sign))

    def _refresh(self) -> None:
        text = self.entry.text().strip()
        held = handful(text)
        for control in (self.plus, self.minus, self.clear):
            control.setVisible(bool(text))
        for each in self.table.rows:
            each.show_held(held.get(each.coin, 0))
        question = _Question(text or _EXAMPLE, self.times.value(), self.among.value())
        try:
            reckoning = question.answer(self._gold_rate)
        except Refusal as refusal:
            tone = "warning" if text.endswith(("+", "-")) else "danger"  # It may only be unfinished.
            self._say(refusal.message, tone)
            self._show_last_good()
            return
        self._last_good = question
        if reckoning.wanted:
            self._say(reckoning.message, "")
        else:
            self._say(_HINT, "muted")
        if not text:
            self._show_answer(reckoning, f"Example: {_EXAMPLE}", "muted")
        elif reckoning.total.shared_out:
            self._show_answer(reckoning, "Each gets")
        else:
            self._show_answer(reckoning, "Total")

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)

    def _show_last_good(self) -> None:
        question = self._last_good
        try:
            reckoning = question.answer(self._gold_rate)
        except Refusal:  # Half a gold coin need not be whole farthings once the rate changes.
            question = _Question()
            reckoning = question.answer(self._gold_rate)
        text = question.text
        if len(text) > _LONGEST_CAPTION:
            text = text[: _LONGEST_CAPTION - 2] + "…"
        self._show_answer(reckoning, f"Still showing: {text}", "muted")

    def _show_answer(self, reckoning: Reckoning, caption: str, tone: str = "") -> None:
        self.table.show_answer(reckoning, tone)
        self.summary.show_answer(reckoning, caption, tone)
