"""The present, on the campaign's timeline and on a wristwatch. Local time is for typing and display only."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_EARLIEST = -600_000_000_000  # 1950.
_LATEST = 220_000_000_000_000  # 8941: dates give out not far beyond.
_CALENDAR_CYCLE = 400  # Years.
_FAR_FROM_NOW = 20 * 3_600_000


def to_milliseconds(when: datetime) -> int:
    """A time with no zone is local."""
    stand_in = _within_reach(when)
    return (stand_in.astimezone(UTC) - _EPOCH + (when - stand_in)) // _MILLISECOND


def to_local(milliseconds: int) -> datetime:
    when = _EPOCH + min(max(milliseconds, _EARLIEST), _LATEST) * _MILLISECOND
    return when.astimezone(_within_reach(when).astimezone().tzinfo)


def _within_reach(when: datetime) -> datetime:
    """Windows knows local time only from 1970 to 3000. The calendar repeats, so another year can stand in."""
    if 1970 < when.year < 3000:
        return when
    return when.replace(year=2000 + when.year % _CALENDAR_CYCLE)


class Moment(NamedTuple):
    at: int  # Milliseconds on the timeline, which never runs backwards.
    utc: int  # The wall clock, which may be corrected.

    def local(self, instant: int) -> datetime:
        return to_local(instant - self.at + self.utc)

    def watch(self, instant: int, *, seconds: bool = False) -> str:
        """`14:03`, or `14:03:20` where the seconds matter; with the date if it is far from now."""
        local = self.local(instant)
        reading = local.time().isoformat("seconds" if seconds or local.second else "minutes")
        if abs(instant - self.at) > _FAR_FROM_NOW:
            return f"{local.day} {local:%b} {reading}"
        return reading

    def latest(self, reading: time, ahead: int) -> int:
        """The last instant when a watch showed this, allowing it to run `ahead` milliseconds fast."""
        today = self.local(self.at).date()
        readings = [
            datetime.combine(today + timedelta(days), reading.replace(fold=fold))
            for days in (1, 0, -1, -2)
            for fold in (0, 1)  # The hour that is repeated when summer time ends.
        ]
        # The hour that is skipped when summer time begins reads back as another.
        real = [ms for ms in map(to_milliseconds, readings) if to_local(ms).time() == reading]
        return min(self.utc, max(ms for ms in real if ms <= self.utc + ahead)) - self.utc + self.at
