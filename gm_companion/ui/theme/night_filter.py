"""What the red night theme's colours don't reach: pictures, and the text cursor.

Qt draws a text cursor by inverting what is under it, which at night is white. A red filter goes over the box.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.ui.theme.style import RED_NIGHT, colours

_LARGER_THAN_ANY_BOX = 8000


def in_red(picture: QImage) -> QImage:
    """In shades of the night's text colour. A mere filter would leave green things green."""
    red = picture.convertToFormat(QImage.Format.Format_Grayscale8).convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(red) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.fillRect(red.rect(), QColor(RED_NIGHT.text))
    return red


class _Filter(QWidget):
    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(_LARGER_THAN_ANY_BOX, _LARGER_THAN_ANY_BOX)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Takes out all blue and most green, which leaves the theme's own colours as they are."""
        if colours() is RED_NIGHT:
            with QPainter(self) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
                painter.fillRect(self.rect(), QColor(RED_NIGHT.danger))


def cover_cursor(_old: QWidget | None, box: QWidget | None) -> None:
    """For the application's `focusChanged`."""
    if not box or colours() is not RED_NIGHT:
        return
    takes_text = box.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    if takes_text and not box.findChild(_Filter):
        _Filter(box)
