"""The odds of a Fudging Blades duel, in words and charts. A worker process finds them, so nothing here waits."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from gm_companion.games.blades.words import odds_words
from gm_companion.rules.blades import odds
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.position import Odds
from gm_companion.rules.blades.rounds import margins
from gm_companion.rules.blades.sheet import LEVELS
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.facing import margin_tone
from gm_companion.ui.widgets.basics import column
from gm_companion.ui.widgets.chart import Chart
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs

WORKING = "Working out the odds…"


class BladesOdds(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._fight: Fight | None = None
        self.words = Excerpt(3)  # The board finds room for it.
        self.which = SubTabs(
            [
                ("Next round", 0, "The margin of the next roll"),
                ("Over the duel", 1, "The first side's chance of winning, blow by blow"),
                ("What if", 2, "The first side's chance against other skills and armour"),
            ]
        )
        self.next_round = Chart("", "")
        self.course = Chart("", "")
        self.what_if = Chart("", "")
        self._charts = QStackedWidget()
        for chart in (self.next_round, self.course, self.what_if):
            self._charts.addWidget(chart)
        self.which.changed.connect(self._draw)
        self.setLayout(column(flow(self.which), self._charts, spacing=2))

    def show_fight(self, fight: Fight) -> None:
        if fight == self._fight:
            return
        self._fight = fight
        if fight.over:
            self.words.say("")
        else:
            self.words.say(WORKING, "muted")
            self._controller.worker.ask("odds", odds.odds, fight, then=partial(self._say, fight))
        self._draw()

    def _say(self, fight: Fight, found: Odds | odds.Estimate) -> None:
        if fight == self._fight:
            self.words.say(odds_words(fight, found))

    def _draw(self) -> None:
        self._charts.setCurrentIndex(self.which.value)
        if self._fight:
            ways_to_draw = [self._draw_next_round, self._ask_course, self._ask_what_if]
            ways_to_draw[self.which.value](self._fight)

    def _draw_next_round(self, fight: Fight) -> None:
        self.next_round.set_title("Next margin: ◀ left side · right side ▶")
        if fight.over:
            self.next_round.show_message("The duel is over.")
            return
        chances = margins(fight)
        left_to_right = sorted(chances, reverse=True)  # The first side is on the left.
        self.next_round.show_bars(
            [-margin for margin in left_to_right],
            [chances[margin] for margin in left_to_right],
            [margin_tone(margin) for margin in left_to_right],
        )

    def _ask_course(self, fight: Fight) -> None:
        name = fight.side_name(0)
        self.course.set_title(f"{name}'s chance, blow by blow")

        def draw(chances: list[float]) -> None:
            if chances:
                self.course.show_lines({name: chances}, mark=(name, len(chances) - 1))
            else:
                self.course.show_message("This is charted while the duel is one against one.")

        self._controller.worker.ask("chart", odds.course, fight, then=draw)

    def _ask_what_if(self, fight: Fight) -> None:
        method = "" if odds.is_single(fight) else "Simulated, ±7: "
        self.what_if.set_title(f"{method}{fight.side_name(0)}'s chance against…")
        if fight.over:
            self.what_if.show_message("The duel is over.")
            return
        self.what_if.show_message(WORKING)
        foe = fight.sheets[fight.standing(1)[0]]
        skills = [level.title() for level in LEVELS]
        as_they_are = foe.armour, list(LEVELS).index(foe.fighting_skill)

        def draw(by_armour: dict[str, list[float]]) -> None:
            self.what_if.show_lines(by_armour, skills, as_they_are)

        self._controller.worker.ask("chart", odds.what_if, fight, then=draw)
