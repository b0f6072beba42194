"""`save as` in the window, with a campaign so large that calls are taken while it is done."""

import errno
from unittest import mock

import pytest

from gm_companion.campaign.work import completed
from gm_companion.language.request import Request
from gm_companion.storage.disk import Unsaved
from tests.play import Play
from tests.session.test_long_work import OLD_HIT, begun, with_a_sealed_past
from tests.storage.test_failing_disks import pull


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    with Play(tmp_path / "stick") as play:
        with_a_sealed_past(play)
        play.close()
        play.path.write_text(f"# Mine.\n{play.path.read_text('utf-8')}", "utf-8")
        play.live = True
        play.reopen()
        yield play


@pytest.fixture
def save_as(tmp_path):
    return f'save as "{tmp_path / "zenda.toml"}"'


def being_written(stick, save_as):
    work = begun(stick, save_as)
    assert not next(work).can_stop
    return work


def test_calls_in_every_pause_reach_the_new_file_once_even_after_a_kill(stick, save_as, tmp_path):
    old = stick.path
    stick.session.tray.keep(Request("mumble"), "Unclear.", stick.session.present().moment.at)
    calls = 0
    for _ in stick.session.submitting(Request(save_as)):
        stick.session.submit(Request(f"note Call {calls}", phone="Sam", key=str(calls)))
        calls += 1
    assert (stick.session.path, stick.session.unsaved, stick.session.trouble) == (tmp_path / "zenda.toml", 0, "")
    stick.path = stick.session.path
    stick.history = stick.session.folder
    stick.crash()
    with Play(tmp_path, live=True) as moved:
        moved.session.tend()
        notes = moved.session.campaign.tables["notes"].values()
        assert [note.text for note in notes] == [f"Call {number}" for number in range(calls)]
        assert moved.session.submit(Request("note Call 1", phone="Sam", key="1")).repeated
        assert [line.text for line in moved.session.tray.waiting] == ["mumble"]
        moved.do("undo", f"void {OLD_HIT}")
    assert moved.path.read_text("utf-8").startswith("# Mine.\n")
    with Play(old.parent) as left:
        assert 2 < len(left.session.campaign.tables["notes"]) < calls
        left.do("add Zed")


def test_the_first_save_in_the_new_file_reads_back_whole(stick, save_as, tmp_path):
    stick.do(save_as, "hit Anna 2b", "set Guy place=ford")
    stick.close()
    (tmp_path / "alone").mkdir()
    (tmp_path / "alone" / "zenda.toml").write_bytes((tmp_path / "zenda.toml").read_bytes())
    with Play(tmp_path / "alone") as alone:
        assert alone.session.campaign == stick.session.campaign


def test_it_waits_for_a_correction_that_was_asked_for_first(stick, save_as, tmp_path):
    correction = begun(stick, f"void {OLD_HIT}")
    work = begun(stick, save_as)
    completed(correction)
    completed(work)
    stick.close()
    with Play(tmp_path) as moved:
        assert moved.wounds("Guy", "grade") == []


def test_with_calls_unsaved_it_does_not_pause(stick, save_as):
    pull(stick)
    stick.do("hit Anna 2b")
    assert list(stick.session.submitting(Request(save_as))) == []
    assert (stick.session.unsaved, stick.session.trouble) == (0, "")


@pytest.mark.parametrize("pauses", [0, 1])
def test_a_stick_pulled_out_in_the_middle_loses_no_call(stick, save_as, tmp_path, pauses):
    work = being_written(stick, save_as) if pauses else begun(stick, save_as)
    pull(stick)
    assert stick.do("hit Anna 2b").endswith("NOT SAVED yet.")
    assert "Carrying on" in completed(work).message
    assert (stick.session.unsaved, stick.session.trouble) == (0, "")
    stick.close()
    with Play(tmp_path) as moved:
        assert moved.wounds("Anna", "grade") == [2] and moved.wounds("Guy", "grade") == [1]


def test_a_journal_that_reads_back_wrong_is_not_copied(stick, save_as, tmp_path):
    stick.do("hit Anna 2b")
    stick.journal.write_bytes(stick.journal.read_bytes().replace(b"hit Anna 2b", b"hit Anna 3b"))
    stick.do(save_as)
    stick.close()
    with Play(tmp_path, "2027-05-01T14:01:00") as moved:
        assert moved.session.notices() == []
        assert "hit Anna 2b" in [line.words for line in moved.session.history.shown]


def test_a_full_disk_at_the_new_place_leaves_play_where_it_was(stick, save_as, tmp_path):
    full = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch("gm_companion.storage.disk.sync_to_disk", side_effect=full):
        assert "No space left" in stick.refused(save_as).message
    assert not list(tmp_path.glob("zenda*"))
    assert "NOT SAVED" not in stick.do("hit Anna 2b")
    assert stick.session.path == stick.path


def test_a_hand_edit_in_the_middle_is_not_left_behind(stick, save_as):
    work = being_written(stick, save_as)
    persistence = stick.session._persistence
    persistence._saver.stop()
    stick.path.write_text(f"# More.\n{stick.path.read_text('utf-8')}", "utf-8")
    while b"# More." not in persistence.store.file.data:
        persistence.finish_reading(stick.session.present().moment.at)
    with pytest.raises(Unsaved, match="you are still in"):
        completed(work)
    assert stick.session.path == stick.path
