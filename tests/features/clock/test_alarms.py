import pytest


def ringing(play):
    return [alarm["kind"] for alarm in play.show("urgent")["alarms"]]


@pytest.mark.parametrize(
    ("line", "sound"), [("down Guy -7", "death"), ("hit Guy 5la", "death"), ("timer Fuse 3m", "alarm")]
)
def test_deaths_and_timers_warn_at_one_minute_and_ring_at_zero(play, line, sound):
    play.do("add Guy", line, "wait 119s")
    assert ringing(play) == []
    play.do("wait 1s")
    assert ringing(play) == ["warning"]
    play.do("ack", "wait 59s")
    assert ringing(play) == []
    play.do("wait 1s")
    assert ringing(play) == [sound]


def test_a_timer_of_a_minute_or_less_gives_no_warning(play):
    play.do("timer Fuse 1m", "wait 30s")
    assert ringing(play) == []


def test_windows_work_and_cooldowns_raise_no_alarm(play):
    play.do(
        "add Guy", "learn Guy Sew 10m", "learn Guy Dodge 10m reaction", "hit Guy 1b", "use Guy Sew", "use Guy Dodge"
    )
    for wait in ("wait 570s", "wait 30s"):
        play.do(wait)
        assert ringing(play) == []


def test_alarms_ring_until_one_ack_silences_them_all_and_both_outlast_a_restart(play):
    play.do("add Guy", "timer Fuse 1m", "down Guy")
    play.reopen("2027-05-01T16:00:00")
    assert ringing(play) == ["death", "alarm"]
    assert play.do("ack") == "Acknowledged: 1 Guy is due to die; Fuse: time is up."
    play.reopen()
    assert ringing(play) == []


@pytest.mark.parametrize(("line", "sound"), [("down Guy", "death"), ("timer Fuse 10m", "alarm")])
@pytest.mark.parametrize("correction", ["halt -5..-1", "retime e2 -7"])
def test_an_acknowledged_deadline_that_is_put_back_rings_again(play, line, sound, correction):
    play.do("add Guy", line, "wait 11m", "ack", correction)
    assert ringing(play) == []
    play.do("wait 2m")
    assert ringing(play) == ["warning"]
    play.do("wait 1m")
    assert ringing(play) == [sound]


def test_an_extended_timer_rings_again(play):
    play.do("timer Fuse 10s", "wait 10s", "ack", "extend Fuse 10s", "wait 10s")
    assert ringing(play) == ["alarm"]


def test_an_unrelated_change_does_not_revive_an_acknowledged_alarm(play):
    play.do("add Guy", "hit Guy 5b", "ack", "add Anna", "hit Anna 1b", "place Guy by the ford")
    assert ringing(play) == []
