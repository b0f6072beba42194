from itertools import pairwise

import pytest

from tests.play import Having

HOUR, DAY = 3600, 86_400
YEAR = 365 * DAY
LADDER = {
    "1 Second": 1,
    "3 Seconds": 3,
    "10 Seconds": 10,
    "30 Seconds": 30,
    "1 Minute": 60,
    "3 Minutes": 180,
    "10 Minutes": 600,
    "30 Minutes": 1800,
    "1 Hour": HOUR,
    "3 Hours": 3 * HOUR,
    "Dusk til Dawn": 12 * HOUR,
    "1 Full day": DAY,
    "3 Days": 3 * DAY,
    "1 Week": 7 * DAY,
    "1 Month": 30 * DAY,
    "A Season": 90 * DAY,
    "1 Year": YEAR,
    "3 Years": 3 * YEAR,
    "1 Decade": 10 * YEAR,
    "A Generation": 30 * YEAR,
    "100 Years": 100 * YEAR,
    "300 Years": 300 * YEAR,
    "A Millenium": 1000 * YEAR,
    "One Thousand Generations!": 30_000 * YEAR,
}


def test_all_24_grades_are_known_by_the_games_names(play):
    play.do("add Lich", *(f'learn Lich "Rite of {name}" "{name}"' for name in LADDER))
    assert list(play.show("Lich")["abilities"].values()) == list(LADDER.values())


def test_a_push_steps_from_each_grade_to_the_one_below(play):
    play.do('timer Doom "One Thousand Generations!"')
    for _, below in pairwise(reversed(LADDER.values())):
        play.do("push Doom")
        assert play.show("timer Doom") == Having(left=below)
    assert "Nothing is quicker" in play.refused("push Doom").message


def test_a_push_from_between_two_grades_lands_on_the_lower(play):
    play.do("timer Fuse 7m push")
    assert play.show("timer Fuse") == Having(left=180)


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [
        ("90s", 90),
        ("1h30m", 5400),
        ("3:00", 180),
        ("1w", 7 * DAY),
        ("1mo", 30 * DAY),
        ("1y", YEAR),
        ('"3 minutes"', 180),
    ],
)
def test_durations_as_people_type_them(play, duration, seconds):
    play.do(f"timer Fuse {duration}")
    assert play.show("timer Fuse") == Having(left=seconds)


@pytest.mark.parametrize(
    ("duration", "cause"), [("5", "needs a unit"), ("0s", "out of range"), ("soon", "not a duration")]
)
def test_a_duration_that_cannot_be_used_is_refused_with_its_cause(play, duration, cause):
    assert cause in play.refused(f"timer Fuse {duration}").message
