"""The lines that wait in the tray, across restarts too, until each is settled or thrown out.

The journal says which are settled, by the keys of their requests. So a kill can neither lose a line nor count it
twice, and undoing its entry puts it back in the tray.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from gm_companion.campaign.history import ENTRY_KINDS
from gm_companion.features.safety.typed_lines import may_hold_a_note
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.outcome import Outcome
from gm_companion.session.saving.persistence import Persistence
from gm_companion.session.tray.file import WaitingLine, read_tray, write_tray
from gm_companion.storage.disk import why
from gm_companion.storage.store import TRAY

MOST_FINISHED = 200  # Lines that are remembered once settled or thrown out, so that they can come back.
INTERRUPTED = "The app stopped while that was under way, so it was not done."


class Tray:
    """One open campaign's. A session that may not change the campaign has its own lines only, and only in memory."""

    def __init__(self, persistence: Persistence) -> None:
        self._persistence = persistence
        self._lines: list[WaitingLine] = []  # Oldest first.
        self._in_step_with: Path | None = None  # The file that holds just these lines.
        self._trouble = ""
        self._under_way: list[WaitingLine] = []
        self.revision = 0  # It goes up whenever the lines change, other than by the journal.

    @property
    def waiting(self) -> list[WaitingLine]:
        """Oldest first, and without any that are being carried out just now."""
        return [line for line in self._lines if self.is_waiting(line) and line not in self._under_way]

    @property
    def is_saved(self) -> bool:
        """Its file has every line that may be written there."""
        return self._in_step_with == self._path

    @property
    def unsaved(self) -> list[WaitingLine]:
        """The waiting lines that closing might lose."""
        return [line for line in self.waiting if may_hold_a_note(line.text) or not self.is_saved]

    @property
    def last_thrown_out(self) -> WaitingLine | None:
        thrown_out = [line for line in self._lines if line.thrown_out]
        return max(thrown_out, key=lambda line: line.thrown_out, default=None)

    def is_waiting(self, line: WaitingLine) -> bool:
        if line.closed or line.thrown_out:
            return False
        return not any(self._stands(line, number) for number in range(1, line.tries + 1))

    def has_one_typed_after(self, instant: int) -> bool:
        """At this computer, and still waiting."""
        return any(line.at > instant and not line.phone and self.is_waiting(line) for line in self._lines)

    def sent_before(self, request: Request) -> WaitingLine | None:
        """The line that a request with this phone and key left here, whatever has become of it."""
        if not request.key:
            return None
        same = (line for line in self._lines if line.key == request.key and line.phone == request.phone)
        return next(same, None)

    def keep(self, request: Request, reason: str, now: int) -> WaitingLine:
        """Take in a line that wasn't recorded. One that is sent again is still one line."""
        if line := self.sent_before(request):
            return line
        line = _line_for(request, reason, now)
        self._lines.append(line)
        self._save()
        return line

    @contextmanager
    def holding(self, request: Request, now: int) -> Iterator[str]:
        """For a request that has paused. Its line is here unseen meanwhile, so that a kill leaves it waiting.

        It gives the key to record the request with.
        """
        line = next((each for each in self._lines if each.key_of_try(each.tries) == request.key), None)
        is_newly_typed = bool(request.line and not request.key)
        if is_newly_typed:
            line = _line_for(request, INTERRUPTED, now)
            line.tries = 1
            self._lines.append(line)
            self._save()
        if not line:  # It came from a button.
            yield request.key
            return
        self._under_way.append(line)
        self.revision += 1
        try:
            yield line.key_of_try(line.tries)
        finally:
            self._under_way.remove(line)
            self.revision += 1
            if is_newly_typed:
                line.closed = True
                self._in_step_with = None  # The next tick writes it.

    def reword(self, line: WaitingLine, text: str, reason: str) -> None:
        line.text = _storable(text)
        line.reason = _storable(reason)
        self._save()

    def settling(self, line: WaitingLine, request: Request) -> Request:
        """The request, with a key by which the journal will show that it settled this line."""
        line.tries += 1
        self._save()
        return request._replace(key=line.key_of_try(line.tries))

    def settled(self, line: WaitingLine, outcome: Outcome) -> None:
        """Its request was accepted. One that changed nothing leaves no mark in the journal, so it is marked here."""
        if not outcome.kind:
            line.closed = True
        self._save()

    def throw_out(self, line: WaitingLine) -> None:
        line.thrown_out = max(each.thrown_out for each in self._lines) + 1
        self._save()

    def bring_back(self, line: WaitingLine) -> None:
        line.thrown_out = 0
        self._save()

    def tend(self) -> None:
        """Read the file at the start, follow the campaign to a new folder, and retry what the disk refused."""
        if self._in_step_with == self._path or not self._persistence.takes_changes:
            return
        try:
            self._bring_into_step()
        except Refusal as refusal:
            self._complain(refusal.message)
        except OSError as error:
            self._complain(f"{self._path} can't be written: {why(error)}.")

    @property
    def _path(self) -> Path:
        return self._persistence.store.folder / TRAY

    def _stands(self, line: WaitingLine, number: int) -> bool:
        """That try at settling it is in the journal, and has not been undone."""
        history = self._persistence.store.history
        entry = history.answered(line.phone, line.key_of_try(number))
        if not entry:
            return False
        return entry.kind not in ENTRY_KINDS or not history.is_undone(entry)

    def _save(self) -> None:
        self.revision += 1
        self._in_step_with = None
        self.tend()

    def _bring_into_step(self) -> None:
        """The file is always read before it is written, so that no line of its own is ever written over."""
        stored, damaged_copy = read_tray(self._path)
        has_news = bool(self._lines or damaged_copy)
        self._take_in(stored)
        if damaged_copy:
            self._persistence.store.notices.append(
                f"Some of the tray can't be read, so a call may be missing from it. Look for it in {damaged_copy}."
            )
        if has_news:
            self._forget_the_oldest_finished()
            write_tray(self._path, self._lines)
        self._in_step_with = self._path
        self._trouble = ""

    def _take_in(self, stored: list[WaitingLine]) -> None:
        known = {(line.phone, line.key) for line in self._lines}
        if others := [line for line in stored if (line.phone, line.key) not in known]:
            self._lines = sorted([*others, *self._lines], key=lambda line: line.at)
            self.revision += 1

    def _forget_the_oldest_finished(self) -> None:
        finished = [line for line in self._lines if not self.is_waiting(line)]
        forgotten = set(finished[:-MOST_FINISHED]) - {self.last_thrown_out}
        self._lines = [line for line in self._lines if line not in forgotten]

    def _complain(self, trouble: str) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._persistence.store.notices.append(f"The tray is not being saved, and may lack older lines. {trouble}")


def _line_for(request: Request, reason: str, now: int) -> WaitingLine:
    at = now if request.made is None else min(request.made, now)
    key = request.key or uuid4().hex
    return WaitingLine(key, _storable(request.line), _storable(reason), at, request.author, request.phone)


def _storable(text: str) -> str:
    """Half of a surrogate pair has no UTF-8, and would stop every other line from being saved."""
    return text.encode("utf-8", "replace").decode()
