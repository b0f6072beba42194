"""Reading and changing safety notes."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.safety import LONGEST_NOTE, Player, SafetyNote, SafetyNotes, characters_of, player_of
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed

UNNAMED = "Name not given"


class NoteRow(NamedTuple):
    """One player, as a list shows them."""

    player: str
    characters: str
    note: str


def row_of(campaign: Campaign, player: Player, text: str) -> NoteRow:
    characters = characters_of(campaign, player)
    names = listed([f"{person.name} ({person.number})" for person in characters], most=4) if characters else ""
    if characters and player.name and player_of(characters[0]).key != player.key:
        names = f"played {names}"
    return NoteRow(player.name or UNNAMED, names, text)


def rows_of(campaign: Campaign, notes: Iterable[SafetyNote]) -> list[NoteRow]:
    return [row_of(campaign, note.player, note.text) for note in notes]


def notes_on(present: Present, player: Player) -> list[SafetyNote]:
    """Their own, and any other that shows on their character."""
    found = [present.safety.of(player)]
    person = present.campaign.people.get(player.character)
    if person and player_of(person).key == player.key:
        found += present.safety.about(present.campaign, person)
    return [note for note in dict.fromkeys(found) if note]


def all_or_refuse(notes: SafetyNotes) -> list[SafetyNote]:
    if not notes.all:
        raise Refusal(notes.trouble or "There are no safety notes.")
    return notes.all


def called(campaign: Campaign, player: Player) -> str:
    if player.name:
        return player.name
    person = campaign.people.get(player.character)
    return f"{person.name}'s player" if person else "that player"


def within_the_limit(text: str) -> str:
    text = text.strip()
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A safety note can have at most {LONGEST_NOTE:,} characters, and this has {len(text):,}.")
    return text


def rewritten(notes: SafetyNotes, player: Player, text: str) -> tuple[SafetyNote, ...]:
    old = notes.of(player)
    new = SafetyNote(player, within_the_limit(text), old.imported if old else "")
    return tuple((notes.by_key | {player.key: new}).values())


def after_import(notes: SafetyNotes, said: Iterable[tuple[Player, str]]) -> list[SafetyNote]:
    """The notes that a roster changes. It replaces what it said before, and never what the GM wrote."""
    players: dict[tuple[str, str], Player] = {}
    lines: dict[tuple[str, str], list[str]] = {}
    for player, text in said:  # One player may have several rows.
        players.setdefault(player.key, player)
        lines.setdefault(player.key, []).extend(text.splitlines())
    changed = []
    for key, player in players.items():
        imported = "\n".join(dict.fromkeys(lines[key]))
        old = notes.of(player) or SafetyNote(player, "")
        if imported != old.imported:
            changed.append(SafetyNote(player, _with_new_lines(old, imported), imported))
    return changed


def _with_new_lines(old: SafetyNote, imported: str) -> str:
    """A line goes only if the roster has a new answer under the same heading: another file may just lack the column."""
    before = old.imported.splitlines()
    added = [line for line in imported.splitlines() if line not in before]
    headings = {_heading(line) for line in added}
    replaced = [line for line in before if _heading(line) in headings and line not in imported.splitlines()]
    kept = [line for line in old.text.splitlines() if line not in replaced]
    return "\n".join(dict.fromkeys([*kept, *added]))


def _heading(line: str) -> str:
    heading, colon, _ = line.partition(": ")
    return heading if colon else ""
