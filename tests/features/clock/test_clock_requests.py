"""The clock's commands, asked with values."""

import pytest

from gm_companion.features.clock.commands import NEXT, advance, dawn
from gm_companion.features.clock.timer_arguments import Until
from gm_companion.features.clock.timer_commands import timer
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.refusal import Refusal

MINUTE = 60_000


def now(play):
    return play.session.present().moment.at


def spelled(play, request):
    """Its words, which must do just what it does."""
    outcome = play.session.preview(request)
    assert play.session.preview(Request(outcome.words)).changes == outcome.changes
    return outcome.words


def test_a_timer_may_have_any_name_or_none(play):
    assert spelled(play, timer.request(" ", 180, pushes=1)) == "timer 3m push"
    assert spelled(play, timer.request("hidden at 5m", as_typed("1 hour"))) == 'timer "hidden at 5m" 1h'


@pytest.mark.parametrize(("minutes", "words"), [(30, "2027-05-01 14:30"), (21 * 60, "2027-05-02 11:00am")])
def test_a_timer_to_a_time_is_spelled_with_its_day(play, minutes, words):
    assert spelled(play, timer.request("", Until(now(play) + minutes * MINUTE))) == f"timer at {words}"


def test_a_timer_cannot_run_to_a_time_that_has_passed(play):
    with pytest.raises(Refusal, match="still to come"):
        play.session.submit(timer.request("Lunch", Until(now(play))))


def test_a_timer_that_waited_ends_when_it_was_meant_to(play):
    made = now(play)
    play.do("wait 2m")
    play.session.submit(timer.request("Fuse", 180)._replace(made=made))
    play.session.submit(timer.request("Lunch", Until(made + 30 * MINUTE))._replace(made=made))
    assert [each["left"] for each in play.show("timers")["timers"]] == [60, 28 * 60]


def test_advancing_to_the_next_thing(play):
    play.do("timer Siege 3d")
    assert spelled(play, advance.request(NEXT)) == "advance next"
    assert play.session.submit(advance.request(NEXT)).data["seconds"] == 3 * 86_400


def test_a_dawn_that_waited_does_not_ease_a_later_wound(play):
    play.do("add Guy hp=9 wound-level=2", "Guy 4la")
    made = now(play)
    play.do("wait 1m", "Guy 4ra")
    play.session.submit(dawn.request()._replace(made=made))
    wounds = play.session.present().wounds(play.session.campaign.cast[0].id)
    assert [wound.until_dawn for wound in wounds] == [False, True]
