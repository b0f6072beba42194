"""Preparing encounters, weighing them against the party, and beginning one."""

from functools import partial
from itertools import count

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.encounters import MOST_OF_A_KIND, Encounter, Foes
from gm_companion.features.cast.people import person_line
from gm_companion.features.cast.templates import template_words
from gm_companion.features.encounters import commands
from gm_companion.features.encounters.odds import Match, matches, odds_of
from gm_companion.features.encounters.views import (
    could_face,
    encounter_called,
    encounters_of,
    foes_words,
    games_in,
    template_called,
    usual_party,
)
from gm_companion.language.effects import Answer
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import STRETCH, button, column, label, row, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, tick_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows

WORKING = "Working out the odds…"
_NO_TEMPLATES = "An encounter is made of templates. On the Cast tab, right-click a foe and choose Keep as a template."
_NONE_YET = "Nothing is prepared.\nChoose a template above, and press New encounter."


class EncountersPanel(QWidget):
    begun = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ticked: dict[str, bool] = {}  # Where the GM has said who is in the party, or out of it.
        self._party: list[Anyone] = []
        self._weighed: list[Match] = []
        self.template = Pick("Template", width=14)
        self.count = Spin("How many", 1, MOST_OF_A_KIND, 3)
        self.new = button("New encounter", self._start_another)
        self.add = button("Add to this one", self._add_foes)
        self.advice = label(_NO_TEMPLATES, tone="muted", wrap=True)
        self.listing = MenuRows("Encounters", {"Encounter": 0}, self._encounter_cells, _NONE_YET, height=38)
        self.listing.picked.connect(self.refresh)
        self.listing.menu_wanted.connect(self._open_menu)
        self.foes = MenuRows("Foes", {"Foes": 0}, self._foes_cells, "", height=38)
        self.foes.menu_wanted.connect(self._open_menu)
        nobody = "The odds need someone who plays the same tabletop game."
        self.party = Rows("The party", {"": 26, "The party": 0}, self._party_cells, nobody, height=38)
        self.party.opened.connect(self._toggle)
        self.verdict = label(role="heading", wrap=True)
        self.assumed = label(tone="muted", wrap=True)
        self.more = button("Change", lambda: self._open_menu(on_screen(self.more)), tip="Its numbers, or its name")
        self.one_fight = tick_box("As one fight", "Start a duel of the party against them all")
        self.one_fight.setChecked(True)
        self.begin = button("Begin", self._begin, tone="primary", tip="Bring them in, and roll initiative")
        self._lay_out()

    def _lay_out(self) -> None:
        for each in (self.listing, self.foes, self.party):
            each.setMinimumHeight(px(110))
        adding = flow(self.template, label("×", tone="muted"), self.count, self.new, self.add)
        lists = row(self.listing, self.foes, self.party)
        actions = flow(self.more, STRETCH, self.one_fight, self.begin, fill=True)
        layout = column(adding, self.advice, lists, self.verdict, self.assumed, actions)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    @property
    def _encounter(self) -> Encounter | None:
        return self._controller.present.campaign.tables["encounters"].get(self.listing.key)

    def refresh(self) -> None:
        campaign = self._controller.present.campaign
        templates = templates_of(campaign)
        self.template.offer((each.name, each.name) for each in templates)
        self.advice.setVisible(not templates)
        self.new.setEnabled(bool(templates))
        prepared = [each.id for each in encounters_of(campaign)]
        self.listing.show_rows(prepared)
        if prepared and self.listing.key is None:
            self.listing.pick(prepared[0])
        encounter = self._encounter
        for each in (self.add, self.foes, self.party, self.verdict, self.assumed, self.more, self.begin):
            each.setVisible(encounter is not None)
        if encounter:
            self._show(encounter)
        else:
            self.foes.show_rows([])
            self.party.show_rows([])
            self.one_fight.hide()

    def _show(self, encounter: Encounter) -> None:
        present = self._controller.present
        usual = {who.id for who in usual_party(present, encounter)}
        able = could_face(present, encounter)
        self._party = [who for who in able if self._ticked.get(who.id, who.id in usual)]
        self.foes.show_rows(encounter.foes)
        self.party.show_rows([who.id for who in able])
        in_groups = all(game.duels.in_groups for game in games_in(present.campaign, encounter))
        self.one_fight.setVisible(in_groups and bool(self._party))
        self._weigh(encounter)

    def _weigh(self, encounter: Encounter) -> None:
        try:
            found = matches(self._controller.present.campaign, encounter, self._party)
        except Refusal as refusal:
            self._weighed = []
            self._say(refusal.message, "warning")
            return
        if found != self._weighed:
            self._weighed = found
            self._say(WORKING, "muted")
            self._controller.worker.ask("encounter", odds_of, found, then=self._take_odds)

    def _take_odds(self, answer: Answer) -> None:
        if self._weighed:
            self._say(answer.message)

    def _say(self, text: str, tone: str = "") -> None:
        first, _, rest = text.partition("\n")
        self.verdict.setText(first)
        set_tone(self.verdict, tone)
        self.assumed.setText(rest)

    def _encounter_cells(self, key: str) -> list[Cell]:
        encounter = self._controller.present.campaign.tables["encounters"][key]
        return [Cell(encounter.name, bold=True, below=foes_words(encounter.foes))]

    def _foes_cells(self, foes: Foes) -> list[Cell]:
        template = template_called(self._controller.present.campaign, foes.template)
        about = template_words(template) if template else "This template has gone."
        return [Cell(foes_words([foes]), below=about)]

    def _party_cells(self, who: str) -> list[Cell]:
        present = self._controller.present
        person = present.campaign.people[who]
        is_in = person in self._party
        tick = "✔" if is_in else ""
        return [Cell(tick, "good", bold=True), Cell(person.name, bold=is_in, below=person_line(present, person))]

    def _toggle(self) -> None:
        if who := self.party.key:
            self._ticked[who] = all(person.id != who for person in self._party)
            self.refresh()

    def _chosen_foes(self) -> Foes:
        return Foes(self.template.value or "", self.count.number or 1)

    def _start_another(self) -> None:
        campaign = self._controller.present.campaign
        names = (f"Encounter {number}" for number in count(1))
        name = next(each for each in names if not encounter_called(campaign, each))
        self._controller.submit(commands.prepare.request(name, (self._chosen_foes(),)))
        if made := encounter_called(self._controller.present.campaign, name):
            self.listing.choose(made.id)
            self.refresh()

    def _add_foes(self) -> None:
        if encounter := self._encounter:
            self._controller.submit(commands.prepare.request(encounter.name, (*encounter.foes, self._chosen_foes())))

    def _open_menu(self, place: QRect) -> None:
        encounter = self._encounter
        if not encounter:
            return
        menu = Menu(self)
        for foes in encounter.foes:
            menu.add(f"One more {foes.template}", partial(self._recount, encounter, foes, foes.count + 1))
            if foes.count > 1:
                menu.add(f"One fewer {foes.template}", partial(self._recount, encounter, foes, foes.count - 1))
            if len(encounter.foes) > 1:
                menu.add(f"No {foes.template}", partial(self._recount, encounter, foes, 0))
            menu.addSeparator()
        menu.add("Rename…", partial(self._ask_name, encounter))
        menu.add("Remove the encounter", partial(self._controller.submit, commands.remove_encounter.request(encounter)))
        menu.open_under(place)

    def _recount(self, encounter: Encounter, changed: Foes, number: int) -> None:
        foes = [Foes(each.template, number) if each == changed else each for each in encounter.foes]
        self._controller.submit(commands.prepare.request(encounter.name, tuple(each for each in foes if each.count)))

    def _ask_name(self, encounter: Encounter) -> None:
        fields = {"Name": [(encounter.name, encounter.name)]}
        request = partial(commands.rename_encounter.request, encounter)
        Prompt(self, self._controller, "Rename the encounter", fields, request)

    def _begin(self) -> None:
        encounter = self._encounter
        if not encounter:
            return
        request = commands.begin.request(encounter, self._party or None)
        if self.one_fight.isVisible() and self.one_fight.isChecked():
            request = commands.begin.request(encounter, None, self._party)
        if self._controller.submit(request).outcome:
            self.begun.emit()
