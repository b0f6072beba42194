"""Lines that were entered and not recorded. Each is kept until it has been mended or dismissed."""

from dataclasses import dataclass


@dataclass(eq=False)
class KeptLine:
    line: str
    reason: str
    at: int  # When it was first entered, which is when it counts from.


class KeptLines:
    def __init__(self) -> None:
        self.lines: list[KeptLine] = []  # Oldest first.

    def keep(self, line: str, reason: str, at: int) -> KeptLine:
        kept = KeptLine(line, reason, at)
        self.lines.append(kept)
        return kept

    def discard(self, kept: KeptLine | None) -> None:
        if kept in self.lines:
            self.lines.remove(kept)

    def find(self, line: str) -> KeptLine | None:
        """The latest with just these words."""
        return next((kept for kept in reversed(self.lines) if kept.line == line), None)

    def after(self, kept: KeptLine | None) -> KeptLine | None:
        """The next to deal with: the oldest, or the one after this."""
        if not self.lines:
            return None
        place = self.lines.index(kept) + 1 if kept in self.lines else 0
        return self.lines[place % len(self.lines)]
