"""The cast"""

import re
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.crew import is_extra, is_npc
from gm_companion.campaign.queries.experience import ledgers
from gm_companion.campaign.queries.purses import in_the_books
from gm_companion.campaign.queries.tabletop_duels import table_of
from gm_companion.campaign.records import Anyone, AnySheet, Character, Person, Record, plays
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.features.cast import xp_ledger
from gm_companion.features.cast.arguments import Batch, Newcomer, NewName
from gm_companion.features.cast.catalogue_arguments import TEMPLATE
from gm_companion.features.cast.people import person_data, person_line, person_text
from gm_companion.features.cast.sheet_changes import say_what_breaks
from gm_companion.features.cast.templates import person_from
from gm_companion.features.duels.moves import leave
from gm_companion.features.duels.turns import shared_turns
from gm_companion.games.registry import game_of, game_with
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Name, Option
from gm_companion.language.kinds.names import EVERY_GAME, Several, Who
from gm_companion.language.kinds.sheet_keys import EVERYONES_KEYS, NO_KEYS, Keys, KeyValues, filled_in
from gm_companion.language.newcomers import enrolled, require_unused
from gm_companion.rules.lace import facts
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain

_POOLS = ("hp", "fatigue", "drive")


@command(
    "add",
    NewName(),
    Batch(),
    Option("template", TEMPLATE),
    Keys(lambda reading: [reading.found[0].game]),
    example="add Ruffian x4 hp=2 wound-level=1",
)
def add(
    call: Call, new: Newcomer, batch: int | None = None, template: Template | None = None, values: KeyValues = NO_KEYS
) -> str:
    """Add a character, or with `x4` four numbered ones. GAME is lace, blades or stunts; the default is lace, or the
    campaign's only game. NPCs added in a batch are extras, who ring no alarm when they fall. Keys for anyone: number,
    player, place, homeland, faction, notes, hidden, side, available. For lace: race, class, the eight stats (magic for
    Magical Aptitude), hp, fatigue, wound-level, technique, weapon, xp, npc=yes|no, extra=yes|no; here hp, fatigue and
    drive are maximums. For blades: skill, dexterity, strength, endurance, acrobatics, luck, missile, brawling, weapon,
    length, improvised, offhand, offhand-skill, offhand-improvised, armour, helmet, trained, fudge-points. For stunts:
    gear, mooks."""
    name, game = new
    if "name" in values:
        raise Refusal("The name comes first, with no key.")
    like: Anyone = Person("", "", 0, game())
    if template:
        like = person_from(template)
        _require_the_templates_game(template, game, values)
    like = filled_in(like, values)
    if "extra" not in values:
        like = _extras_if_a_crowd(like, batch)
    return _added(call, _names(call, name, batch), values.get("number"), like)


def _require_the_templates_game(template: Template, game: type[AnySheet], values: KeyValues) -> None:
    """The game may be left out, unless there are keys for the sheet, which were read as another game's."""
    own = game_with(type(template.npc))
    if game is not own.sheet and (game is not lace.Sheet or values.keys() - EVERYONES_KEYS.keys()):
        raise Refusal(f"{template.name} is a {own.title} template. Put {own.word} after the name.")


def _extras_if_a_crowd(like: Anyone, batch: int | None) -> Anyone:
    """Two or more NPCs who share a name are nameless extras."""
    if batch and batch > 1 and is_npc(like) and not like.provisional:
        return replace(like, extra=True)
    return like


@command("clone", Who(games=EVERY_GAME), Maybe(Name()), Batch(), example="clone Jussac Guard x3")
def clone(call: Call, who: Anyone, name: str | None = None, batch: int | None = None) -> str:
    """Copy a sheet, unwounded. With no name the copies are numbered on from the original's."""
    sheet = game_of(who).fresh_copy(call.campaign, who)
    # A copy of someone secret is as secret.
    like = Person("", "", 0, sheet, hidden=who.hidden, homeland=who.homeland, faction=who.faction, side=who.side)
    if is_npc(who) and not who.provisional:
        like = _extras_if_a_crowd(like, batch)
    if name:
        names = _names(call, name, batch)
    else:
        like = replace(like, extra=like.extra or who.extra)
        unnumbered = re.sub(" [0-9]+$", "", who.name)
        names = _numbered(call, unnumbered, batch or 1, first=2)  # The original counts as the first.
    return _added(call, names, None, like)


def _names(call: Call, name: str, batch: int | None) -> list[str]:
    if batch:
        return _numbered(call, name, batch)
    return [name]


def _numbered(call: Call, name: str, count: int, first: int = 1) -> list[str]:
    """`Ruffian 3` and `Ruffian 4`, if there is a Ruffian 2. With none in the cast, they start from `first`."""
    pattern = re.compile(re.escape(plain(name)) + " ([0-9]{1,9})")
    matches = [pattern.fullmatch(plain(who.name)) for who in call.campaign.everyone]
    if used := [int(match[1]) for match in matches if match]:
        first = max(used) + 1
    return [f"{name} {number}" for number in range(first, first + count)]


def _added(call: Call, names: list[str], number: int | None, like: Anyone) -> str:
    added = enrolled(call, names, number, like)
    call.reported += [who.id for who in added]
    who = listed([f"{each.name} (no. {each.number})" for each in added], most=5)
    if is_extra(call.campaign, like):
        call.remarks.append("As extras, they ring no alarm when they fall.")
    return f"Added {who}: {game_of(like).sheet_words(like.sheet)}."


@command(
    "set",
    Several(games=EVERY_GAME),
    Keys(lambda reading: [type(who.sheet) for who in reading.found[0]]),
    example='set 23 name="Black Michael" race=troll',
)
def set_keys(call: Call, people: list[Anyone], values: KeyValues) -> str:
    """Correct a sheet. It takes the keys of `add`, and name. An empty value restores the default. In Lace & Steel, hp,
    fatigue and drive are the current values, and max-hp, max-fatigue and max-drive the maximums; recent wounds are
    graded again. Someone who is given a new name stops being provisional or an extra."""
    if not values:
        raise Refusal("Say what to set, as in: set 17 race=troll hp=4")
    return sentences([_set(call, who, dict(values)) for who in people])


def _set(call: Call, old: Anyone, values: dict[str, Any]) -> str:
    on_sheet = {key: value for key, value in values.items() if key not in (*_POOLS, "xp")}
    if "name" in values:
        on_sheet.setdefault("provisional", False)
        on_sheet.setdefault("extra", False)
    who = filled_in(old, on_sheet)
    if values.get("extra") and (who.provisional or not is_npc(who)):
        raise Refusal(f"Only a Lace & Steel NPC can be an extra, and {who.name} isn't known to be one.")
    if (who.name, who.number) != (old.name, old.number):
        require_unused([other for other in call.campaign.everyone if other.id != who.id], [who])
    call.put(who)
    call.reported.append(who.id)
    if plays(who, lace.Sheet) and plays(old, lace.Sheet):
        _remark_on_regrading(call, who)
        values = values | _set_pools(call, who, values)
        if "xp" in values:
            xp_ledger.set_xp(call, who, values["xp"] or 0)
        if who.sheet.skills or who.sheet.trades:
            say_what_breaks(call, who, old.sheet)
    changes = ", ".join(_key_words(key, value) for key, value in values.items())
    return f"{old.name}'s {changes}. Now: {person_line(call.present, who)}."


def _remark_on_regrading(call: Call, who: Character) -> None:
    before = {wound.id: wound for wound in call.before.wounds(who.id)}
    for now in call.present.wounds(who.id):
        was = before.get(now.id, now)
        if was.severity != now.severity:
            call.remarks.append(f"{who.name}'s {now.blow} is regraded from {was.severity} to {now.severity}.")


def _set_pools(call: Call, who: Character, values: KeyValues) -> dict[str, int]:
    """Their current HP, Fatigue and Drive. Gives what those that were set have come to."""
    if (values.get("max-fatigue") or 0) > who.sheet.max_hp:
        call.remarks.append(f"Fatigue can't be more than HP, so {who.name}'s maximum counts as {who.sheet.max_hp}.")
    maximums = {"hp": who.sheet.max_hp, "fatigue": who.sheet.max_fatigue, "drive": who.sheet.max_drive}
    pools = [pool for pool in _POOLS if pool in values]
    for pool in pools:
        most = maximums[pool]
        if values[pool] is None or values[pool] > most:
            raise Refusal(f"{who.name}'s {pool} must be a number up to {most}. To raise the maximum, set max-{pool}.")
        call.record(facts.Set, who, pool=pool, points=values[pool])
    return {pool: getattr(call.then(who), pool) for pool in pools}


def _key_words(key: str, value: object) -> str:
    if key == "notes":  # They may be long, and secret.
        return "notes are saved" if value else "notes are cleared"
    if key == "available":
        key = "availability"
    if value is None or value == "":
        return f"{key} is cleared"
    if value is True:
        return f"{key} is yes"
    if value is False:
        return f"{key} is no"
    return f"{key} is {value}"


@command("remove", Several(games=EVERY_GAME))
def remove(call: Call, people: list[Anyone]) -> str:
    """Take someone out of the cast. What they did to or for others still counts."""
    board = call.campaign.board
    if seated := {seat.who for seat in board.seats} & {who.id for who in people}:
        call.put(shared_turns(call.present).all_left(board, seated))
    remembered = []
    departures = []
    forgotten: list[Record] = []
    for who in people:
        if table := table_of(call.campaign, who.id):
            leave(call, table, who.id)
        elif not _remembered(call, who):
            forgotten += [who, *call.campaign.facts_of.get(who.id, ()), *ledgers(call.campaign).get(who.id, ())]
            continue
        elif plays(who, lace.Sheet):
            departures.append(facts.Depart(id=call.new_id(), at=call.dated(None), who=who.id))
        remembered.append(replace(who, removed=True))
    call.drop(*forgotten)
    call.put(*departures)
    call.put(*remembered)
    return f"Removed {listed([who.name for who in people])}."


def _remembered(call: Call, who: Anyone) -> bool:
    """Others' stories, or the books, depend on theirs."""
    linked = any(set(fact.parties) != {who.id} for fact in call.campaign.facts_of.get(who.id, ()))
    return linked or who.id in call.campaign.baselines or in_the_books(call.campaign, who)


@command("show", Who(games=EVERY_GAME), about=Subject.FIELD)
def show(call: Call, who: Anyone) -> str:
    """One character's sheet and state."""
    call.reported.append(who.id)
    if who.id not in call.campaign.characters:  # Only those whose wounds run against the clock are on the field.
        call.about = Subject.CAST
    return call.answer(person_text(call.present, who), person_data(call.present, who))


@command("show cast", about=Subject.FIELD)
def show_cast(call: Call) -> str:
    """Everyone, by number."""
    everyone = call.campaign.everyone
    lines = [f"{who.number} {who.name}: {person_line(call.present, who)}" for who in everyone]
    data = {"characters": [person_data(call.present, who) for who in everyone]}
    return call.answer("\n".join(lines) or "Nobody has been added yet.", data)
