"""Work that isn't in the campaign yet. It is kept beside the journal, so that quitting loses none of it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from gm_companion.storage.disk import replace_file, why
from gm_companion.ui.controller import Controller

Work = TypeVar("Work")


class Unfinished(QObject, Generic[Work]):
    """Keeps one page's unsaved work in the file `name`. `kept` is what that file holds.

    `gather` is asked for the work now and then while the page shows, and as it goes. It gives None if there is none.
    """

    def __init__(
        self, page: QWidget, controller: Controller, name: str, kind: type[Work], gather: Callable[[], Work | None]
    ):
        super().__init__(page)
        self._controller = controller
        self._name = name
        self._gather = gather
        self.kept: Work | None = None
        with suppress(OSError, msgspec.DecodeError):
            self.kept = msgspec.json.decode(self._file.read_bytes(), type=kind)
        self._mine = False  # The campaign is open for writing, so its folder is ours to write in.
        self._timer = QTimer(self, interval=2000)
        self._timer.timeout.connect(self._look)
        page.installEventFilter(self)

    @property
    def _file(self) -> Path:
        return self._controller.session.folder / self._name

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
        if not self._mine:
            return
        work = self._gather()
        if work == self.kept:
            return
        self.kept = work
        try:
            if work is None:
                self._file.unlink(missing_ok=True)
            else:
                replace_file(self._file, msgspec.json.encode(work))
        except OSError as error:
            self._controller.noticed.emit(f"Unsaved work can't be kept in {self._file}: {why(error)}")
