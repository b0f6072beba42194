"""A sum of money, typed or counted out with a button for each everyday coin."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.features.money.counting import with_coins
from gm_companion.rules.money import Coin, coin_named
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import text_box

_EVERYDAY = tuple(map(coin_named, ("Dubloon", "Shilling", "Mark", "Bit", "Penny", "Farthing")))


class SumBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entry = text_box("Sum, such as 3 marks 4 pennies")
        self.entry.setClearButtonEnabled(True)
        coins = [button(f"+ {coin.name}", partial(self._count, coin), tip="Hold it to repeat") for coin in _EVERYDAY]
        for each in coins:
            each.setAutoRepeat(True)
        self.setLayout(column(self.entry, flow(*coins, spacing=3), spacing=4))

    @property
    def text(self) -> str:
        return self.entry.text().strip()

    def _count(self, coin: Coin) -> None:
        self.entry.setText(with_coins(self.entry.text(), coin, 1))
