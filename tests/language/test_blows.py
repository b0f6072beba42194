"""Wounds as a request's values."""

import pytest

from gm_companion.features.field.wound_commands import hit
from gm_companion.language.call import Call
from gm_companion.language.grammar import Reading
from gm_companion.language.kinds.blows import Amendment, Amendments, OneBlow, Reported
from gm_companion.language.request import Request, as_typed
from gm_companion.language.words import Words
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.refusal import Illegal, Refusal


@pytest.fixture
def cast(play):
    play.do("add Guy hp=9", "add Anna hp=9", "wait 20s")
    return play.session.campaign.cast


@pytest.fixture
def reading(play):
    return Reading(Call(play.session.present(), play.session.history), Words("", []))


def ago(play, seconds):
    return play.session.present().moment.at - seconds * 1000


def spelled(play, request):
    """Its words, which must do just what it does."""
    outcome = play.session.preview(request)
    assert play.session.preview(Request(outcome.words)).changes == outcome.changes
    return outcome.words


def test_wounds_are_spelled_with_times_as_exact_as_they_were_given(play, cast):
    reports = [
        Reported(Blow(1)),
        Reported(Blow(2, "left-arm"), ago(play, 240), to_the_minute=True),
        Reported(Blow(1, "body"), ago(play, 80)),
        Reported(Blow(1, "leg"), ago(play, 0)),
    ]
    assert spelled(play, hit.request(cast[:1], reports)) == "hit 1 2la -4 1b @13:59:00 1l now 1 unknown"


def test_further_calls_follow_semicolons(play, cast):
    request = hit.request(cast[:1], [Reported(Blow(2))], more=[(cast[1:], [Reported(Blow(None))])])
    assert spelled(play, request) == "hit 1 2 unknown ; 2 down"


def test_a_time_may_come_from_a_box(play, cast):
    assert spelled(play, hit.request(cast[:1], [Reported(Blow(2), as_typed("@13:58"))])) == "hit 1 2 unknown @13:58"
    assert spelled(play, hit.request(cast[:1], [Reported(Blow(2), as_typed(" "))])) == "hit 1 2 unknown"


@pytest.mark.parametrize(
    ("reports", "reason"),
    [
        ([], "is missing"),
        ([Reported(Blow(0, "body"))], "no such grade"),
        ([Reported(Blow(1, "tail"))], "no place for a wound"),
        ([Reported(Blow(1), as_typed("3b"))], "doesn't belong"),
        ([Reported(Blow(1), 10**15)], "still to come"),
    ],
)
def test_wounds_are_checked(play, cast, reports, reason):
    with pytest.raises(Refusal, match=reason):
        play.session.submit(hit.request(cast[:1], reports))


def test_one_blow_has_a_grade_that_can_be_called(reading):
    with pytest.raises(Illegal, match="grades run from 1 to 10"):
        OneBlow().accept(reading, Blow(11, "body"))
    with pytest.raises(Refusal, match="no such grade"):
        OneBlow().accept(reading, Blow(None))


@pytest.mark.parametrize("words", ["2", "left-arm", "unknown", "2 unknown", "2la 1 unknown 3b"])
def test_amendments_read_back(reading, words):
    changes = Amendments().receive(reading, as_typed(words))
    assert Amendments().spell(reading, Amendments().accept(reading, changes)) == words


@pytest.mark.parametrize("changes", [[], [Amendment(None, None)], [Amendment(2, "body"), Amendment(None, "arm")]])
def test_an_amendment_has_to_say_enough(reading, changes):
    with pytest.raises(Refusal):
        Amendments().accept(reading, changes)
