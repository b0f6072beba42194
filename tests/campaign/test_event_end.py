"""The rules for the end of an event."""

import pytest

from gm_companion.campaign.queries.event_end import (
    BURNED,
    RESTORE,
    XpChange,
    burned_ties,
    fallen,
    missed_the_recovery,
    tie_rulings,
    unruled,
    xp_awards,
)
from gm_companion.campaign.queries.schedule import current_event, last_ended
from gm_companion.rules.refusal import Refusal


def now(play):
    present = play.session.present()
    return present, current_event(present.campaign)


@pytest.fixture
def ball(play):
    play.do(
        "add Odile\nadd Guy\nadd Slain\nadd Absent\nadd Porthos blades",
        "add Ruffian npc=yes\nadd Guest npc=yes player=Kit",
        "tie Odile Ruritania 3\ntie Slain Zenda 2",
        "event start Ball with Odile,Guy,Slain,Porthos,Ruffian,Guest",
    )
    return play


def test_xp_goes_to_the_living_players_who_came_however_briefly(ball):
    ball.do("checkout Guy", "dead Slain")
    assert xp_awards(*now(ball), 3, {}) == {"odile": 3, "guy": 3, "guest": 3}


def test_anyone_who_is_named_gets_xp_and_nobody_loses_any(ball):
    changes = {
        "ruffian": XpChange(1),
        "absent": XpChange(2, relative=True),
        "odile": XpChange(-9, relative=True),
        "guy": XpChange(0),
    }
    assert xp_awards(*now(ball), 3, changes) == {
        "odile": 0,
        "guy": 0,
        "slain": 3,
        "guest": 3,
        "ruffian": 1,
        "absent": 5,
    }


def test_a_tie_comes_back_only_as_far_as_this_event_found_it(ball):
    ball.do("burn Odile Ruritania", "event end ties=burned", "event start Hunt")
    assert burned_ties(*now(ball)) == []
    ball.do("burn Odile Ruritania")
    assert [(tie.was, tie.level) for tie in burned_ties(*now(ball))] == [(2, 1)]


def test_only_a_burned_tie_of_the_living_can_be_ruled_on(ball):
    ball.do("burn Odile Ruritania", "burn Slain Zenda", "dead Slain")
    assert list(tie_rulings(*now(ball), BURNED, {}).values()) == [BURNED]
    assert list(tie_rulings(*now(ball), RESTORE, {("odile", "Ruritania"): 4}).values()) == [4]
    with pytest.raises(Refusal, match="Slain has no levels of Zenda"):
        tie_rulings(*now(ball), RESTORE, {("slain", "Zenda"): 4})


def test_the_dying_wait_for_a_ruling_and_each_death_belongs_to_one_event(ball):
    ball.do("down Slain")
    assert [who.name for who in unruled(ball.session.present())] == ["Slain"]
    ball.do("dead Slain")
    assert [who.name for who in fallen(*now(ball))] == ["Slain"]
    ball.do("event end", "event start Hunt", "dead Absent")
    assert [who.name for who in fallen(*now(ball))] == ["Absent"]


def test_the_recovery_is_missed_only_by_the_living_whom_nobody_left_out(ball):
    ball.do("dead Slain", "Guy 1la", "event end unhealed Guy")
    campaign = ball.session.campaign
    missed = [who.name for who in campaign.cast if missed_the_recovery(campaign, who.id, last_ended(campaign))]
    assert missed == ["Absent"]
