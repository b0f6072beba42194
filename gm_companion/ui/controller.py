"""Between the open campaign and the widgets. Every button and every typed line goes through `submit`."""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.language.effects import Fetch, Job
from gm_companion.language.grammar import Missing
from gm_companion.language.request import Request
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.session.absence import Absence
from gm_companion.session.errors import unexpected
from gm_companion.session.outcome import Outcome
from gm_companion.session.session import Session
from gm_companion.session.watch import Watch
from gm_companion.storage.pace import stand_aside

if TYPE_CHECKING:
    from gm_companion.ui.system.jobs import Jobs
    from gm_companion.ui.system.worker import Worker

UNSEEN_TICK = 10_000
LULL = 60_000
SLOW_WORK = 600


class Reply(NamedTuple):
    request: Request
    message: str
    state: str  # done, refused, told; or, before Enter: preview, unfinished, doubtful.
    offers: tuple[Offer, ...] = ()
    outcome: Outcome | None = None


class Controller(QObject):
    updated = Signal(bool)  # True if more has changed than the countdowns' digits.
    replied = Signal(object)
    noticed = Signal(str)  # In passing.
    warned = Signal(str)  # To stay until it has been read.
    rang = Signal(str)
    selected = Signal()
    secrecy_changed = Signal()  # Hide secrets has been ticked, or unticked.
    hired = Signal()  # `jobs` has been made.
    returned = Signal(object)  # From a gap in which play went on.

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session, self.watch = session, Watch()
        self.present = session.present()
        self._selected: str | None = None
        self.unseen = False  # No window is showing, so only what falls due needs waking for.
        self._absence, self._tidied = Absence(session), session.timeline.real()
        # One ticker, on the second, and one timer for the next alarm.
        self._ticker, self._due = (QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer) for _ in "ab")
        self._ticker.timeout.connect(self.tick)
        self._due.timeout.connect(self._look)

    @property
    def person(self) -> Anyone | None:
        """Whoever is selected, on every tab."""
        person = self.present.campaign.people.get(self._selected or "")
        return None if not person or person.removed else person

    @property
    def character(self) -> Character | None:
        """The same, if they play Lace & Steel."""
        return person if (person := self.person) and plays(person, Sheet) else None

    @cached_property
    def worker(self) -> "Worker":
        from gm_companion.ui.system.worker import Worker

        return Worker(self)

    @cached_property
    def jobs(self) -> "Jobs":
        from gm_companion.ui.system.jobs import Jobs

        jobs = self.jobs = Jobs(self.session, self.worker, self)
        jobs.ended.connect(lambda *reply: self.replied.emit(Reply(*reply)))
        jobs.again.connect(self.ring_first)
        jobs.again.connect(lambda request: jobs.in_turns(lambda: self._perform(request), self._tell))
        jobs.fetched.connect(lambda: self.updated.emit(False))
        self.hired.emit()
        return jobs

    def select_at_first(self, among: Sequence[str]) -> None:
        """Never after a removal, or a double click on Remove would take someone else too."""
        if among and self._selected is None:
            self.select(among[0])

    def select(self, character_id: str | None) -> None:
        if character_id != self._selected:
            self._selected = character_id
            self.selected.emit()

    def hide_secrets(self, hidden: bool) -> None:
        self.session.secrets_hidden = hidden
        self.secrecy_changed.emit()

    def tick(self) -> None:
        speed, utc = self.session.timeline.speed, self.session.present().moment.utc
        self._ticker.start(UNSEEN_TICK if self.unseen else 1000 - utc % 1000 if speed == 1 else max(200, 1000 // speed))
        try:  # The ticker came first, so that no fault can stop it.
            self.session.tend()
        finally:
            self._look()
        self._seal_in_a_lull()

    def ring_first(self) -> None:
        """Before work that holds the window for a few tenths of a second: an alarm that near is waited for and rung."""
        if self.watch.next_ring:
            wait = (self.watch.next_ring[0] - self.session.present().moment.at) / self.session.timeline.speed
            if wait <= SLOW_WORK:
                time.sleep(max(0, wait + 1) / 1000)
                self._look()

    def _seal_in_a_lull(self) -> None:
        now, next_at = self.session.timeline.real(), self.watch.next_at
        if now - self._tidied >= LULL and (next_at is None or next_at - self.present.moment.at >= LULL // 4):
            self._tidied = now
            self.session.seal()

    def run(self, line: str, *, select: bool = True) -> Reply:
        """Submit a line that somebody typed."""
        return self.submit(Request(line), select=select)

    def submit(self, request: Request, *, select: bool = True) -> Reply:
        """`select`: the first character whom it concerns becomes the selected one."""
        return self._tell(self._perform(request), select)

    def _perform(self, request: Request) -> Reply:
        stand_aside()
        if self._absence.overdue:  # Typed before the first tick after sleep: the gap comes first.
            self._look()
        self._tidied = self.session.timeline.real()
        try:
            outcome = self.session.submit(request)
            reply = Reply(request, outcome.message, "done", outcome=outcome)
        except Refusal as refusal:
            reply = Reply(request, refusal.message, "refused", refusal.offers)
        except Exception as error:
            reply = Reply(request, unexpected(error, f"running “{request.line or request.command}”"), "refused")
        return reply

    def _tell(self, reply: Reply, select: bool = True) -> Reply:
        concerns = reply.outcome.concerns if reply.outcome and select else []
        if moved := bool(concerns and concerns[0] != self._selected):
            self._selected = concerns[0]
        self._look()
        if moved:
            self.selected.emit()
        self.replied.emit(reply)
        if reply.outcome and (isinstance(job := reply.outcome.effect, Fetch) or (isinstance(job, Job) and job.slow)):
            self.jobs.start(reply.request, job)
        return reply

    def preview(self, request: Request | str) -> Reply:
        request = Request(request) if isinstance(request, str) else request
        try:
            outcome = self.session.preview(request)
            if isinstance(outcome.effect, Fetch):
                self.jobs.fetch(outcome.effect)
            return Reply(request, outcome.message, "preview", outcome=outcome)
        except Refusal as refusal:
            state = "unfinished" if isinstance(refusal, Missing) else "doubtful"
            return Reply(request, refusal.message, state, refusal.offers)

    def _look(self) -> None:
        self.present = self.session.present()
        news = self.watch.look(self.present)
        self._due.stop()
        if self.watch.next_ring:  # What makes no sound can wait for the tick.
            wait = -((self.present.moment.at - self.watch.next_ring[0]) // self.session.timeline.speed)
            if wait <= UNSEEN_TICK + 1000:
                self._due.start(wait)
        if gap := self._absence.look(self.present, bool(self.watch.rail) and self.watch.next_at is not None):
            self.returned.emit(gap)
        if news.sound:
            stand_aside()
            self.rang.emit(news.sound)
        if news.notices:
            self.noticed.emit(" · ".join(news.notices[:20]))
        for notice in self.session.notices():
            self.warned.emit(notice)
        self.updated.emit(news.changed)

    def close(self) -> None:
        self.leave()
        self.session.close()

    def leave(self) -> None:
        """The campaign stays open, for another controller to take."""
        self._absence.note()
        self._ticker.stop()
        self._due.stop()
        for started in {"worker", "jobs"} & vars(self).keys():
            getattr(self, started).close()
