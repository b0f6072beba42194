"""One campaign on disk: `zenda.toml`, which is whole by itself, and `zenda.history/` beside it."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import History, Line
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import listed
from gm_companion.storage.document import BLANK, Document
from gm_companion.storage.files import Unreadable, Unsaved, create_file, read_bytes, replace_file, unused_path, why
from gm_companion.storage.journal import Heading, Journal, serial_of
from gm_companion.storage.lock import WriterLock
from gm_companion.storage.reader import FORMAT, Stamp
from gm_companion.storage.recovery import EDITED, Saved, recover


class EditedOutside(Exception):
    """The file is not as we left it, so it was not written."""


def _new_id() -> str:
    return os.urandom(8).hex()


def title_for(path: Path, *, practice: bool = False) -> Title:
    """A new campaign is named after its file."""
    return Title(path.stem.encode(errors="replace").decode().strip()[:120] or "Campaign", practice)


def create_campaign(path: Path, title: Title) -> None:
    create_file(path, Document(path.name, BLANK, 0).render(Campaign.of([title]), Stamp(FORMAT, _new_id())))


class Store:
    """Opening writes nothing. `claim` comes before any change."""

    def __init__(self, path: Path, now: int) -> None:
        self.path = Path(os.path.realpath(path))  # Saving through a link must not replace the link.
        self.folder = self.path.with_suffix(".history") if self.path.suffix == ".toml" else Path(f"{self.path}.history")
        self.edited = False  # Outside, in a way that couldn't be taken in.
        self._lock: WriterLock | None = None
        self._writing = threading.Lock()
        self._load(now)

    def _load(self, now: int) -> None:
        # In this order, a writer that saves meanwhile can't make the file look like an older copy.
        seen, last_saved = self._signature(), ""
        with suppress(OSError):
            last_saved = (self.folder / "saved").read_text("utf-8", "replace")
        data, journal = read_bytes(self.path), Journal(self.folder / "journal.log")
        document = Document(self.path.name, data, now, journal.last_entry)
        self._seen, self._bytes, self._document, self._journal = seen, data, document, journal
        self._recovery = recovery = recover(self.path.name, document, journal, last_saved)
        self._on_disk: Saved | None = Saved(document.campaign, document.stamp)
        self.saved = recovery.saved
        self.history = History(recovery.lines or (), serial_of(document.stamp.journal), document.last_entry)
        self.notices = [*document.hints, *filter(None, [recovery.fault])]

    def _signature(self) -> list[tuple[int, int] | None]:
        found: list[tuple[int, int] | None] = [None, None]
        for index, path in enumerate((self.path, self.folder / "journal.log")):
            with suppress(OSError):
                found[index] = ((status := path.stat()).st_mtime_ns, status.st_size)
        return found

    @property
    def claimed(self) -> bool:
        return self._lock is not None

    @property
    def behind(self) -> bool:
        """The file lacks something that the journal has."""
        on_disk, saved = self._on_disk, self.saved
        return not on_disk or saved.stamp != on_disk.stamp or saved.campaign is not on_disk.campaign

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
            self._keep_edit(self._recovery.clashes)
            if not self.saved.stamp.id:
                self.saved = self.saved._replace(stamp=replace(self.saved.stamp, id=_new_id()))
            # The journal may refer to an id or a mark only once the file has it.
            if self._mend_journal(now) or self._document.incomplete:
                self.write()
        except (OSError, EditedOutside, Unreadable, Unsaved) as error:
            self.release()
            if isinstance(error, Unreadable | Unsaved):
                raise
            cause = why(error) if isinstance(error, OSError) else "it was edited just now, so try again"
            raise Unsaved(f"{self.path} can't be changed: {cause}.") from None

    def _mend_journal(self, now: int) -> bool:
        """Says whether the file has to follow at once."""
        journal, recovery, stamp = self._journal, self._recovery, self.saved.stamp
        if recovery.lines is not None and journal.heading and not (recovery.fault or journal.torn):
            return False
        if journal.torn:
            self.notices.append("The journal's last line was cut short. That command had not been acknowledged.")
        if journal.size:
            aside = unused_path(self.folder, "journal set aside", ".log")
            create_file(aside, journal.path.read_bytes())
            self.notices.append(f"The journal as it was is kept as {aside}.")
        since = journal.heading.since if journal.heading and recovery.lines else self._document.stamp.journal
        damaged = bool(journal.damaged)
        self._note_saved(self._document.stamp.journal)
        journal.rewrite(Heading(stamp.id, since, self.saved.campaign.title.name), list(recovery.lines or ()))
        if damaged:  # The file's own mark may be on a line that was lost, so give it a new one.
            line = Line(self.history.serial + 1, "aside", max(now, stamp.as_of or now))
            self.append(line, self.saved.campaign)
            self.history.add(line)
        return damaged

    def _keep_edit(self, clashes: list[str]) -> None:
        if clashes:
            kept = unused_path(self.folder, "edited by hand", ".toml")
            create_file(kept, self._bytes)
            self.notices.append(
                f"{listed(clashes)}: changed both in the file and in the app. "
                f"The app's version stands, and the edited file is kept as {kept}."
            )

    def _note_saved(self, mark: str) -> None:
        """A file from before this mark is an older copy, put back on purpose, and not one that a crash left behind."""
        with suppress(OSError):
            (self.folder / "saved").write_text(mark, "utf-8")

    def append(self, line: Line, campaign: Campaign) -> None:
        journal = self._journal
        try:
            if journal.heading and not journal.path.exists():  # Somebody tidied the folder away.
                self.folder.mkdir(exist_ok=True)
                journal.rewrite(journal.heading, journal.lines)
            journal.append(line)
        except OSError as error:
            raise Unsaved(f"{journal.path} can't be written: {why(error)}.") from None
        self.saved = self.saved.after(line, campaign)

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
            self._note_saved(saved.stamp.journal)

    def take_in_edit(self, now: int) -> bool:
        """For the writer: merge an edit made outside with what the journal holds. Says whether there was one."""
        if not self._writing.acquire(blocking=False):
            return False
        try:
            signature = self._signature()
            if signature[0] is None:
                self._on_disk = None  # Deleted: the next save puts it back.
            elif signature[0] != self._seen[0]:
                self._seen = signature
                data = read_bytes(self.path)
                self.edited = data != self._bytes
                if self.edited:
                    self._merge(data, now)
                    return True
            return False
        finally:
            self._writing.release()

    def _merge(self, data: bytes, now: int) -> None:
        self._note_saved(EDITED)
        document = Document(self.path.name, data, now, self.history.last_entry)
        recovery = recover(self.path.name, document, self._journal, EDITED)
        if recovery.lines is None:
            raise Unreadable(f"{self.path.name} has been replaced by another campaign or copy.")
        self._bytes, self._document, self._on_disk, self.saved = data, document, None, recovery.saved
        self.edited = False
        self.history.last_entry = max(self.history.last_entry, document.last_entry)
        self.notices += [f"{self.path.name} was edited outside, and the edit has been taken in.", *document.hints]
        if not (document.incomplete or self.saved.stamp != document.stamp):
            self._on_disk = self.saved  # Leave the file alone under the editor if it lacks nothing.
        self._keep_edit(recovery.clashes)

    def copy_to(self, path: Path, campaign: Campaign, now: int) -> None:
        """A campaign of its own, comments and all, that needs nothing beside it."""
        stamp = Stamp(FORMAT, _new_id(), "", self.history.last_entry, now)
        create_file(path, Document(self.path.name, self._bytes, now).render(campaign, stamp))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None
