"""The one file that holds the players' safety notes. It has no backups, so what is erased from it is gone."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from gm_companion.campaign.safety import NO_NOTES, SafetyNote, SafetyNotes
from gm_companion.storage.disk import Signature, Unreadable, Unsaved, read_bytes, replace_file, signature, why

FILE = "safety notes.json"
LEFT_BEHIND = SafetyNotes(
    trouble="The players' safety notes are not on this laptop, since they don't travel with the campaign's file."
    " Import the roster here, or the file that export safety writes."
)


class SafetyFile:
    def __init__(self, history: Path) -> None:
        self.path = history / FILE
        self._seen: Signature | None = None
        self._notes: SafetyNotes | None = None
        self.is_unreadable = False
        self.look()

    def notes(self, *, expected: bool) -> SafetyNotes:
        """`expected`: the campaign says that it has some."""
        if self._notes:
            return self._notes
        return LEFT_BEHIND if expected else NO_NOTES

    def look(self) -> None:
        """Read it, if it has changed. When its drive is pulled out, the notes stay at hand."""
        seen = signature(self.path)
        if not seen or (seen == self._seen and not self.is_unreadable):
            return
        self._seen = seen
        try:
            self._notes = SafetyNotes(msgspec.json.decode(read_bytes(self.path), type=list[SafetyNote]))
            self.is_unreadable = False
        except (Unreadable, ValueError) as error:
            if not self.is_unreadable:
                known = self._notes.all if self._notes else ()
                self._notes = SafetyNotes(known, f"The safety notes in {self.path} can't be read: {error}")
            self.is_unreadable = True

    def write(self, notes: Sequence[SafetyNote]) -> None:
        """A file that can't be read is replaced only by erasing them all."""
        if self.is_unreadable and notes:
            raise Unsaved(f"{self.path} can't be read, so it is left alone. To start afresh, use safety erase all.")
        kept = SafetyNotes(notes)
        try:
            replace_file(self.path, msgspec.json.format(msgspec.json.encode(kept.all)))
        except OSError as error:
            raise Unsaved(f"{self.path} can't be written: {why(error)}.") from None
        self._notes = kept
        self._seen = signature(self.path)
        self.is_unreadable = False

    def moved_to(self, history: Path) -> "SafetyFile":
        """For a campaign that carries on in another file."""
        moved = SafetyFile(history)
        if self._notes and self._notes.by_key:
            moved.write(self._notes.all)
        return moved
