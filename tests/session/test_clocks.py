import pytest

from tests.play import Having, Play


@pytest.mark.parametrize(("jump", "way", "time"), [(3600, "forward", "15:01:00"), (-3600, "back", "13:01:00")])
def test_a_corrected_wall_clock_moves_no_countdown_and_the_user_is_told_once(play, jump, way, time):
    play.do("add Guy", "hit Guy 1b", "timer Lunch 10m real", "wait 1m")
    play.clock.correct(jump)
    assert play.wounds("Guy", "window") == [540]
    assert play.show("timer Lunch") == Having(left=540)
    assert time in play.show("clock")["time"]
    assert play.session.notices() == [f"This computer's clock went {way} by 1 hour. No countdown has moved."]
    assert play.session.notices() == []


@pytest.mark.parametrize(("jump", "watch_time"), [(3600, "@14:58"), (-3600, "@12:58")])
def test_watch_times_follow_the_corrected_clock_and_the_correction_outlasts_a_restart(play, jump, watch_time):
    play.do("add Guy", "hit Guy 1b")
    play.clock.correct(jump)
    play.do(f"hit Guy 1la {watch_time}", "wait 1m")
    play.reopen()
    assert play.wounds("Guy", "window") == [540, 420]


@pytest.mark.parametrize("jump", [3600, -3600])
def test_the_window_saves_a_correction_without_waiting_for_a_command(tmp_path, jump):
    with Play(tmp_path, live=True) as play:
        play.do("timer Fuse 10m")
        play.clock.wait(60)
        play.clock.correct(jump)
        play.session.tend()
        play.crash()
        play.reopen()
        assert play.show("timer Fuse") == Having(left=540)


def test_a_clock_set_back_while_the_app_was_closed_does_not_run_time_backwards(play):
    play.do("timer Fuse 10m", "wait 4m", "note Closing")
    play.reopen("2027-05-01T13:04:00")
    assert "went back by 1 hour" in play.session.notices()[0]
    play.do("wait 1m")
    assert play.show("timer Fuse") == Having(left=300)
