"""The players' safety notes.

They are personal data, so they are no part of the campaign's records: nothing that is made from those, be it the file,
the journal, a backup, a print or a phone's page, can hold one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from gm_companion.campaign.derived import derived
from gm_companion.campaign.records import Anyone, Change
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.safety import SAFETY_TABLE, HasSafetyNotes
from gm_companion.rules.text import plain

LONGEST_NOTE = 4000


class Player(NamedTuple):
    """A real person. One whose name wasn't given is known by their character."""

    name: str
    character: str = ""  # An id.

    @property
    def key(self) -> tuple[str, str]:
        if self.name:
            return plain(self.name), ""
        return "", self.character


class SafetyNote(Struct, frozen=True, omit_defaults=True):
    player: Player
    text: str
    imported: str = ""  # What a roster last said, so that importing it again takes back no correction.


class SafetyNotes:
    """All that this laptop has."""

    def __init__(self, notes: Iterable[SafetyNote] = (), trouble: str = "") -> None:
        self.by_key = {note.player.key: note for note in notes if note.text}
        self.trouble = trouble  # Why there may be notes that aren't among them.

    @property
    def all(self) -> list[SafetyNote]:
        return [self.by_key[key] for key in sorted(self.by_key)]

    def of(self, player: Player) -> SafetyNote | None:
        return self.by_key.get(player.key)

    def about(self, campaign: Campaign, person: Anyone) -> list[SafetyNote]:
        """Their player's, and any that was written for this character under a name that nobody now has.

        So correcting the spelling of a player's name hides no note.
        """
        theirs = player_of(person).key
        return [
            note
            for key, note in self.by_key.items()
            if key == theirs or (note.player.character == person.id and key not in played_by(campaign))
        ]


def player_of(person: Anyone) -> Player:
    return Player(person.player, person.id)


@derived("characters")
def played_by(campaign: Campaign) -> dict[tuple[str, str], list[Anyone]]:
    """Each player's characters, by the player's key."""
    found: dict[tuple[str, str], list[Anyone]] = {}
    for person in campaign.everyone:
        found.setdefault(player_of(person).key, []).append(person)
    return found


def characters_of(campaign: Campaign, player: Player) -> list[Anyone]:
    """Whom they play; or else the one that their note was written for, if that is still in the cast."""
    if found := played_by(campaign).get(player.key):
        return found
    person = campaign.people.get(player.character)
    if person and not person.removed:
        return [person]
    return []


def marking(campaign: Campaign, *, has_notes: bool) -> list[Change]:
    """What it takes for the campaign to say whether it has any."""
    before = campaign.tables[SAFETY_TABLE].get(SAFETY_TABLE)
    after = HasSafetyNotes(kept_beside=True) if has_notes else None
    if before == after:
        return []
    return [Change(SAFETY_TABLE, SAFETY_TABLE, before, after)]


NO_NOTES = SafetyNotes()
