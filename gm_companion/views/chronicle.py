"""What happened, and when."""

from typing import Any, NamedTuple

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.present import Present


class ChronicleRow(NamedTuple):
    entry: str  # Empty for an undo or a redo.
    entered: str
    happened: str  # Empty unless it was reported late.
    message: str
    words: str
    undone: bool


def chronicle_row(present: Present, history: History, line: Line) -> ChronicleRow:
    is_entry = line.kind in ("entry", "clock")
    moment = present.moment
    return ChronicleRow(
        f"e{line.entry}" if is_entry else "",
        moment.watch(line.at, seconds=True),
        "" if line.happened is None else moment.watch(line.happened, seconds=True),
        line.message,
        line.words,
        is_entry and line.entry in history.undone,
    )


def chronicle_data(row: ChronicleRow) -> dict[str, Any]:
    return {**row._asdict(), "entry": row.entry or None, "happened": row.happened or None}


def chronicle_text(row: ChronicleRow) -> str:
    return f"{row.entry:>6}  {row.entered}  {'(undone) ' if row.undone else ''}{row.message}"
