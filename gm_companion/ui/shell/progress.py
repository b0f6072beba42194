"""How far a print, an import, a restore or other long work has got. It is there only while one is under way."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, row

AT_ONCE = 150  # Milliseconds. Work that is over by then would only make the window jump.


class ProgressLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._jobs = controller.jobs
        self.words = Elided()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(px(220))
        self.stop = button("Stop", self._jobs.stop, tip="Nothing is written or changed.")
        layout = row(self.words, self.bar, self.stop)
        layout.setContentsMargins(8, 2, 8, 2)
        self.setLayout(layout)
        self.hide()
        self._soon = QTimer(self, singleShot=True, interval=AT_ONCE)
        self._soon.timeout.connect(self.show)
        self._jobs.progressed.connect(self._refresh)

    def _refresh(self) -> None:
        progress = self._jobs.progress
        if not progress:
            self._soon.stop()
            self.hide()
            return
        doing, done, total, can_stop = progress
        self.stop.setEnabled(can_stop)
        words = f"{doing}: {done:,} of {total:,}" if total else f"{doing}…"
        self.words.say(words)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if self.isHidden() and not self._soon.isActive():
            self._soon.start()
