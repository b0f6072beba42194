"""The Field tab's rows: the cast by what is about to be lost, and one character's wounds."""

from bisect import bisect_left
from collections.abc import Sequence

from gm_companion.campaign.cells import Bar, Cell
from gm_companion.campaign.derived import derived
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import doings, hindrances, wound_effect, wound_state
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.records import Character, Person, Sheet_co
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition, Status
from gm_companion.rules.lace.first_aid import methods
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


def filtered(cast: Sequence[Person[Sheet_co]], text: str) -> Sequence[Person[Sheet_co]]:
    wanted = unmarked(text)
    if not wanted:
        return cast
    return [c for c in cast if wanted in unmarked(f"{c.number} {c.name} {c.player} {c.place}")]


class ByUrgency:
    def __init__(self) -> None:
        self._keys = Remembered(lambda _, character, who: (*_urgency(who), character.number, character.id))
        self._sorted: list[tuple[int, int, int, str]] = []
        self._ids: list[str] = []
        self.anyone_dying = False  # Of those last put in order.

    def ordered(self, present: Present, cast: Sequence[Character]) -> list[str]:
        keys = self._keys.each(present, cast)
        if self._keys.swaps is None:
            self._sorted = sorted(keys)
            self._ids = [key[-1] for key in self._sorted]
        for old, new in self._keys.swaps or ():
            place = bisect_left(self._sorted, old)
            del self._sorted[place], self._ids[place]
            place = bisect_left(self._sorted, new)
            self._sorted.insert(place, new)
            self._ids.insert(place, new[-1])
        self.anyone_dying = bool(keys) and self._sorted[0][0] == 0
        return list(self._ids)


def _urgency(who: Condition) -> tuple[int, int]:
    if who.dead:
        return 5, 0
    if not who.wounds:
        return 4, 0
    if death := doom(who) or who.due:
        return (1 if who.due else 0), death.at
    if windows := [wound.closes for wound in who.wounds if wound.wants_aid]:
        return 2, min(windows)
    return (3 if who.status == "down" else 4), 0


class _Casualty:
    """As much of a row as doesn't count down, which a tick needn't work out again."""

    def __init__(self, character: Character, who: Condition) -> None:
        self.character, self.who, self.death = character, who, doom(who)
        tone = STATUS_TONES[who.status]
        state = {"down": "▼ knocked out", "death-due": "✖ DUE", "dead": "† dead"}.get(who.status, "standing")
        name = character.name + (" ?" if character.provisional else "")
        self.cells = [
            Cell(str(character.number), "muted", digits=True),
            Cell(name, "muted" if who.dead else "", bold=bool(self.death), name=True),
            Cell(f"{who.hp}/{who.sheet.max_hp}", tone, digits=True),
            Cell(state, tone or "muted", bold=tone == "danger"),
        ]
        live = [] if who.dead else sorted((w for w in who.wounds if w.wants_aid), key=lambda wound: wound.closes)
        self.live = [(wound, f"{'+' if wound.treatment else ''}{wound.blow.code.upper()} ") for wound in live]


_IN_SIGHT: dict[str, _Casualty] = {}


def casualty_cells(present: Present, character_id: str) -> list[Cell]:
    character, who = present.campaign.characters[character_id], present.condition(character_id)
    row = _IN_SIGHT.get(character_id)
    if not row or row.who is not who or row.character is not character:
        if len(_IN_SIGHT) > 200:
            _IN_SIGHT.clear()
        row = _IN_SIGHT[character_id] = _Casualty(character, who)
    notes = "" if who.dead or row.live else ", ".join([*doings(present, who), *hindrances(who)])
    cells = [*row.cells, Cell(notes, "muted", bars=tuple([_bar(present, *each) for each in row.live]))]
    if row.death:
        cells[3] = Cell(f"● DYING {countdown(present.left(row.death.at))}", "danger", bold=True)
    return cells


def _bar(present: Present, wound: Wound, caption: str) -> Bar:
    left = (closes := wound.closes) - present.play
    tone = "good" if wound.treatment else "danger" if wound.bleeding or left <= 60_000 else "warning"
    fraction = round(max(0.0, left / max(1, closes - wound.struck)), 2)
    return Bar(caption + countdown(whole_seconds(left)), fraction, tone)


def wound_cells(present: Present, character_id: str, wound_id: str) -> list[Cell]:
    wounds = present.wounds(character_id)
    number, wound = next((n, wound) for n, wound in enumerate(wounds, 1) if wound.id == wound_id)
    waiting, struck = wound.wants_aid and not wound.treatment, present.campaign.struck_at(character_id, wound_id)
    tone = ("danger" if wound.bleeding else "warning") if waiting else "good" if wound.treatment else "muted"
    about = ", ".join(filter(None, ((wound.severity or "").title(), wound_effect(present, wound))))
    return [
        Cell(str(number), "muted", digits=True),
        Cell(str(wound.blow), below=about),
        Cell(wound_state(present, wound), tone, bold=waiting, below=f"struck at {present.moment.watch(struck)}"),
    ]


def most_urgent_wound(who: Condition) -> str | None:
    waiting = [wound for wound in who.wounds if wound.wants_aid and not wound.treatment]
    wound = min(waiting, key=lambda each: each.closes, default=who.wounds[-1] if who.wounds else None)
    return wound.id if wound else None


class Medics:
    def __init__(self, cauterise: bool) -> None:
        self._cauterise, self._rows = cauterise, Remembered(self._row)

    def choices(self, present: Present) -> list[tuple[str, int]]:
        """A label and a number for everyone, with those who know this kind of first aid first."""
        rows = self._rows.each(present, present.campaign.cast)
        return [*(row for row, knows in rows if knows), *(row for row, knows in rows if not knows)]

    def _row(self, _: Present, character: Character, who: Condition) -> tuple[tuple[str, int], bool]:
        ways = methods(character.sheet, self._cauterise)
        state = STATUS_WORDS[who.status] if who.status != "standing" else "busy" if who.task else ""
        note = state or (typed(ways[0].seconds) + ", Singles" * ways[0].singles_only if ways else "")
        return (f"by {character.number} {character.name}{f' ({note})' if note else ''}", character.number), bool(ways)


def places_in_use(present: Present) -> list[str]:
    return _places(present.campaign)


@derived("characters")
def _places(campaign: Campaign) -> list[str]:
    return sorted({character.place for character in campaign.cast} - {""})


def damage_by_location(who: Condition) -> dict[Location, int]:
    return {w.blow.location: sum(x.left for x in who.wounds if x.blow.location == w.blow.location) for w in who.wounds}
