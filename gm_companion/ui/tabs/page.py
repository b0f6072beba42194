"""What the tabs have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.controller import Controller


class Page(QWidget):
    """Built when first shown, and refreshed only while it is showing."""

    sent_to = Signal(str, str)  # Another tab's title, and what to show there.
    rebuilt = Signal()  # It has new controls, which need their place in the Tab order.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def refresh(self, changed: bool) -> None:
        """Once a second; `changed` if there is more to do than move the countdowns."""

    def find_text(self) -> None:
        """Ctrl+F: put the keyboard in this tab's search box, if it has one."""

    def take_offer(self) -> None:
        """F4, with no offer under the bar: do whatever this tab most suggests."""

    def answer(self, query: str) -> None:
        """Show what a question typed in the command bar asked for."""
