"""What a photograph costs: bringing it in, and the longest that the window's thread waits while it is decoded."""

import random
import time
from collections.abc import Iterator

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gm_companion.features.pictures.views import PictureView, PinView
from gm_companion.session.computer.preferences import home
from gm_companion.storage.pictures.intake import take_in
from gm_companion.ui.pictures.canvas import PictureCanvas
from tests.benchmarks.figure import Figure

PINS = 100


def figures() -> Iterator[Figure]:
    application = QApplication.instance() or QApplication([])
    dice = random.Random(1)
    noise = dice.randbytes(400 * 300 * 4)
    source = home() / "photograph.jpg"
    QImage(noise, 400, 300, QImage.Format.Format_RGB32).scaled(QSize(4000, 3000)).save(str(source))
    began = time.perf_counter()
    taken = take_in(str(source), home() / "pictures")
    yield Figure("Bringing in a 12-megapixel photograph, in a worker", time.perf_counter() - began, "s")

    canvas = PictureCanvas()
    canvas.resize(900, 600)
    canvas.show()
    application.processEvents()
    pins = tuple(PinView(dice.uniform(0, 100), dice.uniform(0, 100), f"Place {number}") for number in range(PINS))
    canvas.show_view(home() / "pictures", PictureView(*taken, pins))
    waits = []
    while canvas.loader.busy:
        began = time.perf_counter()
        time.sleep(0.001)
        application.processEvents()
        waits.append(time.perf_counter() - began)
    began = time.perf_counter()
    canvas.repaint()
    waits.append(time.perf_counter() - began)
    canvas.close()
    yield Figure(f"Showing it with {PINS} pins: the window's longest wait", max(waits) * 1000, "ms", 100)
