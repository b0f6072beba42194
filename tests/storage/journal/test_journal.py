import errno
import shutil
from contextlib import contextmanager
from unittest import mock

from tests.play import Having, Play


@contextmanager
def full_disk():
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        yield


def told(play):
    return " ".join(play.session.notices())


def test_a_crash_loses_nothing_that_the_file_lacked(play):
    play.do("add Guy", "hit Guy 2b")
    play.crash()
    assert b"Guy" not in play.path.read_bytes()
    play.reopen()
    assert play.show("Guy") == Having(hp=3)
    play.do("undo")
    assert play.show("Guy") == Having(hp=5)


def test_a_torn_last_line_is_dropped_and_the_journal_goes_on(play):
    play.do("add Guy", "hit Guy 2b")
    play.crash()
    for path in play.history.glob("*.log"):
        path.write_bytes(path.read_bytes()[:-20])
    play.reopen()
    play.do("hit Guy 1la")
    assert "cut short" in told(play)
    play.crash()
    play.reopen()
    assert play.wounds("Guy", "grade") == [1]
    assert told(play) == ""


def test_an_acknowledged_line_that_the_journal_has_lost_can_be_caught_up(play):
    play.do("add Guy", "hit Guy 2b")
    play.crash()
    play.journal.write_bytes(play.journal.read_bytes()[:-20])
    play.reopen()
    assert "use catch up" in told(play)
    play.do("catch up")
    assert play.wounds("Guy", "grade") == [2]


def test_a_damaged_line_is_named_the_rest_is_used_and_the_journal_is_kept(play):
    play.do("add Guy", "hit Guy 2b", "hit Guy 1la")
    play.crash()
    damaged = play.journal.read_bytes().replace(b'"grade":2', b'"grade":9')
    play.journal.write_bytes(damaged)
    play.reopen()
    assert "damaged at line 3" in told(play)
    play.do("hit Guy 3ra")
    play.reopen()
    assert play.wounds("Guy", "grade") == [1, 3]
    assert told(play) == ""
    assert (play.history / "journal set aside.log").read_bytes() == damaged


def test_another_campaigns_journal_is_set_aside_and_not_replayed(play):
    play.do("add Guy")
    play.close()
    foreign = play.journal.read_bytes()
    play.path.unlink()
    with Play(play.path.parent) as other:
        assert "belongs to another campaign" in told(other)
        other.do("add Anna")
        assert other.cast("name") == ["Anna"]
    assert (play.history / "journal set aside.log").read_bytes() == foreign


def test_an_older_copy_put_back_opens_as_it_was_and_says_so(play):
    play.do("add Guy")
    play.reopen()
    older = play.path.read_bytes()
    play.do("hit Guy 2b", "add Anna")
    play.close()
    play.path.write_bytes(older)
    play.reopen()
    assert "older copy: it is open without 2 later changes" in told(play)
    play.do("hit Guy 1la")
    play.crash()
    play.reopen()
    assert play.cast("hp") == [4]


def test_a_second_session_can_read_but_not_write_until_the_first_closes(tmp_path):
    with Play(tmp_path, live=True) as window, Play(tmp_path) as script:
        window.do("add Guy")
        assert script.cast("name") == ["Guy"]
        assert "is open in the GM Companion window" in script.refused("add Anna").message
        window.close()
        script.do("add Anna")
        assert script.cast("number") == [1, 2]


def test_a_script_refuses_a_change_that_the_journal_cannot_take(play):
    play.do("add Guy")
    journal = play.journal.read_bytes()
    with full_disk():
        assert "No space left" in play.refused("hit Guy 2b").message
    assert play.journal.read_bytes() == journal
    play.do("hit Guy 1la")
    play.crash()
    play.reopen()
    assert play.wounds("Guy", "grade") == [1]


def test_the_window_keeps_calls_that_the_journal_cannot_take_and_tries_again(tmp_path):
    with Play(tmp_path, live=True) as play:
        with full_disk():
            play.do("add Guy", "hit Guy 2b")
            assert play.show("Guy") == Having(hp=3)
            assert play.session.unsaved == 2
            assert "No space left" in play.session.trouble
        play.session.tend()
        assert (play.session.unsaved, play.session.trouble) == (0, "")
        play.crash()
        play.reopen()
        assert play.show("Guy") == Having(hp=3)


def test_a_failed_save_is_loud_and_leaves_the_old_file_whole(play):
    play.do("add Guy")
    old = play.path.read_bytes()
    with full_disk():
        play.close()
    assert "No space left" in play.session.trouble
    assert play.path.read_bytes() == old
    play.reopen()
    assert play.cast("name") == ["Guy"]


def test_a_campaign_file_deleted_while_open_is_put_back(tmp_path):
    with Play(tmp_path) as play:
        play.do("add Guy")
    with Play(tmp_path, live=True) as play:
        play.path.unlink()
        play.reopen()
        assert play.cast("name") == ["Guy"]


def test_a_history_folder_deleted_while_open_is_put_back(play):
    play.do("add Guy")
    shutil.rmtree(play.history, ignore_errors=True)  # Windows won't delete the lock.
    play.do("hit Guy 2b")
    play.crash()
    play.reopen()
    assert play.show("Guy") == Having(hp=3)


def test_a_copy_is_whole_in_one_file_and_never_replaces_another(play, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    line = f'copy "{folder / "zenda.toml"}"'
    play.do("add Guy", "hit Guy 2b", line, "hit Guy 1la")
    assert "exists already" in play.refused(line).message
    with Play(folder) as copy:
        assert copy.show("Guy") == Having(hp=3)
