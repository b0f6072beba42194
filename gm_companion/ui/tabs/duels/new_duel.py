"""Setting up a duel: the game, the two sides, and the terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import GAMES, Anyone
from gm_companion.features.cast.people import person_line
from gm_companion.features.duels.overview import foes
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Offer
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.duels.blades_menu import ask_ambush, ask_shot
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, column, label, literal, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, as_is, tick_box
from gm_companion.ui.widgets.table import Rows

MOST_ANSWERS = 4  # Ways out of a refusal to start.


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
        empty = "Nobody plays this game yet.\nPress Make fighters."
        self.lists = [
            Rows(title, {"": 26, title: 0}, partial(self._cells, side), empty, height=36)
            for side, title in enumerate(("First side", "Second side"))
        ]
        for side, each in enumerate(self.lists):
            each.setMinimumHeight(px(104))
            each.opened.connect(partial(self._toggle, side))
        self.first_blood, self.social = tick_box("To first blood"), tick_box("Social", "Gear doesn't count")
        for term in (self.first_blood, self.social):
            term.clicked.connect(self._show_preview)
        self.on, self.trait = label("Contested Trait"), Pick("Trait", typed=True, width=12)
        self.trait.editTextChanged.connect(self._show_preview)
        self.shoot = button("A shot…", lambda: ask_shot(self, controller))
        self.ambush = button("An ambush…", lambda: ask_ambush(self, controller))
        self.start, self.preview = button("Start the duel", self._start, tone="primary"), Excerpt(2)
        self._offers: tuple[Offer, ...] = ()
        self.answers = [button("", partial(self._answer, slot)) for slot in range(MOST_ANSWERS)]
        terms = flow(
            self.first_blood, self.on, self.trait, self.social, self.shoot, self.ambush, None, self.start, fill=True
        )
        games = flow(self.game, None, self.make, fill=True)
        self.setLayout(column(games, row(*self.lists), self.preview, flow(*self.answers), terms))

    def refresh(self) -> None:
        campaign = self._controller.present.campaign
        if not self._game_settled and campaign.everyone:  # Until the GM chooses, the game that most people play.
            self.game.choose(max(GAMES, key=lambda game: len(campaign.playing(game.sheet))))
        word, people = self.game.value.word, [person.id for person in campaign.playing(self.game.value.sheet)]
        for chosen, each in zip(self._chosen, self.lists, strict=True):
            chosen[:] = [who for who in chosen if who in people]
            each.show_rows(people)
        for widgets, game in (
            ((self.first_blood,), "lace"),
            ((self.shoot, self.ambush), "blades"),
            ((self.on, self.trait, self.social), "stunts"),
        ):
            for widget in widgets:
                widget.setVisible(word == game)
        for each_button in (self.shoot, self.ambush):
            each_button.setEnabled(len(people) > 1)
        known = [t.name for person in campaign.playing(StuntsSheet) for t in person.sheet.traits if not t.item]
        self.trait.offer(as_is(sorted(dict.fromkeys(known), key=lambda name: -known.count(name))[:40] or ["Fighter"]))
        self._show_preview()

    def _cells(self, side: int, who: str) -> list[Cell]:
        present = self._controller.present
        person: Anyone = present.campaign.people[who]
        chosen, busy = who in self._chosen[side], foes(present, who)
        about = f"duelling {busy}" if busy else person_line(present, person)
        return [Cell("✔" * chosen, "good", bold=True), Cell(f"{person.number} {person.name}", bold=chosen, below=about)]

    def _toggle(self, side: int) -> None:
        who, chosen, others = self.lists[side].key, self._chosen[side], self._chosen[1 - side]
        if who in chosen:
            chosen.remove(who)
        elif who:
            chosen[:] = [*chosen, who] if self.game.value.word == "blades" else [who]
            others[:] = [other for other in others if other != who]
        self.refresh()

    def _game_changed(self) -> None:
        self._game_settled = True
        self.refresh()

    def _line(self) -> str:
        people, word = self._controller.present.campaign.people, self.game.value.word
        first, second = (",".join(str(people[who].number) for who in side) for side in self._chosen)
        terms = " first-blood" * (word == "lace" and self.first_blood.isChecked())
        if word == "stunts":
            terms = f" on {quote(self.trait.value)}" + " social" * self.social.isChecked()
        return f"duel {first} vs {second}{terms}"

    def _show_preview(self) -> None:
        several = " Several may fight on a side." * (self.game.value.word == "blades")
        reply = self._controller.preview(self._line()) if all(self._chosen) else None
        self.preview.say(
            reply.message if reply else f"Click someone in each list.{several}",
            "warning" if reply and reply.state != "preview" else "muted",
        )
        self._offers = reply.offers if reply else ()
        self.start.setEnabled(bool(reply and not reply.offers))
        for slot, answer in enumerate(self.answers):
            answer.setVisible(slot < len(self._offers))
        for answer, offer in zip(self.answers, self._offers, strict=False):
            answer.setText(literal(offer.label))

    def _answer(self, slot: int) -> None:
        self._run(self._offers[slot].line)

    def _start(self) -> None:
        self._run(self._line())

    def _run(self, line: str) -> None:
        outcome = self._controller.run(line).outcome
        if outcome and outcome.command == "duel":
            self.started.emit()

    def _replied(self, reply: Reply) -> None:
        """The sides and the terms are for one duel, whether that was started here or by taking an offer."""
        if not reply.outcome or reply.outcome.command != "duel":
            return
        for chosen in self._chosen:
            chosen.clear()
        self.first_blood.setChecked(False)
        self.social.setChecked(False)
