"""Lines that were entered and not recorded. Each is kept, across restarts too, until it is mended or dismissed."""

from contextlib import suppress

import msgspec

from gm_companion.session.session import Session
from gm_companion.storage.disk import replace_file

FILE = "not recorded.json"


class KeptLine(msgspec.Struct, eq=False):
    line: str
    reason: str
    at: int  # When it was first entered, which is when it counts from.


class KeptLines:
    """The list, and its file in the history folder."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.lines: list[KeptLine] = []  # Oldest first.
        self.is_saved = True
        if not session.read_only:  # Otherwise they are another window's.
            with suppress(OSError, msgspec.DecodeError):
                self.lines = msgspec.json.decode((session.folder / FILE).read_bytes(), type=list[KeptLine])

    def keep(self, line: str, reason: str, at: int) -> KeptLine:
        kept = KeptLine(line, reason, at)
        self.lines.append(kept)
        self._save()
        return kept

    def reword(self, kept: KeptLine, line: str, reason: str) -> None:
        kept.line = line
        kept.reason = reason
        self._save()

    def discard(self, kept: KeptLine | None) -> None:
        if kept in self.lines:
            self.lines.remove(kept)
            self._save()

    def _save(self) -> None:
        self.is_saved = False
        if not self._session.read_only:
            with suppress(OSError, UnicodeError):
                replace_file(self._session.folder / FILE, msgspec.json.encode(self.lines))
                self.is_saved = True

    def find(self, line: str) -> KeptLine | None:
        """The latest with just these words."""
        return next((kept for kept in reversed(self.lines) if kept.line == line), None)

    def in_turn_after(self, kept: KeptLine | None) -> list[KeptLine]:
        """All of them, in the order to deal with them: from the one after this, or else from the oldest."""
        place = self.lines.index(kept) + 1 if kept in self.lines else 0
        return self.lines[place:] + self.lines[:place]
