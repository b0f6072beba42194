"""Long sums, done in another process: a busy thread would share the interpreter's lock with the window."""

import atexit
import multiprocessing
import pickle
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from gm_companion.session.worker_side import NEWS, failure, serve


class _Question(NamedTuple):
    topic: str
    number: int
    call: bytes


class _Awaited(NamedTuple):
    number: int
    then: Callable[[Any], None]
    told: Callable[[Any], None] | None
    failed: Callable[[], object] | None


class Worker(QObject):
    """Answers questions one at a time, in a process that starts with the first of them."""

    _answered = Signal(str, int, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._asked = 0
        self._awaited: dict[str, _Awaited] = {}
        courier = _Courier(self._answered.emit)
        self._courier = courier
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: courier.close())  # By then, `self` can't be touched.

    def ask(
        self,
        topic: str,
        function: Callable[..., object],
        *args: object,
        then: Callable[[Any], None],
        told: Callable[[Any], None] | None = None,
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Call `then(function(*args))` later, on this thread, unless the topic is asked about again first.

        `function` is sent by name, so it must be at the top level of its module. If `then` is a method of a widget
        that has been deleted by then, the answer is dropped. `failed` is called before a `WorkerError` is raised.
        """
        call = pickle.dumps((function, args))
        self._asked += 1
        self._awaited[topic] = _Awaited(self._asked, then, told, failed)
        self._courier.post(_Question(topic, self._asked, call))

    def close(self) -> None:
        """End the process, even in the middle of a question. Nothing is answered after this."""
        self._courier.close()
        self._awaited.clear()

    def _deliver(self, topic: str, number: int, reply: bytes) -> None:
        if topic not in self._awaited or self._awaited[topic].number != number:
            return
        _, then, told, failed = self._awaited[topic]
        if reply.startswith(NEWS):
            if told:
                told(pickle.loads(reply.removeprefix(NEWS)))
            return
        del self._awaited[topic]
        succeeded, answer = pickle.loads(reply)
        if not succeeded:
            if failed:
                failed()
            raise answer
        if isValid(getattr(then, "__self__", self)):
            then(answer)


class _Courier:
    """A thread that does all the waiting: for a question, for the process to start, and for its reply."""

    def __init__(self, deliver: Callable[[str, int, bytes], None]) -> None:
        self._deliver = deliver
        self._changed = threading.Condition()
        self._waiting: dict[str, _Question] = {}
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)
        self._process: BaseProcess | None = None
        self._pipe: Connection | None = None

    def post(self, question: _Question) -> None:
        with self._changed:
            if self._closed:
                return
            self._waiting[question.topic] = question
            self._changed.notify()
        if self._thread.ident is None:
            atexit.register(self.close)  # Or multiprocessing would end the process first, and we would restart it.
            self._thread.start()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._process:
                self._process.kill()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while question := self._next():
            reply = self._exchange(question)
            if not self._closed:
                self._deliver(question.topic, question.number, reply)
        self._stop()

    def _next(self) -> _Question | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._waiting)
            if self._closed:
                return None
            oldest = next(iter(self._waiting))
            return self._waiting.pop(oldest)

    def _exchange(self, question: _Question) -> bytes:
        """A process that has died gets one successor, in case the question is what killed it."""
        reply = b""
        for _ in range(2):
            if self._closed:
                break
            try:
                pipe = self._pipe or self._start()
                pipe.send_bytes(question.call)
                while (reply := pipe.recv_bytes()).startswith(NEWS):
                    if not self._closed:
                        self._deliver(question.topic, question.number, reply)
                return reply
            except (EOFError, OSError) as error:
                reply = failure("the worker process stopped without answering", error)
                self._stop()
        return reply

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # A fork would copy Qt's threads and locks mid-stride.
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=serve, args=(theirs,), name="worker", daemon=True)
            process.start()
        with self._changed:
            self._process = process
            if self._closed:
                process.kill()
        return self._pipe

    def _stop(self) -> None:
        with self._changed:
            process = self._process
            self._process = None
        if process:
            process.kill()
            process.join()
            process.close()
        if self._pipe:
            self._pipe.close()
            self._pipe = None
