"""The rail, the cue that is due and the tray, and when they are open."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_companion.campaign.subjects import Subject
from gm_companion.features.clock.rail import Urgent
from gm_companion.ui.controller import Controller
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.pointer import Pointer
from gm_companion.ui.shell.side.due_cue import DueCue
from gm_companion.ui.shell.side.folded_strip import FoldedStrip
from gm_companion.ui.shell.side.rail import Rail
from gm_companion.ui.shell.tray.actions import TrayActions
from gm_companion.ui.shell.tray.panel import TrayPanel
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import column, row

CALM = 60_000  # Milliseconds with nothing urgent, before it folds.
ROWS_KEPT = 4  # For the rail, however full the tray is.


class SideColumn(QWidget):
    """It opens for each new urgent thing, and folds after a calm. Opened by hand, it stays so.

    Either would move the tab's controls, so both wait for the pointer. Meanwhile the strip says what is urgent.
    """

    def __init__(
        self,
        controller: Controller,
        tray: TrayActions,
        bar: CommandBar,
        pointer: Pointer,
        is_needed: Callable[[], bool],
    ) -> None:
        """`is_needed`: by the open tab, urgent or not."""
        super().__init__()
        self._controller = controller
        self._waiting = tray
        self._pointer = pointer
        self._bar = bar
        self._is_needed = is_needed
        self._is_pinned = False
        self._put_away: set[object] = set()  # What was urgent when it was folded by hand.
        self._urgent_at = 0
        self.strip = FoldedStrip()
        self.rail = Rail(controller, self.fold)
        self.due_cue = DueCue(controller)
        self.tray = TrayPanel(controller, tray, bar, self._room_for_tray)
        self.panels = QWidget()
        self.panels.setLayout(column(self.rail, self.due_cue, self.tray, spacing=2))
        self.panels.hide()
        self.setLayout(row(self.strip, self.panels, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)  # It never makes the window taller.
        self.strip.clicked.connect(self.pin)
        self.tray.wanted.connect(self.open)
        self.due_cue.wanted.connect(self.open)
        tray.changed.connect(self.settle)
        pointer.left.connect(self.settle)

    @property
    def is_open(self) -> bool:
        return not self.panels.isHidden()

    def refresh(self, subjects: frozenset[Subject], is_counting_down: bool) -> None:
        if subjects or is_counting_down:
            self.rail.refresh(Subject.DEADLINES in subjects)
        if subjects:
            self.due_cue.refresh()
        self.settle()
        self.tray.refresh()

    def open(self) -> None:
        self._put_away = set()
        self._urgent_at = self._now()
        self._show(True)

    def pin(self) -> None:
        self._is_pinned = True
        self.open()

    def fold(self) -> None:
        self._is_pinned = False
        self._put_away = self._urgent_things()
        self._show(False)
        self._label_strip()

    def toggle(self) -> None:
        if self.is_open:
            self.fold()
        else:
            self.pin()

    def enter(self) -> None:
        self.open()
        self.rail.enter()

    def settle(self) -> None:
        """Open or fold, if it is time to."""
        self._settle(self._pointer.is_busy, CALM)

    def settle_at_once(self) -> None:
        """For when the tab changes, and everything in it with that."""
        self._settle(must_wait=False, calm=0)

    def _settle(self, must_wait: bool, calm: int) -> None:
        if not self.is_open:
            urgent = self._urgent_things()
            self._put_away &= urgent
            if urgent - self._put_away and not must_wait:
                self.open()
        elif self._is_needed() or self._waiting.items or any(map(self._is_pressing, self._controller.watch.rail)):
            self._urgent_at = self._now()
        elif self._now() - self._urgent_at >= calm and not must_wait and not self._is_in_use():
            self._show(False)
        if not self.is_open:
            self._label_strip()

    def _is_in_use(self) -> bool:
        return self._is_pinned or self.rail.rows.hasFocus() or bool(self._bar.text() or self._controller.watch.alarms)

    def _now(self) -> int:
        return self._controller.session.timeline.real()

    def _is_pressing(self, row: Urgent) -> bool:
        return row.is_pressing(self._controller.present)

    def _urgent_things(self) -> set[object]:
        """A row that changes its rank, as a timer does in its last minute, is a new thing."""
        rows = filter(self._is_pressing, self._controller.watch.rail)
        alarms = self._controller.watch.alarms
        things: set[object] = {
            *((row.deadline.kind, row.subject, row.rank) for row in rows),
            *(alarm.key for alarm in alarms),
            *self._waiting.items,
        }
        if self._is_needed():
            things.add("the tab")
        return things

    def _show(self, is_open: bool) -> None:
        if is_open == self.is_open:
            return
        self.strip.setHidden(is_open)
        self.panels.setVisible(is_open)
        if is_open:
            self.tray.refresh()

    def _label_strip(self) -> None:
        """What is most pressing comes first, since large text cuts the end off."""
        present = self._controller.present
        rows = self._controller.watch.rail
        pressing = list(filter(self._is_pressing, rows))
        parts = []
        tone = ""
        if pressing:
            parts.append(self.rail.heading.text())
            tone = "warning"
        elif not self._waiting.items:
            parts.append("Nothing urgent")
        if first := next(iter(pressing or rows), None):
            parts.append(f"{first.time(present)}  {first.title()}")
        if self._waiting.items:
            place = len(parts) if pressing else 0
            parts.insert(place, f"▲ {len(self._waiting.items)} in the tray")
            tone = "warning"
        if any(row.deadline.kind == "death" for row in pressing):
            tone = "danger"
        self.strip.say("  ·  ".join(parts), tone)

    def _room_for_tray(self) -> int:
        """The rail keeps enough for everyone who is dying or due."""
        rows = self._controller.watch.rail
        deaths = sum(urgent.deadline.kind == "death" for urgent in rows)
        kept = max(deaths, min(ROWS_KEPT, len(rows)), 2)
        room = self.height() - px(26) - kept * self.rail.rows.verticalHeader().defaultSectionSize()
        if self.due_cue.isVisible():
            room -= self.due_cue.sizeHint().height()
        return room
