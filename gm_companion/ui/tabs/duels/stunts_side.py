"""One side of a Tarafore conflict: their Traits, spent or not, and the stunt that they declare."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import Stunter
from gm_companion.features.duels.stunts_commands import exploit, stunt
from gm_companion.games.stunts.words import trait_cells, wound_summary, wound_words
from gm_companion.language.request import Request
from gm_companion.rules.stunts.conflict import Conflict, Source, modifier
from gm_companion.rules.stunts.sheet import Trait
from gm_companion.rules.stunts.stunting import forbidden, to_hand
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.duels.duel_prompt import DuelPrompt
from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import Elided, button, column, label, row, set_tip, set_tone
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import as_is, text_box
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.ui.widgets.table import Rows


class StuntsSide(QFrame):
    def __init__(self, controller: Controller, side: int) -> None:
        super().__init__()
        self._controller = controller
        self._side = side
        self._conflict: Conflict | None = None
        self._who = ""
        self._traits: dict[tuple[str, Source], Trait] = {}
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
        self.stunt = button("Stunt", self._stunt, tip="Bring the selected Trait into the next roll")
        self.traits.doubleClicked.connect(self.stunt.click)
        self.description = text_box("How they do it", self.stunt.click)
        self.exploit = button("Exploit ▾", self._offer_weaknesses, tip="Go for a weakness, in place of a stunt")
        self.why_not = Excerpt(2)
        self._lay_out()

    def _lay_out(self) -> None:
        heading = row(self.name, self.wounds)
        totals = row(self.total, self.itemised)
        acts = flow(self.description, self.stunt, self.exploit, fill=True, spacing=4)
        acts.setStretch(0, 1)
        self.setLayout(column(heading, totals, self.traits, acts, self.why_not, None, margin=5, spacing=3))

    def forget(self) -> None:
        """Drop whatever was chosen or typed for the last conflict."""
        self._conflict = None
        self.traits.pick(None)
        self.description.clear()

    def show_side(self, conflict: Conflict) -> None:
        self._conflict = conflict
        self._who = conflict.duel.sides[self._side]
        self._show_character(conflict)
        self._show_traits(conflict)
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
        if self.traits.key in legal:
            return
        has_stunted = any(each.who == self._who for each in conflict.declared)  # A double click mustn't spend two.
        self.traits.pick(legal[0] if legal and not has_stunted else None)

    def _cells(self, key: tuple[str, Source]) -> list[Cell]:
        if not self._conflict:
            return []
        _, source = key
        return trait_cells(self._conflict, self._who, self._traits[key], source)

    def _enable(self) -> None:
        conflict = self._conflict
        if not conflict:
            return
        key = self.traits.key
        why_not = forbidden(conflict, self._who, *key) if key else ""
        self.why_not.say(why_not or "", "warning")
        self.stunt.setEnabled(bool(key) and not why_not)
        self.stunt.setText("Stunt")
        self.description.setPlaceholderText("How they do it")
        if self.stunt.isEnabled():
            self.stunt.setText(f"Stunt {self._traits[key].level - conflict.scale.average:+}")
            self.description.setPlaceholderText(f"{key[0]}, or say how")
        self.exploit.setEnabled(not conflict.over)

    def _stunt(self) -> None:
        self._declare(stunt.request, self.traits.key[0])

    def _offer_weaknesses(self) -> None:
        """The other side's Traits, weakest first."""
        conflict = self._conflict
        if not conflict:
            return
        if why_not := forbidden(conflict, self._who, "", "weakness"):  # Whichever Trait it might be.
            self.why_not.say(why_not, "warning")
            return
        menu = Menu(self)
        for trait in sorted(conflict.sheets[conflict.foe(self._who)].traits, key=lambda trait: trait.level):
            if not forbidden(conflict, self._who, trait.name, "weakness"):
                excess = trait.level - conflict.scale.average
                worth = "backfires" if excess > 0 else f"{-excess:+}"
                menu.add(f"{trait.name}: {worth}", partial(self._declare, exploit.request, trait.name))
        menu.add("Another Trait…", self._ask_weakness)
        menu.open_under(on_screen(self.exploit))

    def _ask_weakness(self) -> None:
        request = partial(self._request, exploit.request)
        DuelPrompt(self, self._controller, "Exploit", {"Their Trait": as_is(["Strength"])}, request)

    def _request(self, request: Callable[[Stunter, str, str], Request], trait: str) -> Request:
        """With nothing typed, the Trait's name is the description: the player has just said the rest."""
        who: Any = self._controller.present.campaign.people[self._who]
        return request(who, trait, self.description.text().strip() or trait)

    def _declare(self, request: Callable[[Stunter, str, str], Request], trait: str) -> None:
        if self._controller.submit(self._request(request, trait)).outcome:
            self.description.clear()
