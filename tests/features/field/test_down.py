"""A bare `down`, `dying`, and the wounds that are their details."""

import pytest

from tests.play import Having


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Guy", "add Odile", "add Anna", 'learn Anna "Bind Wounds" 3m', "wait 10m")


def offered(play, line):
    return [offer.line for offer in play.session.run(line).offers]


def test_wounds_that_add_up_to_the_fall_are_its_details_and_keep_its_time(play):
    play.do("down Guy", "wait 2m")
    assert offered(play, "Guy 3b 2la") == []
    assert play.show("Guy") == Having(hp=0, death_in=480, savable=True)
    assert play.wounds("Guy", "grade") == [3, 2]


def test_details_may_come_over_several_calls_and_a_restart(play):
    play.do("down Guy", "wait 1m", "Guy 2b", "wait 1m", "Guy 2la")
    assert play.show("Guy") == Having(hp=-4)
    play.reopen()
    play.do("Guy 1ra")
    assert play.show("Guy") == Having(hp=0, death_in=480)
    assert play.wounds("Guy", "window") == [480, 480, 480]
    play.do("undo")
    assert play.wounds("Guy", "grade") == [None, 2, 2]


def test_details_may_come_to_more_than_the_fall(play):
    play.do("down Guy", "wait 1m", "Guy 3b 3la")
    assert play.show("Guy") == Having(hp=-1, death_in=540)


def test_wounds_after_the_details_are_new(play):
    play.do("down Guy", "Guy 3b 2la", "wait 1m")
    assert offered(play, "Guy 1ra") == []
    assert play.wounds("Guy", "window") == [540, 540, 600]


def test_wounds_that_fall_short_are_new_until_made_part_of_it(play):
    play.do("down Guy", "wait 1m")
    offer, _ = play.session.run("Guy 1la").offers
    assert play.show("Guy") == Having(hp=-1)
    assert "0 HP" in offer.result
    play.do(offer.line)
    assert play.show("Guy") == Having(hp=0, death_in=540)
    assert play.wounds("Guy", "unhealed") == [1, 4]
    play.do("Guy 2b 2ra")
    assert play.show("Guy") == Having(hp=0, death_in=540)
    assert play.wounds("Guy", "grade") == [1, 2, 2]


def test_only_the_hp_that_the_fall_took_needs_accounting_for(play):
    play.do("Guy 2la", "wait 1m", "down Guy", "wait 1m", "Guy 3b")
    assert play.show("Guy") == Having(hp=0)
    assert play.wounds("Guy", "window") == [480, 540]


def test_a_critical_is_a_detail_while_its_bleed_would_still_be_running(play):
    play.do("down Guy", "wait 1m", "Guy 5ra")
    assert play.show("Guy") == Having(hp=0, death_in=120, wounds=[Having(grade=5)])


def test_a_new_blow_is_never_dated_back_into_a_death(play):
    play.do("down Guy", "wait 5m")
    offer, _ = play.session.run("Guy 5ra").offers
    assert play.show("Guy") == Having(status="dying", death_in=180)
    assert "DEATH DUE" in offer.result
    play.do("Guy 3b 2la")
    assert play.show("Guy") == Having(hp=0, death_in=180)
    assert play.wounds("Guy", "grade") == [3, 2, 5]


@pytest.mark.parametrize("when", ["now", "-1", "-90s", "@14:11"])
def test_wounds_with_a_later_time_of_their_own_are_new(play, when):
    play.do("down Guy", "wait 2m", f"Guy 3b 2la {when}")
    assert play.show("Guy") == Having(hp=-5)


def test_the_same_minutes_ago_said_a_moment_later_is_no_later_time(play):
    play.do("down Guy -4", "wait 20s", "Guy 3b 2la -4")
    assert play.show("Guy") == Having(hp=0, death_in=340)


def test_details_with_an_earlier_time_keep_it(play):
    play.do("down Guy", "Guy 3b 2la -3")
    assert play.show("Guy") == Having(hp=0, death_in=420)
    assert play.wounds("Guy", "grade") == [3, 2]


def test_a_hit_that_has_been_retimed_is_no_longer_a_possible_detail(play):
    play.do("down Guy", "wait 3m")
    entry = play.session.run("Guy 3b").entry
    play.do(f"retime e{entry} -1", "Guy 2la")
    assert play.show("Guy") == Having(hp=-5)


@pytest.mark.parametrize("waited", ["1m", "30m"])
def test_wounds_that_add_up_after_someone_is_brought_round_are_new_until_made_details(play, waited):
    play.do("down Guy", "bind Guy", f"wait {waited}")
    outcome = play.session.run("Guy 3b 2la")
    assert "counted on top of the “down” at 14:10" in outcome.message
    assert play.show("Guy") == Having(hp=-4)
    play.do(outcome.offers[0].line)
    assert play.show("Guy") == Having(hp=1, wounds=[Having(grade=3, treated=True), Having(grade=2)])


def test_they_are_offered_together_if_they_come_one_by_one(play):
    play.do("down Guy", "bind Guy", "wait 1m", "Guy 3b")
    play.do(offered(play, "Guy 2la")[0])
    assert play.show("Guy") == Having(hp=1)


@pytest.mark.parametrize("when", ["-7", "@14:06"])
def test_wounds_timed_at_the_fall_are_its_details_even_after_first_aid(play, when):
    play.do("down Guy -4", "bind Guy by Anna", "wait 3m10s", f"Guy 3b 2la {when}")
    assert play.show("Guy") == Having(hp=1)
    assert play.wounds("Guy", "grade") == [3, 2]


def test_so_are_wounds_from_just_before_it(play):
    play.do("down Guy", "bind Guy", "Guy 3b 2la -1")
    assert play.show("Guy") == Having(hp=1)
    assert play.wounds("Guy", "grade") == [3, 2]


def test_a_small_hit_long_after_someone_is_brought_round_raises_no_question(play):
    play.do("down Guy", "heal Guy 3", "wait 30m")
    outcome = play.session.run("Guy 1la")
    assert outcome.offers == ()
    assert "on top" not in outcome.message


def test_wounds_with_a_later_time_are_said_to_be_on_top(play):
    assert "counted on top" in play.do("down Guy -4", "wait 1m", "Guy 3b 2la -4")


def test_a_critical_that_took_no_hp_is_not_called_healed(play):
    assert "Quin body (critical, beyond first aid)" in play.do("down Guy", "Guy 5b", "show Guy")


def test_each_of_several_people_is_judged_alone(play):
    play.do("Odile 3la", "down Guy,Odile", "wait 1m")
    offer, _ = offered(play, "Guy,Odile,Anna 2b")
    assert play.cast("hp") == [-2, 0, 3]
    play.do(offer)
    assert play.cast("hp") == [0, 0, 3]


def test_first_aid_under_way_goes_with_the_wounds(play):
    play.do("down Guy", "bind Guy by Anna", "wait 1m", "Guy 2la", "bind Guy wound=2", "Guy 3b", "wait 2m")
    assert play.show("Guy") == Having(hp=2)
    assert play.wounds("Guy", "treated") == [True, True]


def test_down_only_confirms_those_who_are_down_and_offers_dying(play):
    play.do("Guy 2b", "Anna 3b 2la", "wait 2m")
    assert offered(play, "down Guy,Odile,Anna -1") == ["dying 1 @14:11"]
    assert play.cast("status") == ["down", "dying", "dying"]
    assert [len(wounds) for wounds in play.cast("wounds")] == [1, 1, 2]
    play.do("dying 1 @14:11", "dying Guy", "Guy down")
    assert play.show("Guy") == Having(hp=0, death_in=540)
    assert play.wounds("Guy", "grade") == [2, None]


@pytest.mark.parametrize("line", ["Guy 3b down", "Guy down 3b"])
def test_down_beside_the_wound_that_explains_it_kills_nobody(play, line):
    play.do(line)
    assert play.show("Guy") == Having(hp=2, status="down")


def test_a_late_down_for_someone_knocked_out_since_kills_nobody(play):
    play.do("Guy 2b", "down Guy -1")
    assert play.show("Guy") == Having(hp=3)


def test_a_second_report_of_a_fall_can_only_make_it_earlier(play):
    play.do("down Guy -1", "down Guy -3", "down Guy -2")
    assert play.show("Guy") == Having(death_in=420, wounds=[Having(grade=None)])


def test_a_fall_from_before_the_wounds_on_record_offers_to_retime_them(play):
    play.do("Guy 3b 2la")
    play.do(offered(play, "down Guy -4")[0])
    assert play.show("Guy") == Having(hp=0, death_in=360)


def test_a_fall_dated_before_a_hit_offers_it_as_a_detail(play):
    play.do("Guy 2b")
    play.do(offered(play, "dying Guy -1")[0])
    assert play.show("Guy") == Having(hp=0, death_in=540)


def test_details_need_a_fall(play):
    entry = play.session.run("Guy 1b").entry
    assert "no bare “down”" in play.refused(f"details e{entry}").message
