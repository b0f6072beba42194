"""Which wound is meant, and which method suits it."""

import pytest
from msgspec.structs import replace

from gm_companion.rules.lace import choosing
from gm_companion.rules.lace.first_aid import Method
from gm_companion.rules.lace.wounds import Blow, Treatment, Wound
from gm_companion.rules.refusal import Refusal

MINUTE = 60_000
BIND = Method(180)
LIGHT = Method(30, singles_only=True)


@pytest.fixture
def guy(play):
    play.do("add Guy hp=9")
    return replace(play.session.present().condition(play.session.campaign.cast[0].id), now=0)


def wound(name, minutes_left, grade=2, severity="light", **state):
    return Wound(name, Blow(grade, "left-arm"), severity, 0, minutes_left * MINUTE, grade, **state)


def ids(wounds):
    return [each.id for each in wounds]


def test_the_window_that_shuts_first_comes_first_unless_it_has_been_seen_to_since(guy):
    then = [wound("late", 9), wound("soon", 2), wound("middle", 5)]
    assert ids(choosing.by_urgency(then, replace(guy, wounds=tuple(then)))) == ["soon", "middle", "late"]
    now = replace(guy, wounds=(wound("soon", 2, treated=True),))
    assert ids(choosing.by_urgency(then, now)) == ["middle", "late", "soon"]


def test_a_wound_that_cannot_be_bound_in_time_gives_way_to_one_that_can(guy):
    assert choosing.best_aid(guy, [wound("soon", 2), wound("late", 9)], [BIND], False).wound.id == "late"


def test_the_quickest_method_is_used_only_where_it_fits(guy):
    assert choosing.best_aid(guy, [wound("single", 9, grade=1)], [LIGHT, BIND], False).method == LIGHT
    assert choosing.best_aid(guy, [wound("double", 9)], [LIGHT, BIND], False).method == BIND


@pytest.mark.parametrize(("cauterise", "meant"), [(True, "stump"), (False, "cut")])
def test_each_kind_of_first_aid_finds_its_own_wound(guy, cauterise, meant):
    wounds = [wound("stump", 3, 9, "critical", bleeding=True, severed=True), wound("cut", 9)]
    assert choosing.best_aid(guy, wounds, [Method(30)], cauterise).wound.id == meant


def test_with_nothing_in_time_the_nearest_miss_is_the_one_to_explain(guy):
    wounds = [wound("bound", 1, treated=True), wound("shut", -1, open=False), wound("open", 2)]
    assert choosing.best_aid(guy, wounds, [BIND], False).wound.id == "open"
    assert [aid.wound.id for aid in choosing.fitting_aid(wounds, [BIND], False)] == ["open"]


@pytest.mark.parametrize(("minutes", "pushes"), [([2], 1), ([0.5], 2), ([0.5, 2], 1), ([0], None)])
def test_the_fewest_pushes_that_would_do(guy, minutes, pushes):
    too_slow = [choosing.Aid(wound("w", left), BIND) for left in minutes]
    assert choosing.fewest_pushes(guy, too_slow) == pushes


def test_a_push_passes_over_a_method_that_is_as_quick_as_can_be():
    assert choosing.hurried([Method(1), BIND], 0) == [Method(1), BIND]
    assert choosing.hurried([Method(1), BIND], 1) == [Method(60)]
    with pytest.raises(Refusal, match="Nothing is quicker"):
        choosing.hurried([Method(1)], 1)


def test_the_most_urgent_wound_is_one_that_nobody_is_treating(guy):
    in_hand = wound("in hand", 1, treatment=Treatment(MINUTE, 1, None))
    assert choosing.most_urgent_wound(replace(guy, wounds=(wound("a", 9), wound("b", 4), in_hand))).id == "b"
    assert choosing.most_urgent_wound(replace(guy, wounds=(wound("a", 9, treated=True), in_hand))).id == "in hand"
    assert choosing.most_urgent_wound(guy) is None


def test_drive_goes_against_the_latest_wound_that_it_can_help():
    shock = wound("shock", 9, severity="serious", shock_until=MINUTE)
    grave = wound("grave", 9, severity="grave", until_dawn=True)
    ignored = replace(grave, id="ignored", ignored_until=MINUTE)
    assert choosing.wound_to_resist([shock, grave, wound("light", 9)]).id == "grave"
    assert choosing.wound_to_resist([shock, ignored]).id == "shock"
    assert choosing.wound_to_resist([ignored, wound("light", 9)]).id == "ignored"
