"""The changes that can be made to a cue, whether by a command or by a spreadsheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.cues import cues_of, due_time, firings
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.cues import LONGEST_WAIT, LONGEST_WARNING, Cue, Firing, Watch
from gm_companion.features.cues.links import links_from
from gm_companion.features.cues.running_order import NO_WARNING, leaders, running_order
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.rules.time_grades import parse_duration, spoken, whole_seconds

MOST_CUES = 1000
LONGEST_NOTES = 10_000
LONGEST_LINE = 500  # Of the place, the crew and a command.
_WRITES_A_SAFETY_NOTE = re.compile(r"\s*((overrule|provisional)\s+)*safety\s+\S+\s+\S", re.IGNORECASE)


class Details(NamedTuple):
    """What a cue holds besides its name and time, as typed. None leaves one as it is."""

    place: str | None = None
    crew: str | None = None
    notes: str | None = None
    links: str | None = None
    command: str | None = None
    warning: str | None = None


def cue_called(campaign: Campaign, name: str) -> Cue | None:
    return next((cue for cue in cues_of(campaign).values() if plain(cue.name) == plain(name)), None)


def firings_of(campaign: Campaign, cues: Sequence[Cue]) -> list[Firing]:
    """All of them, where two laptops each fired a cue."""
    ids = {cue.id for cue in cues}
    return [firing for firing in campaign.tables["firings"].values() if firing.cue in ids]


def require_room(count: int) -> None:
    if count > MOST_CUES:
        raise Refusal(f"A campaign can have {MOST_CUES:,} cues, and that would make {count:,}. Remove some old ones.")


def timed(cue: Cue, watch: Watch | None, follows: str | None, seconds: int) -> Cue:
    """With this timing. A new one starts afresh, with no delay."""
    _require_a_short_wait(seconds)
    if (watch, follows, seconds) == (cue.watch, cue.follows, cue.seconds):
        return cue
    return replace(cue, watch=watch, follows=follows, seconds=seconds, delay=0)


def detailed(campaign: Campaign, cue: Cue, details: Details) -> Cue:
    place, crew, notes, links, command, warning = details
    if place is not None:
        cue = replace(cue, place=_within("The place", " ".join(place.split()), LONGEST_LINE))
    if crew is not None:
        cue = replace(cue, crew=_within("The crew", " ".join(crew.split()), LONGEST_LINE))
    if notes is not None:
        cue = replace(cue, notes=_within("The notes", notes.strip(), LONGEST_NOTES))
    if links is not None:
        cue = replace(cue, links=links_from(campaign, _within("The links", links, LONGEST_NOTES), cue.links))
    if command is not None:
        if len(command.strip().splitlines()) > 1:
            raise Refusal("A cue can hold one command, on one line.")
        if _WRITES_A_SAFETY_NOTE.match(command):
            raise Refusal("A cue can't hold a safety note, since a cue stays in the campaign's file and backups.")
        cue = replace(cue, command=_within("The command", command.strip(), LONGEST_LINE))
    if warning is not None:
        cue = replace(cue, warning=_seconds_ahead(plain(warning)))
    return cue


def _seconds_ahead(warning: str) -> int | None:
    """None for the usual."""
    if warning in ("", "usual"):
        return None
    if warning == NO_WARNING:
        return 0
    seconds = parse_duration(warning)
    if seconds > LONGEST_WARNING:
        raise Refusal(f"A cue can warn at most {spoken(LONGEST_WARNING)} ahead. For more, add a cue before it.")
    return seconds


def _within(what: str, text: str, most: int) -> str:
    if len(text) > most:
        raise Refusal(f"{what} can have at most {most:,} characters, not {len(text):,}.")
    return text


def _require_a_short_wait(seconds: int) -> None:
    if seconds > LONGEST_WAIT:
        raise Refusal(f"A cue can wait for at most {spoken(LONGEST_WAIT)}.")


def require_no_circle(campaign: Campaign, cue: Cue) -> None:
    chain = leaders(campaign, cue)
    if any(leader.id == cue.id for leader in chain):
        circle = " after ".join(each.name for each in [cue, *chain])
        raise Refusal(f"That makes a circle, in which none could come first: {circle}.")


def delay_for(present: Present, cue: Cue, seconds: int) -> int:
    """What to add to its time. Where that would leave it still due, the delay counts from now."""
    due = due_time(present, cue)
    if due and due.until(present) + seconds * 1000 <= 0:
        return whole_seconds(-due.until(present)) + seconds
    return seconds


def put_off(cue: Cue, seconds: int) -> Cue:
    _require_a_short_wait(cue.delay + seconds)
    return replace(cue, delay=cue.delay + seconds)


def from_here_on(present: Present, chosen: Sequence[Cue]) -> list[Cue]:
    """These, and every cue still to come that is expected no earlier than the first of them."""
    order = [slot for slot in running_order(present) if not slot.firing]
    start = min((slot.expected for slot in order if slot.cue in chosen and slot.expected is not None), default=None)
    if start is None:
        raise Refusal(f"{chosen[0].name} has no time yet, so there is no telling which cues come later.")
    later = [slot.cue for slot in order if slot.expected is not None and slot.expected >= start]
    return list(dict.fromkeys([*chosen, *later]))


def moves_with(campaign: Campaign, cue: Cue, moved: Sequence[Cue]) -> bool:
    """It follows one of these, so it would be put off twice if it were put off as well."""
    for leader in leaders(campaign, cue):
        if leader.id in firings(campaign):
            return False
        if leader in moved:
            return True
    return False
