"""The way out for a campaign that won't open."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton

from gm_companion.ui.widgets.basics import set_tip


class RecoverButton(QPushButton):
    def __init__(self) -> None:
        super().__init__("Recover from its backups")
        self._recover: Callable[[], object] = lambda: None
        self.setProperty("tone", "primary")
        self.setAutoDefault(True)
        set_tip(self, "Make a new file from the latest backup and every command since. The damaged file stays as it is")
        self.clicked.connect(lambda: self._recover())
        self.hide()

    def offer(self, recover: Callable[[], object]) -> None:
        self._recover = recover
        self.show()
