"""Rapier duels: start one, and record its touches."""

from PySide6.QtWidgets import QWidget

from gm_companion.rules.lace.wounds import LOCATIONS, Blow
from gm_companion.ui.desk import Desk
from gm_companion.ui.duels.fighter import FighterCard
from gm_companion.ui.field.choosers import GradeChooser
from gm_companion.ui.inputs import Pick, by_number, tick_box
from gm_companion.ui.rows import Rows
from gm_companion.ui.widgets import Elided, button, column, label, row
from gm_companion.views.board import current_duel, duel_log, duel_title, running_duels
from gm_companion.views.cells import Cell

NO_DUEL = "Choose two fighters, and Start.\nGive them a rapier and Technique on the Cast tab, or every blow lands."


class RapierPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._log: list[str] = []
        self.first, self.second = Pick("First fighter"), Pick("Second fighter")
        self.first_blood = tick_box("First blood")
        self.start = button("Start", self._start)
        self.running = Pick("Which duel", width=18)
        self.running.activated.connect(lambda: desk.run(f"duel {self.running.value}"))
        self.end = button("End", lambda: desk.run("end"), tip="Stop the duel, with no winner")
        self.state = Elided(role="heading")
        self.grade = GradeChooser()
        places = [LOCATIONS[-1], *LOCATIONS[:-1]]
        self.location = Pick("Where it lands", [(where.replace("-", " "), where) for where in places], width=8)
        self.cards = FighterCard(desk, self._blow), FighterCard(desk, self._blow)
        self.log = Rows("Blow by blow", {"": 0}, lambda n: [Cell(self._log[n])], NO_DUEL, height=22)
        self.log.horizontalHeader().hide()
        blow = row(label("The blow"), self.grade, self.location, None)
        cards = row(*self.cards)
        self._duel = QWidget()
        current = row(self.running, self.state, self.end)
        self._duel.setLayout(column(current, blow, cards))
        starting = row(self.first, label("vs"), self.second, self.first_blood, self.start)
        for layout, items in ((cards, (0, 1)), (current, (0, 1)), (starting, (0, 2))):
            for item in items:
                layout.setStretch(item, 1)
        whole = column(label("RAPIER DUELS", role="heading"), starting, self._duel, self.log)
        whole.setStretch(3, 1)
        self.setLayout(whole)

    def refresh(self, changed: bool) -> None:
        present = self._desk.present
        campaign, duel = present.campaign, current_duel(present)
        duel = duel if duel and all(who in campaign.characters for who in duel.fighters) else None
        if changed:
            cast = by_number(sorted(campaign.cast, key=lambda each: not each.sheet.has_rapier))
            self.first.offer(cast)
            self.second.offer(cast)
            if self.first.value == self.second.value and len(cast) > 1:
                self.second.setCurrentIndex(int(self.first.currentIndex() == 0))
            self.start.setEnabled(len(cast) > 1)
            self._duel.setVisible(duel is not None)
            self._log = duel_log(present, duel) if duel else []
            self.log.empty = "No touches yet. Choose the blow, then say who was touched." if duel else NO_DUEL
            self.log.show_rows(range(len(self._log) - 1, -1, -1))
        if duel and changed:
            duels = {each.id: each for each in (*running_duels(present), duel)}.values()
            self.running.offer((duel_title(present, d), campaign.characters[d.fighters[0]].number) for d in duels)
            self.running.choose(campaign.characters[duel.fighters[0]].number)
            terms = "To first blood" if duel.first_blood else "Until one falls"
            result = f"{campaign.name_of(duel.winner)} wins" if duel.winner else "Over, with no winner"
            self.state.say(result if duel.over else terms)
            self.end.setEnabled(not duel.over)
        if duel:
            for side, card in enumerate(self.cards):
                card.show_side(duel, side)

    def _blow(self) -> str:
        """Each touch is a Single again unless the referee says otherwise, since a greater one costs Technique."""
        code = Blow(self.grade.value, self.location.value).code
        self.grade.reset()
        self.location.setCurrentIndex(0)
        return code

    def _start(self) -> None:
        terms = " first-blood" if self.first_blood.isChecked() else ""
        self._desk.run(f"duel {self.first.value} vs {self.second.value}{terms}")
