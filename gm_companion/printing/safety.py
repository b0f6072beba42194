"""The players' safety notes on paper, for whoever gives real first aid."""

from collections.abc import Sequence

from gm_companion.features.safety.notes import NoteRow
from gm_companion.games.markup import bold, masthead, table
from gm_companion.language.effects import Answer
from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import open_pdf
from gm_companion.rules.text import counted

ADVICE = "Personal data. Keep it with the first aider, and destroy it after the event."


def safety_list(title: str, rows: Sequence[NoteRow], file: str, paper: Paper) -> Answer:
    top = masthead("Players' safety notes", [title, ADVICE], "Private", points=18)
    lines = [(bold(row.player), row.characters, row.note) for row in rows]
    with open_pdf(title, paper) as writer:
        writer.flow(top + table({"Player": 22, "Plays": 26, "Note": 52}, lines, pad=4), title)
    message = f"Printed {counted(len(rows), 'safety note')} to {file}. {ADVICE}"
    return Answer(message, {"file": file, "notes": len(rows), "pages": writer.pages}, writer.pdf)
