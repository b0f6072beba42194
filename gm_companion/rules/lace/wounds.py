"""Blows, and the wounds that they leave."""

import re
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.text import plain

Location = Literal["body", "left-arm", "right-arm", "left-leg", "right-leg", "arm", "leg", "unknown"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
Severity = Literal["light", "serious", "grave", "critical"]

GRADE_NAMES = ("Single", "Double", "Triple", "Quad", "Quin", "Sex", "Sept", "Oct", "Non", "Dec")
HIGHEST_GRADE = 99
LOCATION_CODES: dict[Location, str] = dict(zip(LOCATIONS, ("b", "la", "ra", "ll", "rl", "a", "l", ""), strict=True))
WINDOW_SECONDS = 600
BLEED_SECONDS = 180
SHOCK_SECONDS = 600  # How long a Serious wound disables, and a Grave body wound keeps someone down.
IGNORE_SECONDS = 10  # What one Drive buys against a Grave wound.

_GRADE_WORDS = {name.lower(): grade for grade, name in enumerate(GRADE_NAMES, 1)}
_GRADE_WORDS |= {"treble": 3, "quadruple": 4, "quint": 5}
_LOCATION_WORDS: dict[str, Location] = {
    **{code: location for location, code in LOCATION_CODES.items()},
    **{location.replace("-", ""): location for location in LOCATIONS},
    **dict.fromkeys(("torso", "chest", "head", "neck"), "body"),
    "limb": "unknown",
}


class Blow(NamedTuple):
    """A call. A grade of None is a bare report that someone is down, or else the harm of an affliction."""

    grade: int | None
    location: Location = "unknown"
    cause: str = ""  # The affliction's name.

    @property
    def code(self) -> str:
        if self.cause:
            return "harm"
        return "down" if self.grade is None else f"{self.grade}{LOCATION_CODES[self.location]}"

    @property
    def noun(self) -> str:
        """To follow "the" or a name."""
        return str(self) if self.grade or self.cause else "wound"

    def __str__(self) -> str:
        if self.cause:
            return f"harm from {self.cause}"
        if self.grade is None:
            return "down, no details"
        name = GRADE_NAMES[self.grade - 1] if self.grade <= len(GRADE_NAMES) else f"Grade {self.grade}"
        return name if self.location == "unknown" else f"{name} {self.location.replace('-', ' ')}"


class Treatment(Struct, frozen=True):
    """First aid under way on a wound."""

    ends: int
    heals: int
    medic: str | None
    breaks: int | None = None  # When an affliction will drop the medic, if that is before it ends.

    @property
    def stops(self) -> int:
        return self.ends if self.breaks is None else self.breaks


class Wound(Struct, frozen=True):
    id: str
    blow: Blow
    severity: Severity | None
    struck: int
    shuts: int
    left: int  # Damage not yet healed.
    open: bool = True
    treated: bool = False
    treatment: Treatment | None = None
    bleeding: bool = False
    severed: bool = False
    shock_until: int | None = None
    until_dawn: bool = False
    ignored_until: int | None = None

    @property
    def on_body(self) -> bool:
        return self.blow.location == "body"

    @property
    def closes(self) -> int:
        """When the window really shuts: a treatment that was allowed to run late holds it open."""
        return max(self.shuts, self.treatment.stops) if self.treatment else self.shuts

    @property
    def wants_aid(self) -> bool:
        """First aid could still do something for it."""
        if self.blow.cause:
            return False
        return self.open and not self.treated and (self.left > 0 or self.bleeding)

    @property
    def disables(self) -> bool:
        if self.severed or self.shock_until is not None:
            return True
        return self.until_dawn and not self.on_body and self.ignored_until is None

    @property
    def slows(self) -> bool:
        return self.until_dawn and self.on_body and self.shock_until is None and self.ignored_until is None

    @property
    def resistible(self) -> bool:
        if self.severity == "serious":
            return self.shock_until is not None
        return self.until_dawn and self.shock_until is None


def severity(grade: int, sheet: Sheet) -> Severity:
    """Worst first, against maximum HP: a Quad is Critical to a stock Pixie, though it is twice their Wound Level."""
    if grade >= sheet.max_hp:
        return "critical"
    if grade >= 2 * sheet.serious_from:
        return "grave"
    return "serious" if grade >= sheet.serious_from else "light"


def read_blow(text: str) -> Blow | None:
    """`3b`, `2`, `double left arm`; None for anything else. The grade may be out of range."""
    grades = "|".join(sorted(_GRADE_WORDS, reverse=True))
    words = re.fullmatch(rf"([0-9]{{1,6}}|{grades})([a-z -]*[a-z]|)", plain(text))
    if not words:
        return None
    location = _LOCATION_WORDS.get(re.sub("[ -]", "", words[2]))
    if not location:
        return None
    return Blow(_GRADE_WORDS.get(words[1]) or int(words[1]), location)
