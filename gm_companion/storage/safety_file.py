"""The one file that holds the players' safety notes. It has no backups, so what is erased from it is gone."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from gm_companion.campaign.safety import NO_NOTES, SafetyNote, SafetyNotes
from gm_companion.storage.disk import Signature, Unreadable, Unsaved, read_bytes, replace_file, signature, why

FILE = "safety notes.json"
REPLACED_NOTES = "replaced safety notes"  # Earlier prints and exports. They go as soon as any note is erased.
LEFT_BEHIND = SafetyNotes(
    trouble="The players' safety notes are not on this laptop, since they don't travel with the campaign's file."
    " Import the roster here, or the file that export safety writes."
)


class SafetyFile:
    def __init__(self, history: Path) -> None:
        self.path = history / FILE
        self._seen: Signature | None = None
        self._notes: SafetyNotes | None = None
        self._trouble_told = ""
        self._is_unreadable = False
        self.look()

    def notes(self, *, expected: bool) -> SafetyNotes:
        """`expected`: the campaign says that it has some."""
        if self._notes:
            return self._notes
        return LEFT_BEHIND if expected else NO_NOTES

    def notices(self, *, expected: bool) -> list[str]:
        """Any trouble, once."""
        trouble = self.notes(expected=expected).trouble
        is_news = trouble and trouble != self._trouble_told
        self._trouble_told = trouble
        return [trouble] if is_news else []

    def look(self) -> None:
        """Read it, if it has changed. When its drive is pulled out, the notes stay at hand."""
        seen = signature(self.path)
        if not seen or (seen == self._seen and not self._is_unreadable):
            return
        self._seen = seen
        try:
            self._notes = SafetyNotes(msgspec.json.decode(read_bytes(self.path), type=list[SafetyNote]))
            self._is_unreadable = False
        except (Unreadable, ValueError) as error:
            if not self._is_unreadable:
                known = self._notes.all if self._notes else ()
                self._notes = SafetyNotes(known, f"The safety notes in {self.path} can't be read: {error}")
            self._is_unreadable = True

    def write(self, notes: Sequence[SafetyNote]) -> None:
        """A file that can't be read is replaced only by erasing them all."""
        if self._is_unreadable and notes:
            raise Unsaved(f"{self.path} can't be read, so it is left alone. To start afresh, use safety erase all.")
        kept = SafetyNotes(notes)
        erased = self.notes(expected=False).by_key.keys() - kept.by_key.keys()
        replaced = self.path.with_name(REPLACED_NOTES)
        try:
            if (erased or not notes) and replaced.exists():
                shutil.rmtree(replaced)
            replace_file(self.path, msgspec.json.format(msgspec.json.encode(kept.all)))
        except OSError as error:
            raise Unsaved(f"{self.path} can't be written: {why(error)}.") from None
        self._notes = kept
        self._seen = signature(self.path)
        self._is_unreadable = False

    def move_to(self, history: Path) -> None:
        """For a campaign that carries on in another file, which must not fail for the notes' sake."""
        self.path = history / FILE
        self._is_unreadable = False
        if self._notes and self._notes.all:
            try:
                self.write(self._notes.all)
            except Unsaved as refusal:
                self._notes = SafetyNotes(self._notes.all, f"The safety notes stayed behind. {refusal.message}")
