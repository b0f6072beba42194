"""The names and lines, painted, and worked by mouse or by keys."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from gm_companion.features.canon.relationships import Web, relationship_line
from gm_companion.ui.tabs.world.relationships.layout import Box, Line, Sheet, centred, everyone, words_of
from gm_companion.ui.theme.style import colours, px
from gm_companion.ui.widgets.basics import as_tip

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}
_MOST_IN_A_TIP = 12


class WebDrawing(QAbstractScrollArea):
    picked = Signal(str)  # A party, as are the others.
    centre_wanted = Signal(str)
    menu_wanted = Signal(str, QRect)  # With a place on the screen.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Who is tied to whom")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the command bar.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(px(32))
        self.sheet = Sheet([], [], 0)
        self.empty = ""  # The words for a drawing with nobody in it.
        self._web: Web | None = None
        self._centre: str | None = None
        self._chosen: str | None = None

    def show_web(self, web: Web, centre: str | None, chosen: str | None) -> None:
        """With no centre, it is of everyone."""
        if centre != self._centre:
            self.verticalScrollBar().setValue(0)
        self._web = web
        self._centre = centre
        self._chosen = chosen
        self._lay_out()

    def place_of(self, box: Box) -> QPoint:
        """Its middle, in the viewport."""
        return box.rect.center().toPoint() - QPoint(0, self.verticalScrollBar().value())

    def _lay_out(self) -> None:
        room = self.viewport().size()
        if self._web and self._centre:
            self.sheet = centred(self._web, self._centre, room)
        elif self._web:
            self.sheet = everyone(self._web, self._chosen, room, self.fontMetrics())
        self.verticalScrollBar().setPageStep(room.height())
        self.verticalScrollBar().setRange(0, self.sheet.height - room.height())
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.viewport().rect(), QColor(colours().base))
            if not self.sheet.boxes:
                painter.setPen(QColor(colours().muted))
                room = self.viewport().rect().adjusted(px(30), 0, -px(30), 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)
            painter.translate(0, -self.verticalScrollBar().value())
            for line in sorted(self.sheet.lines, key=self._stands_out):
                self._paint_line(painter, line)
            for line in self.sheet.lines:
                self._paint_label(painter, line)
            for box in self.sheet.boxes:
                self._paint_box(painter, box)

    def _stands_out(self, line: Line) -> bool:
        return not self._centre and self._chosen in (line.relationship.source, line.relationship.target)

    def _ink(self, line: Line) -> QColor:
        if line.relationship.hostile:
            return QColor(colours().danger)
        if self._stands_out(line):
            return QColor(colours().accent)
        return QColor(colours().muted)

    def _paint_line(self, painter: QPainter, line: Line) -> None:
        if line.trunk:
            painter.strokePath(line.trunk, QPen(QColor(colours().line), 1.2))
        ink = self._ink(line)
        if not line.label:
            ink.setAlpha(130)
        pen = QPen(ink, 2.2 if self._stands_out(line) else 1.2)
        if line.relationship.hostile:
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.strokePath(line.path, pen)
        if not line.relationship.mutual:
            painter.save()
            painter.translate(line.path.pointAtPercent(1))
            painter.rotate(-line.path.angleAtPercent(0.99))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawPolygon(QPolygonF([QPointF(), QPointF(-px(10), -px(4)), QPointF(-px(10), px(4))]))
            painter.restore()

    def _paint_label(self, painter: QPainter, line: Line) -> None:
        if line.label:
            painter.fillRect(line.label, QColor(colours().base))
            painter.setPen(self._ink(line))
            self._write(painter, line.label, words_of(line.relationship))

    def _paint_box(self, painter: QPainter, box: Box) -> None:
        """People have round corners."""
        assert self._web
        theme = colours()
        party = self._web.parties[box.party]
        painter.setPen(QPen(QColor(theme.line), 1))
        painter.setBrush(QColor(theme.window))
        if box.party == self._chosen:
            painter.setPen(QPen(QColor(theme.accent), 3 if self.hasFocus() else 1.5))
            painter.setBrush(QColor(theme.selected))
        radius = px(12) if party.is_person else 0
        painter.drawRoundedRect(box.rect, radius, radius)
        room = box.rect.adjusted(px(5), 0, -px(5), 0)
        if box.more:
            more = f"+{box.more}"
            painter.setPen(QColor(theme.muted))
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, more)
            room.adjust(0, 0, -self.fontMetrics().horizontalAdvance(more) - 2, 0)
        painter.setPen(QColor(theme.text))
        self._write(painter, room, f"{party.name} †" if party.secret else party.name)

    def _write(self, painter: QPainter, room: QRectF, text: str) -> None:
        """Cut in the middle, so that a † or a number at the end is kept."""
        fitting = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(room.width()))
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, fitting)

    # The mouse and the keys.

    def _party_at(self, at: QPoint) -> str | None:
        on_the_sheet = QPointF(at.x(), at.y() + self.verticalScrollBar().value())
        return next((box.party for box in self.sheet.boxes if box.rect.contains(on_the_sheet)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            event.ignore()
        elif party := self._party_at(event.position().toPoint()):
            self.picked.emit(party)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        party = self._party_at(event.position().toPoint())
        if party and event.button() == Qt.MouseButton.LeftButton:
            self.centre_wanted.emit(party)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._party_at(event.position().toPoint()):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        party = self._chosen
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            party = self._party_at(event.pos())
        if party:
            self.menu_wanted.emit(party, QRect(event.globalPos(), event.globalPos()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step and self.sheet.boxes:
            self._move_choice(step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._chosen:
            self.centre_wanted.emit(self._chosen)
        else:
            event.ignore()  # Whatever is typed goes on to the command bar.

    def _move_choice(self, step: int) -> None:
        boxes = self.sheet.boxes
        place = next((number + step for number, box in enumerate(boxes) if box.party == self._chosen), 0)
        box = boxes[place % len(boxes)]
        if not self.viewport().rect().adjusted(0, px(16), 0, -px(16)).contains(self.place_of(box)):
            self.verticalScrollBar().setValue(int(box.rect.center().y()) - self.viewport().height() // 2)
        self.picked.emit(box.party)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), as_tip(self._tip(self._party_at(event.pos()))), self)
            return True
        return super().viewportEvent(event)

    def _tip(self, party: str | None) -> str:
        """In full, since names and words may have been cut short."""
        web = self._web
        if not (web and party):
            return ""
        drawn = [line.relationship for line in self.sheet.lines]
        lines = [relationship_line(web, each) for each in drawn if party in (each.source, each.target)]
        return "\n".join([web.parties[party].name, *lines[:_MOST_IN_A_TIP]])
