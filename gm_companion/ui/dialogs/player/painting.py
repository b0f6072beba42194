"""Painting the player screen. Heights are in hundredths of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from gm_companion.features.public.rolls import PublicRoll
from gm_companion.features.public.screen import (
    Public,
    PublicDuel,
    PublicFighter,
    PublicInitiative,
    PublicTimer,
    PublicTurn,
    duel_heading,
    lead_words,
    time_left,
)
from gm_companion.rules.lace.condition import status_words
from gm_companion.ui.dialogs.player.rooms import GAP, HEADING, Rooms, across, cut
from gm_companion.ui.theme.style import colours, digits

Item = TypeVar("Item")
LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
LOWEST_ROW = 4.8  # One any lower is hard to read across a room.
TIGHTEST_ROW = 3  # But it is better than leaving someone off.
TWO_LINES = 9
HIGHEST_ROW = 16
NARROWEST_COLUMN = 34
LETTER = 2.2  # About as wide as one that is easy to read.


def _middle(room: QRectF, height: float) -> QRectF:
    spare = max(0, room.height() - height)
    return room.adjusted(0, spare / 2, 0, -spare / 2)


def _in_bands(fighters: Sequence[PublicFighter]) -> list[PublicFighter]:
    """Those who differ only by their number become one: `Guard ×88`."""
    unnumbered = [replace(fighter, name=re.sub(" [0-9]+$", "", fighter.name)) for fighter in fighters]
    an_example = dict(zip(unnumbered, fighters, strict=True))
    return [
        replace(band, name=f"{band.name} ×{count}") if count > 1 else an_example[band]
        for band, count in Counter(unnumbered).items()
    ]


class BoardPainter:
    """One painting of the board. `unit` is a hundredth of its height, in pixels."""

    def __init__(self, painter: QPainter, unit: float) -> None:
        self._painter = painter
        self._unit = unit
        self._theme = colours()
        self.written: list[tuple[str, int]] = []

    def draw(self, rooms: Rooms, shown: Public) -> None:
        if rooms.banner:
            self._banner(rooms.banner, shown)
        if rooms.timers:
            self._timers(rooms.timers, shown.timers)
        if rooms.initiative:
            self._initiative(rooms.initiative, shown.initiative)
        if rooms.duel and shown.duel:
            self._duel(self._panel(rooms.duel, duel_heading(shown.duel, shown.initiative)), shown.duel)
        if rooms.news:
            self._news(rooms.news, shown)

    def _banner(self, room: QRectF, shown: Public) -> None:
        theme = self._theme
        if shown.halted:
            self._painter.fillRect(room, QColor(theme.danger))
            self._write(_middle(room, 34 * self._unit), "■ HALTED", theme.base, CENTRE, bold=True)
        elif shown.scene_halted:
            self._painter.fillRect(room, QColor(theme.warning))
            self._write(_middle(room, 20 * self._unit), "■ A scene is halted", theme.base, CENTRE, bold=True)
        elif shown.at_table:
            self._write(_middle(room, HEADING * self._unit), "Nothing to show just now", theme.muted, CENTRE)
        else:
            self._painter.fillRect(room, QColor(theme.base))
            self._write(_middle(room, 20 * self._unit), "▶ Play is running", theme.good, CENTRE, bold=True)

    def _panel(self, room: QRectF, title: str = "") -> QRectF:
        gap = GAP * self._unit / 2
        room = room.adjusted(gap, gap, -gap, -gap)
        self._painter.fillRect(room, QColor(self._theme.base))
        if title:
            heading, room = cut(room, HEADING * self._unit)
            self._write(heading, title, self._theme.muted, CENTRE, bold=True)
        return room.adjusted(gap, 0, -gap, -gap)

    def _columns(self, room: QRectF, count: int) -> int:
        """As many as so many rows need to be read, and the width allows."""
        needed = ceil(count / self._rows_that_fit(room))
        return max(1, min(needed, int(room.width() / (NARROWEST_COLUMN * self._unit))))

    def _rows_that_fit(self, room: QRectF) -> int:
        return max(2, int(room.height() / (LOWEST_ROW * self._unit)))

    def _has_room_for(self, room: QRectF, count: int) -> bool:
        return ceil(count / self._columns(room, count)) * TIGHTEST_ROW * self._unit <= room.height()

    def _places(self, room: QRectF, count: int, highest: float) -> list[QRectF]:
        """One for each, however low that makes them."""
        columns = self._columns(room, count)
        rows = ceil(count / columns)
        height = min(highest * self._unit, room.height() / rows)
        width = room.width() / columns
        spots = (divmod(number, rows) for number in range(count))
        return [QRectF(room.left() + x * width, room.top() + y * height, width, height) for x, y in spots]

    def _rows(self, room: QRectF, items: Sequence[Item], first: int, highest: float) -> list[tuple[QRectF, Item]]:
        """All of them, drawn smaller if need be. Of a multitude, those from `first` on, going round."""
        fit = self._rows_that_fit(room) * self._columns(room, len(items))
        if self._has_room_for(room, len(items)):
            fit = len(items)
        places = self._places(room, min(fit, len(items)), highest)
        if len(items) > fit:
            self._write(places.pop(), f"and {len(items) - fit + 1} more", self._theme.muted, CENTRE)
            items = [items[(first + n) % len(items)] for n in range(fit - 1)]
        return list(zip(places, items, strict=True))

    def _timers(self, room: QRectF, timers: Sequence[PublicTimer]) -> None:
        rows = self._rows(self._panel(room, "Timers"), timers, 0, HIGHEST_ROW * 1.5)
        name = max((timer.name for _, timer in rows), key=len)
        time = max((time_left(timer) for _, timer in rows), key=len)
        for place, timer in rows:
            tone = self._theme.text if timer.left > 10 else self._theme.danger
            self._write(across(place, 0, 0.6), timer.name, self._theme.text, LEFT, size=0.5, like=name)
            self._write(across(place, 0.6, 1), time_left(timer), tone, RIGHT, bold=True, figures=True, like=time)

    def _initiative(self, room: QRectF, board: PublicInitiative) -> None:
        title = f"Round {board.round}" if board.round else "Initiative"
        first = next((place for place, turn in enumerate(board.turns) if turn.has_turn), 0)
        for place, turn in self._rows(self._panel(room, title), board.turns, first, HIGHEST_ROW):
            self._turn(place, turn)

    def _turn(self, place: QRectF, turn: PublicTurn) -> None:
        theme = self._theme
        title = turn.title
        ink = theme.text
        notes_ink = theme.warning
        self._painter.fillRect(cut(place, 1)[0], QColor(theme.line))
        if turn.has_turn:
            self._painter.fillRect(place, QColor(theme.accent))
            title = f"▶ {title}"
            ink = theme.base
            notes_ink = theme.base
        if place.height() >= TWO_LINES * self._unit:
            above, below = cut(place, place.height() * 0.62)
            self._write_wrapped(above if turn.notes else place, title, ink, above.height(), bold=turn.has_turn)
            self._write(below, turn.notes, notes_ink, LEFT, size=0.6)
        else:
            self._turn_on_one_line(place, title, turn, (ink, notes_ink))

    def _turn_on_one_line(self, place: QRectF, title: str, turn: PublicTurn, inks: tuple[str, str]) -> None:
        """Names come before notes, if there is no room for both."""
        ink, notes_ink = inks
        if turn.notes and self._fits(across(place, 0, 0.7), title):
            self._write(across(place, 0.62, 1), turn.notes, notes_ink, RIGHT, size=0.5)
            place = across(place, 0, 0.62)
        if place.height() >= 1.4 * LOWEST_ROW * self._unit:
            self._write_wrapped(place, title, ink, place.height(), bold=turn.has_turn)
        else:
            self._write(place, title, ink, LEFT, bold=turn.has_turn)

    def _fits(self, place: QRectF, text: str) -> bool:
        return len(text) * LETTER * self._unit <= place.width()

    def _write_wrapped(self, place: QRectF, title: str, ink: str, line: float, bold: bool) -> None:
        """A long duel has a line for each side."""
        first, versus, second = title.partition(" vs ")
        if versus and not self._fits(place, title):
            above, below = cut(_middle(place, line * 1.2), min(place.height(), line * 1.2) / 2)
            self._write(above, first, ink, LEFT, bold=bold, size=0.8)
            self._write(below, f"vs {second}", ink, LEFT, bold=bold, size=0.8)
        else:
            self._write(_middle(place, line), title, ink, LEFT, bold=bold)

    def _duel(self, room: QRectF, duel: PublicDuel) -> None:
        """A crowd is drawn smaller, and a multitude in bands."""
        theme = self._theme
        between, _ = cut(across(room, 0.45, 0.55), 10 * self._unit)
        self._write(between, "vs", theme.muted, CENTRE, size=0.5)
        for side, fighters in enumerate(duel.sides):
            half = across(room, 0.54 * side, 0.46 + 0.54 * side)
            if duel.round is not None:  # Only a duel that goes by rounds has a lead.
                half, foot = cut(half, half.height() - max(LOWEST_ROW * self._unit, half.height() / 7))
                self._write(foot, lead_words(duel, side), theme.accent, CENTRE, bold=True)
            if side < len(duel.dice):
                half, foot = cut(half, half.height() - max(LOWEST_ROW * self._unit, half.height() / 7))
                self._write(foot, f"Rolled {duel.dice[side]}", theme.text, CENTRE)
            shown = fighters if self._has_room_for(half, len(fighters)) else _in_bands(fighters)
            longest = max((fighter.name for fighter in shown), key=len)
            for place, fighter in self._rows(half, shown, 0, 2 * HIGHEST_ROW):
                self._fighter(place, fighter, longest)

    def _fighter(self, place: QRectF, fighter: PublicFighter, longest: str) -> None:
        theme = self._theme
        state = fighter.state
        colour = theme.text
        if fighter.status != "standing":
            state = f"{status_words(fighter.status).upper()}: {state}"
            colour = theme.danger
        if place.height() >= TWO_LINES * self._unit:
            above, below = cut(place, place.height() * 0.58)
            self._write(above, fighter.name, theme.text, CENTRE, bold=True, like=longest)
            self._write(below, state, colour, CENTRE, size=0.6)
        else:
            self._write(across(place, 0, 0.55), fighter.name, theme.text, LEFT, bold=True, like=longest)
            self._write(across(place, 0.55, 1), state, colour, RIGHT, size=0.6)

    def _news(self, room: QRectF, shown: Public) -> None:
        """Side by side, if there are both."""
        split = 0.5 if shown.rolls and shown.happened else 1
        if shown.happened:
            self._happened(self._panel(across(room, 0, split)), shown.happened)
        if shown.rolls:
            self._rolls(self._panel(across(room, 1 - split, 1)), shown.rolls)

    def _happened(self, room: QRectF, lines: Sequence[str]) -> None:
        latest, rest = cut(room, room.height() * 0.48)
        self._write(latest, lines[0], self._theme.text, CENTRE, bold=True)
        for line in lines[1:]:
            place, rest = cut(rest, room.height() * 0.26)
            self._write(place, line, self._theme.muted, CENTRE)

    def _rolls(self, room: QRectF, rolls: Sequence[PublicRoll]) -> None:
        """The latest large, and as many of the others as fit."""
        theme = self._theme
        latest, *earlier = rolls
        line = min(room.height() * 0.27, HIGHEST_ROW * 0.7 * self._unit)
        title, room = cut(room, line)
        result, room = cut(room, line * 1.75)
        colour = {True: theme.good, False: theme.danger, None: theme.text}[latest.success]
        self._write(title, f"{latest.title}   {latest.dice}", theme.text, CENTRE)
        self._write(result, latest.result, colour, CENTRE, bold=True)
        for roll in earlier:
            if room.height() < line * 0.9:
                break
            place, room = cut(room, line * 0.9)
            self._write(place, f"{roll.title}: {roll.result}", theme.muted, CENTRE, size=0.65)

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
