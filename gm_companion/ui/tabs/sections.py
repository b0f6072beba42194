"""Panels of which one shows at a time, chosen by a row of buttons. Only that one is refreshed."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs


class Sections(QWidget):
    turned = Signal()

    def __init__(self, panels: Mapping[str, Page]) -> None:
        super().__init__()
        self.panels = list(panels.values())
        self._tabs = SubTabs([(title, panel, "") for title, panel in panels.items()])
        self._tabs.changed.connect(lambda: self.turn_to(self._tabs.value))
        self.buttons = self._tabs.buttons
        self.current = self.panels[0]
        self.bar = flow(self._tabs)
        layout = column(self.bar, spacing=6)
        for panel in self.panels:
            layout.addWidget(panel, 1)
        self.setLayout(layout)
        self._show()

    @property
    def place(self) -> int:
        return self.panels.index(self.current)

    def turn_to(self, panel: Page) -> None:
        self.current = panel
        panel.refresh(True)  # First, so that it never paints rows that have gone meanwhile.
        self._show()
        self.turned.emit()

    def _show(self) -> None:
        self._tabs.choose(self.current)
        for panel in self.panels:
            if panel is not self.current:
                panel.hide()
        self.current.show()
