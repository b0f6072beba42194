"""A failure at each write, sync and rename in turn: one that passes, one that lasts, and the end of the process."""

import errno
import io
import os
import shutil
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from gm_companion.rules.refusal import Refusal
from tests.play import Having, Play
from tests.storage.copies.laptops import Laptop, carry, sync

CALLS = ["add Anna", "hit Guy 2b", "backup", "remove Man*", "undo"]
ZED = '\n[[characters]]\nname = "Zed"\n'


class Killed(BaseException):
    pass


class Disk:
    """Its `nth` operation fails. A write that fails leaves half of its bytes, as a full disk does."""

    def __init__(self, nth, manner, folder):
        self.nth, self.manner, self.folder, self.done = nth, manner, folder, 0
        self.steps_to_first_call = 999

    @property
    def failed(self):
        return self.done > self.nth

    def operate(self, half=lambda: None):
        self.done += 1
        if self.done == self.nth + 1:
            half()
        elif not self.failed or self.manner == "once":
            return
        raise Killed if self.manner == "killed" else OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def in_use(disk):
        real_open, real_replace = Path.open, os.replace

        class File(io.FileIO):
            def write(self, data):
                disk.operate(lambda: io.FileIO.write(self, data[: len(data) // 2]))
                return super().write(data)

            def truncate(self, size=None):
                disk.operate()
                return super().truncate(size)

        def opened(path, mode="r", *rest, **named):
            writing = mode in ("wb", "r+b") and path.is_relative_to(disk.folder)
            return File(path, mode) if writing else real_open(path, mode, *rest, **named)

        def replace(*paths):
            disk.operate()
            real_replace(*paths)

        with (
            mock.patch.object(Path, "open", opened),
            mock.patch("os.replace", replace),
            mock.patch("os.fsync", lambda _: disk.operate()),
        ):
            yield


def clean(play):
    play.close()


def crashed_with_a_torn_line(play):
    play.crash()
    play.journal.write_bytes(play.journal.read_bytes() + b'0badc0de {"serial":')


def damaged_at_the_files_own_line(play):
    play.do("note One")
    play.reopen()
    play.do("hit Guy 1la")
    play.crash()
    play.journal.write_bytes(play.journal.read_bytes().replace(b"note One", b"note Two"))


def an_older_copy(play):
    play.reopen()
    older = play.path.read_bytes()
    play.do("hit Guy 1la", "add Late")
    play.close()
    play.path.write_bytes(older)


def edited_after_a_crash(play):
    play.crash()
    play.path.write_text(play.path.read_text("utf-8") + ZED, "utf-8")


def without_its_history(play):
    play.close()
    shutil.rmtree(play.history)


def state(play):
    return play.show("cast")


def after_each_call(folder, live):
    with Play(folder, live=live) as play:
        return [state(play), *(play.do(call) and state(play) for call in CALLS)]


def played(folder, live, disk):
    """How many calls were acknowledged as saved, before the first that wasn't."""
    acknowledged, play = 0, None
    with suppress(Killed):
        play = Play(folder, live=live)
        for call in CALLS:
            try:
                play.do(call)
            except Refusal as refusal:
                assert "No space left" in refusal.message
                if call != "backup":
                    break
            if play.session.unsaved:
                assert play.session.trouble
                break
            acknowledged += 1
            disk.steps_to_first_call = min(disk.steps_to_first_call, disk.done)
        play.close()
    return acknowledged


@pytest.fixture
def locks(monkeypatch):
    """Those that a killed process would have dropped."""
    from gm_companion.storage.lock import WriterLock

    taken = []
    monkeypatch.setattr("gm_companion.storage.store.WriterLock", lambda *a: taken.append(WriterLock(*a)) or taken[-1])
    return taken


@pytest.mark.parametrize(
    ("beginning", "manner", "live"),
    [
        (clean, "once", False),
        (clean, "lasting", True),
        (clean, "killed", False),
        (crashed_with_a_torn_line, "killed", False),
        (damaged_at_the_files_own_line, "killed", False),
        (an_older_copy, "killed", False),
        (an_older_copy, "once", True),
        (edited_after_a_crash, "killed", True),
        (without_its_history, "once", True),
    ],
)
def test_every_acknowledged_call_outlasts_a_failure_at_any_step(tmp_path, locks, beginning, manner, live):
    (start := tmp_path / "start").mkdir()
    play = Play(start)
    play.do("add Guy", "add Man x2")
    beginning(play)
    expected = after_each_call(shutil.copytree(start, tmp_path / "sound"), live)
    for nth in count():
        folder = shutil.copytree(start, tmp_path / str(nth))
        with (disk := Disk(nth, manner, folder)).in_use():
            acknowledged = played(folder, live, disk)
        while locks:
            locks.pop().release()
        with mock.patch("os.fsync"), Play(folder) as again:
            # One that was on its way may have arrived whole. A refused one has only if it couldn't be taken back.
            possible = expected[acknowledged : acknowledged + (2 if live or manner != "once" else 1)]
            assert state(again) in possible, f"Step {nth} failed, after {acknowledged} calls."
            again.do("note Still here")
            for backup in again.session.backups():
                again.do(f"backup preview {backup.number}")
        # Whatever came later is the same as in the runs from a clean start.
        if not disk.failed or (beginning is not clean and nth > disk.steps_to_first_call):
            break
    assert nth > (20 if beginning is clean else 3)


@pytest.mark.parametrize("deliver", [carry, sync])
def test_a_merge_outlasts_being_killed_at_any_step(tmp_path, locks, deliver):
    with mock.patch("os.fsync"):
        home = Laptop(tmp_path / "home")
        away = Laptop(tmp_path / "away", home.clock)
        home.sit("add Guy")
        sync(home, away)
        home.sit("xp Guy 5", "hit Guy 2b")
        away.sit("give Guy 1 mark")
        deliver(away, home)
    folder = home.path.parent
    start = shutil.copytree(folder, tmp_path / "start")
    later = "2027-05-01T14:05:00"
    for nth in count():
        shutil.rmtree(folder)
        shutil.copytree(start, folder)
        with (disk := Disk(nth, "killed", folder)).in_use(), suppress(Killed):
            Play(folder, later).do("catch up")
        while locks:
            locks.pop().release()
        with mock.patch("os.fsync"), Play(folder, later) as again:
            if again.session.may_catch_up:
                again.do("catch up")
            assert again.show("Guy") == Having(xp=5, purse=800, hp=3), f"Step {nth} failed."
            assert again.show("clashes") == {"clashes": []}
        if not disk.failed:
            break
    assert nth > 10
