"""The open campaign: take a request, and have it safe on disk before saying so."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Self

from gm_companion.campaign.groundwork import GradualGroundwork, Groundwork
from gm_companion.campaign.history import LAST_ENTRY, History, Kind, Line, Receipt
from gm_companion.campaign.merge import rebased
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Change, Focus
from gm_companion.campaign.safety import marking
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.safety import SAFETY_TABLE
from gm_companion.campaign.work import Work, completed
from gm_companion.features.files.archiving import archiving
from gm_companion.language.effects import Job, KeepSafetyNotes, Remember, SaveCopy
from gm_companion.language.file_tasks import FileTask
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.session.clocks import Clock
from gm_companion.session.judging import judge
from gm_companion.session.looks import Looks, set_look_apart
from gm_companion.session.outcome import Outcome
from gm_companion.session.reaching_back import judge_reopening
from gm_companion.session.repeats import Repeats, line_left_by
from gm_companion.session.saving.persistence import Persistence
from gm_companion.session.saving.recorder import Recorder
from gm_companion.session.saving.restoring import work_out
from gm_companion.session.tray.lines import Tray
from gm_companion.session.workers.jobs import finished, supplied
from gm_companion.storage.archive import is_archive
from gm_companion.storage.backups import Backup
from gm_companion.storage.copies.later import CatchUpAdvice
from gm_companion.storage.disk import Unreadable, Unsaved
from gm_companion.storage.pictures.folder import pictures_beside
from gm_companion.storage.safety_file import SafetyFile

SEAL_EVERY = 1000  # Entries, for a script. A live session waits for a lull.

Check = Callable[[Outcome], None]  # A last look before anything is done. It stops that by raising.


def _would_write(outcome: Outcome) -> bool:
    return outcome.kind is not None or isinstance(outcome.effect, KeepSafetyNotes)


class Session:
    """One open campaign, and the door through which it is changed.

    A `live` one, such as the window's, holds the campaign from the start, and goes on taking calls when the disk won't.
    Any other claims the campaign at its first change, and refuses what it can't save.
    """

    def __init__(self, path: Path, clock: Clock, *, live: bool = False) -> None:
        self._clock = clock
        self._live = live
        self.dice = Random()
        self.secrets_hidden = False
        self._persistence = Persistence(path, clock, live)
        self._safety = SafetyFile(self.folder)
        self.tray = Tray(self._persistence)
        self._looks = Looks()
        self._repeats = Repeats()
        self._paused = 0  # Requests that have paused before being recorded.
        self._clashes_told: object = None
        self._later_told: object = None
        self._start_timeline()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start_timeline(self) -> None:
        self._history = self._persistence.store.history
        self.timeline = self._persistence.timeline()
        self._recorder = Recorder(self._persistence, self.timeline)

    def _follow_the_store(self) -> None:
        if self._persistence.store.history is not self._history:  # It has been read afresh.
            self._start_timeline()

    @property
    def campaign(self) -> Campaign:
        return self._persistence.campaign

    @property
    def history(self) -> History:
        return self._persistence.store.history

    @property
    def path(self) -> Path:
        return self._persistence.store.path

    @property
    def folder(self) -> Path:
        return self._persistence.store.folder

    @property
    def read_only(self) -> bool:
        return not self._persistence.takes_changes

    @property
    def unsaved(self) -> int:
        """Changes that are only in memory."""
        return self._persistence.unsaved

    @property
    def trouble(self) -> str:
        """Why saving isn't working; empty when it is."""
        return self._persistence.trouble

    @property
    def cannot_journal(self) -> bool:
        """The next change would not be saved at all."""
        return bool(self._persistence.hold_trouble)

    @property
    def may_take_over(self) -> bool:
        return self._persistence.is_free

    @property
    def may_catch_up(self) -> bool:
        return self._persistence.store.later.changes > 0

    @property
    def _expects_safety_notes(self) -> bool:
        return bool(self.campaign.tables[SAFETY_TABLE])

    def backups(self) -> list[Backup]:
        return self._persistence.store.backups.all()

    def present(self, phone: str = "") -> Present:
        """With this phone's own current duel."""
        campaign = self._looks.seen_by(phone, self.campaign)
        safety = self._safety.notes(expected=self._expects_safety_notes)
        return Present(campaign, self.timeline.now(), self.secrets_hidden, safety, pictures_beside(self.folder))

    def notices(self) -> list[str]:
        """What the user should be told, once."""
        waiting = self._persistence.store.notices  # The saver's thread adds to it too.
        notices = [waiting.pop(0) for _ in range(len(waiting))]
        notices += self._about_later_changes()
        clashes = self.campaign.tables["clashes"]
        if clashes and not self._live and clashes is not self._clashes_told:  # The window shows them all the while.
            self._clashes_told = clashes
            notices.append(f"{counted(len(clashes), 'record')} changed both in the file and in the app: show clashes.")
        return [*notices, *self._safety.notices(expected=self._expects_safety_notes), *self.timeline.notices()]

    def _about_later_changes(self) -> list[str]:
        later = self._persistence.store.later
        if not (later.parted and later.changes) or later == self._later_told:
            return []
        self._later_told = later
        waiting = f"is open without {counted(later.changes, 'change')} from one of them"
        parted = f"{self.path.name} was changed in two places, and {waiting}."
        return [CatchUpAdvice(f"{parted} To merge the two, use catch up.")]

    def preview(self, request: Request, moment: Moment | None = None) -> Outcome:
        """What `submit` would do, now or at a moment to come."""
        present = self.present(request.phone)
        outcome = judge(
            present.at(moment or present.moment), self.history, request, groundwork=self._groundwork(request)
        )
        set_look_apart(outcome)
        self.timeline.allow(outcome.effect, self._live)
        if outcome.rolled:
            outcome.message = f"{outcome.odds} The dice are rolled when you press Enter.".strip()
        return outcome

    def looking_up(self, request: Request) -> Work[Outcome]:
        """The same in full, with whatever has to be read from the disk."""
        return self._judge(request, Random())

    def _judge(self, request: Request, dice: Random) -> Work[Outcome]:
        history = self.history
        present = self.present(request.phone)
        latest = partial(self._after_a_pause, present, history)
        attempt = partial(judge_reopening, present, latest, history, request, dice, self._groundwork(request))
        if self._live:
            outcome = yield from attempt()
        else:
            outcome = supplied(lambda: completed(attempt()))
        self.timeline.allow(outcome.effect, self._live)
        if isinstance(outcome.effect, FileTask):
            if outcome.effect.kind == "restore" and self._paused:  # It would take that for a later call, and keep it.
                raise Refusal(
                    "Something that you asked for earlier is still under way. Stop it or wait, and ask again."
                )
            yield from work_out(outcome.effect, outcome, self._persistence.store, latest)
        set_look_apart(outcome)
        if outcome.kind and outcome.entry > LAST_ENTRY:
            raise Refusal(f"Entries stop at e{LAST_ENTRY}. Lower `entries` and any such id in {self.path.name}.")
        return outcome

    def _judge_without_losing(self, request: Request) -> Work[Outcome]:
        """The bar is empty by now, so a line that pauses is put in the tray's file until it has been judged."""
        judging = self._judge(request, self.dice)
        if not self._live:
            return completed(judging)
        made = self.timeline.now().at
        try:
            progress = next(judging)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
        self._paused += 1
        try:
            with self.tray.holding(request, made) as key:
                yield progress
                outcome = yield from judging
        finally:
            self._paused -= 1
        outcome.request = outcome.request._replace(key=key)
        return outcome

    def _groundwork(self, request: Request) -> Groundwork:
        """A script or a phone is answered in one go."""
        return GradualGroundwork() if self._live and not request.permit else Groundwork()

    def _after_a_pause(self, present: Present, history: History) -> Present:
        """In the window, time has passed and other calls may have been taken."""
        if self.history is not history:
            raise Refusal("The campaign was read again or moved meanwhile, so that was not done. Ask again.")
        return self.present() if self._live else present

    def run(self, line: str) -> Outcome:
        """Submit a typed line."""
        return self.submit(Request(line))

    def submit(self, request: Request) -> Outcome:
        """The one door to the campaign. It raises a refusal, and then nothing has changed."""
        return completed(self.submitting(request))

    def submitting(self, request: Request, check: Check | None = None) -> Work[Outcome]:
        """The same for the window, which takes other requests in the pauses. Stopped in one, it has changed nothing."""
        self.tend()
        if again := self._repeated(request):
            return again
        if self.tray.sent_before(request):
            raise Refusal("That call has gone to the tray, and is for the referee at the computer to settle.")
        outcome = yield from self._judge_without_losing(request)
        if _would_write(outcome) and self.read_only:
            self._claim()
            if again := self._repeated(request):  # Claiming reads the journal afresh.
                return again
            outcome = yield from self._judge_without_losing(request)
        if check:
            check(outcome)
        if isinstance(outcome.effect, KeepSafetyNotes):  # First, so that a refusal leaves nothing half done.
            self._safety.write(outcome.effect.notes)
        if outcome.kind:
            self._record(outcome.kind, outcome)
        if outcome.look:
            self._turn(request.phone, outcome.look, is_saved=outcome.kind is not None)
        yield from self._take_effect(outcome)
        self._repeats.note(outcome)
        return outcome

    def answered(self, request: Request) -> Line | None:
        """The line of the journal that has the receipt for this phone and key."""
        return line_left_by(request, self.history, self._persistence.store.waiting)

    def keep_reply(self, message: str, receipt: Receipt) -> None:
        """For a request that left no line. If it comes again it gets this reply, and is not judged afresh."""
        self._recorder.reply(self.timeline.now().at, message, receipt)

    def _turn(self, phone: str, look: Change, is_saved: bool) -> None:
        """Make another duel the current one there. That needs no right to change the campaign."""
        if not phone and not is_saved:
            self.remember([look])
        focus = look.after if isinstance(look.after, Focus) else Focus()
        self._looks.turn(phone, focus, self.campaign)

    def _repeated(self, request: Request) -> Outcome | None:
        again = self._repeats.reply_to(request, self.campaign, self.history, self._persistence.store.waiting)
        if again and again.kind:
            self._say_if_unsaved(again)
        return again

    def remember(self, changes: Sequence[Change]) -> None:
        """Save bookkeeping if that is possible. What it belongs to is done, and must not be reported as refused."""
        if not changes or (self.read_only and self._live):
            return
        with suppress(Unsaved, Unreadable):
            self._claim()
            applying, _ = rebased(self.campaign, changes)
            self._recorder.aside(self.timeline.now().at, applying)

    def _claim(self) -> None:
        try:
            self._persistence.claim()
        finally:
            self._follow_the_store()

    def _record(self, kind: Kind, outcome: Outcome) -> None:
        self._recorder.record(kind, outcome)
        if not self._live and kind == "entry" and outcome.entry % SEAL_EVERY == 0:
            self.seal()
        self._say_if_unsaved(outcome)

    def _say_if_unsaved(self, outcome: Outcome) -> None:
        if self.unsaved:
            outcome.message += " NOT SAVED yet."

    def _take_effect(self, outcome: Outcome) -> Work[None]:
        """Do what the command asked for, since a command itself touches nothing."""
        if isinstance(outcome.effect, SaveCopy) and is_archive(Path(outcome.effect.path)):
            outcome.effect = self._archiving(Path(os.path.expanduser(outcome.effect.path)))
        effect = outcome.effect
        self.timeline.follow(effect)
        if isinstance(effect, SaveCopy):
            yield from self._persistence.saving_copy(Path(os.path.expanduser(effect.path)), self.timeline.now().at)
        elif isinstance(effect, FileTask) and effect.kind == "save as":
            path = Path(os.path.expanduser(effect.path))
            outcome.message = yield from self._persistence.moving_to(
                path, self.timeline.now().at, self._follow_the_move
            )
        elif isinstance(effect, FileTask):
            outcome.message = self._run_task(effect) or outcome.message
        elif isinstance(effect, Job) and not (effect.slow and self._live):  # The window has workers for those.
            answer, bookkeeping = finished(effect, effect.work(*effect.arguments), self.folder)
            self.remember(bookkeeping)
            outcome.message = answer.message
            outcome.data = answer.data
            outcome.brief = answer.brief
        elif isinstance(effect, Remember):
            self.remember(effect.changes)
        elif isinstance(effect, KeepSafetyNotes):
            self.remember([*effect.remember, *marking(self.campaign, has_notes=bool(effect.notes))])

    def _archiving(self, archive: Path) -> Job:
        if self.unsaved:
            raise Unsaved("An archive is made from the disk, which lacks the latest calls. Use save as first.")
        return archiving(self.campaign, self.path, archive, self.timeline.now().at)

    def _run_task(self, task: FileTask) -> str:
        if task.kind == "catch up" and not self.unsaved:
            self._persistence.store.caught_up()
        elif task.kind == "take over":
            if not self.read_only:
                return f"{self.path.name} is yours already."
            self._claim()
            return f"{self.path.name} can now be changed from here."
        elif task.kind == "back up":
            self._claim()
            return self._persistence.back_up_by_hand()
        return ""

    def _follow_the_move(self) -> None:
        self._history = self.history
        self._safety.move_to(self.folder)
        if self._live:
            self.tray.tend()

    def stand_aside(self) -> None:
        """Something has to be shown at once, so any saving in the background waits a moment."""
        self._persistence.stand_aside()

    def seal(self) -> None:
        completed(self.sealing())

    def sealing(self) -> Work[None]:
        if not (self.read_only or self.trouble):
            yield from self._recorder.sealing()

    def tend(self) -> None:
        """Housekeeping, before each command and each second: retry what failed, and take in what others did."""
        self._persistence.tend(self.timeline.now().at)
        self._follow_the_store()
        self._safety.look()
        if self._persistence.must_catch_up:
            self._catch_up_unasked()
        if self._live:
            self.tray.tend()
        if self._live and not self.read_only and self.timeline.speed == 1:
            self._recorder.anchor(self.timeline.now().at)

    def _catch_up_unasked(self) -> None:
        self._persistence.must_catch_up = False
        store = self._persistence.store
        if store.later.parted and self.may_catch_up:
            try:
                store.notices.append(self.run("catch up").message)
            except Refusal as refusal:
                store.notices.append(refusal.message)

    def close(self) -> None:
        if not self.read_only:
            self._persistence.finish_reading(self.timeline.now().at)
            self.tend()
            self.seal()
            self._persistence.close(self.timeline.now().at)
