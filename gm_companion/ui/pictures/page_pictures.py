"""The pictures on a page of rich text."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.loader import MISSING, PictureLoader, for_the_theme, placeholder
from gm_companion.world.illustrations import SOURCE

_SHARPNESS = 2  # Enough for a dense screen.


class PagePictures(QObject):
    """A browser's `loadResource` returns `image_at(url)` and nothing else, so it opens no file by itself."""

    def __init__(self, page: QTextBrowser) -> None:
        super().__init__(page)
        self._page = page
        self._controller: Controller | None = None
        self.loader = PictureLoader(self)
        self._images: dict[str, tuple[QSize, QImage | None]] = {}  # By source, with the size that the page gives each.
        page.viewport().installEventFilter(self)

    def use(self, controller: Controller) -> None:
        """Say whose pictures they are."""
        self._controller = controller
        controller.replied.connect(self._look_for_missing)

    def forget(self) -> None:
        """Before the page is given other markup. Its document would keep every picture that it had ever shown."""
        self.loader.cancel()
        self._images.clear()
        self._page.document().clear()

    def image_at(self, url: QUrl) -> QImage:
        """A blank of the right shape, until the picture has been decoded."""
        found = SOURCE.fullmatch(url.toString())
        if not found or not self._controller:
            return placeholder(QSize(120, 40), MISSING)
        size = QSize(int(found[2]), int(found[3]))
        self._load(found[0], size)
        return placeholder(size, "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            for source in self._images:
                self._hand_over(source)
        return False

    def _load(self, source: str, size: QSize) -> None:
        found = SOURCE.fullmatch(source)
        if found and self._controller:
            folder = self._controller.present.picture_folder
            self.loader.load(folder, found[1], size * _SHARPNESS, partial(self._arrived, source, size))

    def _look_for_missing(self) -> None:
        for source, (size, image) in self._images.items():
            if image is None:
                self._load(source, size)

    def _arrived(self, source: str, size: QSize, image: QImage | None) -> None:
        self._images[source] = size, image
        self._hand_over(source)

    def _hand_over(self, source: str) -> None:
        """At the size that it is drawn at, since a document shrinks a picture by skipping pixels."""
        size, image = self._images[source]
        document = self._page.document()
        room = self._page.viewport().width() - 2 * document.documentMargin()
        width = max(1, round(min(size.width(), room) * self._page.devicePixelRatioF()))
        if image is None:
            image = placeholder(QSize(width, max(1, width * size.height() // size.width())), MISSING)
        else:
            image = for_the_theme(image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(source), image)
        self._page.viewport().update()
