"""Carrying questions to a worker process, and its answers back."""

import atexit
import multiprocessing
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from gm_companion.session.workers.worker_side import NEWS, failure, serve

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


class Question(NamedTuple):
    topic: str
    number: int
    call: bytes


class Courier:
    """A thread that does all the waiting: for a question, for the process to start, and for its reply."""

    def __init__(self, deliver: Callable[[str, int, bytes], None]) -> None:
        self._deliver = deliver
        self._changed = threading.Condition()
        self._waiting: dict[str, Question] = {}
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)
        self._process: BaseProcess | None = None
        self._pipe: Connection | None = None

    def post(self, question: Question) -> None:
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

    def _next(self) -> Question | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._waiting)
            if self._closed:
                return None
            oldest = next(iter(self._waiting))
            return self._waiting.pop(oldest)

    def _exchange(self, question: Question) -> bytes:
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
        # On Windows we hold its end of the pipe until it has taken that, so its death before then would close nothing.
        if self._pipe not in wait([self._pipe, process.sentinel]):
            raise EOFError("It stopped as it was starting.")
        self._pipe.recv_bytes()  # Its greeting.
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
