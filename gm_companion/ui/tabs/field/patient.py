"""Whoever the last call was about, or has been chosen: how they stand, their wounds, and where to record a hit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.queries.outlook import doings, outlook
from gm_companion.campaign.records import Character
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.field.casualties import STATUS_TONES, damage_by_location
from gm_companion.features.field.wound_commands import dead, spare
from gm_companion.language.request import Request
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Location
from gm_companion.rules.text import listed
from gm_companion.ui.dialogs.safety import has_a_note, safety_button
from gm_companion.ui.tabs.field.body import BodyDiagram
from gm_companion.ui.tabs.field.hit_pad import HitPad
from gm_companion.ui.tabs.field.matters import Matters
from gm_companion.ui.tabs.field.person_menu import open_person_menu
from gm_companion.ui.tabs.field.place_box import PlaceBox
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.popups import on_screen

VAGUE_LOCATIONS: tuple[Location, ...] = ("arm", "leg", "unknown")


class PatientPanel(QWidget):
    def __init__(self, sender: Sender) -> None:
        super().__init__()
        self._sender = sender
        self._chosen: list[str] = []
        self.name = Elided(role="title")
        self.more = button("More ▾", self._open_menu, tip="Their story, Abilities, Ties, rest, and your rulings")
        self.safety = safety_button(self, sender.controller, lambda: self.people)
        self.header = row(self.name, self.safety, self.more, spacing=4)
        self.outlook = Excerpt(1 if cramped() else 2)
        self.pools = Elided()
        set_tone(self.pools, "muted")
        self.places = PlaceBox(sender)
        self.when = sender.when
        self.body = BodyDiagram(self._strike)
        self.vague = {where: self._vague_button(where) for where in VAGUE_LOCATIONS}
        self.spare = button("Spare", lambda: self._rule(self.spare, spare.request), tone="primary")
        self.dead = button("Dead", lambda: self._rule(self.dead, dead.request), tone="danger")
        self.wounds = Matters(sender)
        self._lay_out()

    def _vague_button(self, where: Location) -> QPushButton:
        widget = button(where.title(), partial(self._strike, where), tip="A hit, where the call didn't say")
        return compact(widget)

    def _lay_out(self) -> None:
        """The rulings take the place of the pools, so that nothing moves when death falls due."""
        self.pools.setFixedHeight(self.spare.sizeHint().height())
        vague = row(*self.vague.values(), spacing=3)
        beside = column(vague, self.when, self.places, row(self.pools, self.spare, self.dead), spacing=4)
        if not cramped():
            beside.insertWidget(0, label("A hit? Click where it landed.", tone="muted"))
            beside.insertStretch(3)
        top = column(self.header, self.outlook, spacing=0)
        whole = column(top, row(self.body, beside, spacing=12), self.wounds, spacing=6)
        whole.setStretchFactor(self.wounds, 1)
        self.setLayout(whole)

    @property
    def people(self) -> list[Character]:
        characters = self._sender.present.campaign.characters
        return [characters[who] for who in self._chosen if who in characters]

    def show_people(self, people: list[Character]) -> None:
        """After any change. With none it lets go of the last, who may be gone."""
        chosen = [who.id for who in people]
        if chosen != self._chosen:
            self._chosen = chosen
            self.when.reset()
            self._sender.note.hide()
        self.safety.setVisible(any(has_a_note(self._sender.present, who) for who in people))
        self.places.setVisible(len(people) == 1)
        if len(people) == 1:
            self._show_one(people[0])
        else:
            self._show_several(people)

    def count_down(self) -> None:
        """Once a second."""
        if len(self._chosen) == 1:
            self._show_outlook(self._sender.present.condition(self._chosen[0]))
            self.wounds.show_patient(self._chosen[0])  # An extra's rows come and go with no deadline to say so.

    def _show_one(self, character: Character) -> None:
        who = self._sender.present.condition(character.id)
        self.name.say(_title(character))
        self.pools.say(f"Fatigue {who.fatigue}/{who.sheet.max_fatigue} · Drive {who.drive}/{who.sheet.max_drive}")
        self.body.show_wounds(damage_by_location(who), who.disabled)
        self.wounds.show_patient(who.id)
        self._show_outlook(who)
        self._show_rulings(who.status == "death-due")
        self.places.show_place(character)

    def _show_several(self, people: list[Character]) -> None:
        self.name.say(f"{len(people)} chosen")
        self.outlook.say(listed([f"{who.number} {who.name}" for who in people]) if people else "")
        self.pools.say("")
        self.body.show_wounds({}, [])
        self.wounds.show_nobody()
        self._show_rulings(False)

    def _show_outlook(self, who: Condition) -> None:
        present = self._sender.present
        about = [outlook(present, who.id), *doings(present, who)]
        if who.scene:
            halted = " (HALTED)" if present.halt_of(who.scene) else ""
            about.append(f"in {scene_title(present, who.scene)}{halted}")
        self.outlook.say("; ".join(about), STATUS_TONES[who.status])

    def _show_rulings(self, wanted: bool) -> None:
        self.pools.setHidden(wanted)
        self.spare.setVisible(wanted)
        self.dead.setVisible(wanted)

    def _strike(self, location: Location) -> None:
        opener = self.vague.get(location, self.body)
        HitPad(self._sender.beside(on_screen(opener)), self.people, location)

    def _open_menu(self) -> None:
        open_person_menu(self._sender.beside(on_screen(self.more)), self.people)

    def _rule(self, pressed: QPushButton, ruling: Callable[[list[Character]], Request]) -> None:
        self._sender.beside(on_screen(pressed)).send(ruling(self.people))


def _title(character: Character) -> str:
    if character.name == f"No. {character.number}":
        return character.name
    return f"{character.number}  {character.name}"
