"""One side of a Tarafore conflict: their Traits, spent or not, and the stunt that they declare."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Stunter
from gm_companion.features.duels.stunts_commands import exploit, stunt
from gm_companion.games.stunts.words import trait_cells, wound_summary, wound_words
from gm_companion.language.request import Request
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
        self._controller = controller
        self._side = side
        self._conflict: Conflict | None = None
        self._who = ""
        self._traits: dict[tuple[str, Source], Trait] = {}
        self._weaknesses: list[str] | None = None
        self.setProperty("role", "card")
        self.name = Elided(role="title")
        self.wounds = label()
        self.total = label()
        self.total.setFont(digits(26))
        self.itemised = Excerpt(2)
        empty = "No Traits yet: give them some on the Cast tab, or add terrain."
        self.traits = Rows("Traits", {"Trait": 0, "From": 58, "Bonus": 80}, self._cells, empty, height=22)
        self.traits.horizontalHeader().hide()
        self.traits.setFixedHeight(6 * px(22) + 2)
        give_way(self.traits, "From")
        self.traits.picked.connect(self._enable)
        self.description = Pick("How they do it", as_is(_READY_MADE), typed=True)
        self.description.setCurrentIndex(-1)
        self.stunt = button("Stunt", lambda: self._declare(stunt.request, self.traits.key[0]), tone="primary")
        self.weakness = Pick("The other's Trait", typed=True)
        self.weakness.editTextChanged.connect(self._enable)
        self.exploit = button("Exploit", lambda: self._declare(exploit.request, self.weakness.value))
        if box := self.description.lineEdit():
            box.returnPressed.connect(self.stunt.click)
        self._lay_out()

    def _lay_out(self) -> None:
        heading = row(self.name, self.wounds)
        totals = row(self.total, self.itemised)
        acts = flow(self.stunt, self.exploit, self.weakness, fill=True, spacing=4)
        acts.setStretch(2, 1)
        self.setLayout(column(heading, totals, self.traits, self.description, acts, None, margin=5, spacing=3))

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
        self._conflict = conflict
        self._who = conflict.duel.sides[self._side]
        self._show_character(conflict)
        self._show_traits(conflict)
        self._show_weaknesses(conflict)
        self._enable()

    def _show_character(self, conflict: Conflict) -> None:
        sheet = conflict.sheets[self._who]
        name = conflict.names[self._who]
        if sheet.mooks:
            name += f" ×{sheet.mooks}"
        self.name.say(name)
        self.wounds.setText(wound_summary(conflict, self._who))
        set_tip(self.wounds, wound_words(sheet))
        tone = "danger" if sheet.wounds_in(social=conflict.duel.social) else "muted"
        set_tone(self.wounds, tone)
        terms = modifier(conflict, self._side)
        self.total.setText(str(terms.total))
        self.itemised.say(str(terms))

    def _show_traits(self, conflict: Conflict) -> None:
        self._traits = {(trait.name, source): trait for trait, source in to_hand(conflict, self._who)}
        self.traits.show_rows(list(self._traits))
        legal = [key for key in self._traits if not forbidden(conflict, self._who, *key)]
        if legal and self.traits.key not in legal:
            self.traits.pick(legal[0])

    def _show_weaknesses(self, conflict: Conflict) -> None:
        """The other side's Traits that may still be exploited, with the weakest chosen."""
        theirs = conflict.sheets[conflict.foe(self._who)].traits
        names = []
        for trait in sorted(theirs, key=lambda trait: trait.level):
            if trait.name != conflict.duel.contested and not spent(conflict, self._who, trait.name, "weakness"):
                names.append(trait.name)
        if names != self._weaknesses:
            self._weaknesses = names
            self.weakness.offer(as_is(names))
            weakest = names[0] if names else ""
            self.weakness.choose(weakest)

    def _cells(self, key: tuple[str, Source]) -> list[Cell]:
        if not self._conflict:
            return []
        _, source = key
        return trait_cells(self._conflict, self._who, self._traits[key], source)

    def _enable(self) -> None:
        if self._conflict:
            self._enable_stunt(self._conflict)
            self._enable_exploit(self._conflict)

    def _enable_stunt(self, conflict: Conflict) -> None:
        key = self.traits.key
        why_not = forbidden(conflict, self._who, *key) if key else "Select a Trait."
        text = "Stunt"
        if not why_not:
            text += f" {self._traits[key].level - conflict.scale.average:+}"
        self.stunt.setText(text)
        self.stunt.setEnabled(not why_not)
        set_tip(self.stunt, why_not or "Bring the selected Trait into the next roll")

    def _enable_exploit(self, conflict: Conflict) -> None:
        trait = self.weakness.value
        why_not = forbidden(conflict, self._who, trait, "weakness") if trait else "Name a Trait."
        excess = conflict.excess(Stunt(self._who, trait, "weakness", 0))
        if why_not:
            self.exploit.setText("Exploit")
        elif excess > 0:
            self.exploit.setText("Exploit: backfires")
        else:
            self.exploit.setText(f"Exploit {-excess:+}")
        self.exploit.setEnabled(not why_not)
        set_tip(self.exploit, why_not or "Go for a weakness. It backfires if the Trait is a good one")

    def _declare(self, request: Callable[[Stunter, str, str], Request], trait: str) -> None:
        who: Any = self._controller.present.campaign.people[self._who]
        if self._controller.submit(request(who, trait, self.description.value)).outcome:
            self._clear_description()
