"""The key under the map."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_companion.ui.tabs.atlas.colouring import Badge
from gm_companion.ui.tabs.atlas.inks import Inks, inks
from gm_companion.ui.tabs.atlas.lettering import SECRET, badge_size, draw_badge, draw_symbol, symbol_radius
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.flow import flow

_SYMBOLS = {"capital": "Capital or city state", "city": "City", "own": "Your own"}
_NOTES = {"within": "(Name) Somewhere near", "secret": "{} Secret"}
_MOST_KEYS = 16
_LONGEST = 28

Sample = Callable[[QPainter, Inks], None]


class Key(QWidget):
    """One line of the legend: a sample, and what it means."""

    def __init__(self, text: str, sample: Sample | None = None, sample_width: int = 0) -> None:
        super().__init__()
        self.text = " ".join(text.split())[:_LONGEST]
        self._sample = sample
        self._indent = sample_width + px(3) if sample else 0
        self.setAccessibleName(self.text)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(
            self._indent + metrics.horizontalAdvance(self.text) + px(8), max(metrics.height(), badge_size()[1])
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect().adjusted(self._indent, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text)
            if self._sample:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(0, self.height() // 2)
                self._sample(painter, inks())


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Key] = []
        self._shown: object = None
        self._flow = flow(spacing=2)
        self.setLayout(self._flow)

    def explain(self, signs: set[str], badges: Iterable[Badge]) -> None:
        """The colours if there are any, and otherwise the symbols. Only what is on the map."""
        used = set(badges)
        if self._shown == (signs, used, px(100)):
            return
        self._shown = signs, used, px(100)
        for key in self.keys:
            self._flow.removeWidget(key)
            key.hide()
            key.deleteLater()
        named = sorted({badge._replace(rules=False) for badge in used})
        shown = named[:_MOST_KEYS]
        if any(badge.rules for badge in used):
            shown.append(Badge("Rulers", "", "", rules=True))
        self.keys = [Key(badge.name, partial(_badge, badge), badge_size()[0]) for badge in shown]
        if len(named) > _MOST_KEYS:
            self.keys.append(Key("Point at a place for others"))
        if not used:
            width = 2 * symbol_radius() + 2
            self.keys += [Key(text, partial(_symbol, sign), width) for sign, text in _SYMBOLS.items() if sign in signs]
            self.keys += [Key(text.format(SECRET)) for sign, text in _NOTES.items() if sign in signs]
        for key in self.keys:
            self._flow.addWidget(key)


def _badge(badge: Badge, painter: QPainter, ink: Inks) -> None:
    draw_badge(painter, QPointF(0, -badge_size()[1] / 2), badge, ink)


def _symbol(symbol: str, painter: QPainter, ink: Inks) -> None:
    draw_symbol(painter, QPointF(symbol_radius() + 1, 0), symbol, ink)
