import pytest

from gm_companion.session.watch import Sighting, Watch


@pytest.fixture
def watch():
    return Watch()


def after(play, watch, *lines):
    play.do(*lines)
    return watch.look(play.session.present())


def test_there_is_no_news_between_changes(play, watch):
    assert after(play, watch, "add Guy", "down Guy").changed
    assert after(play, watch, "wait 8m") == Sighting()


def test_each_alarm_sounds_once_and_stays_until_acknowledged(play, watch):
    assert after(play, watch, "timer Fuse 3m").sound == ""
    assert after(play, watch, "wait 2m").sound == "warning"
    assert after(play, watch, "wait 1m").sound == "alarm"
    assert after(play, watch, "add Guy").sound == ""
    assert len(watch.alarms) == 1
    after(play, watch, "ack")
    assert watch.alarms == []


def test_alarms_that_coincide_share_the_sound_of_the_worst(play, watch):
    after(play, watch, "timer Fuse 3m", "add Guy", "hit Guy 5la")
    assert after(play, watch, "wait 3m").sound == "death"
    assert len(watch.alarms) == 2


def test_windows_work_and_cooldowns_get_a_passing_notice_and_no_sound(play, watch):
    play.do("add Guy", "learn Guy Sew 10m", "learn Guy Dodge 10m reaction")
    after(play, watch, "hit Guy 1b", "use Guy Sew", "use Guy Dodge")
    news = after(play, watch, "wait 10m")
    assert news.sound == ""
    assert set(news.notices) == {"1 Guy: Single body is past aid", "1 Guy has finished Sew", "1 Guy may use a Reaction"}
    assert after(play, watch, "add Anna").notices == ()


def test_during_a_halt_only_real_timers_fall_due(play, watch):
    after(play, watch, "timer Fuse 10s", "halt")
    assert watch.next_at is None
    after(play, watch, "timer Lunch 30s real")
    assert watch.next_at == play.clock.wall() + 30_000


def test_a_death_that_a_late_halt_put_back_sounds_again(play, watch):
    assert after(play, watch, "add Guy", "down Guy", "wait 11m").sound == "death"
    after(play, watch, "ack", "halt -5..-1")
    assert after(play, watch, "wait 3m").sound == "death"
