"""Copies of the campaign file as it has been. Each is a whole campaign, which any editor can read."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gm_companion.campaign.merge import differences
from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import DAY, HOUR
from gm_companion.storage.cache import forget
from gm_companion.storage.disk import Unreadable, Unsaved, read_bytes, replace_file, signature, why
from gm_companion.storage.file.contents import WORTH_REMEMBERING, Contents, recall_contents, remember_contents
from gm_companion.storage.file.document import Document

AT_OPENING = "at opening"
AT_CLOSING = "at closing"
IN_PLAY = "in play"
BY_HAND = "by hand"
BEFORE_UPGRADING = "before a new format"
BEFORE_A_COPY = "before another copy came"
_KEPT_FOR_GOOD = (BY_HAND, BEFORE_UPGRADING)
_ROUTINE = (AT_OPENING, AT_CLOSING, IN_PLAY)
LATEST_KEPT = 10
MARKED_KEPT = 30  # Those taken before something sweeping, for this many days too.
# Up to each age, one is kept for each span.
THINNING = ((2 * DAY, HOUR), (30 * DAY, DAY), (365 * DAY, 7 * DAY), (10**12, 30 * DAY))
ROOM_FOR_PLAY = 500_000  # Bytes that a backup leaves free for the journal, besides room for a save.
_NAME = re.compile(r"([0-9]{1,9}) ([0-9]{4}-[0-9-]{5} [0-9.]{8}) (.+)\.toml")


class Backup(NamedTuple):
    number: int
    taken: int  # By the wall clock.
    reason: str
    path: Path

    def __str__(self) -> str:
        return f"backup {self.number} ({self.when}, {self.reason})"

    @property
    def when(self) -> str:
        local = to_local(self.taken)
        return f"{local.day} {local:%b %Y %H:%M}"


def thinned(backups: Sequence[Backup], now: int) -> list[Backup]:
    """Those to delete, of a list that is latest first."""
    recent = [each for each in backups if now - each.taken < MARKED_KEPT * DAY * 1000]
    marked = [each for each in recent if each.reason not in _ROUTINE]
    kept = {*backups[:LATEST_KEPT], *marked[:MARKED_KEPT]}
    kept.update(each for each in backups if each.reason in _KEPT_FOR_GOOD)
    spans = set()
    for backup in backups:
        span = next(span for age, span in THINNING if now - backup.taken < age * 1000) * 1000
        if (span, backup.taken // span) not in spans:
            spans.add((span, backup.taken // span))
            kept.add(backup)
    return [backup for backup in backups if backup not in kept]


def _backup_at(path: Path) -> Backup | None:
    name = _NAME.fullmatch(path.name)
    if not name:
        return None
    number, when, reason = name.groups()
    try:
        taken = to_milliseconds(datetime.fromisoformat(when.replace(".", ":")))
    except (ValueError, OverflowError):
        return None
    return Backup(int(number), taken, reason, path)


def _says_the_same(latest: Backup, data: bytes, reason: str) -> bool:
    """Opening and closing with nothing done takes no second backup."""
    may_repeat = reason == AT_OPENING or reason == latest.reason == AT_CLOSING
    with suppress(Unreadable):
        return may_repeat and read_bytes(latest.path) == data
    return False


class Backups:
    def __init__(self, history: Path) -> None:
        self.folder = history / "backups"
        self._cache = history / "cache"

    def all(self) -> list[Backup]:
        """Latest first."""
        with suppress(OSError):
            return sorted(filter(None, map(_backup_at, self.folder.iterdir())), reverse=True)
        return []

    def numbered(self, number: int) -> Backup:
        backups = self.all()
        for backup in backups:
            if backup.number == number:
                return backup
        numbers = [str(each.number) for each in backups]
        known = f"There are: {listed(numbers)}." if numbers else "There are none yet."
        raise Refusal(f"There is no backup {number}. {known}", Offer("List the backups", "show backups"))

    def is_large(self, backup: Backup) -> bool:
        """Reading it takes long enough to be felt."""
        found = signature(backup.path)
        return found is not None and found.size >= WORTH_REMEMBERING

    def read(self, backup: Backup, now: int) -> Contents:
        data = read_bytes(backup.path)
        known = recall_contents(self._remembered(backup), data)
        return known or Document(backup.path.name, data, now).contents

    def take(self, data: bytes, meant: Contents, reason: str, utc: int, *, has_been_read: bool) -> Backup:
        """`has_been_read`: these bytes are known to say what is meant, so it is enough that they come back."""
        earlier = self.all()
        if earlier and _says_the_same(earlier[0], data, reason):
            return earlier[0]
        number = earlier[0].number + 1 if earlier else 1
        path = self.folder / f"{number:04} {to_local(utc):%Y-%m-%d %H.%M.%S} {reason}.toml"
        backup = Backup(number, utc, reason, path)
        try:
            self._write(path, data)
            now = max(utc, meant.stamp.as_of or utc)
            found = meant if has_been_read else Document(path.name, data, now).contents
        except (OSError, Unreadable) as error:
            forget(path)
            cause = why(error) if isinstance(error, OSError) else error.message.removesuffix(".")
            raise Unsaved(f"No backup could be taken in {self.folder}: {cause}.") from None
        if wrong := differences(meant.campaign, found.campaign):
            raise Unsaved(f"In {backup}, {listed([change.id for change in wrong])} didn't read back as written.")
        remember_contents(self._remembered(backup), data, found)
        for old in thinned([backup, *earlier], utc):
            forget(old.path)
            forget(self._remembered(old))
        return backup

    def _write(self, path: Path, data: bytes) -> None:
        self.folder.mkdir(exist_ok=True)
        for draft in self.folder.glob(".*.saving"):  # Left by a crash.
            forget(draft)
        if shutil.disk_usage(self.folder).free < 3 * len(data) + ROOM_FOR_PLAY:
            raise OSError("the disk is nearly full")
        replace_file(path, data)
        if read_bytes(path) != data:
            raise OSError("it didn't read back as it was written")

    def _remembered(self, backup: Backup) -> Path:
        return self._cache / f"backup {backup.number}"
