import errno
import shutil
import tomllib
from unittest import mock

import pytest

from tests.play import Having, Play


def read_only():
    refusal = OSError(errno.EROFS, "Read-only file system")
    return mock.patch("gm_companion.storage.lock.FileLock.acquire", side_effect=refusal)


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    with Play(tmp_path / "stick", live=True) as play:
        play.do("add Guy", "hit Guy 1la")
        yield play


def pull(stick):
    return stick.path.parent.rename(stick.path.parent.with_name("away"))


def test_a_stick_pulled_out_is_noticed_at_once_and_takes_the_calls_when_it_is_back(stick):
    away = pull(stick)
    stick.session.tend()
    assert "has gone" in stick.session.trouble
    assert stick.do("hit Guy 2b").endswith("NOT SAVED yet.")
    away.rename(stick.path.parent)
    stick.session.tend()
    assert (stick.session.unsaved, stick.session.trouble) == (0, "")
    stick.crash()
    stick.reopen()
    assert stick.show("Guy") == Having(hp=2)


def test_nothing_is_written_to_the_empty_folder_where_a_stick_was(stick):
    pull(stick)
    stick.path.parent.mkdir()
    with mock.patch("gm_companion.storage.drive._device", return_value=-1):
        stick.do("hit Guy 2b")
        stick.close()
    assert list(stick.path.parent.iterdir()) == []


def test_saving_elsewhere_carries_on_there_with_the_calls_and_undo(stick, tmp_path):
    pull(stick)
    stick.do("hit Guy 2b", f'save as "{tmp_path / "zenda"}"', "add Anna")
    assert (stick.session.path, stick.session.unsaved, stick.session.trouble) == (tmp_path / "zenda.toml", 0, "")
    stick.close()
    with Play(tmp_path) as moved:
        assert moved.cast("hp") == [2, 5]
        assert moved.session.notices() == []
        moved.do("undo", "undo", "undo")
        assert moved.cast("hp") == [5]


def test_saving_elsewhere_replaces_nothing_and_frees_the_old_file(stick, tmp_path):
    assert "exists already" in stick.refused(f'save as "{stick.path}"').message
    assert "can't be written" in stick.refused(f'save as "{tmp_path / "no" / "such.toml"}"').message
    stick.do(f'save as "{tmp_path / "zenda.toml"}"', "add Anna")
    with Play(stick.path.parent) as old:
        old.do("add Zed")
        assert old.cast("name") == ["Guy", "Zed"]


def test_calls_still_unsaved_at_closing_are_left_in_the_apps_own_folder(stick, own_home):
    pull(stick)
    stick.do("hit Guy 2b")
    stick.close()
    with Play(own_home / "rescued") as rescued:
        assert rescued.show("Guy") == Having(hp=2)


def played_elsewhere(stick):
    away = pull(stick)
    stick.session.tend()
    with Play(shutil.copytree(away, away.with_name("other"))) as other:
        other.do("add Zed")
    return other.path.parent


def test_a_stick_that_was_played_on_elsewhere_is_read_again(stick):
    played_elsewhere(stick).rename(stick.path.parent)
    stick.do("add Anna")
    stick.reopen()
    assert stick.cast("name") == ["Guy", "Zed", "Anna"]


def test_calls_made_meanwhile_are_not_written_over_those_from_elsewhere(stick):
    other = played_elsewhere(stick)
    stick.do("add Anna")
    journal = (other / "zenda.history" / "journal.log").read_bytes()
    other.rename(stick.path.parent)
    stick.session.tend()
    assert "changed elsewhere" in stick.session.trouble
    assert (stick.cast("name"), stick.session.unsaved) == (["Guy", "Anna"], 1)
    stick.close()
    assert stick.journal.read_bytes() == journal
    assert [each["name"] for each in tomllib.loads(stick.path.read_text("utf-8"))["characters"]] == ["Guy", "Zed"]


def test_a_window_on_a_read_only_folder_takes_calls_and_saves_them_once_it_can(stick):
    stick.close()
    with read_only():
        stick.reopen()
        assert "Read-only file system" in stick.session.trouble
        stick.do("hit Guy 2b")
        assert stick.session.unsaved == 1
    stick.session.tend()
    assert (stick.session.unsaved, stick.session.trouble) == (0, "")
    stick.crash()
    stick.reopen()
    assert stick.show("Guy") == Having(hp=2)


def test_a_script_on_a_read_only_folder_answers_queries_and_refuses_changes(play):
    play.do("add Guy")
    play.reopen()
    with read_only():
        assert "Read-only file system" in play.refused("hit Guy 2b").message
        assert play.show("Guy") == Having(hp=5)


def test_a_second_window_follows_the_first_and_takes_over_once_it_is_free(stick):
    with Play(stick.path.parent, live=True) as second:
        assert "is open in the GM Companion window (process" in second.refused("take over").message
        stick.do("hit Guy 2b")
        assert second.show("Guy") == Having(hp=2)
        assert not second.session.may_take_over
        stick.close()
        second.session.tend()
        assert second.session.may_take_over and second.session.read_only
        second.do("take over", "undo")
        assert (second.show("Guy"), second.session.trouble) == (Having(hp=4), "")


def test_the_lock_is_taken_again_if_its_folder_is_deleted(stick):
    shutil.rmtree(stick.history, ignore_errors=True)
    stick.session.tend()
    with Play(stick.path.parent) as script:
        assert "is open in" in script.refused("add Anna").message
