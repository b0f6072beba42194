"""The passing troubles of real computers: virus scanners, read-only leftovers and drives with caches."""

import errno
import os
import stat
from pathlib import Path
from unittest import mock

import pytest

from gm_companion.storage import disk
from gm_companion.storage.disk import Unreadable, replace_file, sync_to_disk
from tests.play import Having, Play

IN_USE = PermissionError(errno.EACCES, "The file is being used by another process")


def failing(real, times, when=lambda *_: True):
    def stand_in(*arguments, **named):
        nonlocal times
        if when(*arguments) and (times := times - 1) >= 0:
            raise IN_USE
        return real(*arguments, **named)

    return stand_in


def unreadable(name, *, after=0):
    reads = 0

    def its_turn(path, mode="r", *_):
        nonlocal reads
        reads += path.name == name and mode == "rb"
        return path.name == name and mode == "rb" and reads > after

    return mock.patch.object(Path, "open", failing(Path.open, 1, its_turn))


@pytest.fixture
def window(tmp_path):
    with Play(tmp_path, live=True) as play:
        play.do("add Guy")
        play.reopen()
        yield play


@pytest.mark.parametrize("more", ["", '\n[[characters]]\nname = "Zed"\n'])
def test_one_failed_read_does_not_stop_the_saving(window, more):
    window.path.write_bytes(window.path.read_bytes() + more.encode())
    os.utime(window.path, (1, 1))
    with unreadable("zenda.toml"):
        window.session.tend()
    window.do("hit Guy 2b")
    assert window.session.trouble == ""
    assert len(window.cast("name")) == 1 + bool(more)
    window.close()
    assert "grade = 2" in window.path.read_text("utf-8")


def test_one_failed_read_does_not_leave_a_second_window_behind(window):
    with Play(window.path.parent, live=True) as reader:
        window.do("hit Guy 2b")
        with unreadable("zenda.toml"):
            reader.session.tend()
        assert (reader.show("Guy"), "can't be read" in reader.session.trouble) == (Having(hp=3), False)


def test_a_journal_that_fails_to_be_read_is_never_taken_for_a_shorter_one(window):
    window.do("hit Guy 2b")
    window.crash()
    with unreadable("journal.log", after=1), pytest.raises(Unreadable, match="another process"):
        window.reopen()
    window.reopen()
    assert window.show("Guy") == Having(hp=3)


def test_a_brief_sharing_violation_on_the_rename_is_retried_quietly(window):
    window.do("hit Guy 2b")
    with mock.patch("os.replace", failing(os.replace, 3, lambda _, target: target.name == "zenda.toml")):
        window.close()
    assert (window.session.trouble, window.session.notices()) == ("", [])
    assert "grade = 2" in window.path.read_text("utf-8")


def test_one_that_lasts_is_reported_and_leaves_no_draft(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    with mock.patch("os.replace", side_effect=IN_USE), pytest.raises(PermissionError):
        replace_file(tmp_path / "zenda.toml", b"new")
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_draft_blocks_no_save(tmp_path):
    (draft := tmp_path / ".zenda.toml.saving").write_bytes(b"left by a crash")
    (file := tmp_path / "zenda.toml").write_bytes(b"old")
    draft.chmod(stat.S_IRUSR)
    file.chmod(stat.S_IRUSR | stat.S_IWUSR)

    def is_read_only(path, *_):
        return path.exists() and not path.stat().st_mode & stat.S_IWUSR

    with (  # As Windows has it, and even for root.
        mock.patch.object(Path, "open", failing(Path.open, 9, is_read_only)),
        mock.patch.object(Path, "unlink", failing(Path.unlink, 9, is_read_only)),
    ):
        replace_file(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize(("answer", "plain_syncs"), [(None, 0), (OSError(errno.ENOTSUP, "No"), 1)])
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch, answer, plain_syncs):
    system = mock.Mock(F_FULLFSYNC=51, **{"fcntl.side_effect": answer})
    monkeypatch.setattr(disk, "fcntl", system, raising=False)
    with mock.patch.object(disk.sys, "platform", "darwin"), mock.patch("os.fsync") as fsync:
        sync_to_disk(7)
    system.fcntl.assert_called_once_with(7, 51)
    assert fsync.call_count == plain_syncs


def test_a_call_is_acknowledged_only_after_that_kind_of_sync(window):
    with mock.patch("gm_companion.storage.journal.log.sync_to_disk") as sync:
        window.do("hit Guy 2b")
    sync.assert_called_once()
