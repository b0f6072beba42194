import pytest

from tests.play import Having


def test_a_halt_stops_every_game_clock_and_no_real_one(play):
    play.do("add Guy", "learn Guy Dodge 10m reaction", "hit Guy 1b", "use Guy Dodge", "timer Powder 10m")
    play.do("timer Lunch 10m real", "wait 2m", "halt", "halt", "wait 5m")
    assert play.show("clock") == Having(halted=True)
    assert play.show("Guy") == Having(cooldown=480)
    assert play.show("Guy")["wounds"][0] == Having(window=480)
    assert play.show("timer Powder") == Having(left=480)
    assert play.show("timer Lunch") == Having(left=180)
    play.do("go", "go", "wait 1m")
    assert play.show("Guy")["wounds"][0] == Having(window=420)
    assert play.show("clock") == Having(halted=False)


def test_a_hit_from_before_a_halt_can_be_reported_after_it(play):
    play.do("add Guy", "wait 10m", "halt", "wait 4m", "go", "wait 1m", "hit Guy 2b @14:08")
    assert play.show("Guy")["wounds"][0] == Having(window=420)


def test_halts_reported_late_give_the_time_back_and_count_once_where_they_overlap(play):
    play.do("add Guy", "hit Guy 3b 2la", "wait 12m")
    assert play.show("Guy") == Having(status="death-due")
    play.do("halt @14:03..14:06", "halt @14:05..14:07")
    assert play.show("Guy") == Having(status="dying", death_in=120)


def test_a_halt_can_be_dated_further_back_while_halted(play):
    play.do("timer Fuse 10m", "wait 4m", "halt", "wait 1m", "halt -3")
    assert play.show("timer Fuse") == Having(left=480)


def test_clocks_run_while_the_app_is_closed_unless_halted(play):
    play.do("add Guy", "hit Guy 1b", "timer Fuse 3m")
    play.reopen("2027-05-01T14:04:00")
    assert play.show("Guy")["wounds"][0] == Having(window=360)
    assert play.show("timer Fuse") == Having(left=0, over=60)
    play.do("halt")
    play.reopen("2027-05-02T09:00:00")
    assert play.show("clock") == Having(halted=True)
    assert play.show("Guy")["wounds"][0] == Having(window=360)


@pytest.mark.usefixtures("clocks_change")
def test_the_night_the_clocks_go_back_adds_no_hour(play):
    play.reopen("2027-10-31T00:55:00")
    play.do("add Guy", "wait 1h", "hit Guy 1b", "wait 8m")
    assert play.show("Guy")["wounds"][0] == Having(window=120)


@pytest.mark.usefixtures("clocks_change")
def test_the_night_the_clocks_go_forward_loses_no_hour(play):
    play.reopen("2027-03-28T02:02:00")
    play.do("add Guy", "hit Guy 1b @00:58")
    assert play.wounds("Guy", "window") == [360]


def test_a_resumption_can_be_reported_late(play):
    play.do("timer Fuse 10m", "halt", "wait 5m", "go -2")
    assert play.show("timer Fuse") == Having(left=480)


def test_play_cannot_resume_before_it_was_halted(play):
    play.do("halt", "wait 1m")
    assert "still running" in play.refused("go -2").message


def test_an_advance_moves_only_what_came_before_it(play):
    play.do("add Guy", "hit Guy 1b", "advance 4m", "hit Guy 1la")
    assert play.wounds("Guy", "window") == [360, 600]


def test_countdowns_are_rounded_up_to_whole_seconds(play):
    play.do("timer Fuse 10s")
    play.clock.wait(9.999)
    assert play.show("timer Fuse") == Having(left=1, over=0)
