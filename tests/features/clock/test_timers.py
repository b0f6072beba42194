from gm_companion.features.clock.timers import timer_cells
from tests.play import Having


def test_timers_can_be_backdated_extended_advanced_and_cancelled(play):
    play.do('timer "Powder dries" 1h30m', 'timer Watch "dusk til dawn"', "timer Egg 3:00 -1")
    assert play.show("timer powder") == Having(left=5400)
    assert play.show("timer Watch") == Having(left=43200)
    assert play.show("timer Egg") == Having(left=120)
    play.do("extend Egg 90s")
    assert play.show("timer Egg") == Having(left=210)
    play.do("timer Lunch 1h real", "advance 30m")
    assert play.show("timer powder") == Having(left=3600)
    assert play.show("timer Lunch") == Having(left=3600)
    play.do("cancel Egg")
    assert "no timer" in play.refused("show timer Egg").message
    assert "not a duration" in play.refused("timer Bad soon").message


def test_timers_with_no_name_are_named_for_their_length(play):
    play.do("timer 3m", "wait 1s", "timer 3m")
    assert [timer["name"] for timer in play.show("timers")["timers"]] == ["3 minutes", "3 minutes (2)"]


def test_a_running_timer_is_not_replaced_but_another_is_offered(play):
    play.do("timer Fuse 3m", "wait 1m")
    play.do(*play.offers("timer fuse 10m"))
    assert [timer["left"] for timer in play.show("timers")["timers"]] == [120, 600]


def test_a_timer_that_has_run_out_gives_up_its_name(play):
    play.do("timer Fuse 3m", "wait 4m", "timer Fuse 1m")
    assert play.show("timers")["timers"] == [Having(name="Fuse", left=60)]


def test_a_push_counts_from_when_the_timer_started(play):
    play.do("timer Fuse 10m", "wait 1m", "push Fuse")
    assert play.show("timer Fuse") == Having(left=120)


def test_a_timer_that_has_run_out_does_not_read_like_a_time_of_day(play):
    play.do("timer Fuse 1m", "wait 11h2m39s")
    present = play.session.present()
    left, name = timer_cells(present, next(iter(present.campaign.timers)))
    assert (left.text, name.below) == ("over", "ran out 11 hours ago")
