"""Records refer to each other by id. Someone who types one may give a name or a number instead."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from gm_companion.campaign.records import character_id
from gm_companion.rules.text import did_you_mean, plain
from gm_companion.storage.file.codec import BadValue

_CHARACTER_KEYS = ("who", "medic", "foe", "targets", "payer", "payee", "turn", "fighter", "first", "sides", "unhealed")
_KEYS_THAT_NEED_AN_ID = ("scene", "other_scene", "cue", "follows")


class Register:
    """The characters, the events, the scenes or the cues of one file."""

    def __init__(self, noun: str, records: Iterable[dict[str, Any]]) -> None:
        self.noun = noun
        self._ids: set[str] = set()
        self._names: list[str] = []
        self._by_label: dict[str, str] = {}
        for record in records:
            self._ids.add(str(record["id"]))
            if record.get("removed") is True:
                continue
            self._names.append(str(record.get("name")))
            for key in ("name", "number"):
                if key in record:
                    self._by_label[plain(str(record[key]))] = str(record["id"])

    def id_for(self, given: str | int, *, saved_by_us: bool) -> str | None:
        if given in self._ids:
            return str(given)
        # The id of someone who has been deleted by hand must not lead to a namesake.
        if saved_by_us and isinstance(given, str) and not given.isdecimal() and given == character_id(given, ()):
            return None
        return self._by_label.get(plain(str(given)))

    def missing(self, given: str | int) -> str:
        return f"There is no {self.noun} “{given}”.{did_you_mean(str(given), self._names)}"

    def nobody(self, given: str | int) -> str:
        return f"there is no {self.noun} “{given}”, so this counts for nobody.{did_you_mean(str(given), self._names)}"


def registers_by_key(records_of: Callable[[str], Iterable[dict[str, Any]]]) -> dict[str, Register]:
    """For each key that refers to another record, where to look that up. `records_of` gives a table's records."""
    return {
        **dict.fromkeys(_CHARACTER_KEYS, Register("character", records_of("characters"))),
        "event": Register("event", records_of("events")),
        **dict.fromkeys(("scene", "other_scene"), Register("scene", records_of("scenes"))),
        **dict.fromkeys(("cue", "follows"), Register("cue", records_of("cues"))),
    }


class References:
    """Puts ids in the place of names, in one record's values."""

    def __init__(self, registers: Mapping[str, Register], values: dict[str, Any]) -> None:
        self._registers = registers
        self._saved_by_us = "id" in values
        self.unknown: list[tuple[str, str]] = []  # A key, and what is wrong with it.
        self.replaced = dict(self._replacements(values))

    def _replacements(self, values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, value in values.items():
            if key in self._registers or isinstance(value, list):
                resolved = self._resolved(key, key, value)
                if resolved != value:
                    yield key, resolved

    def _resolved(self, outer_key: str, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._resolved(outer_key, key, item) for item in value]
        if isinstance(value, dict):
            return {inner: self._resolved(outer_key, inner, item) for inner, item in value.items()}
        if key not in self._registers or type(value) not in (str, int) or value == "":
            return value
        found = self._registers[key].id_for(value, saved_by_us=self._saved_by_us)
        if found is None and key in _KEYS_THAT_NEED_AN_ID and not re.fullmatch(r"e[0-9.]+", str(value)):
            raise BadValue(outer_key, self._registers[key].missing(value))
        if found is None:
            self.unknown.append((outer_key, self._registers[key].nobody(value)))
        return found or str(value)
