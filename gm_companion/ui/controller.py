"""Between the open campaign and the widgets. Every button and every typed line goes through `submit`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.work import Progress, Work
from gm_companion.features.chronicle.commands import undo
from gm_companion.features.safety.typed_lines import for_the_log
from gm_companion.language.effects import Fetch, Job
from gm_companion.language.grammar import Missing
from gm_companion.language.request import Request
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import plain
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.hurry import Hurry
from gm_companion.session.live import LiveSession, News
from gm_companion.session.outcome import Outcome
from gm_companion.session.session import Session
from gm_companion.session.tray.cautions import Caution, Held, caution_before, hold_if_in_doubt
from gm_companion.session.tray.reports import is_a_report, reported_by
from gm_companion.ui.system.jobs import STOPPED, Jobs
from gm_companion.ui.system.worker import Worker
from gm_companion.ui.widgets.slices import Slices

MOST_NOTICES = 20


class Reply(NamedTuple):
    request: Request
    message: str
    state: str  # done, refused, held, told; or, before Enter: preview, unfinished, doubtful.
    offers: tuple[Offer, ...] = ()
    outcome: Outcome | None = None
    caution: Caution | None = None  # Why it is held, or would be.
    is_waiting: bool = False  # It has been taken on, and a second reply will say what came of it.


def _done(request: Request, outcome: Outcome) -> Reply:
    return Reply(request, outcome.reply, "done", outcome=outcome)


def _refused(request: Request, error: Exception) -> Reply:
    if isinstance(error, Held):
        return Reply(request, error.caution.message, "held", caution=error.caution)
    if isinstance(error, Refusal):
        return Reply(request, error.message, "refused", error.offers)
    words = for_the_log(request.line) or request.command
    return Reply(request, unexpected(error, f"running “{words}”"), "refused")


class Controller(QObject):
    """Gives a live session its timer, turns its news into signals, and holds what this window has selected."""

    changed = Signal(object)  # At each tick and after each request: the subjects that have changed, if any.
    updated = Signal(bool)  # The same, for a widget that only asks whether there are any.
    replied = Signal(object)
    noticed = Signal(str)  # In passing.
    warned = Signal(object)  # Text, to stay until it has been read.
    rang = Signal(str)
    selected = Signal()
    secrecy_changed = Signal()  # Hide secrets has been ticked, or unticked.
    strayed = Signal(str, str)  # A call was typed into a box that is for something else: the line, and the box's name.
    doubt_wanted = Signal(str)  # A character's id.
    returned = Signal(object)  # From a gap in which play went on.

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.present = session.present()
        self.live = LiveSession(session)
        self.live.listeners.append(self._hear)
        self._chores = Slices(self)
        self.live.do_chore = self._chores.run
        self.watch = self.live.watch
        self._hurry = Hurry(session, self.watch)
        self.worker = Worker(self)
        self.planner = Worker(self)  # For triage plans alone, which must never wait behind someone's odds.
        self.jobs = Jobs(session, self.worker, self)
        self.jobs.ended.connect(self._job_ended)
        self.jobs.again.connect(self._submit_again)
        self.jobs.fetched.connect(partial(self._announce, frozenset()))
        self.jobs.backlog.done.connect(self._done_at_last)
        self.jobs.backlog.failed.connect(self._failed_at_last)
        self.jobs.backlog.stopped.connect(self._stopped)
        self.serves_phones = False
        self.reporter = ""  # The referee whose calls are coming in, if one has been chosen.
        self._selected: str | None = None
        self._lines_before_the_backlog = 0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._wake)

    @property
    def person(self) -> Anyone | None:
        """Whoever is selected, on every tab."""
        person = self.present.campaign.people.get(self._selected or "")
        if person and not person.removed:
            return person
        return None

    @property
    def character(self) -> Character | None:
        """The same, if they play Lace & Steel."""
        person = self.person
        if person and plays(person, Sheet):
            return person
        return None

    def select_at_first(self, among: Sequence[str]) -> None:
        """Never after a removal, or a double click on Remove would take someone else too."""
        if among and self._selected is None:
            self.select(among[0])

    def select(self, character_id: str | None) -> None:
        if character_id != self._selected:
            self._selected = character_id
            self.selected.emit()

    def show_doubt(self, character_id: str) -> None:
        """Bring their oldest open doubt forward in the tray."""
        self.doubt_wanted.emit(character_id)

    def hide_secrets(self, hidden: bool) -> None:
        self.session.secrets_hidden = hidden
        self.secrecy_changed.emit()
        self.live.tell()

    def run(self, line: str, *, select: bool = True) -> Reply:
        """Submit a line that somebody typed."""
        return self.submit(Request(line), select=select)

    def submit(self, request: Request, *, select: bool = True, insisting: bool = False) -> Reply:
        """`select`: the first character whom it concerns becomes the selected one.

        Unless `insisting`, a death ruling or the event's end is held while something in the tray bears on it.
        """
        reply = self._carry_out(request, insisting)
        self._show(reply, select)
        return reply

    def with_reporter(self, request: Request) -> Request:
        """With the chosen referee as its author, if it is a report."""
        if reported_by(request, self.reporter) is request:
            return request
        return self.preview(request).request

    def preview(self, request: Request) -> Reply:
        """What `submit` would reply. Nothing is changed."""
        reported = reported_by(request, self.reporter)
        reply = self._preview(reported)
        if reported is not request and reply.outcome and not any(map(is_a_report, reply.outcome.commands)):
            return self._preview(request)
        return reply

    def _preview(self, request: Request) -> Reply:
        try:
            outcome = self.session.preview(self._hurry.allowed_for(request))
        except Refusal as refusal:
            state = "unfinished" if isinstance(refusal, Missing) else "doubtful"
            return Reply(request, refusal.message, state, refusal.offers)
        if isinstance(outcome.effect, Fetch):
            self.jobs.fetch(outcome.effect)
        return Reply(
            request, outcome.message, "preview", outcome=outcome, caution=caution_before(self.session, outcome)
        )

    def tick(self) -> None:
        """Now, without waiting for the timer. The first one starts it."""
        try:
            self.live.tick()
        finally:
            self._set_timer()

    def close(self) -> None:
        self.leave()
        self.session.close()

    def leave(self) -> None:
        """The campaign stays open, for another controller to take."""
        self.jobs.backlog.finish()
        self._chores.stop()
        self.live.leave()
        self._timer.stop()
        self.worker.close()
        self.planner.close()
        self.jobs.close()

    def _carry_out(self, request: Request, insisting: bool) -> Reply:
        try:
            request = self.with_reporter(request)
            if reply := self._about_the_backlog(request):
                return reply
            made = self.session.timeline.now().at
            check = None if insisting else partial(hold_if_in_doubt, self.session)
            work = self.live.carrying_out(self._hurry.allowed_for(request), check)
            progress = next(work)
        except StopIteration as end:
            return _done(request, end.value)
        except Exception as error:
            return _refused(request, error)
        request = request.made_by(made)
        self._put_in_the_backlog(request, work, progress)
        return Reply(request, f"{progress.doing}… Calls can go on meanwhile.", "done", is_waiting=True)

    def _put_in_the_backlog(self, request: Request, work: Work[Outcome], progress: Progress) -> None:
        self._lines_before_the_backlog = len(self.session.history.shown)
        self.jobs.backlog.add(request, work, progress)

    def _done_at_last(self, request: Request, outcome: Outcome) -> None:
        """By now the referee may be busy with somebody else, so the selection is left alone."""
        self._show(_done(request, outcome), select=False)

    def _failed_at_last(self, request: Request, error: Exception) -> None:
        self._show(_refused(request, error), select=False)

    def _stopped(self, request: Request) -> None:
        self._show(Reply(request, STOPPED, "told"), select=False)

    def _about_the_backlog(self, request: Request) -> Reply | None:
        """A second press must not do a waiting request twice, nor an undo take back the entry before it."""
        waiting = self.jobs.backlog.requests
        if not waiting:
            return None
        for each in waiting:
            if request._replace(made=each.made, key=each.key) == each:
                return Reply(each, "That is under way already.", "done", is_waiting=True)
        is_the_latest = len(self.session.history.shown) == self._lines_before_the_backlog
        if is_the_latest and self._is_a_plain_undo(request) and self.jobs.backlog.stop_latest():
            return Reply(request, "Stopped what was under way, before it changed anything.", "done")
        return None

    def _is_a_plain_undo(self, request: Request) -> bool:
        """One that names no entry, whether or not the entry before could be undone at once."""
        if request == undo.request() or plain(request.line) == undo.name:
            return True
        outcome = self._preview(request).outcome
        return bool(outcome and outcome.in_english and outcome.shorthand == undo.name)

    def _show(self, reply: Reply, select: bool) -> None:
        outcome = reply.outcome
        was_selected = self._selected
        if select and outcome and outcome.concerns:
            self._selected = outcome.concerns[0]  # Before the news, so that the tab is redrawn only once.
        elif select and outcome and outcome.selects:
            self._selected = outcome.selects
        has_moved = self._selected != was_selected
        self.live.tell()
        if has_moved:
            self.selected.emit()
        self.replied.emit(reply)
        effect = outcome.effect if outcome else None
        if isinstance(effect, Fetch) or (isinstance(effect, Job) and effect.slow):
            self.jobs.start(reply.request, effect)

    def _job_ended(self, request: Request, message: str, state: str) -> None:
        self.replied.emit(Reply(request, message, state))

    def _submit_again(self, request: Request, to_judge: Request) -> None:
        """The file that it was waiting for has been read."""
        self._put_in_the_backlog(request, self.live.carrying_out(to_judge), Progress("Taking it in"))

    def _wake(self) -> None:
        try:
            self.live.wake()
        finally:
            self._set_timer()

    def _set_timer(self) -> None:
        self._timer.start(self.live.until_wake())

    def _hear(self, news: News) -> None:
        self.present = news.present
        self._set_timer()
        if news.sound:  # Before anything is drawn.
            self.rang.emit(news.sound)
        self._hurry.note_alarms()
        if news.gap:
            self.returned.emit(news.gap)
        if news.notices:
            self.noticed.emit(" · ".join(news.notices[:MOST_NOTICES]))
        for warning in news.warnings:
            self.warned.emit(warning)
        self._announce(news.subjects)

    def _announce(self, subjects: frozenset[Subject]) -> None:
        self.changed.emit(subjects)
        self.updated.emit(bool(subjects))
