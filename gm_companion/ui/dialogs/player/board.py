"""What the players see, drawn to fill whatever room it has. It is given `show public`'s answer, and nothing else."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_companion.features.public.screen import (
    Public,
    PublicDuel,
    PublicFighter,
    PublicInitiative,
    PublicSeat,
    PublicTimer,
    duel_heading,
    lead_words,
    public_text,
    time_left,
)
from gm_companion.rules.lace.condition import status_words
from gm_companion.ui.theme.style import colours, digits

Item = TypeVar("Item")
LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
# In hundredths of the height. A row any lower couldn't be read across a room, so a long list is cut short instead.
LOWEST_ROW = 6
HIGHEST_ROW = 16
HEADING = 7
BANNER = 14
GAP = 1.5


class PublicBoard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown = Public(False, (), PublicInitiative(), None)
        self.written: list[tuple[str, int]] = []  # As last painted: each text, and its size in pixels.
        self.setAccessibleName("What the players see")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_public(self, shown: Public) -> None:
        if shown != self.shown:
            self.shown = shown
            self.setAccessibleDescription(public_text(shown))
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().window))
            board = _BoardPainter(painter, min(self.height(), self.width() * 0.75) / 100)
            board.draw(QRectF(self.rect()), self.shown)
            self.written = board.written


def _cut(room: QRectF, height: float) -> tuple[QRectF, QRectF]:
    """The top of it, and the rest."""
    return QRectF(room.left(), room.top(), room.width(), height), room.adjusted(0, height, 0, 0)


def _middle(room: QRectF, height: float) -> QRectF:
    spare = max(0, room.height() - height)
    return room.adjusted(0, spare / 2, 0, -spare / 2)


def _across(room: QRectF, start: float, end: float) -> QRectF:
    """The part of it between two fractions of its width."""
    return QRectF(room.left() + start * room.width(), room.top(), (end - start) * room.width(), room.height())


class _BoardPainter:
    """One painting of the board. `unit` is a hundredth of its height, in pixels."""

    def __init__(self, painter: QPainter, unit: float) -> None:
        self._painter = painter
        self._unit = unit
        self._theme = colours()
        self.written: list[tuple[str, int]] = []

    def draw(self, room: QRectF, shown: Public) -> None:
        has_lists = bool(shown.timers or shown.initiative.order)
        if not (has_lists or shown.duel):
            self._banner(room, shown)
            return
        banner, room = _cut(room, BANNER * self._unit)
        self._banner(banner, shown)
        gap = GAP * self._unit / 2
        room = room.adjusted(gap, gap, -gap, -gap)
        if shown.duel and has_lists:
            is_crowded = max(map(len, shown.duel.sides)) >= 3
            lists_share = 0.5 if is_crowded else 0.62
            room, below = _cut(room, room.height() * lists_share)
            self._duel(below, shown.duel)
        elif shown.duel:
            self._duel(room, shown.duel)
        if shown.timers and shown.initiative.order:
            self._timers(_across(room, 0, 0.48), shown.timers)
            self._initiative(_across(room, 0.48, 1), shown.initiative)
        elif shown.timers:
            self._timers(room, shown.timers)
        elif shown.initiative.order:
            self._initiative(room, shown.initiative)

    def _banner(self, room: QRectF, shown: Public) -> None:
        theme = self._theme
        if shown.halted:
            self._painter.fillRect(room, QColor(theme.danger))
            self._write(_middle(room, 34 * self._unit), "■ HALTED", theme.base, CENTRE, bold=True)
        elif shown.scene_halted:
            self._painter.fillRect(room, QColor(theme.warning))
            self._write(_middle(room, 20 * self._unit), "■ A scene is halted", theme.base, CENTRE, bold=True)
        else:
            self._painter.fillRect(room, QColor(theme.base))
            self._write(_middle(room, 20 * self._unit), "▶ Play is running", theme.good, CENTRE, bold=True)

    def _panel(self, room: QRectF, title: str) -> QRectF:
        gap = GAP * self._unit / 2
        room = room.adjusted(gap, gap, -gap, -gap)
        self._painter.fillRect(room, QColor(self._theme.base))
        heading, rest = _cut(room, HEADING * self._unit)
        self._write(heading, title, self._theme.muted, CENTRE, bold=True)
        return rest.adjusted(gap, 0, -gap, -gap)

    def _rows(
        self, room: QRectF, items: Sequence[Item], first: int = 0, highest: float = HIGHEST_ROW
    ) -> list[tuple[QRectF, Item]]:
        """If they don't all fit, those from `first` on, going round."""
        fit = max(2, int(room.height() / (LOWEST_ROW * self._unit)))
        height = min(highest * self._unit, room.height() / min(len(items), fit))
        places = [QRectF(room.left(), room.top() + n * height, room.width(), height) for n in range(fit)]
        if len(items) > fit:
            self._write(places.pop(), f"and {len(items) - fit + 1} more", self._theme.muted, CENTRE)
            items = [items[(first + n) % len(items)] for n in range(fit - 1)]
        return list(zip(places, items, strict=False))

    def _timers(self, room: QRectF, timers: Sequence[PublicTimer]) -> None:
        rows = self._rows(self._panel(room, "Timers"), timers, highest=HIGHEST_ROW * 1.5)
        name = max((timer.name for _, timer in rows), key=len)
        time = max((time_left(timer) for _, timer in rows), key=len)
        for place, timer in rows:
            tone = self._theme.text if timer.left > 10 else self._theme.danger
            self._write(_across(place, 0, 0.6), timer.name, self._theme.text, LEFT, size=0.5, like=name)
            self._write(_across(place, 0.6, 1), time_left(timer), tone, RIGHT, bold=True, figures=True, like=time)

    def _initiative(self, room: QRectF, board: PublicInitiative) -> None:
        title = f"Round {board.round}" if board.round else "Initiative"
        first = board.order.index(board.turn) if board.turn else 0
        for place, seat in self._rows(self._panel(room, title), board.seats, first):
            self._seat(place, seat, has_turn=seat.name == board.turn)

    def _seat(self, place: QRectF, seat: PublicSeat, has_turn: bool) -> None:
        theme = self._theme
        split = 0.62 if seat.notes else 1
        if has_turn:
            self._painter.fillRect(place, QColor(theme.accent))
            self._write(_across(place, 0, split), f"▶ {seat.name}", theme.base, LEFT, bold=True)
        else:
            self._write(_across(place, 0, split), seat.name, theme.text, LEFT)
        colour = theme.base if has_turn else theme.warning
        self._write(_across(place, split, 1), ", ".join(seat.notes), colour, RIGHT, size=0.5)

    def _duel(self, room: QRectF, duel: PublicDuel) -> None:
        theme = self._theme
        room = self._panel(room, duel_heading(duel))
        between, _ = _cut(_across(room, 0.46, 0.54), 10 * self._unit)
        self._write(between, "vs", theme.muted, CENTRE, size=0.5)
        for side, fighters in enumerate(duel.sides):
            half = _across(room, 0.54 * side, 0.46 + 0.54 * side)
            if duel.round is not None:  # Only a duel that goes by rounds has a lead.
                half, foot = _cut(half, half.height() - max(LOWEST_ROW * self._unit, half.height() / 6))
                self._write(foot, lead_words(duel, side), theme.accent, CENTRE, bold=True)
            for place, fighter in self._rows(half, fighters, highest=2 * HIGHEST_ROW):
                self._fighter(place, fighter)

    def _fighter(self, place: QRectF, fighter: PublicFighter) -> None:
        theme = self._theme
        state = fighter.state
        colour = theme.text
        if fighter.status != "standing":
            state = f"{status_words(fighter.status).upper()}: {state}"
            colour = theme.danger
        if place.height() >= 2 * LOWEST_ROW * self._unit:  # There is room for two lines.
            above, below = _cut(place, place.height() * 0.6)
            self._write(above, fighter.name, theme.text, CENTRE, bold=True)
            self._write(below, state, colour, CENTRE)
        else:
            self._write(_across(place, 0, 0.5), fighter.name, theme.text, LEFT, bold=True)
            self._write(_across(place, 0.5, 1), state, colour, RIGHT)

    def _write(
        self,
        place: QRectF,
        text: str,
        colour: str,
        side: Qt.AlignmentFlag,
        *,
        size: float = 0.72,
        bold: bool = False,
        figures: bool = False,
        like: str = "",
    ) -> None:
        """As large as the place allows. Only when it is down to the least that can be read is it cut short.

        `like` is the longest text of its column, all of which is then one size.
        """
        if not text:
            return
        place = place.adjusted(self._unit, 0, -self._unit, 0)
        font = digits(10) if figures else QApplication.font()
        font.setBold(bold)
        least = min(place.height(), LOWEST_ROW * self._unit) * 0.6
        font.setPixelSize(max(1, int(max(least, place.height() * size))))
        width = QFontMetricsF(font).horizontalAdvance(like or text)
        if width > place.width():
            font.setPixelSize(max(1, int(max(least, font.pixelSize() * 0.97 * place.width() / width))))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, place.width())
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(place, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
        self.written.append((text, font.pixelSize()))
