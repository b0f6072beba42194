"""One side of a Fudging Blades duel: its fighters, its modifier, and what it may do now."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton

from gm_companion.campaign.cells import Cell
from gm_companion.features.duels.blades_choices import Choice
from gm_companion.games.blades.words import gear_words, member_cells
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.rounds import STANCES, modifier
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.blades_menu import fill_menu
from gm_companion.ui.theme.style import cramped, digits, px
from gm_companion.ui.widgets.basics import button, column, label, literal, row, set_tip
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.table import Rows

ROW, MOST_ROWS, SLOTS = 20, 4, 12


class BladesSide(QFrame):
    def __init__(self, controller: Controller, side: int, play: Callable[[Choice], object]) -> None:
        super().__init__()
        self._controller, self._side, self._play = controller, side, play
        self._fight: Fight | None = None
        self._choices: dict[int, Choice] = {}
        self.setProperty("role", "card")
        self.total, self.itemised, self.gear = label(), Excerpt(2), Excerpt(2)
        self.total.setFont(digits(26))
        self.members = Rows("Fighters", {"Name": 0, "Wounds": 150}, self._cells, "", height=ROW)
        self.members.horizontalHeader().hide()
        give_way(self.members)
        self.stance = Pick("Stance", [(stance.name, word) for word, stance in STANCES.items()], width=7)
        self.stance.activated.connect(
            lambda: controller.run(f"stance {self._number(standing=True)} {self.stance.value}")
        )
        self.more, self.menu = QPushButton("More"), QMenu(self)
        self.more.setMenu(self.menu)
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setMinimumWidth(px(66))
        self.menu.aboutToShow.connect(self._fill_menu)
        self.choices = [button("", partial(self._choose, slot)) for slot in range(SLOTS)]
        grid = QGridLayout()
        grid.setSpacing(2)
        self._across = 1 if cramped() or px(100) > 130 else 2
        for slot, each in enumerate(self.choices):
            each.setProperty("role", "compact")
            each.setMinimumWidth(60)
            grid.addWidget(each, *divmod(slot, self._across))
            grid.setColumnStretch(slot % self._across, 1)
        self.strike = button("", lambda: self._choose(-1), tone="primary")
        self.strike.setMinimumWidth(60)
        self.strike.setProperty("role", "compact")
        grid.addWidget(self.strike, 0, 0, 1, self._across)
        for each in (self.strike, *self.choices):
            each.setFixedHeight(px(16) + 8)
        for line in range(4):  # Room is kept for them, so that the board doesn't jump after a roll.
            grid.setRowMinimumHeight(line, self.strike.height())
        stance = row(self.stance, self.more, spacing=4)
        # With large text, what can be done now comes before the page has to be scrolled.
        lower = (grid, stance, self.gear) if cramped() else (row(self.gear, stance, spacing=4), grid)
        self.setLayout(column(self.members, row(self.total, self.itemised), *lower, None, margin=5, spacing=3))

    @property
    def picked(self) -> str:
        """The fighter who acts for this side, and whom the other side aims at."""
        return str(self.members.key)

    def show_side(self, fight: Fight) -> None:
        is_new, self._fight, side = fight != self._fight, fight, self._side
        everyone, standing = fight.duel.fighters[side], [member.who for member in fight.still_in(side)]
        self.members.show_rows(everyone)
        self.members.setFixedHeight(px(ROW) * min(MOST_ROWS, max(map(len, fight.duel.fighters))) + 2)
        struck = [member.who for member in fight.duel.sides[side].members if member.struck]
        likely = struck or standing or everyone  # The escapes on offer are those of whoever is selected.
        if self.members.key is None or (is_new and self.members.key not in likely):
            self.members.pick(likely[0])
        terms = modifier(fight, side)
        self.total.setText(f"{terms.total:+}")
        self.itemised.say(str(terms))
        self.gear.say(gear_words(fight.sheets[self.picked]), "muted")
        self.stance.choose(fight.duel.sides[side].stance)
        self.stance.setEnabled(not fight.over)

    def offer(self, choices: list[Choice]) -> None:
        """A strike has the whole top row, and the rest follow it."""
        striking = bool(choices) and choices[0].label.startswith("Strike")
        self._choices = dict(
            zip([-1, *range(self._across, SLOTS)] if striking else range(SLOTS), choices, strict=False)
        )
        for slot, each in (*enumerate(self.choices), (-1, self.strike)):
            each.setVisible(slot in self._choices)
            if choice := self._choices.get(slot):
                each.setText(literal(choice.label) + "  F4" * (slot < 0))
                set_tip(each, f"{choice.label}\n{choice.line}")

    def _cells(self, who: str) -> list[Cell]:
        return member_cells(self._fight, who) if self._fight else []

    def _number(self, standing: bool = False) -> int:
        still_in = [member.who for member in self._fight.still_in(self._side)] if self._fight and standing else []
        return self._controller.present.campaign.people[still_in[0] if still_in else self.picked].number

    def _choose(self, slot: int) -> None:
        self._play(self._choices[slot])

    def _fill_menu(self) -> None:
        if self._fight:
            fill_menu(self.menu, self._controller, self._fight, self.picked)
