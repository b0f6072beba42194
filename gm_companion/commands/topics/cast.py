"""The cast"""

import re
from collections.abc import Iterable
from typing import Any

from gm_companion.campaign.records import Character, Focus
from gm_companion.commands.arguments import tidy, whole_number
from gm_companion.commands.call import Call, sentences
from gm_companion.commands.grammar import FLAG, Argument, Reading, command
from gm_companion.commands.names import Several, Who
from gm_companion.commands.newcomers import enrolled, require_unused
from gm_companion.commands.sheet_keys import Keys, filled_in
from gm_companion.commands.words import quote
from gm_companion.rules import initiative
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import RACES
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain
from gm_companion.views.characters import character_data, character_text, outlook

LARGEST_BATCH = 1000
_POOLS = ("hp", "fatigue", "drive")


class NewName(Argument):
    name = "NAME"

    def read(self, reading: Reading) -> str:
        words = reading.words.take(len(reading.words.left))
        if len(words) > 1 and words[-1].keyword in ("blades", "stunts"):
            raise Refusal("This version keeps Lace & Steel characters only; the tabletop games are in the reference.")
        if len(words) > 1 and words[-1].keyword == "lace":
            words.pop()
        if len(words) > 1:
            name, race = " ".join(word.text for word in words), words[-1].keyword
            offers = [reading.words.offer(f"Use race={race}", words[-1:], f"race={race}")] if race in RACES else []
            offers.append(reading.words.offer(f"Add “{name}”", words, quote(name)))
            raise Refusal(f"“{words[1].text}” doesn't belong here. A name of several words needs quotes.", *offers)
        return tidy(words[0].text)


class Batch(Argument):
    name, stage, optional = "xN", FLAG, True

    def read(self, reading: Reading) -> int | None:
        for index, word in enumerate(reading.words.left):
            if index and re.fullmatch("[x×][0-9]+", word.keyword):
                return whole_number(reading.words.take(at=index)[0].raw[1:], "A batch", 1, LARGEST_BATCH)
        return None

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ("x4",)


@command("add", NewName(), Batch(), Keys(), example="add Ruffian x4 hp=2 wound-level=1")
def add(call: Call, name: str, batch: int | None, values: dict[str, Any]) -> str:
    """Add a character, or a numbered batch. Keys: race, class, player, number, place, the eight stats (magic for
    Magical Aptitude), hp, fatigue, wound-level, technique, weapon, xp. Here hp, fatigue and drive are maximums."""
    if "name" in values:
        raise Refusal("The name comes first, with no key.")
    names = [name]
    if batch:
        pattern = re.compile(re.escape(plain(name)) + " ([0-9]{1,9})")
        used = [int(found[1]) for each in call.campaign.cast if (found := pattern.fullmatch(plain(each.name)))]
        names = [f"{name} {max(used, default=0) + n}" for n in range(1, batch + 1)]
    added = enrolled(call, names, values.get("number"), filled_in(Character("", "", 0), values))
    call.reported += [who.id for who in added]
    sheet = added[0].sheet
    who = listed([f"{each.name} (no. {each.number})" for each in added], most=5)
    return f"Added {who}: {sheet.race.title()}, {sheet.max_hp} HP, Wound Level {sheet.serious_from}."


@command("set", Several(), Keys(), example='set 23 name="Black Michael" race=troll')
def set_keys(call: Call, characters: list[Character], values: dict[str, Any]) -> str:
    """Correct a sheet, which regrades its wounds. The keys are those of `add`, and name. Here hp, fatigue and drive are
    the current values, and max-hp, max-fatigue and max-drive the maximums. A new name ends `provisional`."""
    if not values:
        raise Refusal("Say what to set, as in: set 17 race=troll hp=4")
    return sentences([_set(call, who, values) for who in characters])


def _set(call: Call, old: Character, values: dict[str, Any]) -> str:
    on_sheet = {key: value for key, value in values.items() if key not in _POOLS}
    who = filled_in(old, {"provisional": False, **on_sheet} if "name" in values else on_sheet)
    require_unused([other for other in call.campaign.cast if other.id != who.id], [who])
    graded = call.present.wounds(who.id)
    call.put(who)
    for was, now in zip(graded, call.present.wounds(who.id), strict=True):
        if was.severity != now.severity:
            call.remarks.append(f"{who.name}'s {now.blow} is regraded from {was.severity} to {now.severity}.")
    for pool in filter(values.__contains__, _POOLS):
        most = {"hp": who.sheet.max_hp, "fatigue": who.sheet.max_fatigue, "drive": who.sheet.max_drive}[pool]
        if values[pool] is None or values[pool] > most:
            raise Refusal(f"{who.name}'s {pool} must be a number up to {most}. To raise the maximum, set max-{pool}.")
        call.record(facts.Set, who, pool=pool, points=values[pool])
    values = {key: getattr(call.then(who), key) if key in _POOLS else value for key, value in values.items()}
    return call.report(who, ", ".join(f"{key} {_shown(value)}" for key, value in values.items()))


def _shown(value: object) -> object:
    return "cleared" if value in (None, "") else "yes" if value is True else "no" if value is False else value


@command("remove", Several())
def remove(call: Call, characters: list[Character]) -> str:
    """Take someone out of the cast. What they did for others stands."""
    for who in characters:
        if call.campaign.board.place(who.id) is not None:
            call.put(initiative.left(call.campaign.board, who.id, call.present.can_act))
        if call.campaign.conditions.linked([who.id]) != {who.id}:
            call.record(facts.Depart, who)
            call.put(filled_in(who, {"removed": True}))
        else:
            call.drop(who, *call.campaign.facts_of.get(who.id, ()))
            if call.campaign.focus.fighter == who.id:
                call.put(Focus())
    return f"Removed {listed([who.name for who in characters])}."


@command("show", Who())
def show(call: Call, who: Character) -> str:
    """One character's state, wounds, Abilities and Ties."""
    call.reported.append(who.id)
    return call.answer(character_text(call.present, who), character_data(call.present, who))


@command("show cast")
def show_cast(call: Call) -> str:
    """Everyone, by number."""
    cast = call.campaign.cast
    lines = [f"{who.number} {who.name}: {outlook(call.present, who.id)}" for who in cast]
    data = {"characters": [character_data(call.present, who) for who in cast]}
    return call.answer("\n".join(lines) or "Nobody has been added yet.", data)
