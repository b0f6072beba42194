"""Long sums, done in another process: a busy thread would share the interpreter's lock with the window."""

import pickle
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from gm_companion.session.workers.courier import Courier, Question
from gm_companion.session.workers.worker_side import NEWS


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
        courier = Courier(self._answered.emit)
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
        self._courier.post(Question(topic, self._asked, call))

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
