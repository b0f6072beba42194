"""Long sums, done in another process: a busy thread would share the interpreter's lock with the window."""

import atexit
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid


class WorkerError(Exception):
    """A question that failed. The traceback from the other process is attached as a note."""


class _Question(NamedTuple):
    topic: str
    number: int
    call: bytes


class _Awaited(NamedTuple):
    number: int
    then: Callable[[Any], None]
    told: Callable[[Any], None] | None
    failed: Callable[[], object] | None


_NEWS = b"n"  # Starts a message that isn't yet the answer. No pickle starts so.
_to_the_window: list[Connection] = []


def tell(news: object) -> None:
    """From inside a question: its asker's `told` is called with this."""
    for pipe in _to_the_window:
        pipe.send_bytes(_NEWS + pickle.dumps(news))


class Worker(QObject):
    """Answers questions one at a time, in a process that starts with the first of them."""

    _answered = Signal(str, int, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._asked = 0
        self._awaited: dict[str, _Awaited] = {}
        self._courier = courier = _Courier(self._answered.emit)
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: courier.close())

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
        if reply.startswith(_NEWS):
            if told:
                told(pickle.loads(reply[1:]))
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
            return None if self._closed else self._waiting.pop(next(iter(self._waiting)))

    def _exchange(self, question: _Question) -> bytes:
        """A process that has died gets one successor, in case the question is what killed it."""
        reply = b""
        for _ in range(2):
            if self._closed:
                break
            try:
                pipe = self._pipe or self._start()
                pipe.send_bytes(question.call)
                while (reply := pipe.recv_bytes()).startswith(_NEWS):
                    if not self._closed:
                        self._deliver(question.topic, question.number, reply)
                return reply
            except (EOFError, OSError) as error:
                reply = _failure("the worker process stopped without answering", error)
                self._stop()
        return reply

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # A fork would copy Qt's threads and locks mid-stride.
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), name="worker", daemon=True)
            process.start()
        with self._changed:
            self._process = process
            if self._closed:
                process.kill()
        return self._pipe

    def _stop(self) -> None:
        with self._changed:
            process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
            process.close()
        if self._pipe:
            self._pipe.close()
            self._pipe = None


def _failure(message: str, error: Exception) -> bytes:
    """As text, since the error itself may not pickle, or may bring its library into the window's process."""
    failure = WorkerError(message)
    failure.add_note("".join(traceback.format_exception(error)))
    return pickle.dumps((False, failure))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group, and is the app's to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _give_way()
    _to_the_window.append(pipe)
    try:
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    except (EOFError, OSError):
        return


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((True, function(*args)))
    except Exception as error:
        return _failure(f"{type(error).__name__}: {error}", error)


def _die_with_parent() -> None:
    """The pipe's closing would go unnoticed until the question in hand was done."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _give_way() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would otherwise spin on every core.
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
