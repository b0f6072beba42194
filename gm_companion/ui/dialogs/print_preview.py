"""The pages of a print before it is saved. A worker draws them, a few at a time."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from gm_companion.language.effects import Answer, Job
from gm_companion.language.request import Request
from gm_companion.printing.preview import PAGES_AT_ONCE, preview_job
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.loader import for_the_theme
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row, scrolling
from gm_companion.ui.widgets.inputs import tick_box

_PAUSE = 200  # Milliseconds, so that a run of ticks is drawn once.


class PrintPreview(QWidget):
    _picture = QImage()  # The page in sight. Qt sends events before `__init__` has ended.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._request: Request | None = None
        self._asked = 0  # An answer to an earlier question is dropped.
        self._pages: dict[int, bytes] = {}
        self._count: int | None = None  # Until the last page has been drawn.
        self._number = 0
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self._ask)
        self.page: QLabel = label(tone="muted", wrap=True)
        self.page.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.page.setAccessibleName("Preview of the page")
        self._area = scrolling(self.page)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setAccessibleName("Preview")
        self.earlier = compact(button("←", partial(self._turn, -1), tip="The page before"))
        self.later = compact(button("→", partial(self._turn, 1), tip="The next page"))
        self.earlier.setAccessibleName("The page before")
        self.later.setAccessibleName("The next page")
        self.place = Elided()
        self.closer = tick_box("Closer", "As wide as there is room for")
        self.closer.toggled.connect(self._fit)
        self.setMinimumWidth(px(200))
        self.setLayout(column(self._area, row(self.earlier, self.later, self.place, self.closer), spacing=4))

    def show_print(self, request: Request | None) -> None:
        """From its first page. None is nothing to print."""
        self._request = request
        self._number = 0
        self._say("Drawing the pages…" if request else "Nothing to print.")
        self.draw_again()

    def draw_again(self) -> None:
        """The campaign has changed. The page stays in sight meanwhile."""
        self._asked += 1
        self._pages = {}
        self._count = None
        self._soon.start()

    def _ask(self) -> None:
        if not self._request:
            return
        reply = self._controller.preview(self._request)
        if not (reply.outcome and isinstance(reply.outcome.effect, Job)):
            self._say(reply.message)
            return
        self._asked += 1
        first = self._number - self._number % PAGES_AT_ONCE
        job = preview_job(reply.outcome.effect, first)
        self._controller.jobs.peek(job, self, partial(self._take, self._asked, first))

    def _take(self, asked: int, first: int, answer: Answer | Refusal) -> None:
        if asked != self._asked:
            return
        if isinstance(answer, Refusal):
            self._say(answer.message)
            return
        assert answer.data
        self._pages |= enumerate(answer.data["pages"], first)
        self._count = answer.data["count"]
        if self._count:
            self._number = min(self._number, self._count - 1)
        self._show_page()

    def _turn(self, step: int) -> None:
        self._number += step
        self._show_page()

    def _show_page(self) -> None:
        if self._number not in self._pages:
            self._say("Drawing the pages…")
            self._ask()
            return
        self._picture = QImage.fromData(self._pages[self._number])
        words = f"Page {self._number + 1}"
        if self._count:
            words += f" of {self._count}"
        self.place.say(words)
        self.earlier.setEnabled(self._number > 0)
        self.later.setEnabled(self._number + 1 != self._count)
        self._fit()

    def _say(self, words: str) -> None:
        self._picture = QImage()
        self.page.setText(words)
        self.place.say("")
        self.earlier.setEnabled(False)
        self.later.setEnabled(False)

    def _fit(self) -> None:
        if self._picture.isNull():
            return
        room = self._area.maximumViewportSize()
        room.setWidth(self._area.width() - self._area.verticalScrollBar().sizeHint().width())
        if self.closer.isChecked():
            room.setHeight(self._picture.height())
        ratio = self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        scaled = self._picture.scaled(room * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        shown = QPixmap.fromImage(for_the_theme(scaled))
        shown.setDevicePixelRatio(ratio)
        self.page.setPixmap(shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._fit()
