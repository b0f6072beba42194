"""The two ways in for a picture: the file chooser, and dropping a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.pictures.arguments import visible_pictures
from gm_companion.language.effects import Fetch
from gm_companion.language.request import Request
from gm_companion.litter import is_litter
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.file_chooser import ask_open
from gm_companion.ui.widgets.popups import Menu

_KINDS = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.tif *.tiff)"
_IN_ONE_MENU = 20


def ask_picture(parent: QWidget, controller: Controller, then: Callable[[Path], object]) -> None:
    controller.jobs.warm_up("gm_companion.storage.pictures.intake", "gm_companion.storage.pictures.pixels")
    ask_open(parent, controller, "Choose a picture", _KINDS, then)


def offer_pictures(menu: Menu, controller: Controller, then: Callable[[Picture], object]) -> None:
    """An item for each of the campaign's. Many are parted into branches, like the volumes of an encyclopaedia."""
    pictures = visible_pictures(controller.present)
    for start in range(0, len(pictures), _IN_ONE_MENU):
        some = pictures[start : start + _IN_ONE_MENU]
        branch = menu
        if len(pictures) > _IN_ONE_MENU:
            branch = menu.branch(f"{some[0].name} – {some[-1].name}")
        for picture in some:
            branch.add(picture.name, partial(then, picture))


class Arrival(QObject):
    """Submits a `picture add`, and calls `then` with the picture once a worker has brought it in."""

    def __init__(
        self, parent: QObject, controller: Controller, request: Request, then: Callable[[Picture], object]
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self._request = request
        self._then = then
        controller.replied.connect(self._hear)
        controller.submit(request, select=False)

    def _hear(self, reply: Reply) -> None:
        outcome = reply.outcome
        if reply.request is not self._request or (outcome and isinstance(outcome.effect, Fetch)):
            return
        self.deleteLater()
        if outcome and outcome.data:
            self._then(outcome.campaign.tables["pictures"][outcome.data["id"]])


class FileDrops(QObject):
    """Lets files on this computer be dropped on a widget. An address from a browser is no file, and is not fetched."""

    def __init__(self, widget: QWidget, dropped: Callable[[Path], object], *, several: bool = False) -> None:
        super().__init__(widget)
        self._dropped = dropped
        self._several = several
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # Entering and moving are kinds of it.
            return False
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        files = [file for file in files if not is_litter(file)]
        if not files:
            return False
        if len(files) > 1 and not self._several:
            event.ignore()
            return True
        event.setDropAction(Qt.DropAction.CopyAction)  # Or a file manager may delete the original.
        event.accept()
        if event.type() == QEvent.Type.Drop:
            for file in files:
                self._dropped(file)
        return True
