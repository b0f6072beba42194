"""One side of a Fudging Blades duel: its fighters, its modifier, and what it may do now."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton

from gm_companion.campaign.cells import Cell
from gm_companion.features.duels.blades_choices import Choice
from gm_companion.features.duels.tactics_commands import stance
from gm_companion.games.blades.words import gear_words, member_cells
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS
from gm_companion.language.grammar import Reading
from gm_companion.language.request import Request
from gm_companion.language.words import Words
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.rounds import STANCES, modifier
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.duels.blades_menu import FighterMenu
from gm_companion.ui.tabs.duels.wound_track import WoundTrack
from gm_companion.ui.theme.style import cramped, digits, px
from gm_companion.ui.widgets.basics import button, column, label, literal, row, set_tip, set_tone
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows

ROW_HEIGHT = 20
MOST_ROWS = 4
SLOTS = 6  # For the buttons of its choices, besides a strike.
LINES_KEPT = 2  # Room is kept for this many lines of buttons, so that the board doesn't jump after a roll.
_MENUS = {"spend": "Spend the bonus", "escape": "Escape"}  # Several choices of these kinds share a button.


class BladesSide(QFrame):
    def __init__(self, controller: Controller, side: int, play: Callable[[Choice], object]) -> None:
        super().__init__()
        self._controller = controller
        self._side = side
        self._play = play
        self._fight: Fight | None = None
        self._strike: Choice | None = None
        self._choices: list[list[Choice]] = []  # What is behind each button.
        self._across = 1 if cramped() or px(100) > 130 else 2
        self.setProperty("role", "card")
        self.total = label()
        self.total.setFont(digits(26))
        self.itemised = Excerpt(2)
        self.gear = Excerpt(2)
        self.members = Rows("Fighters", {"Name": 0, "Wounds": 150}, self._cells, "", height=ROW_HEIGHT)
        self.members.horizontalHeader().hide()
        give_way(self.members)
        self.track = WoundTrack()
        self.stance = Pick("Stance", [(each.name, word) for word, each in STANCES.items()], width=7)
        self.stance.activated.connect(self._take_stance)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.more = QPushButton("More")
        self.more.setMenu(self.menu)
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setMinimumWidth(px(66))
        self.choices = [self._choice_button(partial(self._choose, slot)) for slot in range(SLOTS)]
        self.strike = self._choice_button(self._take_strike)
        self._lay_out()

    def _choice_button(self, clicked: Callable[[], object]) -> QPushButton:
        made = button("", clicked)
        made.setProperty("role", "compact")
        made.setMinimumWidth(60)
        made.setFixedHeight(px(18) + 8)
        return made

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(2)
        for slot, each in enumerate(self.choices):
            line, place = divmod(slot, self._across)
            grid.addWidget(each, line + 1, place)
            grid.setColumnStretch(place, 1)
        grid.addWidget(self.strike, 0, 0, 1, self._across)
        for line in range(LINES_KEPT):
            grid.setRowMinimumHeight(line, self.strike.height())
        totals = row(self.total, self.itemised)
        others = row(self.stance, self.more, spacing=4)
        if cramped():  # With large text, what can be done now comes before the page has to be scrolled.
            self.setLayout(column(self.members, self.track, totals, grid, others, self.gear, None, margin=5, spacing=3))
        else:
            gear = row(self.gear, others, spacing=4)
            self.setLayout(column(self.members, self.track, totals, gear, grid, None, margin=5, spacing=3))

    @property
    def picked(self) -> str:
        """The fighter who acts for this side, and whom the other side aims at."""
        return str(self.members.key)

    def show_side(self, fight: Fight) -> None:
        is_new = fight != self._fight
        self._fight = fight
        side = self._side
        everyone = fight.duel.fighters[side]
        larger_side = max(map(len, fight.duel.fighters))
        self.members.show_rows(everyone)
        self.members.setFixedHeight(px(ROW_HEIGHT) * min(MOST_ROWS, larger_side) + 2)
        # The escapes on offer are those of whoever is selected.
        likely = fight.just_struck(side) or fight.standing(side) or everyone
        if self.members.key is None or (is_new and self.members.key not in likely):
            self.members.pick(likely[0])
        terms = modifier(fight, side)
        self.total.setText(f"{terms.total:+}")
        self.itemised.say(str(terms))
        self.gear.say(gear_words(fight.sheets[self.picked]), "muted")
        self.track.show_boxes(fight.sheets[self.picked].boxes, fight.rules.boxes)
        self.stance.choose(fight.duel.sides[side].stance)
        self.stance.setEnabled(not fight.over)

    def offer(self, choices: list[Choice]) -> None:
        """A strike has the top row to itself, and is the main action if it would do harm."""
        self._strike = next((choice for choice in choices if choice.kind == "strike"), None)
        self.strike.setVisible(self._strike is not None)
        if self._strike:
            self.strike.setText(f"{literal(self._strike.label)}  {Key.OFFER}")
            set_tip(self.strike, self._tip(self._strike))
            set_tone(self.strike, "primary" if self._strike.harms else "")
        groups = [[choice for choice in choices if choice.kind == kind] for kind in _MENUS]
        groups += [[choice] for choice in choices if choice.kind == "other"]
        self._choices = list(filter(None, groups))
        for slot, each in enumerate(self.choices):
            each.setVisible(slot < len(self._choices))
        for each, group in zip(self.choices, self._choices, strict=False):
            if len(group) == 1:
                each.setText(literal(group[0].label))
                set_tip(each, self._tip(group[0]))
            else:
                each.setText(f"{_MENUS[group[0].kind]} ▾")
                set_tip(each, "\n".join(choice.label for choice in group))

    def _tip(self, choice: Choice) -> str:
        return f"{choice.label}\n{self._spelled(choice.request)}"

    def _spelled(self, request: Request) -> str:
        """What could be typed in place of a button."""
        command = COMMANDS[request.command]
        call = Call(self._controller.present, self._controller.session.history)
        values = [request.values.get(parameter) for parameter in command.parameters]
        return command.spell(Reading(call, Words("", [])), values)

    def _cells(self, who: str) -> list[Cell]:
        if not self._fight:
            return []
        return member_cells(self._fight, who)

    def _take_stance(self) -> None:
        if self._fight:
            who = self._fight.standing(self._side)[0]
            fighter: Any = self._controller.present.campaign.people[who]
            self._controller.submit(stance.request(fighter, self.stance.value))

    def _choose(self, slot: int) -> None:
        group = self._choices[slot]
        if len(group) == 1:
            self._play(group[0])
            return
        menu = Menu(self)
        for choice in group:
            menu.add(choice.label, partial(self._play, choice))
        menu.open_under(on_screen(self.choices[slot]))

    def _take_strike(self) -> None:
        if self._strike:
            self._play(self._strike)

    def _fill_menu(self) -> None:
        if self._fight:
            FighterMenu(self.menu, self._controller, self._fight, self.picked).fill()
