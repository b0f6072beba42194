"""Any record, or any value in one, in words: for a backup's preview, and for a clash."""

from typing import Any

import msgspec
from msgspec import Struct

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.catalogue import entry_terms
from gm_companion.campaign.queries.tabletop_duels import at_table
from gm_companion.campaign.records import Note, Person, Rule, TabletopDuel
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.campaign.tables.cues import Cue, Firing, Watch
from gm_companion.campaign.tables.doubts import Doubt
from gm_companion.campaign.tables.encounters import Encounter, Foes
from gm_companion.campaign.tables.events import Attendance, Done
from gm_companion.campaign.tables.experience import Award
from gm_companion.campaign.tables.pictures import MapPin, Picture, Portrait
from gm_companion.campaign.tables.purses import Payment
from gm_companion.campaign.tables.rolls import Roll
from gm_companion.campaign.tables.triage import Walk
from gm_companion.features.canon.articles import Reader
from gm_companion.features.cues.running_order import timing_words, watch_words
from gm_companion.features.duels.overview import duel_title
from gm_companion.games.registry import duels_like, game_called, game_with
from gm_companion.rules.initiative import Board, Seat
from gm_companion.rules.lace.catalogue import AbilityEntry, SkillEntry
from gm_companion.rules.money import in_silver
from gm_companion.rules.stunts.sheet import Wound
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import spoken
from gm_companion.world.lore import Meaning, Relation

NOTHING = "(none)"
MOST_NAMED = 6

# Where a table's own name, less its s, won't do.
_NOUNS = {
    "abilities": "Ability",
    "campaign": "The campaign",
    "completed": "Downtime",
    "duels": "Duel",
    "initiative": "The initiative board",
    "link_names": "Link to",
    "rules": "House rule",
    "safety_notes": "Safety notes",
    "screen": "The player screen",
    "site_map": "The site map",
    "triage": "The triage plan",
    "world": "World entry",
    "xp": "XP",
}
_KEY_WORDS = {
    "seconds": "length",
    "farthings": "sum",
    "watch": "time",
    "delay": "put off by",
    "real": "in real time",
    "kept_beside": "kept beside the file",
}
_DOUBTS = {
    "wound": "one wound, or two?",
    "aid": "one treatment, or two?",
    "details": "are these hits why they went down?",
    "death": "does the death still stand?",
}

# What the values of these keys are.
_INSTANTS = ("at", "until")
_DURATIONS = ("seconds", "delay", "warning", "lasts", "after", "every", "walk")
_PEOPLE = (
    *("who", "medic", "foe", "targets", "payer", "payee", "character", "unhealed", "first", "sides", "winner"),
    *("turn", "passed", "passed_before", "missed", "sharing"),
)
_IN_THE_WORLD = ("links", "entry", "to")
_TABLE_OF_KEY = {
    "scene": "scenes",
    "other_scene": "scenes",
    "cue": "cues",
    "follows": "cues",
    "timer": "timers",
    "event": "events",
    "picture": "pictures",
}


def record_name(present: Present, table: str, record: Any) -> str:
    """`Timer Fuse`, or `Hit e7 (Guy)`."""
    match record:
        case Person():
            return record.name
        case Firing():
            return f"Cue {value_words(present, 'cue', record.cue)}"
        case Portrait():
            return f"Portrait of {value_words(present, 'to', record.id)}"
    kind = record.__struct_config__.tag or table.removesuffix("s")
    words = [_NOUNS.get(table) or kind.replace("-", " ").capitalize()]
    record_id = getattr(record, "id", "")
    who = present.campaign.people.get(getattr(record, "who", "") or record_id)
    name = getattr(record, "name", "")
    if name and table != "campaign":
        words.append(name)
    elif record_id and not (who and who.id == record_id):
        words.append(record_id)
    if who and who.name != name:
        words.append(f"({who.name})")
    return " ".join(words)


def keys_of(record: Struct) -> dict[str, Any]:
    """As the file spells them. A character's include their sheet's."""
    keys = dict(zip(record.__struct_encode_fields__, msgspec.structs.astuple(record), strict=True))
    keys.pop("id", None)
    if isinstance(record, Person):
        keys |= keys_of(keys.pop("sheet"))
    return keys


def key_words(key: str) -> str:
    return _KEY_WORDS.get(key) or key.replace("_", " ")


def value_words(present: Present, key: str, value: Any) -> str:
    if isinstance(value, Struct):
        return _own_words(present, value) or _key_by_key(present, value)
    if isinstance(value, tuple):
        return "; ".join(value_words(present, key, each) for each in value) or NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return NOTHING
    if isinstance(value, int):
        return _number_words(present, key, value)
    return _name_for(present, key, str(value))


def _number_words(present: Present, key: str, number: int) -> str:
    if key in _INSTANTS:
        return present.moment.watch(number)
    if key in _DURATIONS and number >= 0:
        return spoken(number) if number else NOTHING
    if key == "farthings":
        return in_silver(number)
    return str(number)


def _name_for(present: Present, key: str, text: str) -> str:
    """What an id stands for. Any other text, or the id of something that has gone, is left as it is."""
    campaign = present.campaign
    if key in _PEOPLE and text in campaign.people:
        return campaign.name_of(text)
    if key in _IN_THE_WORLD:
        return Reader(campaign).reference(text).name
    if key == "games":
        return game_called(text).title
    if key in _TABLE_OF_KEY:
        return getattr(campaign.tables[_TABLE_OF_KEY[key]].get(text), "name", text)
    return text


def _own_words(present: Present, struct: Struct) -> str:
    """Empty for the kinds that read well enough key by key."""

    def say(key: str) -> str:
        return value_words(present, key, getattr(struct, key))

    def details(*keys: str) -> list[str]:
        return [_phrase(present, key, getattr(struct, key)) for key in keys if getattr(struct, key)]

    match struct:
        case Watch():
            return watch_words(present, struct)
        case Cue():
            return "; ".join([timing_words(present, struct), *details("place", "crew", "notes")])
        case Firing():
            return f"{'skipped' if struct.skipped else 'fired'} at {say('at')}"
        case Doubt():
            return f"raised at {say('at')}: {_DOUBTS[struct.kind]}"
        case Board():
            return _board_words(present, struct)
        case Seat():
            return ", ".join([f"{say('who')} at {say('score')}", *(mark.name for mark in struct.conditions)])
        case Payment():
            payer = f" from {say('payer')}" if struct.payer else ""
            payee = f" to {say('payee')}" if struct.payee else ""
            return _with_reason(f"{say('farthings')}{payer}{payee} at {say('at')}", struct.reason)
        case Award():
            words = _with_reason(f"{struct.points:+} XP at {say('at')}", struct.reason)
            return ", ".join([words, *details("refunded")])
        case Attendance():
            names = listed([value_words(present, "who", who) for who in struct.who], most=MOST_NAMED)
            return f"{names} checked {'out' if struct.leaving else 'in'} at {say('at')}"
        case Note() | Roll():
            return f"at {say('at')}: {struct.text}"
        case Rule():
            return f"{struct.value}, from {say('at')}" if struct.at else struct.value
        case Encounter():
            return say("foes")
        case Foes():
            return f"{struct.template} ×{struct.count}"
        case Template():
            return "; ".join([f"for {game_with(type(struct.npc)).title}", *details("notes")])
        case AbilityEntry() | SkillEntry():
            return entry_terms(struct)
        case Picture():
            return ", ".join([f"{struct.width} by {struct.height} pixels", *details("secret")])
        case MapPin():
            marks = struct.label or say("scene" if struct.scene else "to")
            return ", ".join([f"{marks}, on {say('picture')}", *details("secret")])
        case Walk():
            return f"{say('seconds')} between {say('scene')} and {say('other_scene')}"
        case Relation():
            return ", ".join([f"{struct.type} {say('to')}", *details("back", "secret", "struck")])
        case Meaning():
            return f"leads to {value_words(present, 'to', struct.means)}"
        case Wound():
            return str(struct)
        case Done():
            return f"{struct.name} ({say('who')})" if struct.who else struct.name
    if isinstance(struct, TabletopDuel) and (duel := at_table(present.campaign, struct)):
        latest = duels_like(duel).log(struct)[1:][-1:]  # Its first line only says who is fighting.
        return ". ".join([duel_title(present, duel), *latest])
    return ""


def _with_reason(words: str, reason: str) -> str:
    return f"{words}: {reason}" if reason else words


def _board_words(present: Present, board: Board) -> str:
    seats = [value_words(present, "seats", seat) for seat in board.seats]
    words = "; ".join(seats[:MOST_NAMED]) or "empty"
    if len(seats) > MOST_NAMED:
        words += f"; and {len(seats) - MOST_NAMED} more"
    if board.turn:
        return f"Round {board.round}, {value_words(present, 'turn', board.turn)}'s turn. {words}"
    return words


def _key_by_key(present: Present, struct: Struct) -> str:
    not_default = msgspec.to_builtins(struct)
    given = {key: value for key, value in keys_of(struct).items() if key in not_default and key != "ended_by"}
    name: str = given.pop("name", "")
    if hasattr(struct, "at"):  # The record's name says whose it is.
        given.pop("who", None)
    rest = ", ".join(_phrase(present, key, value) for key, value in given.items())
    if name and rest:
        return f"{name} ({rest})"
    return name or rest or NOTHING


def _phrase(present: Present, key: str, value: Any) -> str:
    if value is True:
        return key_words(key)
    text = value_words(present, key, value)
    if key == "seconds":
        return text
    if key in _INSTANTS:
        return f"{key} {text}"
    return f"{key_words(key)}: {text}"
