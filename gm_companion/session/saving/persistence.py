"""Keeping the open campaign on disk through whatever the disk, an editor or another window does."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gm_companion.campaign.history import Line
from gm_companion.campaign.records import Anchor
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import Progress, Work
from gm_companion.session.clocks import Clock
from gm_companion.session.computer.preferences import home
from gm_companion.session.saving.saver import Saver, taken
from gm_companion.session.timeline import Timeline
from gm_companion.storage.backups import AT_OPENING, BY_HAND
from gm_companion.storage.copies.last_save import laptop_name
from gm_companion.storage.disk import Unreadable, Unsaved, create_file, require_unused, unused_path
from gm_companion.storage.file.aside import on_a_thread
from gm_companion.storage.journal.log import JournalOutOfReach
from gm_companion.storage.journal.recovery import Saved
from gm_companion.storage.lock import Locked, is_free, locked
from gm_companion.storage.moving import Move
from gm_companion.storage.pictures.folder import copy_pictures, pictures_beside
from gm_companion.storage.rescue import pointing_to_backups, save_elsewhere
from gm_companion.storage.store import A_GLANCE, ChangedElsewhere, Store

PATIENCE = 0.2  # Seconds, for a lock that is about to be let go of.
_THE_WINDOW = "the GM Companion window"
_MOVING = "Saving in the new file"


class Persistence:
    """The window's, which is `live`, holds the campaign from the start, and keeps in memory what the disk refuses."""

    def __init__(self, path: Path, clock: Clock, live: bool) -> None:
        self._clock = clock
        self._live = live
        self._destination: Path | None = None  # Of a move that is under way.
        try:
            self._open(Store(path, clock.wall()))
        except Unreadable as fault:
            raise pointing_to_backups(fault, path) from None

    def _open(self, store: Store) -> None:
        self.store = store
        self._saver = Saver(store)
        self._unsaved: list[tuple[Line, Campaign]] = []
        self._wants_it = False  # The window would have the campaign, if the disk let it.
        self.must_catch_up = False  # Nobody's wounds may vanish from the window because a copy has arrived.
        self.is_free = False  # Whoever had it has gone.
        self.hold_trouble = self._edit_trouble = ""
        if store.claimed:
            self.back_up(AT_OPENING)
        elif self._live:
            with suppress(Unsaved, Unreadable):
                self._claim(PATIENCE)

    @property
    def campaign(self) -> Campaign:
        return self._unsaved[-1][1] if self._unsaved else self.store.saved.campaign

    @property
    def anchor(self) -> Anchor | None:
        """The one in force on this laptop."""
        return self.campaign.anchor_on(laptop_name(self.store.folder))

    def timeline(self) -> Timeline:
        """For the campaign as it has just been read."""
        store = self.store
        laptop = laptop_name(store.folder) if store.came_from_elsewhere else ""
        return Timeline(self._clock, self.anchor, store.saved.stamp.as_of, laptop)

    @property
    def takes_changes(self) -> bool:
        return self.store.claimed or self._wants_it

    @property
    def unsaved(self) -> int:
        return len(self._unsaved)

    @property
    def trouble(self) -> str:
        return self.hold_trouble or self._edit_trouble or self._saver.trouble

    def claim(self) -> None:
        if not self.takes_changes:
            patience = A_GLANCE if self._live else PATIENCE
            self._claim(patience)

    def _claim(self, patience: float) -> None:
        holder = _THE_WINDOW if self._live else "gm-companion run"
        self.is_free = False
        try:
            self.store.claim(holder, self._clock.wall(), patience, built_on=bool(self._unsaved))
        except (Unsaved, Unreadable) as refusal:
            self._wants_it = self._live and bool(self._unsaved or not isinstance(refusal, Locked | Unreadable))
            self.hold_trouble = refusal.message if self._live else ""
            if not self._wants_it:
                raise
        else:
            self._wants_it = False
            self.hold_trouble = ""
            self.back_up(AT_OPENING)
            if not self._unsaved:
                self.store.keep_index()

    def keep(self, line: Line, campaign: Campaign) -> None:
        """Raises if it can't be saved; but not in the window, which keeps it in memory and tries again."""
        line = replace(line, serial=self.store.history.serial + 1, by=self.store.writer)
        if self._live:
            self._unsaved.append((line, campaign))
            self._flush()
        else:
            self.store.append(line, campaign)
        self.store.history.add(line)
        if self.store.claimed:
            self._saver.back_up_now_and_then(self._clock.wall())
            self._saver.soon()

    def keep_rows(self, rows: Sequence[Line]) -> None:
        """The same for lines that change no record. They go together if they can, since a stick is slow to sync."""
        store = self.store
        first = store.history.serial + 1
        rows = [replace(row, serial=serial, by=store.writer) for serial, row in enumerate(rows, first)]
        if rows and store.claimed and not self._unsaved:
            with suppress(Unsaved):
                store.append_rows(rows)
                for row in rows:
                    store.history.add(row)
                return
        for row in rows:
            self.keep(row, self.campaign)

    def back_up(self, reason: str) -> None:
        if self.store.claimed:
            self._saver.back_up(reason, self._clock.wall())

    def back_up_by_hand(self) -> str:
        if not self._flush():
            raise Unsaved(f"{self.hold_trouble} Use save as, or copy, to put it on another disk.")
        if self._live and self.store.file.is_large:
            self.back_up(BY_HAND)
            self._saver.soon()
            return "Taking a backup. Play can go on, and you will be told when it has been read back."
        return taken(self._saver.back_up_at_once(BY_HAND, self._clock.wall()))

    def stand_aside(self) -> None:
        self._saver.stand_aside()

    def tend(self, now: int) -> None:
        if self.store.claimed:
            self._take_in_edit(now, at_leisure=self._live)
        if self._wants_it:
            with suppress(Unsaved, Unreadable):
                self._claim(A_GLANCE)
            self._flush()
        if self.store.claimed:
            self._saver.soon()
        elif not self._wants_it:
            self._watch(now)

    def finish_reading(self, now: int) -> None:
        if self.store.claimed:
            self._take_in_edit(now, at_leisure=False)

    def _take_in_edit(self, now: int, *, at_leisure: bool) -> None:
        store = self.store
        try:
            is_all_saved = self._flush()
            before = store.saved
            if is_all_saved and store.take_in_edit(now, at_leisure=at_leisure):
                self._saver.trouble = ""
                self._saver.back_up_edit(before, self._clock.wall())
                if store.must_be_written:
                    self._saver.now()
        except ChangedElsewhere:
            self._start_again()
            return
        except (Unreadable, Unsaved) as refusal:
            self._edit_trouble = f"{refusal.message} The file is left as it is; calls still go into the journal."
        if not store.file.is_edited:
            self._edit_trouble = ""

    def _watch(self, now: int) -> None:
        """For a reader."""
        store = self.store
        try:
            store.refresh(now)
            self._edit_trouble = ""
        except Unreadable as refusal:
            self._edit_trouble = f"{refusal.message} It is shown as it was before that."
        if self._live:
            self.is_free = is_free(store.folder)
            free = f"{store.path.name} is free now. Take it over to make changes here."
            self.hold_trouble = free if self.is_free else locked(store.folder, store.path.name).message

    def _flush(self) -> bool:
        if not self.store.claimed:
            return False
        try:
            self.store.keep_hold()
            while self._unsaved:
                self.store.append(*self._unsaved[0])
                del self._unsaved[0]
        except Unsaved as refusal:
            self.hold_trouble = refusal.message
            if isinstance(refusal, ChangedElsewhere) and not self._unsaved:
                self._start_again()
            return False
        self.hold_trouble = ""
        return True

    def _start_again(self) -> None:
        """The campaign has gone on without us: read it as it now is, and then merge in whatever it lacks of ours."""
        store = self.store
        self._saver.stop()
        self._leave_a_copy(store.folder, "as the app had it", self._clock.wall())
        with suppress(Unsaved, Unreadable, OSError):
            store.stand_by_our_calls(self._clock.wall())
        store.notices.append(f"{store.path.name} was changed elsewhere, and has been read again.")
        store.release(tidy=False)
        self._wants_it = self._live
        self.hold_trouble = self._edit_trouble = ""
        self.must_catch_up = True

    def moving_to(self, path: Path, now: int, arrived: Callable[[], None]) -> Work[str]:
        """`arrived` is called as soon as calls go to the new file. While the disk is in trouble, nothing pauses."""
        if not path.suffix:
            path = path.with_name(f"{path.name}.toml")
        require_unused(path)
        if path == self._destination:
            raise Unsaved(f"{path} is being written just now.")
        if self._may_move_gradually:
            yield Progress(_MOVING)  # Whatever was asked for earlier is done first.
        if self._may_move_gradually:
            with suppress(JournalOutOfReach):  # Then memory has more to give than the disk.
                return (yield from self._moving_gradually(path, now, arrived))
        message = self._move_at_once(path, now)
        arrived()
        return message

    @property
    def _may_move_gradually(self) -> bool:
        is_sound = self.store.claimed and not (self.trouble or self._unsaved)
        return self._live and is_sound and self.store.file.is_large

    def _moving_gradually(self, path: Path, now: int, arrived: Callable[[], None]) -> Work[str]:
        old = self.store
        saver = self._saver
        move = Move(old, path)
        progress = Progress(_MOVING, can_stop=False)
        self._destination = path
        try:
            new = yield from on_a_thread(partial(move.new_store, _THE_WINDOW, now), progress)
        finally:
            self._destination = None
        lines = move.lines_since(self.store, new)
        campaign = self.campaign
        is_old_sound = not self.trouble
        move.copy_later_pictures(new, campaign.tables["pictures"])
        self._open(new)
        for line in lines:
            self._unsaved.append((line, campaign))
            new.history.add(line)
        self._flush()
        arrived()
        if is_old_sound:
            yield from on_a_thread(saver.now, progress)
        saver.stop(wait=False)
        old.release()
        return f"Carrying on in {new.path}. {_left_behind(old)}"

    def _move_at_once(self, path: Path, now: int) -> str:
        old = self.store
        saver = self._saver
        whole = save_elsewhere(old, path, self._with_unsaved(), [line for line, _ in self._unsaved], now)
        new = Store(path, now)
        if trouble := copy_pictures(pictures_beside(old.folder), pictures_beside(new.folder)):
            new.notices.append(trouble)
        if old.claimed and not self.trouble:
            saver.now()
        saver.stop(wait=False)
        old.release()
        self._open(new)
        history = "" if whole else " Only the latest of its history could be brought along."
        return f"Carrying on in {new.path}.{history} {_left_behind(old)}"

    def close(self, now: int) -> None:
        store = self.store
        if store.claimed:
            self._saver.now()
            if store.file.is_edited and store.behind:  # It wasn't ours to write, and may never again match the journal.
                self._leave_a_copy(store.folder, "as the app had it", now)
            with suppress(Unsaved):
                store.back_up_at_closing(self._clock.wall())
        if self._unsaved:
            rescued = home() / "rescued"
            with suppress(OSError):
                os.makedirs(rescued, exist_ok=True)
            self._leave_a_copy(rescued, store.path.stem, now)
        store.release()
        self._wants_it = False

    def _with_unsaved(self) -> Saved:
        saved = self.store.saved
        for line, campaign in self._unsaved:
            saved = saved.after(line, campaign)
        return saved

    def save_copy(self, path: Path, now: int) -> None:
        """It needs nothing beside it, and takes up this history again if it ever comes back."""
        create_file(path, self.store.file.rendered_at_once(self._with_unsaved(), now))

    def saving_copy(self, path: Path, now: int) -> Work[None]:
        """The same, of the campaign as it is once whatever was asked for earlier has been done."""
        if not (self._live and self.store.file.is_large):
            self.save_copy(path, now)
            return
        require_unused(path)
        yield Progress("Making the copy")
        render = partial(self.store.file.rendered_at_once, self._with_unsaved(), now)
        data = yield from on_a_thread(render, Progress("Making the copy"))
        yield from on_a_thread(partial(create_file, path, data), Progress("Writing the copy", can_stop=False))

    def _leave_a_copy(self, folder: Path, stem: str, now: int) -> None:
        with suppress(Unsaved, Unreadable, OSError):
            copy = unused_path(folder, stem, ".toml")
            self.save_copy(copy, now)
            self.store.notices.append(f"The campaign as the app had it is kept as {copy}.")


def _left_behind(old: Store) -> str:
    return f"{old.path} stays behind, and gets no more changes."
