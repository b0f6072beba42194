"""How the player screen is shared out. Heights are in hundredths of its own."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from gm_companion.features.public.screen import Public

BANNER = 14
SLIM_BANNER = 5.5
NEWS = 22
GAP = 1.5
HEADING = 6.5
LEAST_TIMER = 8  # Of its row, however long the list below it.
EXHIBIT_SHARE = 0.58  # Of the width, when there is a fight too.
LISTS_SHARE = 0.36  # Of the width, beside a duel.


@dataclass
class Rooms:
    """None for a part that has nothing to show."""

    banner: QRectF | None = None
    exhibit: QRectF | None = None
    timers: QRectF | None = None
    initiative: QRectF | None = None
    duel: QRectF | None = None
    news: QRectF | None = None


def unit_of(screen: QRectF) -> float:
    """A hundredth of the height, in pixels; less on a narrow screen."""
    return min(screen.height(), screen.width() * 0.75) / 100


def cut(room: QRectF, height: float) -> tuple[QRectF, QRectF]:
    """The top of it, and the rest."""
    return QRectF(room.left(), room.top(), room.width(), height), room.adjusted(0, height, 0, 0)


def across(room: QRectF, start: float, end: float) -> QRectF:
    """The part of it between two fractions of its width."""
    return QRectF(room.left() + start * room.width(), room.top(), (end - start) * room.width(), room.height())


def rooms_for(screen: QRectF, shown: Public) -> Rooms:
    unit = unit_of(screen)
    has_play = bool(shown.timers or shown.initiative.turns or shown.duel)
    has_exhibit = bool(shown.entry or shown.picture)
    has_news = bool(shown.rolls or shown.happened)
    if not (has_play or has_exhibit or has_news):
        return Rooms(banner=screen)
    rooms = Rooms()
    room = screen
    if height := _banner_height(shown):
        rooms.banner, room = cut(room, height * unit)
    gap = GAP * unit / 2
    room = room.adjusted(gap, gap, -gap, -gap)
    if has_news and (has_play or has_exhibit):
        room, rooms.news = cut(room, room.height() - NEWS * unit)
    elif has_news:
        rooms.news = room
    if has_exhibit:
        share = EXHIBIT_SHARE if has_play else 1
        rooms.exhibit = across(room, 0, share).adjusted(gap, gap, -gap, -gap)
        room = across(room, share, 1)
    _share_out_play(rooms, room, shown, unit, is_narrow=has_exhibit)
    return rooms


def _banner_height(shown: Public) -> float:
    """A halt is always news. That play is running is news only in live action, and gives way to anything else."""
    if shown.halted or shown.scene_halted:
        return BANNER
    if shown.at_table:
        return 0
    return SLIM_BANNER


def _share_out_play(rooms: Rooms, room: QRectF, shown: Public, unit: float, is_narrow: bool) -> None:
    has_turns = len(shown.initiative.turns) > 0
    has_lists = has_turns or bool(shown.timers)
    if shown.duel and not has_lists:
        rooms.duel = room
    elif shown.duel and is_narrow:
        rooms.duel, room = cut(room, room.height() * 0.55)
    elif shown.duel:
        rooms.duel = across(room, LISTS_SHARE, 1)
        room = across(room, 0, LISTS_SHARE)
    if not (has_turns and shown.timers):
        rooms.timers = room if shown.timers else None
        rooms.initiative = room if has_turns else None
    elif room.width() > 1.2 * room.height():
        rooms.timers = across(room, 0, 0.48)
        rooms.initiative = across(room, 0.48, 1)
    else:
        timers = len(shown.timers) + 1
        share = room.height() * timers / (timers + len(shown.initiative.turns) + 2)
        least = (HEADING + 2 * GAP + LEAST_TIMER * len(shown.timers)) * unit
        rooms.timers, rooms.initiative = cut(room, min(room.height() / 2, max(share, least)))
