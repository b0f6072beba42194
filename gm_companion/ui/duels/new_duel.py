"""Setting up a duel: the game, the two sides, and the terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import GAMES, Anyone
from gm_companion.commands.words import quote
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet
from gm_companion.ui.desk import Desk
from gm_companion.ui.duels.blades_menu import ask_ambush, ask_shot
from gm_companion.ui.excerpt import Excerpt
from gm_companion.ui.inputs import Pick, Segments, as_is, tick_box
from gm_companion.ui.rows import Rows
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import button, column, label, row, wrapping
from gm_companion.views.cells import Cell
from gm_companion.views.duels import foes
from gm_companion.views.people import person_line


class NewDuel(QWidget):
    started = Signal()

    def __init__(self, desk: Desk, make_fighters: Callable[[str], object]) -> None:
        super().__init__()
        self._desk = desk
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
        self.on, self.trait = label("Contested Trait"), Pick("Trait", typed=True, width=12)
        self.trait.editTextChanged.connect(self._show_preview)
        self.shoot = button("A shot…", lambda: ask_shot(self, desk))
        self.ambush = button("An ambush…", lambda: ask_ambush(self, desk))
        self.start, self.preview = button("Start the duel", self._start, tone="primary"), Excerpt(2)
        terms = wrapping(self.first_blood, self.on, self.trait, self.social, self.shoot, self.ambush, None, self.start)
        self.setLayout(column(wrapping(self.game, None, self.make), row(*self.lists), self.preview, terms))

    def refresh(self) -> None:
        campaign = self._desk.present.campaign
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
        present = self._desk.present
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
        people, word = self._desk.present.campaign.people, self.game.value.word
        first, second = (",".join(str(people[who].number) for who in side) for side in self._chosen)
        terms = " first-blood" * (word == "lace" and self.first_blood.isChecked())
        if word == "stunts":
            terms = f" on {quote(self.trait.value)}" + " social" * self.social.isChecked()
        return f"duel {first} vs {second}{terms}"

    def _show_preview(self) -> None:
        several = " Several may fight on a side." * (self.game.value.word == "blades")
        reply = self._desk.preview(self._line()) if all(self._chosen) else None
        self.preview.say(
            reply.message if reply else f"Click someone in each list.{several}",
            "warning" if reply and reply.state != "preview" else "muted",
        )
        self.start.setEnabled(bool(reply))

    def _start(self) -> None:
        if self._desk.run(self._line()).outcome:
            for chosen in self._chosen:
                chosen.clear()
            self.started.emit()
