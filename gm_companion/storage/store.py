"""One campaign on disk: `zenda.toml`, which is whole by itself, and `zenda.history/` beside it."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import counted, listed
from gm_companion.storage.document import BLANK, Document
from gm_companion.storage.files import Unreadable, Unsaved, create_file, read_bytes, replace_file, unused_path, why
from gm_companion.storage.journal import Heading, Journal, mark_of, serial_of
from gm_companion.storage.lock import WriterLock
from gm_companion.storage.reader import FORMAT, Stamp
from gm_companion.storage.replay import replayed


class EditedOutside(Exception):
    """The file is not as we left it, so it was not written."""


class Saved(NamedTuple):
    """All that the journal holds, ready to go into the file."""

    campaign: Campaign
    stamp: Stamp


def _new_id() -> str:
    return os.urandom(8).hex()


def create_campaign(path: Path, title: Title) -> None:
    create_file(path, Document(path.name, BLANK, 0).render(Campaign.of([title]), Stamp(FORMAT, _new_id())))


class Store:
    """Opening writes nothing. `claim` comes before any change."""

    def __init__(self, path: Path, now: int) -> None:
        self.path = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
        self.folder = self.path.with_suffix(".history") if self.path.suffix == ".toml" else Path(f"{self.path}.history")
        self.notices: list[str] = []
        self.edited = False  # Outside, in a way that couldn't be taken in.
        self._lock: WriterLock | None = None
        self._writing = threading.Lock()
        self._load(now)

    def _load(self, now: int) -> None:
        # In this order, a writer that saves meanwhile can't make the file look like an older copy.
        self._seen, last_saved = self._signature(), self._last_saved()
        self._bytes = read_bytes(self.path)
        self._document = document = Document(self.path.name, self._bytes, now)
        self._journal = journal = Journal(self.folder / "journal.log")
        self._on_disk = Saved(document.campaign, document.stamp)
        self._included = journal.included_in(document.stamp.id, document.stamp.journal)
        self._older = self._included is not None and serial_of(document.stamp.journal) < last_saved
        self._usable = [] if self._included is None else journal.lines[: self._included if self._older else None]
        self._catch_up(document, self._usable[self._included :])
        self.history = History(self._usable, serial_of(document.stamp.journal), document.last_entry)
        self.notices = list(document.hints)

    def _catch_up(self, document: Document, lines: list[Line]) -> None:
        campaign, self._clashes = replayed(document.campaign, lines)
        stamp = document.stamp
        self.saved = Saved(campaign, Stamp(FORMAT, stamp.id, stamp.journal, document.last_entry, stamp.as_of))
        if lines:
            self._advance(campaign, lines[-1], max(line.entry for line in lines))

    def _advance(self, campaign: Campaign, line: Line, entry: int) -> None:
        stamp = self.saved.stamp
        self.saved = Saved(campaign, Stamp(FORMAT, stamp.id, mark_of(line), max(stamp.entries, entry), line.at))

    def _signature(self) -> list[tuple[int, int] | None]:
        found: list[tuple[int, int] | None] = [None, None]
        for index, path in enumerate((self.path, self.folder / "journal.log")):
            with suppress(OSError):
                found[index] = ((status := path.stat()).st_mtime_ns, status.st_size)
        return found

    def _last_saved(self) -> int:
        with suppress(OSError):
            return serial_of((self.folder / "saved").read_text("utf-8", "replace"))
        return 0

    @property
    def claimed(self) -> bool:
        return self._lock is not None

    @property
    def behind(self) -> bool:
        """The file lacks something that the journal has."""
        return self.saved.stamp != self._on_disk.stamp or self.saved.campaign is not self._on_disk.campaign

    def refresh(self, now: int) -> bool:
        """For a reader: take in what the writer has done since. Says whether there was anything."""
        if changed := self._signature() != self._seen:
            self._load(now)
        return changed

    def claim(self, holder: str, now: int) -> None:
        """Become the one writer, and put right what a crash or a hand edit left."""
        try:
            self.folder.mkdir(exist_ok=True)
            self._lock = WriterLock(self.folder, self.path.name, holder)
            self.refresh(now)
            self._keep_clashing_edit()
            self.saved = Saved(self.saved.campaign, _with_id(self.saved.stamp))
            self._mend_journal()
            if self._document.incomplete or self._older:
                self.write()  # The journal may refer to an id only once the file has it.
        except (OSError, EditedOutside, Unreadable, Unsaved) as error:
            self.release()
            if isinstance(error, Unreadable | Unsaved):
                raise
            cause = why(error) if isinstance(error, OSError) else "it was edited just now, so try again"
            raise Unsaved(f"{self.path} can't be changed: {cause}.") from None

    def _mend_journal(self) -> None:
        journal, stamp = self._journal, self._on_disk.stamp
        if self._included is not None and journal.heading and not (self._older or journal.damaged or journal.torn):
            return
        if self._older:
            later = counted(len(journal.lines) - len(self._usable), "later change")
            cause = f"{self.path.name} is an older copy, and has been opened as it is, without {later}."
        elif self._included is None:
            cause = f"The history beside {self.path.name} belongs to another campaign or copy, so it wasn't used."
        elif journal.damaged:
            cause = f"The journal is damaged at line {listed([str(n) for n in journal.damaged])}; the rest was used."
        else:
            cause = "The journal's last line was cut short. That command had not been acknowledged."
        since = journal.heading.since if journal.heading and self._usable else stamp.journal
        if aside := journal.rewrite(Heading(self.saved.stamp.id, since), list(self._usable)):
            self.notices.append(f"{cause} The journal as it was is kept in {aside}.")
        (self.folder / "saved").write_text(stamp.journal, "utf-8")

    def _keep_clashing_edit(self) -> None:
        if self._clashes:
            kept = unused_path(self.folder, "edited by hand", ".toml")
            create_file(kept, self._bytes)
            self.notices.append(
                f"{listed(self._clashes)}: changed both in the file and in the app. "
                f"The app's version stands, and the edited file is kept as {kept}."
            )
            self._clashes = []

    def append(self, line: Line, campaign: Campaign) -> None:
        try:
            self._journal.append(line)
        except OSError as error:
            raise Unsaved(f"{self._journal.path} can't be written: {why(error)}.") from None
        self._advance(campaign, line, line.entry)

    def write(self) -> None:
        """Bring the file up to date. Safe to call from another thread."""
        with self._writing:
            saved = self.saved
            data = self._document.render(*saved)
            with suppress(FileNotFoundError):
                if self.path.read_bytes() != self._bytes:
                    raise EditedOutside
            replace_file(self.path, data)
            self._bytes, self._on_disk, self.edited = data, saved, False
            (self.folder / "saved").write_text(saved.stamp.journal, "utf-8")

    def take_in_edit(self, now: int) -> bool:
        """For the writer: merge an edit made outside with what the journal holds. Says whether there was one."""
        if not self._writing.acquire(blocking=False):
            return False
        try:
            signature = self._signature()
            if signature[0] in (None, self._seen[0]):
                return False
            self._seen = signature
            self.edited = True
            if (data := read_bytes(self.path)) == self._bytes:
                self.edited = False
                return False
            document = Document(self.path.name, data, now)
            included = self._journal.included_in(document.stamp.id, document.stamp.journal)
            if included is None:
                raise Unreadable(f"{self.path.name} has been replaced by another campaign or copy.")
            self._bytes, self._document, self._on_disk = data, document, Saved(document.campaign, document.stamp)
            self.edited = False
            self._catch_up(document, self._journal.lines[included:])
            self.history.last_entry = max(self.history.last_entry, document.last_entry)
            self.notices += [f"{self.path.name} was edited outside, and the edit has been taken in.", *document.hints]
            self._keep_clashing_edit()
            return True
        finally:
            self._writing.release()

    def copy_to(self, path: Path, campaign: Campaign, now: int) -> None:
        """A campaign of its own, comments and all, that needs nothing beside it."""
        stamp = Stamp(FORMAT, _new_id(), "", self.history.last_entry, now)
        create_file(path, Document(self.path.name, self._bytes, now).render(campaign, stamp))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None


def _with_id(stamp: Stamp) -> Stamp:
    return stamp if stamp.id else Stamp(FORMAT, _new_id(), stamp.journal, stamp.entries, stamp.as_of)
