"""What the Duels tab asks of each game's board."""

from typing import Any

from PySide6.QtWidgets import QWidget


class DuelBoard(QWidget):
    def show_duel(self, duel: Any, changed: bool) -> None:
        """Once a second, with a duel of its own game; `changed` if there is more to do than move countdowns."""
        raise NotImplementedError

    def roll_round(self) -> None:
        """F5: roll, with whatever real dice have been entered on the board."""
        raise NotImplementedError

    def take_offer(self) -> None:
        """F4: do whatever the board most suggests, if anything."""
