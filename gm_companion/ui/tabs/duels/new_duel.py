"""Setting up a duel: the game, the two sides, and the terms."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Anyone
from gm_companion.features.cast.people import person_line
from gm_companion.features.duels.commands import duel
from gm_companion.features.duels.overview import foes
from gm_companion.games.game import Game
from gm_companion.games.registry import GAMES, games_on, most_played
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Offer
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.duels.blades_forms import ask_ambush, ask_shot
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, literal, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, as_is, tick_box
from gm_companion.ui.widgets.table import Rows

MOST_ANSWERS = 4  # Ways out of a refusal to start.
MOST_TRAITS = 40


class NewDuel(QWidget):
    started = Signal()

    def __init__(self, controller: Controller, make_fighters: Callable[[str], object]) -> None:
        super().__init__()
        self._controller = controller
        controller.replied.connect(self._replied)
        self._chosen: tuple[list[str], list[str]] = ([], [])
        self._game_settled = False
        self.game = Segments([(game.title, game, "") for game in GAMES])
        self.game.changed.connect(self._game_changed)
        self.make = button("Make fighters…", lambda: make_fighters(self.game.value.word), tip="On the Cast tab")
        self.lists = [self._side_list(0, "First side"), self._side_list(1, "Second side")]
        self.first_blood = tick_box("To first blood")
        self.social = tick_box("Social", "Gear doesn't count")
        for term in (self.first_blood, self.social):
            term.clicked.connect(self._show_preview)
        self.on = label("On")
        self.trait = Pick("Trait", typed=True, width=12)
        self.trait.editTextChanged.connect(self._show_preview)
        self.versus = label("against")
        self.against = Pick("The second side's Trait", typed=True, width=12)
        self.against.editTextChanged.connect(self._show_preview)
        self.shoot = button("A shot…", lambda: ask_shot(self, controller))
        self.ambush = button("An ambush…", lambda: ask_ambush(self, controller))
        self.start = button("Start the duel", self._start, tone="primary")
        self.preview = Excerpt(2)
        self._offers: tuple[Offer, ...] = ()
        self.answers = [button("", partial(self._answer, slot)) for slot in range(MOST_ANSWERS)]
        self._terms: dict[str, list[QWidget]] = {  # By the game that each is for.
            "lace": [self.first_blood],
            "stunts": [self.on, self.trait, self.versus, self.against, self.social],
            "blades": [self.shoot, self.ambush],
        }
        terms = flow(*chain(*self._terms.values()), None, self.start, fill=True)
        games = flow(self.game, None, self.make, fill=True)
        self.setLayout(column(games, row(*self.lists), self.preview, flow(*self.answers), terms))

    def _side_list(self, side: int, title: str) -> Rows:
        empty = "Nobody plays this game yet.\nPress Make fighters."
        people = Rows(title, {"": 26, title: 0}, partial(self._cells, side), empty, height=36)
        people.setMinimumHeight(px(104))
        people.opened.connect(partial(self._toggle, side))
        return people

    def refresh(self) -> None:
        campaign = self._controller.present.campaign
        if not self._game_settled and campaign.everyone:  # Until the GM chooses, the game that most people play.
            self.game.choose(most_played(campaign))
        self._offer_games(games_on(campaign))
        people = [person.id for person in campaign.playing(self.game.value.sheet)]
        for chosen, each in zip(self._chosen, self.lists, strict=True):
            chosen[:] = [who for who in chosen if who in people]
            each.show_rows(people)
        for game, widgets in self._terms.items():
            for widget in widgets:
                widget.setVisible(game == self.game.value.word)
        self.shoot.setEnabled(len(people) > 1)
        self.ambush.setEnabled(len(people) > 1)
        self.trait.offer(as_is(self._commonest_traits() or ["Fighter"]))
        self.against.offer([("the same", ""), *as_is(self._commonest_traits())])
        self._show_preview()

    def _offer_games(self, on: tuple[Game[Any], ...]) -> None:
        for game, each in zip(GAMES, self.game.buttons, strict=True):
            each.setVisible(game in on)
        if self.game.value not in on:
            self.game.choose(on[0])

    def _commonest_traits(self) -> list[str]:
        counts: Counter[str] = Counter()
        for person in self._controller.present.campaign.playing(StuntsSheet):
            counts.update(trait.name for trait in person.sheet.traits if not trait.item)
        return [name for name, _ in counts.most_common(MOST_TRAITS)]

    def _cells(self, side: int, who: str) -> list[Cell]:
        present = self._controller.present
        person: Anyone = present.campaign.people[who]
        chosen = who in self._chosen[side]
        tick = "✔" if chosen else ""
        busy = foes(present, who)
        about = f"duelling {busy}" if busy else person_line(present, person)
        return [Cell(tick, "good", bold=True), Cell(f"{person.number} {person.name}", bold=chosen, below=about)]

    def _toggle(self, side: int) -> None:
        who = self.lists[side].key
        chosen = self._chosen[side]
        others = self._chosen[1 - side]
        if who in chosen:
            chosen.remove(who)
        elif who:
            if not self._is_in_groups():
                chosen.clear()
            chosen.append(who)
            if who in others:
                others.remove(who)
        self.refresh()

    def _is_in_groups(self) -> bool:
        return bool(self.game.value.duels.in_groups)

    def _game_changed(self) -> None:
        self._game_settled = True
        self.refresh()

    def _request(self) -> Request:
        people = self._controller.present.campaign.people
        first = [people[who] for who in self._chosen[0]]
        second = [people[who] for who in self._chosen[1]]
        terms = self._terms.get(self.game.value.word, [])
        if self.trait in terms:
            return duel.request(
                first, second, self.trait.value, self.against.value or None, social=self.social.isChecked()
            )
        if self.first_blood in terms:
            return duel.request(first, second, first_blood=self.first_blood.isChecked())
        return duel.request(first, second)

    def _show_preview(self) -> None:
        if all(self._chosen):
            reply = self._controller.preview(self._request())
            tone = "muted" if reply.state == "preview" else "warning"
            self.preview.say(reply.message, tone)
            self._offers = reply.offers
        else:
            hint = "Click someone in each list."
            if self._is_in_groups():
                hint += " Several may fight on a side."
            self.preview.say(hint, "muted")
            self._offers = ()
        self.start.setEnabled(all(self._chosen) and not self._offers)
        for slot, answer in enumerate(self.answers):
            answer.setVisible(slot < len(self._offers))
        for answer, offer in zip(self.answers, self._offers, strict=False):
            answer.setText(literal(offer.label))

    def _answer(self, slot: int) -> None:
        self._say_if_started(self._controller.run(self._offers[slot].line))

    def _start(self) -> None:
        self._say_if_started(self._controller.submit(self._request()))

    def _say_if_started(self, reply: Reply) -> None:
        if reply.outcome and reply.outcome.command == duel.name:
            self.started.emit()

    def _replied(self, reply: Reply) -> None:
        """The sides and the terms are for one duel, whether that was started here or by taking an offer."""
        if not reply.outcome or reply.outcome.command != duel.name:
            return
        for chosen in self._chosen:
            chosen.clear()
        self.first_blood.setChecked(False)
        self.social.setChecked(False)
        self.against.choose("")
