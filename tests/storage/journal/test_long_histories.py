"""What is cached or indexed must never differ from what is read afresh."""

import os
import shutil
from concurrent.futures import Future
from unittest import mock

import pytest

from gm_companion.campaign.history import LOST
from gm_companion.storage.file import reader
from gm_companion.storage.journal import log
from tests.play import Having, Play
from tests.storage.large import large_campaign


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    large_campaign(folder / "zenda.toml", 100, 700, 1_809_176_400_000)
    return folder


@pytest.fixture
def large(made, tmp_path):
    with Play(shutil.copytree(made, tmp_path / "copy")) as play:
        yield play


def everything(play):
    history = play.session.history
    lists = history.shown, history.undoable, history.redoable, history.concerning("band-0-soldier-7"), history.notes()
    return play.session.campaign.tables, history.undone, history.last_entry, [list(each) for each in lists]


def test_opening_reads_neither_the_toml_nor_the_old_lines(large):
    with (
        mock.patch.object(reader, "parsed", side_effect=AssertionError),
        mock.patch.object(log, "unframed", wraps=log.unframed) as read,
    ):
        large.reopen()
        assert large.show("7") == Having(place="post 606")
    assert read.call_count <= 2 * log.PAGE


@pytest.mark.parametrize("crash", [False, True])
def test_it_comes_to_the_same_without_its_cache(large, crash):
    large.do("hit 7 2b", "note A remark", "undo", "undo", "undo", "redo")
    large.crash() if crash else large.close()
    large.reopen()
    cached = everything(large)
    assert [line.words for line in large.session.history.concerning("band-0-soldier-7")][-2:] == ["hit 7 2b", "undo"]
    shutil.rmtree(large.history / "cache")
    large.reopen()
    assert everything(large) == cached


def test_a_damaged_cache_is_passed_over(large):
    sound = everything(large)
    for path in (large.history / "cache").iterdir():
        path.write_bytes(path.read_bytes().replace(b"post 606", b"post 607")[:-1] + b"!")
    large.reopen()
    assert everything(large) == sound


def test_a_hand_edit_is_never_hidden_by_the_cache(large):
    large.path.write_text(large.path.read_text("utf-8").replace("post 606", "post 909"), "utf-8")
    large.reopen()
    assert large.show("7") == Having(place="post 909")


def test_a_large_edit_is_read_in_the_background_and_loses_no_call_made_meanwhile(large):
    large.live = True
    large.reopen()
    fact = '\n[[facts]]\nkind = "hit"\nwho = "band-0-soldier-7"\ngrade = 1\nat = 2027-05-01 13:56:00\n'
    large.path.write_text(large.path.read_text("utf-8") + fact, "utf-8")
    with mock.patch.object(Future, "done", return_value=False):
        large.do("hit 7 2b")
        assert large.wounds("7", "grade") == [2]
    large.reopen()
    assert large.wounds("7", "grade") == [2, 1]


def test_damage_to_an_old_line_is_reported_at_opening(large):
    large.journal.write_bytes(large.journal.read_bytes().replace(b"is at post 20.", b"is at post 2O."))
    large.reopen()
    assert "damaged at line 22" in large.session.notices()[0]


def test_damage_that_leaves_no_trace_outside_is_found_when_the_line_is_read(large):
    large.do("note One")
    large.close()
    status = large.journal.stat()
    large.journal.write_bytes(large.journal.read_bytes().replace(b"is at post 20.", b"is at post 2O."))
    os.utime(large.journal, ns=(status.st_atime_ns, status.st_mtime_ns))
    large.reopen()
    large.do("note Two")
    assert large.session.history.shown[20].message == LOST
    large.reopen()
    assert "damaged at line 22" in large.session.notices()[0]


def test_lines_are_found_by_entry_and_by_time(large):
    history = large.session.history
    assert (history.entry(21).words, history.entry(701)) == ("place 21 post 20", None)
    assert [line.entry for line in history.since(history.entry(698).at)] == [698, 699, 700]
