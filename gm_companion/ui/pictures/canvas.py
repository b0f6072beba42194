"""A picture with its pins, fitted to the room that it has. It takes no input."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.features.pictures.views import PictureView, PinView
from gm_companion.ui.pictures.loader import MISSING, PictureLoader, draw_placeholder, for_the_theme
from gm_companion.ui.pictures.pins import PlacedPin, draw_pin, placed
from gm_companion.ui.theme.style import colours, px
from gm_companion.world.illustrations import LONGEST_SIDE


class PictureCanvas(QWidget):
    def __init__(self, most_pixels: int = LONGEST_SIDE) -> None:
        """`most_pixels` is how fine a copy it keeps, along the longer side."""
        super().__init__()
        self.setAccessibleName("Picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.view: PictureView | None = None
        self.image: QImage | None = None
        self.pin_text = px(13)  # Pixels.
        self.empty = ""  # What it says when it has no picture.
        self.missing = MISSING
        self.chosen = ""  # A pin's id.
        self.loader = PictureLoader(self)
        self._finest = QSize(most_pixels, most_pixels)
        self._folder: Path | None = None
        self._fitted = QImage()
        self._fitted_for: object = None

    def show_view(self, folder: Path | None, view: PictureView | None) -> None:
        if (folder, view) == (self._folder, self.view):
            return
        is_same_file = bool(view and self.view and view.file == self.view.file)
        self._folder = folder
        self.view = view
        if not is_same_file:
            self.loader.cancel()
            self.image = None
            self.look_for_file()
        self.setAccessibleDescription("; ".join(f"{pin.label} {pin.state}".strip() for pin in self.pins))
        self.update()

    def look_for_file(self) -> None:
        """One that was missing may have been put back."""
        if self.view and self.image is None and not self.loader.busy:
            self.loader.load(self._folder, self.view.file, self._finest, self._arrived)

    def _arrived(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    @property
    def pins(self) -> tuple[PinView, ...]:
        return self.view.pins if self.view else ()

    def picture_box(self) -> QRectF:
        """Where the whole picture is."""
        if not self.view:
            return QRectF(self.rect())
        size = QSizeF(self.view.width, self.view.height).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF(QPointF(), size)
        box.moveCenter(QRectF(self.rect()).center())
        return box

    def placed_pins(self) -> list[PlacedPin]:
        return placed(self.pins, self.picture_box(), QRectF(self.rect()), self._pin_font())

    def _pin_font(self) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(self.pin_text)
        font.setBold(True)
        return font

    def showEvent(self, event: QShowEvent) -> None:
        self.look_for_file()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = self.picture_box()
            if self.image is not None:
                self._draw_image(painter, self.image, box)
            elif self.view:
                draw_placeholder(painter, box.toRect() & self.rect(), "" if self.loader.busy else self.missing)
            elif self.empty:
                draw_placeholder(painter, self.rect(), self.empty)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._pin_font())
            for each in self.placed_pins():
                draw_pin(painter, each, chosen=bool(self.chosen) and each.pin.id == self.chosen)

    def _draw_image(self, painter: QPainter, image: QImage, box: QRectF) -> None:
        """A painter shrinks an image by skipping pixels, which breaks up a map's lettering. So it is given one that
        has been halved, with care, until it is near the size that is wanted."""
        width = image.width()
        while width > 1 and width / 2 >= box.width() * self.devicePixelRatioF():
            width //= 2
        wanted = (image.cacheKey(), width, colours())
        if wanted != self._fitted_for:
            self._fitted_for = wanted
            self._fitted = for_the_theme(image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, self._fitted)
