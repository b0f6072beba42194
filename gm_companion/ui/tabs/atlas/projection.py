"""Lambert's conformal conic, which keeps shapes true across Europe. The sheet is in kilometres, east and south."""

import math
from typing import Any

from PySide6.QtCore import QRectF

SHEET = QRectF(-4300, -2600, 8600, 5200)
EUROPE = QRectF(-2250, -1380, 4400, 3200)  # What the map opens on.

_EARTH = 6371  # Its radius.
_LONGITUDE, _LATITUDE = 15, 50  # The middle of the sheet.
# The parallels along which the scale is exact.
_SOUTH = math.radians(40)
_NORTH = math.radians(58)


def _stretch(latitude: Any, maths: Any = math) -> Any:
    return maths.tan(math.pi / 4 + latitude / 2)


_CONE = math.log(math.cos(_SOUTH) / math.cos(_NORTH)) / math.log(_stretch(_NORTH) / _stretch(_SOUTH))
_EQUATOR = _EARTH * math.cos(_SOUTH) * _stretch(_SOUTH) ** _CONE / _CONE
POLE = -_EQUATOR / _stretch(math.radians(_LATITUDE)) ** _CONE  # How far up the sheet the meridians meet.


def project(longitude: Any, latitude: Any, maths: Any = math) -> tuple[Any, Any]:
    """Numbers, or arrays if `maths` is numpy."""
    radius = _EQUATOR / _stretch(maths.radians(latitude), maths) ** _CONE
    turn = _CONE * maths.radians(longitude - _LONGITUDE)
    return radius * maths.sin(turn), POLE + radius * maths.cos(turn)


def unproject(x: float, y: float) -> tuple[float, float]:
    latitude = 2 * math.atan((_EQUATOR / math.hypot(x, y - POLE)) ** (1 / _CONE)) - math.pi / 2
    return _LONGITUDE + math.degrees(math.atan2(x, y - POLE) / _CONE), math.degrees(latitude)


def on_sheet(longitude: float, latitude: float) -> tuple[float, float] | None:
    if not (abs(longitude) <= 180 and abs(latitude) < 90):
        return None
    x, y = project(longitude, latitude)
    return (x, y) if SHEET.contains(x, y) else None
