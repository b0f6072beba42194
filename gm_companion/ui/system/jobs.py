"""Commands' slow work, done in worker processes while play goes on."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from gm_companion.campaign.work import Progress
from gm_companion.language.effects import Answer, Export, Fetch, Gathered, Job
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.session import Session
from gm_companion.session.workers.jobs import finished
from gm_companion.session.workers.worker_side import Pickles, attempt, load
from gm_companion.storage.scratch import clear_scratch
from gm_companion.ui.system.backlog import Backlog
from gm_companion.ui.system.worker import Worker
from gm_companion.ui.widgets.slices import Slices

STOPPED = "Stopped. Nothing was written or changed."

# A task replaces any other of its topic, which is the name of its file, or one of these. No file has such a name.
_READING = "\0reading"
_ASKED = "\0asked"
_PEEKING = "\0peeking"
_WARMING_UP = "\0warming up"


class _Task:
    def __init__(self, request: Request | None, effect: Job | Fetch, campaign: object) -> None:
        self.request = request  # None while only a preview wants it.
        self.effect = effect
        self.campaign = campaign
        if isinstance(effect, Fetch):
            self.topic = _READING
            self.progress = Progress("Reading the file")
        else:
            self.topic = effect.file or _ASKED
            self.progress = Progress("Making the file")
        self.has_a_file = self.topic != _ASKED
        self.then: Callable[[Any], None] | None = None  # Takes the answer, in place of any reply.


class Jobs(QObject):
    ended = Signal(object, str, str)  # The request, the message, and done or refused.
    again = Signal(object, object)  # A request that has what it was waiting for: as it was asked, and to be judged.
    fetched = Signal()  # A preview has.
    progressed = Signal()
    # From the writer's thread.
    _written = Signal(object, str, str)
    _to_remember = Signal(object)

    def __init__(self, session: Session, questions: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._questions = questions
        self._files = Worker(self)  # Its own, so that a long print holds up no answer.
        self._writer = ThreadPoolExecutor(1)  # A stick can take a second to sync a PDF.
        self._to_remember.connect(self._remember, Qt.ConnectionType.QueuedConnection)
        self._written.connect(self.ended, Qt.ConnectionType.QueuedConnection)
        self._tasks: dict[str, _Task] = {}
        self.backlog = Backlog(self)
        self.backlog.progressed.connect(self.progressed)
        self._given_up: object = None  # A fetch that was stopped or failed, which no preview may start again.
        self._closed = False

    @property
    def progress(self) -> Progress | None:
        """Of the request that is waiting, or else of the file in hand."""
        of_files = (task.progress for task in self._tasks.values() if task.has_a_file)
        return self.backlog.progress or next(of_files, None)

    @property
    def reading(self) -> bool:
        return any(isinstance(task.effect, Fetch) for task in self._tasks.values())

    def start(self, request: Request | None, effect: Job | Fetch) -> None:
        task = _Task(request, effect, self._session.campaign)
        old = self._tasks.get(_READING)
        if isinstance(effect, Fetch) and old and isinstance(old.effect, Fetch):
            if old.effect.key == effect.key:
                old.request = request or old.request
                return
            if old.request and not request:  # A preview never displaces a command,
                return
            if old.request:  # and nor does another command.
                task.topic = f"{_READING} {request}"
        self._tasks[task.topic] = task
        QTimer.singleShot(0, self, partial(self._begin, task))  # The reply is shown first.
        self.progressed.emit()

    def fetch(self, effect: Fetch) -> None:
        """For a preview: nothing is run when it arrives."""
        if effect.key != self._given_up and not effect.writes:
            self.start(None, effect)

    def peek(self, job: Job, asker: QObject, then: Callable[[Any], None]) -> None:
        """Do a job that has no file, and give its answer or refusal to `then`, if the asker is still there."""
        task = _Task(None, job, self._session.campaign)
        task.topic = _PEEKING
        task.then = lambda answer: then(answer) if isValid(asker) else None
        self._tasks[task.topic] = task
        self._begin(task)

    def warm_up(self, *modules: str) -> None:
        """While the GM is choosing a file, the worker can be starting, and loading what it will need.

        In the benchmark that halves the wait for an import of 500 rows, from 790 ms to 370.
        """
        self._files.ask(_WARMING_UP, load, modules, then=lambda _: None)

    def try_again(self) -> None:
        self._given_up = None

    def stop(self) -> None:
        """The waiting requests, or else all work on files. None is written until it is whole, so nothing is left."""
        if self.backlog.progress:
            self.backlog.stop()
            return
        stopped = [task for task in self._tasks.values() if task.has_a_file]
        self._end_work_on_files()
        self._files = Worker(self)
        for task in stopped:
            self._give_up(task)
            if task.request:
                self.ended.emit(task.request, STOPPED, "refused")

    def close(self) -> None:
        self._closed = True
        self._writer.shutdown()
        self._end_work_on_files()
        self._tasks.clear()

    def _end_work_on_files(self) -> None:
        """The worker is killed, so it can't clear up after itself."""
        self._files.close()
        for task in self._tasks.values():
            if isinstance(task.effect, Job) and task.effect.scratch:
                clear_scratch(task.effect.scratch)

    def _is_wanted(self, task: _Task) -> bool:
        return self._tasks.get(task.topic) is task

    def _begin(self, task: _Task) -> None:
        slices = Slices(self)
        slices.run(self._hand_over(task), slices.deleteLater)

    def _hand_over(self, task: _Task) -> Iterator[None]:
        """Gathers its arguments, an item to a step, and then asks the worker."""
        arguments: list[Any] = []
        try:
            for argument in task.effect.arguments:
                if not isinstance(argument, Gathered):
                    arguments.append(argument)
                    continue
                pickles = Pickles()
                arguments.append(pickles)
                for item in argument:
                    pickles.append(pickle.dumps(item))
                    yield
                    if not self._is_wanted(task):
                        return
            if self._is_wanted(task):
                self._ask(task, arguments)
        except Exception:
            self._give_up(task)
            raise

    def _ask(self, task: _Task, arguments: list[Any]) -> None:
        worker = self._files if task.has_a_file or task.then else self._questions
        worker.ask(
            task.topic,
            attempt,
            task.effect.work,
            arguments,
            then=partial(self._end, task),
            told=partial(self._told, task),
            failed=partial(self._give_up, task),
        )

    def _told(self, task: _Task, progress: tuple[str, int, int]) -> None:
        task.progress = Progress(*progress)
        self.progressed.emit()

    def _give_up(self, task: _Task) -> None:
        if isinstance(task.effect, Fetch):
            self._given_up = task.effect.key
        self._drop(task)

    def _drop(self, task: _Task) -> None:
        if self._is_wanted(task):
            del self._tasks[task.topic]
            self.progressed.emit()

    def _end(self, task: _Task, answer: Any) -> None:
        if not self._is_wanted(task):
            return
        self._drop(task)
        effect = task.effect
        if task.then:
            task.then(answer)
        elif isinstance(effect, Fetch):
            effect.keep(answer)
            if task.request:
                self.again.emit(task.request, effect.only_for or task.request)
            self.fetched.emit()
        elif isinstance(answer, Refusal):
            self.ended.emit(task.request, answer.message, "refused")
        elif effect.file:
            self._writer.submit(self._write, task.request, effect, answer)
        elif self._session.campaign is task.campaign:
            self.ended.emit(task.request, answer.message, "done")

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
