"""How far a copy of a campaign has got: for each writer, the mark of the last of its lines that the copy includes."""

from collections.abc import Mapping

from gm_companion.campaign.history import UNNAMED, Line
from gm_companion.storage.journal.log import mark_of, serial_of

_HAND_EDIT = "edit "


def furthest(*progress: Mapping[str, str]) -> dict[str, str]:
    """Each writer's latest mark among these."""
    marks: dict[str, str] = {}
    for each in progress:
        for writer, mark in each.items():
            if serial_of(mark) >= serial_of(marks.get(writer, "")):
                marks[writer] = mark
    return marks


def has_reached(progress: Mapping[str, str], others: Mapping[str, str]) -> bool:
    return all(serial_of(progress.get(writer, "")) >= serial_of(mark) for writer, mark in others.items())


def has_line(progress: Mapping[str, str], line: Line) -> bool:
    return has_reached(progress, {line.by: mark_of(line)})


def is_old_news(progress: Mapping[str, str], line: Line) -> bool:
    """A copy that has got so far has this line, or all that this line brought in."""
    if line.edit:
        if edit_as_writer(line.edit.checksum) in progress:
            return True
    elif line.brings and has_reached(progress, line.brings):
        return True
    return line.by != UNNAMED and has_line(progress, line)


def edit_as_writer(checksum: str) -> str:
    """Two laptops may each take in one hand edit. By this name, the second to do so says that it has it."""
    return _HAND_EDIT + checksum


def of_laptops(progress: Mapping[str, str]) -> dict[str, str]:
    return {writer: mark for writer, mark in progress.items() if not writer.startswith(_HAND_EDIT)}
