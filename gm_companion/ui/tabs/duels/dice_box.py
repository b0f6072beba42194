"""Where real dice are entered."""

from collections.abc import Callable, Iterable

from gm_companion.ui.widgets.basics import set_tip
from gm_companion.ui.widgets.inputs import Pick


class DiceBox(Pick):
    """A box for one roll. Left empty, the app rolls."""

    def __init__(self, name: str, totals: Iterable[int], tip: str, entered: Callable[[], object]) -> None:
        super().__init__(name, typed=True, width=8)
        if box := self.lineEdit():
            box.setPlaceholderText("app rolls")
            box.returnPressed.connect(entered)
        set_tip(self, tip)
        self.allow(totals)

    def allow(self, totals: Iterable[int]) -> None:
        typed = self.currentText()
        self.offer((f"{total:+}", f"{total:+}") for total in totals)
        if not typed:
            self.forget()

    def forget(self) -> None:
        self.setCurrentIndex(-1)
        self.clearEditText()
