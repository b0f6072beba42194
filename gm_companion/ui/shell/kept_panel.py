"""Under the rail: the lines that were entered and not recorded, for as long as there are any."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gm_companion.session.unrecorded import KeptLine
from gm_companion.ui.controller import Controller
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row, set_tip, set_tone

MOST_IN_SIGHT = 6
MOST_WHEN_CRAMPED = 2
_NO_REASON = "Untick Hide secrets, on the World tab, to see more."


class KeptRow(QWidget):
    """One line, with its buttons."""

    def __init__(self, controller: Controller, bar: CommandBar, kept: KeptLine) -> None:
        super().__init__()
        entered = f"{controller.present.moment.local(kept.at):%H:%M}"
        shown = bar.as_shown(kept.line)
        self.words = Elided()
        self.words.say(shown)
        self.mend = button("Mend", partial(bar.mend, kept), tip="Put it back in the bar. It keeps its time.")
        self.dismiss = button("✕", partial(bar.dismiss, kept), tip="Dismiss it, unrecorded")
        self.mend.setAccessibleName(f"Mend {shown}")
        self.mend.setEnabled(bar.may_show(kept.line))
        self.dismiss.setAccessibleName(f"Dismiss {shown}")
        reason = _NO_REASON if controller.session.secrets_hidden else kept.reason[:500]
        set_tip(self, f"{entered}  {shown}\n{reason}")
        parts: list[QWidget] = [self.words, compact(self.mend), compact(self.dismiss)]
        if not cramped():
            parts.insert(0, label(entered, tone="muted"))
        self.setLayout(row(*parts, spacing=4))


class KeptPanel(QFrame):
    """The list of kept lines. The latest is on top, so that the panel grows upwards and no row moves."""

    def __init__(self, controller: Controller, bar: CommandBar) -> None:
        super().__init__()
        self._controller = controller
        self._bar = bar
        self.rows: list[KeptRow] = []
        self.setProperty("role", "card")
        self.setAccessibleName("Not recorded")
        set_tone(self, "warning")
        self.heading = label(role="heading", tone="warning")
        self._list = QScrollArea(widgetResizable=True)
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.viewport().setAutoFillBackground(False)
        self.setLayout(column(self.heading, self._list, margin=6, spacing=2))
        self.hide()
        bar.kept_changed.connect(self.refresh)

    def refresh(self) -> None:
        lines = self._bar.kept.lines
        self.rows = [KeptRow(self._controller, self._bar, kept) for kept in reversed(lines)]
        if old := self._list.takeWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()  # One of its buttons may be in the middle of a click.
        self.setVisible(bool(lines))
        if not lines:
            return
        self.heading.setText(f"▲ NOT RECORDED · {len(lines)}")
        holder = QWidget()
        holder.setLayout(column(*self.rows, spacing=2))
        self._list.setWidget(holder)
        holder.setAutoFillBackground(False)
        most = MOST_WHEN_CRAMPED if cramped() else MOST_IN_SIGHT
        in_sight = min(len(lines), most)
        self._list.setFixedHeight(in_sight * (self.rows[0].sizeHint().height() + 2) - 2)
        self.setFixedHeight(self.sizeHint().height())
