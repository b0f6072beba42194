"""Asking which games a campaign is for."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.records import GameWord
from gm_companion.features.rulings.game_commands import games
from gm_companion.games.registry import GAMES, games_on
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import STRETCH, button, column, label, literal, row, show_beside
from gm_companion.ui.widgets.inputs import tick_box

Chosen = Callable[[tuple[GameWord, ...]], object]


class GamesDialog(QDialog):
    def __init__(
        self, parent: QWidget, action: str, chosen: Chosen, on: Collection[str] = (), played: Collection[str] = ()
    ) -> None:
        """The games that are `on` start ticked, and those that are `played` stay so."""
        super().__init__(parent)
        self._chosen = chosen
        self.setWindowTitle("Which games?")
        self.ticks = {game.word: tick_box(literal(game.title)) for game in GAMES}
        layout = column(label("Which games is this campaign for?", role="title", wrap=True), margin=14, spacing=4)
        for game in GAMES:
            tick = self.ticks[game.word]
            tick.setChecked(game.word in on)
            tick.setEnabled(game.word not in played)
            about = label(game.pitch, tone="muted", wrap=True)
            if game.word in played:
                about.setText("It has characters, so it stays on.")
            about.setIndent(px(20))
            layout.addSpacing(6)
            layout.addWidget(tick)
            layout.addWidget(about)
        self.fault = label(tone="danger", wrap=True)
        self.confirm = button(action, self._confirm, tone="primary")
        self.confirm.setDefault(True)
        layout.addSpacing(6)
        layout.addWidget(label("The others keep out of your way. The File menu changes this at any time.", wrap=True))
        layout.addWidget(self.fault)
        layout.addLayout(row(STRETCH, button("Cancel", self.close), self.confirm))
        self.setLayout(layout)
        self.setMinimumWidth(min(px(520), 880))
        show_beside(self)
        self.focusNextChild()

    def _confirm(self) -> None:
        ticked = tuple(word for word, tick in self.ticks.items() if tick.isChecked())
        if ticked:
            self.close()
            self._chosen(ticked)
        else:
            self.fault.setText("Tick one game at least.")


def ask_games(parent: QWidget, controller: Controller) -> None:
    campaign = controller.present.campaign
    on = [game.word for game in games_on(campaign)]
    played = [game.word for game in GAMES if campaign.playing(game.sheet)]
    GamesDialog(parent, "Save", lambda chosen: controller.submit(games.request(chosen)), on, played)
