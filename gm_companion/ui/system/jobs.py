"""Commands' slow work, done in worker processes while play goes on."""

import gc
import pickle
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gm_companion.language.effects import Answer, Export, Fetch, Gathered, Job
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.errors import unexpected
from gm_companion.session.jobs import finished
from gm_companion.session.session import Session
from gm_companion.session.worker_side import Pickles, attempt, load
from gm_companion.ui.system.worker import Worker

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Result = TypeVar("Result")

SLICE = 0.008  # Seconds of gathering between one look at the keyboard and the next.
BREATH = 1  # Milliseconds. Unlike none, it lets keys and whatever timers are due go first.
_READING = ""  # The topic of a fetch. No file has this name.
# By the module of the work: what the worker can load while the arguments are being gathered,
_FOR_THE_WORKER = {
    "gm_companion.features.rosters.fetching": "gm_companion.features.rosters.plan",
    "gm_companion.printing.printouts": "gm_companion.printing.pdf_writer",
}
# and what the window can load while it waits, since the answer will want it.
_FOR_THE_WINDOW = {
    "gm_companion.features.rosters.fetching": (
        "gm_companion.language.sheet_keys",
        "gm_companion.features.rosters.report",
        "gm_companion.features.rosters.importing",
        "gm_companion.features.canon.commands",
    )
}


class _Task:
    def __init__(self, request: Request | None, effect: Job | Fetch, campaign: object) -> None:
        """`request` is None while only a preview wants it."""
        self.request, self.effect, self.campaign = request, effect, campaign
        self.topic = _READING if isinstance(effect, Fetch) else effect.file or "asked"
        self.shown = isinstance(effect, Fetch) or bool(effect.file)
        self.progress = ("Reading the file" if isinstance(effect, Fetch) else "Making the file", 0, 0)
        self.arguments: list[Any] = []
        self.gathering = self._gather()

    def _gather(self) -> Iterator[bool]:
        for argument in self.effect.arguments:
            self.arguments.append(Pickles() if isinstance(argument, Gathered) else argument)
            for item in argument if isinstance(argument, Gathered) else ():
                self.arguments[-1].append(pickle.dumps(item))
                yield True


class Jobs(QObject):
    ended = Signal(object, str, str)  # The request, the message, and done or refused.
    again = Signal(object)  # A request that has what it was waiting for.
    holding = Signal(bool)  # While true, the page is about to change, and is not worth painting.
    fetched = Signal()  # A preview has.
    progressed = Signal()
    _written = Signal(object, str, str)
    _to_remember = Signal(object)

    def __init__(self, session: Session, questions: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._questions = session, questions
        self._files = Worker(self)  # Its own, so that a long print holds up no answer.
        self._to_remember.connect(self._remember, Qt.ConnectionType.QueuedConnection)
        self._written.connect(self.ended, Qt.ConnectionType.QueuedConnection)
        self._tasks: dict[str, _Task] = {}
        self._given_up: object = None  # A fetch that was stopped or failed, which no preview may start again.
        self._closed = False

    @property
    def progress(self) -> tuple[str, int, int] | None:
        """Of the file in hand: what is being done, how much of it, and how much there is, if that is known."""
        return next((task.progress for task in self._tasks.values() if task.shown), None)

    def start(self, request: Request | None, effect: Job | Fetch) -> None:
        task = _Task(request, effect, self._session.campaign)
        if isinstance(effect, Fetch) and (old := self._tasks.get(_READING)) and isinstance(old.effect, Fetch):
            if old.effect.key == effect.key or (old.request and not request):  # A preview never displaces a command.
                old.request = request or old.request
                return
            if old.request:
                task.topic = f"\0{request}"
        self._tasks[task.topic] = task
        if needed := _FOR_THE_WORKER.get(effect.work.__module__):
            self.warm_up(needed)
        if task.shown:  # The command that asked for it has had the window for long enough.
            QTimer.singleShot(BREATH, self, partial(self._step, task))
        else:
            self._step(task)
        self.progressed.emit()

    def fetch(self, effect: Fetch) -> None:
        """For a preview: nothing is run when it arrives."""
        if effect.key != self._given_up:
            self.start(None, effect)

    def warm_up(self, *modules: str) -> None:
        """While the GM is choosing a file, the worker can be starting, and loading what it will need."""
        self._files.ask("\0", load, modules, then=lambda _: None)

    def in_turns(self, run: Callable[[], Result], show: Callable[[Result], object]) -> None:
        """An import changes everything. Running it, showing it and painting it each get a turn of their own."""

        def then(result: Result) -> None:
            try:
                if not self._closed:
                    show(result)
            finally:
                QTimer.singleShot(BREATH, self, partial(self.holding.emit, False))

        self.holding.emit(True)
        try:
            result = run()
        except Exception:
            self.holding.emit(False)
            raise
        QTimer.singleShot(BREATH, self, partial(then, result))

    def try_again(self) -> None:
        self._given_up = None

    @property
    def reading(self) -> bool:
        return any(isinstance(task.effect, Fetch) for task in self._tasks.values())

    def stop(self) -> None:
        """All work on files. None is written until it is whole, so nothing is left behind."""
        stopped = [task for task in self._tasks.values() if task.shown]
        self._files.close()
        self._files = Worker(self)
        for task in stopped:
            self._give_up(task)
            if task.request:
                self.ended.emit(task.request, "Stopped. Nothing was written or changed.", "refused")

    def _step(self, task: _Task) -> None:
        if self._tasks.get(task.topic) is not task:
            return
        until = monotonic() + SLICE
        try:
            while next(task.gathering, False):
                if monotonic() > until:
                    QTimer.singleShot(0, self, partial(self._step, task))
                    return
            (self._files if task.shown else self._questions).ask(
                task.topic,
                attempt,
                task.effect.work,
                task.arguments,
                then=partial(self._arrived if isinstance(task.effect, Fetch) else self._end, task),
                told=partial(self._told, task),
                failed=partial(self._give_up, task),
            )
        except Exception:
            self._give_up(task)
            raise
        self._load(_FOR_THE_WINDOW.get(task.effect.work.__module__, ()))

    def _load(self, modules: tuple[str, ...]) -> None:
        """One to a turn."""

        def load_first() -> None:
            import_module(modules[0])
            self._load(modules[1:])

        if modules:
            QTimer.singleShot(BREATH, self, load_first)

    def _arrived(self, task: _Task, answer: object) -> None:
        """Unpacking it, the collection that so many new objects bring on, and using it would be one long stall."""
        gc.collect(0)
        QTimer.singleShot(BREATH, self, partial(self._end, task, answer))

    def _told(self, task: _Task, progress: tuple[str, int, int]) -> None:
        task.progress = progress
        self.progressed.emit()

    def _give_up(self, task: _Task) -> None:
        if isinstance(task.effect, Fetch):
            self._given_up = task.effect.key
        self._drop(task)

    def _drop(self, task: _Task) -> bool:
        """Says whether it was still wanted."""
        if wanted := self._tasks.get(task.topic) is task:
            del self._tasks[task.topic]
            self.progressed.emit()
        return wanted

    def _end(self, task: _Task, answer: Any) -> None:
        request, job = task.request, task.effect
        if not self._drop(task):
            return
        if isinstance(job, Fetch):
            job.keep(answer)
            if request:
                self.again.emit(request)
            self.fetched.emit()
            return
        if isinstance(answer, Refusal):
            self.ended.emit(request, answer.message, "refused")
        elif job.file:
            self._writer.submit(self._write, request, job, answer)
        elif self._session.campaign is task.campaign:
            self.ended.emit(request, answer.message, "done")

    @cached_property
    def _writer(self) -> "ThreadPoolExecutor":
        """A stick can take a second to sync a PDF."""
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1)

    def _write(self, request: Request | None, job: Job, answer: Answer | Export) -> None:
        try:
            export = finished(job, answer, self._session.folder)
            self._to_remember.emit(export)
            self._written.emit(request, export.answer.message, "done")
        except Refusal as refusal:
            self._written.emit(request, refusal.message, "refused")
        except Exception as error:
            self._written.emit(request, unexpected(error, f"writing {job.file}"), "refused")

    def _remember(self, export: Export) -> None:
        if not self._closed:
            self._session.remember(export.remember)

    def close(self) -> None:
        self._closed = True
        if "_writer" in vars(self):
            self._writer.shutdown()
        self._tasks.clear()
        self._files.close()
