"""Work that isn't in the campaign yet. It is kept beside the journal, so that quitting loses none of it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from gm_companion.storage.disk import replace_file, why
from gm_companion.ui.controller import Controller

Work = TypeVar("Work")


class Unfinished(QObject, Generic[Work]):
    """`gather` is asked now and then while the page shows, and as it goes. It gives None if nothing is unsaved."""

    def __init__(
        self, page: QWidget, controller: Controller, name: str, kind: type[Work], gather: Callable[[], Work | None]
    ):
        super().__init__(page)
        self._controller, self._name, self._gather = controller, name, gather
        self.kept: Work | None = None
        with suppress(OSError, msgspec.DecodeError):
            self.kept = msgspec.json.decode((controller.session.folder / name).read_bytes(), type=kind)
        self._mine = False
        self._timer = QTimer(self, interval=2000)
        self._timer.timeout.connect(self._look)
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._mine = not self._controller.session.read_only
            self._timer.start()
        elif event.type() == QEvent.Type.Hide and self._timer.isActive():
            self._timer.stop()
            self._keep()  # On quitting the campaign is closed by now, and can't say whether it was ours.
        return False

    def _look(self) -> None:
        self._mine = not self._controller.session.read_only
        self._keep()

    def _keep(self) -> None:
        if not self._mine or (work := self._gather()) == self.kept:
            return
        self.kept, file = work, self._controller.session.folder / self._name
        try:
            if work is None:
                file.unlink(missing_ok=True)
            else:
                replace_file(file, msgspec.json.encode(work))
        except OSError as error:
            self._controller.noticed.emit(f"Unsaved work can't be kept in {file}: {why(error)}")
