"""Panes that lie side by side where they fit, and one over the other where they don't."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QSpacerItem, QWidget

from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import row


class Pane(NamedTuple):
    content: QWidget | QLayout
    share: int = 1  # Of the width.
    tall: int = 0  # Its least height when it is stacked, as at 100% text.
    wide: int = 0  # In place of a share.


class Panes(QWidget):
    """They are stacked below a width of `least`, as at 100% text. That is decided only when the width changes, so no
    command pays for it."""

    def __init__(self, *panes: Pane, least: int = 560, spacing: int = 12, last_on_top: bool = False) -> None:
        super().__init__()
        self.stacked = False
        self._least = px(least)
        self._down = QBoxLayout.Direction.BottomToTop if last_on_top else QBoxLayout.Direction.TopToBottom
        self._box = row(spacing=spacing)
        self._holders: list[tuple[QWidget, Pane]] = []
        # These hold each pane's least height, which if set on the pane would cap what its contents ask for.
        self._struts: list[QSpacerItem] = []
        for pane in panes:
            holder = QWidget()
            inside = row(pane.content, spacing=0)
            holder.setLayout(inside)
            strut = QSpacerItem(0, 0, QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
            inside.addSpacerItem(strut)
            self._struts.append(strut)
            self._holders.append((holder, pane))
            self._box.addWidget(holder)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._box)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        """Or it could never be made narrow enough to turn."""
        size = super().minimumSizeHint()
        if not self.stacked:
            size.setWidth(min(size.width(), self._least - 1))
        return size

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.stacked != (self.width() < self._least):
            self.stacked = not self.stacked
            self._arrange()

    def _arrange(self) -> None:
        direction = self._down if self.stacked else QBoxLayout.Direction.LeftToRight
        self._box.setDirection(direction)
        for index, (holder, pane) in enumerate(self._holders):
            if self.stacked:
                width = 0
                height = px(pane.tall)
                stretch = int(pane.tall > 0)
            else:
                width = px(pane.wide)
                height = 0
                stretch = pane.share
            holder.setMinimumWidth(width)
            holder.setMaximumWidth(width or self.maximumWidth())
            self._struts[index].changeSize(0, height)
            self._box.setStretch(index, stretch)
            if layout := holder.layout():
                layout.invalidate()
