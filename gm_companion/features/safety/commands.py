"""The players' safety"""

from gm_companion.campaign.safety import Player, characters_of
from gm_companion.campaign.subjects import Subject
from gm_companion.features.safety.arguments import EVERYONE, WhosePlayer, WhosePlayerOrAll
from gm_companion.features.safety.notes import NoteRow, called, notes_on, rewritten, rows_of
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import KeepSafetyNotes
from gm_companion.language.grammar import Maybe
from gm_companion.language.kinds.arguments import Text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

ELSEWHERE = "Rosters, prints and other laptops are yours to see to."

# No reply to a change repeats a note, since a reply may be kept in the journal.


@command("safety", WhosePlayer(), Text("TEXT"), example="safety Odile Asthma; inhaler in her pouch")
def add_to_note(call: Call, player: Player, text: str) -> str:
    """Add a line to a player's safety note, such as an allergy or whom to ring. WHO is their character, or the player's
    whole name. Notes are kept out of the campaign's file, the Chronicle and the backups, so undo doesn't affect
    them."""
    notes = call.before.safety
    old = notes.of(player)
    whole = f"{old.text}\n{text}" if old else text
    call.effect = KeepSafetyNotes(rewritten(notes, player, whole))
    return f"Added to the safety note for {called(call.campaign, player)}."


@command("safety rewrite", WhosePlayer(), Text("TEXT"), example="safety rewrite Odile Ring her brother")
def rewrite_note(call: Call, player: Player, text: str) -> str:
    """Replace a player's whole safety note."""
    call.effect = KeepSafetyNotes(rewritten(call.before.safety, player, text))
    return f"Saved the safety note for {called(call.campaign, player)}."


@command("safety erase", WhosePlayerOrAll(), example="safety erase all")
def erase_note(call: Call, player: Player) -> str:
    """Erase a player's safety note for good, or everyone's."""
    notes = call.before.safety
    if player == EVERYONE:
        call.effect = KeepSafetyNotes(())
        return f"{counted(len(notes.all), 'safety note')} erased for good. {ELSEWHERE}"
    name = called(call.campaign, player)
    erased = notes_on(call.before, player)[:1]
    if not erased:
        raise Refusal(f"There is no safety note for {name}.")
    call.effect = KeepSafetyNotes(tuple(note for note in notes.all if note not in erased))
    return f"The safety note for {called(call.campaign, erased[0].player)} is erased for good. {ELSEWHERE}"


@command("show safety", Maybe(WhosePlayer()), about=Subject.SAFETY, example="show safety Odile")
def show_safety(call: Call, player: Player | None = None) -> str:
    """One player's safety note, or everyone's."""
    safety = call.before.safety
    notes = notes_on(call.before, player) if player else safety.all
    rows = rows_of(call.campaign, notes)
    if player:
        call.brief = f"{counted(len(rows), 'safety note')} for {called(call.campaign, player)}."
    else:
        call.brief = f"{counted(len(rows), 'safety note')}."
    lines = [call.brief, safety.trouble, *map(_in_words, rows)]
    characters = characters_of(call.campaign, player) if player else []
    data = {
        "notes": [row._asdict() for row in rows],
        "player": player.name if player else None,
        "numbers": [person.number for person in characters],
        "trouble": safety.trouble or None,
    }
    return call.answer("\n".join(filter(None, lines)), data)


def _in_words(row: NoteRow) -> str:
    who = ", ".join(filter(None, [row.player, row.characters]))
    return f"{who}: {'; '.join(row.note.splitlines())}"
