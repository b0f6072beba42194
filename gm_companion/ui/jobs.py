"""Commands' slow work, done in worker processes while play goes on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from gm_companion.app.jobs import finished
from gm_companion.app.session import Session
from gm_companion.commands.effects import Answer, Job
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.worker import Worker


def _attempt(work: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer | Refusal:
    try:
        return work(*arguments)
    except Refusal as refusal:
        return refusal


class Jobs(QObject):
    ended = Signal(str, str, str)  # The line, the message, and done or refused.

    def __init__(self, session: Session, questions: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._questions = session, questions
        self._files = Worker(self)  # Its own, so that a long print holds up no answer.

    def start(self, line: str, job: Job) -> None:
        worker = self._files if job.file else self._questions
        then = partial(self._end, line, job, self._session.campaign)
        worker.ask(job.file or "asked", _attempt, job.work, job.arguments, then=then)

    def _end(self, line: str, job: Job, campaign: object, answer: Answer | Refusal) -> None:
        try:
            if isinstance(answer, Refusal):
                raise answer
            if job.file or self._session.campaign is campaign:
                self.ended.emit(line, finished(job, answer, self._session.folder).message, "done")
        except Refusal as refusal:
            self.ended.emit(line, refusal.message, "refused")

    def close(self) -> None:
        self._files.close()
