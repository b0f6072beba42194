"""What is shown while no campaign is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_companion.resources import resource_path
from gm_companion.session.computer.preferences import translocation_warning
from gm_companion.ui.dialogs.recover import RecoverButton
from gm_companion.ui.pictures.adding import FileDrops
from gm_companion.ui.theme.style import RED_NIGHT, colours, px, standing_out
from gm_companion.ui.widgets.basics import button, column, label, row, set_tone


def app_icon() -> QIcon:
    return QIcon(str(resource_path("icons", "gm-companion.svg")))


class _Emblem(QWidget):
    """The icon, which at night has no white or blue."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(standing_out(72), standing_out(72))

    def paintEvent(self, event: QPaintEvent) -> None:
        icon = app_icon()
        if colours() is RED_NIGHT:
            icon = QIcon(str(resource_path("icons", "red-night", "gm-companion.svg")))
        with QPainter(self) as painter:
            icon.paint(painter, self.rect())


class Welcome(QWidget):
    def __init__(
        self,
        sample: Callable[[], object],
        practise: Callable[[], object],
        new: Callable[[], object],
        browse: Callable[[], object],
        open_path: Callable[[Path], object],
        recent: Sequence[str],
    ) -> None:
        super().__init__()
        title = label("GM Companion")
        title.setStyleSheet(f"font-size: {standing_out(34)}px; font-weight: bold")
        self.sample = button("Try the sample event", sample, tone="primary")
        self.new = button("New campaign…", new)
        self.browse = button("Open a campaign…", browse)
        self.problem = label(tone="danger", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.recover = RecoverButton()
        choices = [
            (self.sample, "A skirmish already under way, with people down and the clocks running."),
            (button("Practise a battle", practise), "The same with the clock sped up, to rehearse before the day."),
            (self.new, "For a live event, for evenings at the table, or for both. You choose the games."),
            (self.browse, "One of yours, or an archive that you were sent. Or drop it here."),
        ]
        ways_in = len(choices)
        for path in map(Path, recent[:4]):
            choices.append((button(path.stem[:28], partial(open_path, path)), f"Recent: {path}"))
        grid = QGridLayout()
        grid.setSpacing(12)
        grid.setColumnStretch(1, 1)
        for line, (choice, meaning) in enumerate(choices):
            padding = 28 if line < ways_in else 14
            choice.setMinimumSize(px(220), px(16) + padding)
            grid.addWidget(choice, line, 0)
            grid.addWidget(label(meaning, tone="muted", wrap=True), line, 1)
        about = label(
            "The clock, casualty board, duels and gazetteer for whoever runs a swashbuckling game.", wrap=True
        )
        self.misplaced = label(translocation_warning(), tone="warning", wrap=True)
        if not self.misplaced.text():
            self.misplaced.hide()
        middle = QWidget()
        middle.setLayout(
            column(
                None,
                row(_Emblem(), title, None, spacing=16),
                about,
                self.misplaced,
                grid,
                self.problem,
                row(self.recover, None),
                None,
                spacing=20,
            )
        )
        middle.setMaximumWidth(px(760))
        across = row(None, middle, None, margin=12)
        self.setLayout(across)
        across.setStretch(1, 100)
        FileDrops(self, open_path)
        self.setFocusProxy(self.sample)

    def tell(self, text: str, tone: str = "") -> None:
        self.problem.setText(text)
        set_tone(self.problem, tone)
        self.recover.hide()

    def offer_recovery(self, recover: Callable[[], object]) -> None:
        self.recover.offer(recover)
