"""Turning what was accepted into lines of the journal, with the bookkeeping that goes before and after."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from gm_companion.campaign.history import Kind, Line, Receipt, packed
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change, Person
from gm_companion.campaign.sealing import sealing
from gm_companion.campaign.work import Work, pause
from gm_companion.features.clock.deadlines import still_acknowledged
from gm_companion.language.command import COMMANDS
from gm_companion.language.file_tasks import FileTask
from gm_companion.session.outcome import Outcome
from gm_companion.session.saving.persistence import Persistence
from gm_companion.session.timeline import Timeline
from gm_companion.storage.disk import Unsaved

SWEEPING = 10  # A command that alters or removes this many records gets a backup first.


class Recorder:
    def __init__(self, persistence: Persistence, timeline: Timeline) -> None:
        self._persistence = persistence
        self._timeline = timeline

    def record(self, kind: Kind, outcome: Outcome) -> None:
        if reason := _reason_to_back_up(outcome):
            self._persistence.back_up(f"before {reason}")
        if outcome.reopened:
            self._persistence.keep(Line(0, "aside", outcome.at, records=outcome.reopened), outcome.before)
        self.anchor(outcome.at)
        line = _line_for(kind, outcome)
        if isinstance(outcome.effect, FileTask) and outcome.effect.kind == "catch up":
            self._keep_catching_up(line, outcome)
        elif outcome.before is self._persistence.campaign:  # Its state has been worked out already.
            self._persistence.keep(line, outcome.campaign)
        else:
            self._keep(line, outcome.changes)
        self._rearm_alarms()

    def aside(self, at: int, changes: Sequence[Change]) -> None:
        """Save changes that are no entry, and no step for undo."""
        self._keep(_aside(at, changes), changes)

    def reply(self, at: int, message: str, receipt: Receipt) -> None:
        """Save the reply to a request that changed nothing."""
        self._keep(Line(0, "aside", at, message=message, receipt=receipt), [])

    def anchor(self, at: int) -> None:
        """Record how the timeline now stands to the wall clock, if that has changed."""
        old = self._persistence.anchor
        if changes := self._timeline.anchoring(old, f"a{self._next_serial}-{at}", at):
            self.aside(at, changes)

    def sealing(self) -> Work[None]:
        """Seal whatever history is old enough. It gives up if anything else is saved meanwhile."""
        present = self._present()
        changes = yield from sealing(present, self._next_serial)
        if not changes:
            return
        line = _aside(present.moment.at, changes)
        yield from pause(changes, "Sealing old history")
        sealed = present.campaign.applied(changes)
        yield from present.of(sealed).working_out()
        if self._persistence.campaign is present.campaign and self._persistence.takes_changes:
            self._persistence.back_up("before sealing")
            with suppress(Unsaved):
                self._persistence.keep(line, sealed)

    @property
    def _next_serial(self) -> int:
        return self._persistence.store.history.serial + 1

    def _present(self) -> Present:
        return Present(self._persistence.campaign, self._timeline.now())

    def _keep(self, line: Line, changes: Sequence[Change]) -> None:
        self._persistence.keep(line, self._persistence.campaign.applied(changes))

    def _keep_catching_up(self, line: Line, outcome: Outcome) -> None:
        """One entry has all the changes, so that one undo takes them back. Then each gets its row in the Chronicle."""
        later = self._persistence.store.later
        self._keep(replace(line, kind="entry", brings=later.progress), outcome.changes)
        rows = [replace(row, at=outcome.at) for row in later.retold_with_receipts(under=outcome.entry)]
        with suppress(Unsaved):  # The changes are saved, and must not be reported as refused.
            self._persistence.keep_rows(rows)

    def _rearm_alarms(self) -> None:
        """An alarm whose deadline has been put back must ring again."""
        present = self._present()
        old = present.campaign.alarms
        if not old.acknowledged:
            return
        new = Alarms(still_acknowledged(present))
        if new != old:
            with suppress(Unsaved):  # The command itself is saved, and must not be reported as refused.
                self.aside(present.moment.at, [Change("alarms", "alarms", old, new)])


def _aside(at: int, changes: Sequence[Change]) -> Line:
    return Line(0, "aside", at, records=packed(changes))


def _line_for(kind: Kind, outcome: Outcome) -> Line:
    """It gets its serial number when it is saved."""
    line = Line(0, kind, outcome.at, records=packed(outcome.changes))
    request = outcome.request
    if kind == "aside" and not request.key:
        return line
    line = replace(line, command=outcome.command, author=outcome.author, message=outcome.message)
    if request.key:
        receipt = Receipt(request.key, outcome.data, outcome.offers, request.phone, outcome.is_read_back)
        line = replace(line, receipt=receipt)
    if kind == "aside":
        return line
    return replace(
        line,
        entry=outcome.entry,
        words=outcome.words,
        happened=outcome.happened,
        overruled=outcome.overruled,
        gist=outcome.gist,
    )


def _reason_to_back_up(outcome: Outcome) -> str:
    """What to call the command, if it deserves a backup beforehand."""
    if declared := COMMANDS[outcome.command].backup_before:
        return declared
    altered = [change for change in outcome.changes if change.before]
    if sum(map(_is_a_removal, altered)) > 1:
        return "a removal"
    return outcome.command if len(altered) >= SWEEPING else ""


def _is_a_removal(change: Change) -> bool:
    is_still_here = isinstance(change.after, Person) and not change.after.removed
    return change.table == "characters" and not is_still_here
