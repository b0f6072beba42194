"""The checklist's window: a row for each thing, with its state, what was found, what to do, and a button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QWidget

from gm_companion.session.computer.checklist import Finding, State, Step, summary
from gm_companion.ui.dialogs.checklist.checker import Checker
from gm_companion.ui.dialogs.player.beside import SideDialog, bring_forward
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.shell.window import MainWindow
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import button, column, compact, label, row, scrolling, set_tip, set_tone

TITLE = "Before the event"
_TONES = {
    State.READY: "good",
    State.TO_DO: "",
    State.CAREFUL: "warning",
    State.FAILED: "danger",
    State.SKIPPED: "muted",
}
_LABELS = {
    Step.PLAY: "Play it",
    Step.HEARD: "Yes",
    Step.NOT_HEARD: "No",
    Step.UNMUTE: "Unmute",
    Step.SLEEP_IS_OFF: "Sleep is off",
    Step.MOVE: "Move it…",
    Step.CLOCK_IS_RIGHT: "It is right",
    Step.TRUE_SPEED: "True speed",
    Step.BACK_UP: "Back up now",
    Step.COPY: "Save a copy…",
    Step.PHONES: "Phones…",
}
_BRIEF_TITLES = {"Staying awake": "Awake", "Disk space": "Disk", "Copy on a stick": "Stick"}


def open_checklist(window: QWidget) -> None:
    """There is only ever one."""
    if isinstance(window, MainWindow) and window.body and not bring_forward(window, ChecklistDialog):
        ChecklistDialog(window, window.body)


def _room_for(widget: QLabel, texts: list[str]) -> None:
    widget.ensurePolished()
    widget.setFixedWidth(max(map(widget.fontMetrics().horizontalAdvance, texts)) + 6)


class CheckRow(QFrame):
    """Its height doesn't follow its words, so no button moves under the pointer."""

    def __init__(self, title: str, titles: list[str], take: Callable[[Step], object], *, brief: bool) -> None:
        super().__init__()
        self._take = take
        self.finding = Finding(State.TO_DO, "", "")
        self.title = label(title, role="heading")
        self.state = label(role="heading")
        self.found = label()
        self.advice = label(tone="muted", wrap=True)
        self.buttons = [compact(button("", partial(self._press, place))) for place in range(2)]
        _room_for(self.title, titles)
        _room_for(self.state, [state.value for state in State])
        holder = QWidget()
        holder.setLayout(row(*self.buttons, spacing=4))
        holder.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, _LABELS.values())) + px(14))
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 1, 4, 1)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.state, 0, 0, 2, 1)
        grid.addWidget(self.title, 0, 1, 2, 1)
        grid.addWidget(self.found, 0, 2, 2 if brief else 1, 1)
        grid.addWidget(holder, 0, 3, 2, 1)
        grid.setColumnStretch(2, 1)
        line = self.fontMetrics().lineSpacing()
        if brief:
            self.setFixedHeight(line + 14)
        else:
            self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(self.advice, 1, 2)
            self.setFixedHeight(3 * line + 10)
        self.setProperty("role", "card")

    def show_finding(self, finding: Finding) -> None:
        if finding == self.finding:
            return
        self.finding = finding
        tone = _TONES[finding.state]
        self.state.setText(finding.state.value)
        set_tone(self.state, tone)
        set_tone(self, tone if tone in ("warning", "danger") else "")
        self.found.setText(finding.found)
        self.advice.setText(finding.advice)
        set_tip(self, finding.advice)
        for place, each in enumerate(self.buttons):
            self._show_button(each, finding.steps[place] if place < len(finding.steps) else None)

    def _show_button(self, widget: QPushButton, step: Step | None) -> None:
        if step:
            widget.setText(_LABELS[step])
            widget.setAccessibleDescription(f"{self.title.text()}: {self.finding.found}. {self.finding.advice}")
        elif widget.hasFocus():
            self.buttons[0].setFocus()
        widget.setVisible(step is not None)

    def _press(self, place: int) -> None:
        self._take(self.finding.steps[place])


class ChecklistDialog(SideDialog):
    """With large text there is no room for every row's advice, so the foot has that of the row in hand."""

    def __init__(self, window: MainWindow, body: WindowBody) -> None:
        super().__init__(body)
        self.setWindowTitle(TITLE)
        self._checker = Checker(self, window, body)
        self._is_brief = cramped()
        self._pointed_at: CheckRow | None = None
        names = list(self._checker.findings())
        titles = [_BRIEF_TITLES.get(name, name) for name in names] if self._is_brief else names
        self.rows = {
            name: CheckRow(title, titles, self._checker.take, brief=self._is_brief)
            for name, title in zip(names, titles, strict=True)
        }
        self.foot = label(role="" if self._is_brief else "title", wrap=True)
        if self._is_brief:
            self.foot.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        listing = QWidget()
        listing.setLayout(column(*self.rows.values(), None, spacing=2))
        foot = row(self.foot, button("Close", self.close))
        foot.setStretch(0, 1)
        self.setLayout(column(scrolling(listing), foot, margin=6, spacing=4))
        self._follow_the_pointer()
        self._checker.changed.connect(self._refresh)
        window.power.set_checked(True)
        self.destroyed.connect(partial(window.power.set_checked, False))
        self._refresh()
        height = listing.sizeHint().height() + foot.sizeHint().height() + 18
        show_with_room(self, 960, round(height * 100 / px(100)))

    def _follow_the_pointer(self) -> None:
        for each in self.rows.values():
            for part in (each, *each.buttons):
                part.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn) and isinstance(watched, QWidget):
            for each in self.rows.values():
                if each.isAncestorOf(watched):
                    self._point_at(each)
        return super().eventFilter(watched, event)

    def _point_at(self, row: CheckRow) -> None:
        self._pointed_at = row
        self._show_foot()

    def _refresh(self) -> None:
        for name, finding in self._checker.findings().items():
            self.rows[name].show_finding(finding)
        self._show_foot()

    def _show_foot(self) -> None:
        text = summary(each.finding for each in self.rows.values())
        if self._is_brief and (each := self._pointed_at):
            self.setWindowTitle(f"{TITLE}: {text}")
            text = f"{each.title.text()}: {each.finding.advice}"
        self.foot.setText(text)
