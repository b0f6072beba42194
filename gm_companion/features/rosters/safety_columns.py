"""A roster's columns about the players' real safety. They go into the safety notes, and nowhere else."""

import re
from collections.abc import Iterable, Sequence

from gm_companion.campaign.safety import LONGEST_NOTE, Player, SafetyNote, characters_of
from gm_companion.campaign.state import Campaign
from gm_companion.features.rosters.columns import SAFETY
from gm_companion.features.rosters.shapes import Column
from gm_companion.language.effects import Answer
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, plain, squash
from gm_companion.storage.spreadsheets.books import book_bytes
from gm_companion.storage.spreadsheets.grid import Row, Value

LONGEST_LABEL = 80
_ABOUT_SAFETY = re.compile(
    r"\b(allerg\w*|anaphyla\w*|asthma\w*|diabet\w*|epilep\w*|epi-?pens?|inhalers?|intoleran\w*|medications?|medical"
    r"|health (conditions?|issues?|needs?|problems?|notes?|info\w*)|safety( notes?| info\w*)?$|access\w* needs?"
    r"|emergency|next of kin|ice (contact|number|name|phone)|urgence|notfall\w*)\b"
)
_ABOUT_THE_GAME = re.compile(r"\b(character'?s?|skills?|abilit\w+|agree|consent)\b")
_NOTHING_TO_TELL = {"", "no", "none", "nope", "nil", "na", "nothing", "noneknown", "nka", "non", "nein", "keine"}


def is_about_safety(heading: str) -> bool:
    words = plain(heading[:500])
    return bool(_ABOUT_SAFETY.search(words)) and not _ABOUT_THE_GAME.search(words)


def note_in(row: Row, columns: Sequence[Column]) -> str:
    """A line for each answer, after its heading, since "Yes" means nothing alone. Our own export is read as it is."""
    lines = []
    for column in columns:
        answer = str(row.cells.get(column.place, ""))
        if column.key != SAFETY or squash(answer) in _NOTHING_TO_TELL:
            continue
        label = " ".join(column.heading.split())[:LONGEST_LABEL].rstrip(":? ")
        if squash(label) in ("", SAFETY):
            lines += answer.splitlines()
        else:
            lines.append(f"{label}: {' '.join(answer.split())}")
    note = "\n".join(lines)
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"The safety note in row {row.number} is over {LONGEST_NOTE:,} characters.")
    return note


def safety_rows(campaign: Campaign, notes: Iterable[SafetyNote]) -> list[list[Value]]:
    rows: list[list[Value]] = [["Character", "Player", "Safety"]]
    for note in notes:
        name = _a_character_of(campaign, note.player)
        if name or note.player.name:
            rows.append([name, note.player.name, note.text])
    return rows


def _a_character_of(campaign: Campaign, player: Player) -> str:
    """None that somebody else now plays, or importing the row would hand it back."""
    for person in characters_of(campaign, player):
        if not player.name or plain(person.player) == plain(player.name):
            return person.name
    return ""


def exported(rows: list[list[Value]], file: str) -> Answer:
    count = len(rows) - 1
    message = f"Wrote {counted(count, 'safety note')} to {file}. It holds personal data: delete it when it has served."
    content = book_bytes(rows, file, "Safety notes", lambda _: None)
    return Answer(message, {"file": file, "notes": count}, content)
