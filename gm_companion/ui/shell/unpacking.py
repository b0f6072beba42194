"""Unpacking an archive in a worker process, so that a large one holds up no alarm."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gm_companion.rules.refusal import Refusal
from gm_companion.session.workers.worker_side import attempt
from gm_companion.storage.archive import unpack_archive
from gm_companion.storage.scratch import clear_scratch, scratch_beside
from gm_companion.ui.system.worker import Worker


class Unpacking(QObject):
    """It begins at once."""

    done = Signal(Path)  # The new campaign's file.
    refused = Signal(str)

    def __init__(self, parent: QObject, archive: Path, now: int) -> None:
        super().__init__(parent)
        self._scratch = scratch_beside(archive)
        self._worker = Worker(self)
        arguments = [archive, now, self._scratch]
        self._worker.ask("unpack", attempt, unpack_archive, arguments, then=self._end, failed=self.stop)

    def stop(self) -> None:
        """Whatever is half unpacked is cleared away."""
        self._worker.close()
        clear_scratch(self._scratch)

    def _end(self, answer: Path | Refusal) -> None:
        self.stop()
        if isinstance(answer, Refusal):
            self.refused.emit(answer.message)
        else:
            self.done.emit(answer)
