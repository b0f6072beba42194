"""Sending waves, bringing them back, and who plays whom."""

from PySide6.QtWidgets import QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.cast.crew.members import Members
from gm_companion.ui.tabs.cast.crew.npcs import Npcs
from gm_companion.ui.tabs.cast.crew.wave_row import WaveRow
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.panes import Pane, Panes


class CrewPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.wave = WaveRow(controller)
        self.npcs = Npcs(controller)
        self.members = Members(controller)
        layout = column(self.wave, Panes(Pane(self.npcs, 3, tall=260), Pane(self.members, 2, tall=200), least=720))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.wave.refresh()
        self.npcs.refresh()
        self.members.refresh()
