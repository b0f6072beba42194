"""One side of a Tarafore conflict: their Traits, spent or not, and the stunt that they declare."""

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.cells import Cell
from gm_companion.games.stunts.words import trait_cells, wound_summary, wound_words
from gm_companion.language.words import quote
from gm_companion.rules.stunts.conflict import Conflict, Source, Stunt, modifier
from gm_companion.rules.stunts.sheet import Trait
from gm_companion.rules.stunts.stunting import forbidden, spent, to_hand
from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tip, set_tone
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.table import Rows

_READY_MADE = ("presses the advantage", "turns it against them", "buys a moment", "catches them off guard")


class StuntsSide(QFrame):
    def __init__(self, controller: Controller, side: int) -> None:
        super().__init__()
        self._controller, self._side = controller, side
        self._conflict: Conflict | None = None
        self._traits: dict[tuple[str, Source], Trait] = {}
        self._weaknesses: list[str] | None = None
        self.setProperty("role", "card")
        self.name, self.total, self.itemised, self.wounds = Elided(role="title"), label(), Excerpt(2), label()
        self.total.setFont(digits(26))
        empty = "No Traits yet: give them some on the Cast tab, or add terrain."
        self.traits = Rows("Traits", {"Trait": 0, "From": 58, "Bonus": 80}, self._cells, empty, height=22)
        self.traits.horizontalHeader().hide()
        self.traits.setFixedHeight(6 * px(22) + 2)
        give_way(self.traits, "From")
        self.traits.picked.connect(self._enable)
        self.description = Pick("How they do it", as_is(_READY_MADE), typed=True)
        self.description.setCurrentIndex(-1)
        self.stunt = button("Stunt", lambda: self._declare("stunt", self.traits.key[0]), tone="primary")
        self.weakness = Pick("The other's Trait", typed=True)
        self.weakness.editTextChanged.connect(self._enable)
        self.exploit = button("Exploit", lambda: self._declare("exploit", self.weakness.value))
        if box := self.description.lineEdit():
            box.returnPressed.connect(self.stunt.click)
        acts = flow(self.stunt, self.exploit, self.weakness, fill=True, spacing=4)
        acts.setStretch(2, 1)
        heading = row(self.name, self.wounds)
        self.setLayout(
            column(
                heading, row(self.total, self.itemised), self.traits, self.description, acts, None, margin=5, spacing=3
            )
        )

    def forget(self) -> None:
        """Drop whatever was chosen or typed for the last conflict."""
        self._conflict = None
        self._weaknesses = None
        self.traits.pick(None)
        self._clear_description()

    def _clear_description(self) -> None:
        self.description.setCurrentIndex(-1)
        self.description.clearEditText()

    def show_side(self, conflict: Conflict) -> None:
        self._conflict, who = conflict, conflict.duel.sides[self._side]
        sheet, terms = conflict.sheets[who], modifier(conflict, self._side)
        self.name.say(conflict.names[who] + (f" ×{sheet.mooks}" if sheet.mooks else ""))
        self.wounds.setText(wound_summary(conflict, who))
        set_tip(self.wounds, wound_words(sheet))
        set_tone(self.wounds, "danger" if sheet.wounds_in(social=conflict.duel.social) else "muted")
        self.total.setText(str(terms.total))
        self.itemised.say(str(terms))
        self._traits = {(trait.name, source): trait for trait, source in to_hand(conflict, who)}
        self.traits.show_rows(list(self._traits))
        legal = [key for key in self._traits if not forbidden(conflict, who, *key)]
        if self.traits.key not in legal and legal:
            self.traits.pick(legal[0])
        theirs = sorted(conflict.sheets[conflict.foe(who)].traits, key=lambda trait: trait.level)
        names = [
            t.name for t in theirs if t.name != conflict.duel.contested and not spent(conflict, who, t.name, "weakness")
        ]
        if names != self._weaknesses:  # The weakest comes first.
            self._weaknesses = names
            self.weakness.offer(as_is(names))
            self.weakness.choose(names[0] if names else "")
        self._enable()

    def _cells(self, key: tuple[str, Source]) -> list[Cell]:
        conflict = self._conflict
        return trait_cells(conflict, conflict.duel.sides[self._side], self._traits[key], key[1]) if conflict else []

    def _enable(self) -> None:
        if not (conflict := self._conflict):
            return
        who, key = conflict.duel.sides[self._side], self.traits.key
        no_stunt = forbidden(conflict, who, *key) if key else "Select a Trait."
        no_exploit = (
            forbidden(conflict, who, self.weakness.value, "weakness") if self.weakness.value else "Name a Trait."
        )
        self.stunt.setText(f"Stunt {self._cells(key)[2].text}" if key and not no_stunt else "Stunt")
        excess = conflict.excess(Stunt(who, self.weakness.value, "weakness", 0))
        self.exploit.setText(
            "Exploit" if no_exploit else "Exploit: backfires" if excess > 0 else f"Exploit {-excess:+}"
        )
        tips = (
            "Bring the selected Trait into the next roll",
            "Go for a weakness. It backfires if the Trait is a good one",
        )
        for each, reason, tip in zip((self.stunt, self.exploit), (no_stunt, no_exploit), tips, strict=True):
            each.setEnabled(not reason)
            set_tip(each, reason or tip)

    def _declare(self, verb: str, trait: str) -> None:
        if self._conflict:
            number = self._controller.present.campaign.people[self._conflict.duel.sides[self._side]].number
            if self._controller.run(f"{verb} {number} {quote(trait)} {quote(self.description.value)}").outcome:
                self._clear_description()
