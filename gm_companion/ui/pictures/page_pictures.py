"""The pictures on a page of rich text."""

from functools import partial

from PySide6.QtCore import QObject, QSize, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.loader import MISSING, PictureLoader, for_the_theme, placeholder
from gm_companion.world.illustrations import SOURCE

_SHARPNESS = 2  # For a dense screen.


class PagePictures(QObject):
    """A browser's `loadResource` returns `image_at(url)` and nothing else, so it opens no file by itself."""

    def __init__(self, page: QTextBrowser) -> None:
        super().__init__(page)
        self._page = page
        self._controller: Controller | None = None
        self.loader = PictureLoader(self)

    def use(self, controller: Controller) -> None:
        """Say whose pictures they are."""
        self._controller = controller

    def image_at(self, url: QUrl) -> QImage:
        """A blank of the right shape, until the picture has been decoded."""
        found = SOURCE.fullmatch(url.toString())
        if not found or not self._controller:
            return placeholder(QSize(120, 40), MISSING)
        size = QSize(int(found[2]), int(found[3]))
        folder = self._controller.present.picture_folder
        self.loader.load(folder, found[1], size * _SHARPNESS, partial(self._arrived, QUrl(url), size))
        return placeholder(size, "")

    def _arrived(self, url: QUrl, size: QSize, image: QImage | None) -> None:
        shown = placeholder(size, MISSING) if image is None else for_the_theme(image)
        self._page.document().addResource(QTextDocument.ResourceType.ImageResource, url, shown)
        self._page.viewport().update()
