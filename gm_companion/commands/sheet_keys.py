"""KEY=VALUE words, and what each does to a character."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.records import HIGHEST_NUMBER, Character
from gm_companion.commands.arguments import tidy, whole_number
from gm_companion.commands.grammar import FLAG, Argument, Reading
from gm_companion.commands.words import Word
from gm_companion.rules.lace.sheet import STATS, Sheet, parse_race
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, nearest, plain

_RANGES = {
    **dict.fromkeys(STATS, (1, 10)),
    **dict.fromkeys(("drive", "max-drive", "fatigue", "max-fatigue", "technique"), (0, 999)),
    **dict.fromkeys(("hp", "max-hp", "wound-level"), (1, 999)),
    "xp": (0, 999_999),
    "number": (0, HIGHEST_NUMBER),
}
KEYS = ("race", "name", "class", "player", "place", "weapon", *_RANGES, "provisional")
_OTHER_SPELLINGS = {"magical-aptitude": "magic", "woundlevel": "wound-level", "maxhp": "max-hp"}


def _value(key: str, text: str) -> Any:
    """An empty value puts a sheet's number back to what the race and stats give."""
    if key == "race":
        return parse_race(text)
    if key == "provisional":
        if plain(text) not in ("yes", "no"):
            raise Refusal(f"provisional must be yes or no, not “{text}”.")
        return plain(text) == "yes"
    if key in _RANGES:
        return whole_number(text, key, *_RANGES[key]) if text or key == "number" else None
    return tidy(text, key, empty=key != "name")


class Keys(Argument):
    name, stage, optional = "KEY=VALUE...", FLAG, True

    def read(self, reading: Reading) -> dict[str, Any]:
        words, values = reading.words, {}
        for word in [word for word in words.left if "=" in word.raw and not Word(word.raw.split("=")[0], 0).quoted]:
            words.left.remove(word)
            typed, _, raw = word.raw.partition("=")
            key = plain(typed).replace("_", "-")
            key = _OTHER_SPELLINGS.get(key, key)
            if key not in KEYS:
                near = nearest(key, KEYS)
                hint = f"Did you mean {near}?" if near else f"The keys are {listed(KEYS, most=30)}."
                offers = [words.offer(f"Use {near}", [word], f"{near}={raw}")] if near else []
                raise Refusal(f"A sheet has no “{typed}”. {hint}", *offers)
            if key in values:
                raise Refusal(f"{key} is given twice.")
            values[key] = _value(key, Word(raw, 0).text)
        if values:
            reading.wanted.append(self)
        return values

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [f"{key}=" for key in KEYS]


def filled_in(character: Character, values: dict[str, Any]) -> Character:
    """Here hp, fatigue and drive are the maximums."""
    fields = {
        key.removeprefix("max-").replace("-", "_").replace("class", "social_class"): v for key, v in values.items()
    }
    blank = Sheet()
    on_sheet = {k: getattr(blank, k) if v is None else v for k, v in fields.items() if k in Sheet.__struct_fields__}
    own = {name: value for name, value in fields.items() if name not in on_sheet}
    return replace(character, sheet=replace(character.sheet, **on_sheet), **own)
