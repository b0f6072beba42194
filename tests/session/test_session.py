from gm_companion.language.request import Request
from gm_companion.session.sample import create_sample
from gm_companion.session.session import Session
from tests.play import Having, Play


def test_a_preview_gives_the_result_and_changes_nothing(play):
    play.do("add Guy")
    journal = play.journal.read_bytes()
    previewed = play.session.preview(Request("hit Guy 3b -4")).message
    assert previewed == "1 Guy: Triple body at 13:56 → 2 HP, knocked out."
    assert play.show("Guy") == Having(hp=5)
    assert play.journal.read_bytes() == journal
    assert play.do("hit Guy 3b -4") == previewed


def test_the_window_cannot_hurry_real_time(tmp_path):
    with Play(tmp_path, live=True) as play:
        assert "advance" in play.refused("wait 1m").message


def test_the_sample_event_is_under_way_when_it_is_opened(play, tmp_path):
    with Session(create_sample(tmp_path, play.clock.wall()), play.clock) as sample:
        assert sample.run("show clock").data == Having(halted=False)
        assert "dying" in [who["status"] for who in sample.run("show cast").data["characters"]]
        assert sample.notices() == []
