"""This laptop's lines of the journal a second time, for when another laptop's journal is put over the real one.

Their file gets a new number at each opening and closing, so that not even a stale copy of itself can replace it.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from gm_companion.campaign.history import Line
from gm_companion.storage.cache import forget
from gm_companion.storage.copies.last_save import laptop_name, writer_name
from gm_companion.storage.copies.progress import has_line
from gm_companion.storage.disk import signature, sync_to_disk
from gm_companion.storage.journal.log import framed, line_of

_FIRST_LOOK = 4096  # Bytes from the end. Nearly always, only the last line is wanted.


class OwnLines:
    """Make it before reading the journal, so that lines which a writer adds meanwhile don't look lost."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._prefix = f"lines by {laptop_name(folder)}"
        self._sizes: dict[Path, int] = {}
        self._writing_to: Path | None = None
        with suppress(OSError):
            for path in folder.glob(f"{self._prefix} *.log"):
                if found := signature(path):
                    self._sizes[path] = found.size

    def _named(self, campaign_id: str, number: int) -> Path:
        return self._folder / f"{self._prefix} for {writer_name(self._folder, campaign_id)} {number:08}.log"

    def _files(self, campaign_id: str) -> list[Path]:
        """The one that counts is last."""
        stem = self._named(campaign_id, 0).stem.removesuffix("0" * 8)
        return sorted(path for path in self._sizes if path.stem.removeprefix(stem).isdecimal())

    def beyond(self, campaign_id: str, progress: Mapping[str, str]) -> list[Line]:
        """Those that a copy which has got so far lacks."""
        with suppress(OSError):
            for path in self._files(campaign_id)[-1:]:
                return self._tail(path, progress)[0]
        return []

    def _tail(self, path: Path, progress: Mapping[str, str]) -> tuple[list[Line], int]:
        """With the place in the file where they start."""
        size = self._sizes[path]
        reach = _FIRST_LOOK
        while True:
            with path.open("rb") as file:
                start = file.seek(max(0, size - reach))
                rows = file.read(size - start).splitlines(keepends=True)
            lines: list[Line] = []
            place = start + sum(map(len, rows))
            for row in reversed(rows):
                line = line_of(row) if row.endswith(b"\n") else None
                if line and has_line(progress, line):
                    return lines[::-1], place
                if line:
                    lines.append(line)
                place -= len(row)
            if start == 0:
                return lines[::-1], 0
            reach *= 8

    def begin(self, campaign_id: str, progress: Mapping[str, str]) -> None:
        """For the writer. Lines beyond `progress` are dropped, so they must be waiting for `catch up` by now."""
        files = self._files(campaign_id)
        self._writing_to = files.pop() if files else self._named(campaign_id, 0)
        with suppress(OSError):
            if self._writing_to in self._sizes:
                os.truncate(self._writing_to, self._tail(self._writing_to, progress)[1])
        for stale in files:
            forget(stale)
        self.renumber()

    def renumber(self) -> None:
        if not self._writing_to:
            return
        stem, _, number = self._writing_to.stem.rpartition(" ")
        renamed = self._writing_to.with_stem(f"{stem} {int(number) + 1:08}")
        with suppress(OSError):
            self._writing_to = self._writing_to.rename(renamed)

    def add(self, line: Line) -> None:
        """The journal has it already, so a failure here refuses nothing."""
        if self._writing_to:
            with suppress(OSError), self._writing_to.open("ab") as file:
                file.write(framed(line))

    def sync(self) -> None:
        """Safe to call from another thread."""
        if self._writing_to:
            with suppress(OSError), self._writing_to.open("r+b") as file:
                sync_to_disk(file.fileno())
