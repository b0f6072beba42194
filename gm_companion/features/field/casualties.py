"""The Field tab's rows: the cast by what is about to be lost, and one character's wounds."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_companion.campaign.cells import Bar, Cell
from gm_companion.campaign.derived import derived
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import doings, hindrances, wound_effect, wound_state
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.records import Character, Person, Sheet_co
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition, Status
from gm_companion.rules.lace.first_aid import Method, methods
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.lace.wounds import Location, Wound
from gm_companion.rules.text import unmarked
from gm_companion.rules.time_grades import countdown, typed, whole_seconds

STATUS_TONES: dict[Status, str] = {
    "standing": "",
    "down": "warning",
    "dying": "danger",
    "death-due": "danger",
    "dead": "muted",
}
_STATES = {"down": "▼ knocked out", "death-due": "✖ DUE", "dead": "† dead"}
_DYING, _DUE, _WANTING_AID, _KNOCKED_OUT, _WELL, _DEAD = range(6)
_LAST_MINUTE = 60_000


def filtered(cast: Sequence[Person[Sheet_co]], text: str) -> Sequence[Person[Sheet_co]]:
    """Those with this in their number, name, player or place."""
    wanted = unmarked(text)
    if not wanted:
        return cast
    return [who for who in cast if wanted in unmarked(f"{who.number} {who.name} {who.player} {who.place}")]


class _Urgency(NamedTuple):
    """Sorts the worst first."""

    rank: int
    deadline: int
    number: int
    id: str


class ByUrgency:
    """Puts the cast in order, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._urgencies = Remembered(_urgency)
        self.anyone_dying = False  # Of those last put in order.

    def ordered(self, present: Present, cast: Sequence[Character]) -> list[str]:
        urgencies = sorted(self._urgencies.each(present, cast))
        self.anyone_dying = bool(urgencies) and urgencies[0].rank == _DYING
        return [urgency.id for urgency in urgencies]


def _urgency(_: Present, character: Character, who: Condition) -> _Urgency:
    rank, deadline = _rank_and_deadline(who)
    return _Urgency(rank, deadline, character.number, character.id)


def _rank_and_deadline(who: Condition) -> tuple[int, int]:
    if who.dead:
        return _DEAD, 0
    if not who.wounds:
        return _WELL, 0
    if death := doom(who) or who.due:
        rank = _DUE if who.due else _DYING
        return rank, death.at
    if windows := [wound.closes for wound in who.wounds if wound.wants_aid]:
        return _WANTING_AID, min(windows)
    if who.status == "down":
        return _KNOCKED_OUT, 0
    return _WELL, 0


def casualty_cells(present: Present, character_id: str) -> list[Cell]:
    """Number, name, HP, state and wounds."""
    character = present.campaign.characters[character_id]
    who = present.condition(character_id)
    death = doom(who)
    tone = STATUS_TONES[who.status]
    name = f"{character.name} ?" if character.provisional else character.name
    if death:
        state = Cell(f"● DYING {countdown(present.left(death.at, who.clock))}", "danger", bold=True)
    else:
        state = Cell(_STATES.get(who.status, "standing"), tone or "muted", bold=tone == "danger")
    return [
        Cell(str(character.number), "muted", digits=True),
        Cell(name, "muted" if who.dead else "", bold=bool(death), name=True),
        Cell(f"{who.hp}/{who.sheet.max_hp}", tone, digits=True),
        state,
        _windows_cell(present, who),
    ]


def _windows_cell(present: Present, who: Condition) -> Cell:
    """A bar for each wound that wants first aid. With none, what they are doing and what hinders them."""
    if who.dead:
        return Cell("", "muted")
    wounds = sorted((wound for wound in who.wounds if wound.wants_aid), key=lambda wound: wound.closes)
    if wounds:
        return Cell("", "muted", bars=tuple(_bar(present, who, wound) for wound in wounds))
    return Cell(", ".join([*doings(present, who), *hindrances(who)]), "muted")


def _bar(present: Present, who: Condition, wound: Wound) -> Bar:
    left = present.until(wound.closes, who.clock)
    fraction = round(max(0.0, left / max(1, wound.closes - wound.struck)), 2)
    caption = f"{wound.blow.code.upper()} {countdown(whole_seconds(left))}"
    if wound.treatment:
        return Bar(f"+{caption}", fraction, "good")
    if wound.bleeding or left <= _LAST_MINUTE:
        return Bar(caption, fraction, "danger")
    return Bar(caption, fraction, "warning")


def wound_cells(present: Present, character_id: str, wound_id: str) -> list[Cell]:
    """Its number, what it is, and where its first aid stands."""
    numbered = enumerate(present.wounds(character_id), 1)
    number, wound = next((number, wound) for number, wound in numbered if wound.id == wound_id)
    struck = present.moment.watch(present.campaign.struck_at(character_id, wound_id))
    who = present.condition(character_id)
    severity = (wound.severity or "").title()
    about = ", ".join(filter(None, (severity, wound_effect(present, who, wound))))
    is_waiting = wound.wants_aid and not wound.treatment
    return [
        Cell(str(number), "muted", digits=True),
        Cell(str(wound.blow), below=about),
        Cell(wound_state(present, who, wound), _wound_tone(wound), bold=is_waiting, below=f"struck at {struck}"),
    ]


def _wound_tone(wound: Wound) -> str:
    if wound.treatment:
        return "good"
    if not wound.wants_aid:
        return "muted"
    if wound.bleeding:
        return "danger"
    return "warning"


class _Medic(NamedTuple):
    label: str
    id: str
    is_trained: bool


class Medics:
    """The choice of who gives one kind of first aid."""

    def __init__(self, cauterise: bool) -> None:
        self._cauterise = cauterise
        self._medics = Remembered(self._medic)

    def choices(self, present: Present) -> list[tuple[str, str]]:
        """A label and an id for everyone, with those who know this kind of first aid first."""
        everyone = self._medics.each(present, present.campaign.cast)
        trained_first = sorted(everyone, key=lambda medic: not medic.is_trained)
        return [(medic.label, medic.id) for medic in trained_first]

    def _medic(self, _: Present, character: Character, who: Condition) -> _Medic:
        known = methods(character.sheet, self._cauterise)
        label = f"by {character.number} {character.name}"
        if note := _readiness(who, known):
            label += f" ({note})"
        return _Medic(label, character.id, bool(known))


def _readiness(medic: Condition, known: list[Method]) -> str:
    """Why they can't start, or else how quick they are."""
    if medic.status != "standing":
        return STATUS_WORDS[medic.status]
    if medic.task:
        return "busy"
    if not known:
        return ""
    quickest = known[0]
    if quickest.singles_only:
        return f"{typed(quickest.seconds)}, Singles"
    return typed(quickest.seconds)


def places_in_use(present: Present) -> list[str]:
    return _places(present.campaign)


@derived("characters")
def _places(campaign: Campaign) -> list[str]:
    return sorted({character.place for character in campaign.cast} - {""})


def damage_by_location(who: Condition) -> dict[Location, int]:
    damage: dict[Location, int] = {}
    for wound in who.wounds:
        damage[wound.blow.location] = damage.get(wound.blow.location, 0) + wound.left
    return damage
