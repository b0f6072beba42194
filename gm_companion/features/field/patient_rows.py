"""What is the matter with one character: a row for each wound, doubt, effect and piece of work, with its buttons."""

from typing import Literal, NamedTuple

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.afflictions import affliction_state
from gm_companion.campaign.queries.doubts import open_doubts
from gm_companion.campaign.queries.outlook import task_words, wound_effect, wound_state
from gm_companion.features.field.doubts.views import doubt_views
from gm_companion.rules.lace.condition import Affliction, Condition, Effect
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.time_grades import countdown

MORE = Cell("⋯", button=True)


class Matter(NamedTuple):
    kind: Literal["doubt", "stranger", "wound", "affliction", "effect", "work"]
    id: str = ""  # A doubt's, a wound's or an affliction's, or an effect's name.


class PatientRows:
    """One character's rows at one moment."""

    def __init__(self, present: Present, character_id: str, brief: bool = False) -> None:
        """`brief`: for large text."""
        self._present = present
        self._who = present.condition(character_id)
        self._brief = brief
        self._wounds = {wound.id: (number, wound) for number, wound in enumerate(present.wounds(character_id), 1)}

    def matters(self) -> list[Matter]:
        """Wounds that want first aid come first, the one whose window shuts soonest at the top."""
        campaign = self._present.campaign
        who = self._who
        rows = [Matter("wound", wound.id) for wound in who.wanting_aid]
        rows += [Matter("affliction", affliction.id) for affliction in who.afflictions]
        rows += [Matter("doubt", doubt.id) for doubt in open_doubts(campaign) if doubt.who == who.id]
        if campaign.characters[who.id].provisional:
            rows.append(Matter("stranger"))
        if who.task or who.resting_since is not None:
            rows.append(Matter("work"))
        rows += [Matter("effect", name) for name in dict.fromkeys(effect.name for effect in who.in_force)]
        rows += [Matter("wound", wound.id) for wound in reversed(who.wounds) if not wound.wants_aid]
        return rows

    def cells(self, matter: Matter) -> list[Cell]:
        """What it is, its main button, and a button for the rest."""
        present = self._present
        who = self._who
        match matter.kind:
            case "wound":
                number, wound = self._wounds[matter.id]
                return _wound_cells(present, who, wound, number, self._brief)
            case "doubt":
                doubt = next(each for each in doubt_views(present, who.id) if each.id == matter.id)
                words = Cell(f"Doubt. {doubt.meanwhile}", "warning", bold=True, below=doubt.question)
                return [words, Cell("Settle", button=True), Cell()]
            case "stranger":
                words = Cell("Provisional", below="A stock Human, until you know better")
                return [words, Cell("Who?", button=True), Cell()]
            case "affliction":
                affliction = affliction_of(who, matter.id)
                words = Cell(affliction.name, "warning", bold=True, below=affliction_state(present, who, affliction))
                return [words, Cell("Dispel", "accent", button=True), Cell()]
            case "effect":
                effect = effect_named(who, matter.id)
                left = countdown(present.left(effect.ends, who.clock))
                words = Cell(f"{effect.name}: {left} left", below="Lasting effect")
                return [words, Cell("End", button=True), Cell()]
            case "work":
                return [_work_cell(present, who), Cell("Stop", button=True), Cell()]


def affliction_of(who: Condition, affliction_id: str) -> Affliction:
    return next(affliction for affliction in who.afflictions if affliction.id == affliction_id)


def effect_named(who: Condition, name: str) -> Effect:
    return next(effect for effect in who.in_force if effect.name == name)


def wound_number(present: Present, character_id: str, wound_id: str) -> int | None:
    """As in `wound=2`. None if they have no such wound."""
    numbers = {wound.id: number for number, wound in enumerate(present.wounds(character_id), 1)}
    return numbers.get(wound_id)


def treatment_name(wound: Wound) -> str:
    if wound.severity == "critical":
        return "Cauterise"
    return "Bind"


def _work_cell(present: Present, who: Condition) -> Cell:
    if not who.task:
        return Cell("Resting", below="To get Fatigue back")
    work = task_words(present, who)
    left = countdown(present.left(who.task.ends, who.clock))
    return Cell(f"{work[:1].upper()}{work[1:]}: done in {left}", below="At work")


def _wound_cells(present: Present, who: Condition, wound: Wound, number: int, brief: bool) -> list[Cell]:
    struck = present.moment.watch(present.campaign.struck_at(who.id, wound.id))
    severity = (wound.severity or "").title()
    about = ", ".join(filter(None, (severity, wound_effect(present, who, wound))))
    below = " · ".join(filter(None, (about, f"at {struck}")))
    is_waiting = wound.wants_aid and not wound.treatment
    text = f"{number}. {wound.blow}: {wound_state(present, who, wound)}"
    if wound.blow.cause:
        text = f"{number}. {wound.blow.cause}: {wound.left} HP unhealed"
        below = wound_state(present, who, wound)
    elif brief or wound.treatment:  # A medic's name would push the time off the end of the line.
        text = f"{number}. {wound.blow}"
        below = wound_state(present, who, wound)
    words = Cell(text, _wound_tone(wound), bold=is_waiting, below=below)
    if is_waiting and not who.dead:
        return [words, Cell(treatment_name(wound), "accent", button=True), MORE]
    return [words, Cell(), MORE]


def _wound_tone(wound: Wound) -> str:
    if wound.treatment:
        return "good"
    if not wound.wants_aid:
        return "muted"
    if wound.bleeding:
        return "danger"
    return "warning"
