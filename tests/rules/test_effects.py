"""Lasting effects, and racial Abilities."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.campaign.present import Present
from gm_companion.campaign.sealing import WORTH_SEALING
from gm_companion.campaign.state import Campaign
from gm_companion.rules.refusal import Refusal
from tests.play import Having


@pytest.fixture(autouse=True)
def _witch(play):
    play.do("add Witch", "add Guy", "add Odile", "ability Ward 1m lasts=10m", "learn Witch Ward 1m")


def effects(play):
    return play.cast("effects")


def test_the_countdown_starts_on_the_target_when_the_work_is_done(play):
    play.do("use Witch Ward on Guy,Odile", "wait 59s")
    assert effects(play) == [{}, {}, {}]
    play.do("wait 1s")
    assert effects(play) == [{}, {"Ward": 600}, {"Ward": 600}]
    play.do("halt", "wait 1h", "go", "wait 599s")
    play.reopen()
    assert effects(play) == [{}, {"Ward": 1}, {"Ward": 1}]
    play.do("wait 1s")
    assert effects(play) == [{}, {}, {}]


@pytest.mark.parametrize("interruption", ["stop Witch", "hit Witch 3b", "remove Witch", "overrule rest Witch"])
def test_work_that_is_broken_off_starts_nothing(play, interruption):
    play.do("use Witch Ward on Guy", "wait 30s", interruption, "wait 1m")
    assert play.show("Guy")["effects"] == {}


def test_a_late_report_decides_whether_it_ever_began(play):
    play.do("use Witch Ward on Guy", "wait 2m", "hit Witch 3b -90s")
    assert play.show("Guy")["effects"] == {}
    play.do("undo", "hit Witch 3b -30s")
    assert play.show("Guy")["effects"] == {"Ward": 540}


def test_with_no_target_it_is_on_the_user_and_a_push_brings_it_forward(play):
    play.do("use Witch Ward push", "wait 30s")
    assert effects(play) == [{"Ward": 600}, {}, {}]


def test_a_second_casting_renews_it_and_a_broken_one_leaves_it(play):
    play.do("use Witch Ward on Guy", "wait 2m", "use Witch Ward on Guy", "stop Witch")
    assert play.show("Guy")["effects"] == {"Ward": 540}
    play.do("use Witch Ward on Guy", "wait 1m")
    assert play.show("Guy")["effects"] == {"Ward": 600}
    play.do("dispel Guy ward")
    assert play.show("Guy")["effects"] == {}


def test_a_reaction_s_effect_starts_at_once_and_is_on_the_rail(play):
    play.do("ability Trip 3m reaction lasts=10s", "learn Odile Trip 3m reaction", "use Odile Trip on Guy")
    assert play.show("urgent")["rows"][0] == Having(kind="effect", left=10, text="Trip on 2 Guy")
    play.do("down Guy")
    assert play.show("urgent")["rows"][0] == Having(kind="death", detail="needs 1 HP · Trip 0:10")


def test_a_long_effect_outlasts_sealing(play):
    play.do("ability Curse 3d lasts=1mo", "learn Witch Curse 3d", "use Witch Curse on Guy", "wait 23h")
    play.do(*["restore Guy drive"] * WORTH_SEALING, "wait 25h")
    play.session.seal()
    assert not play.session.campaign.facts
    play.reopen()
    play.do("wait 2d")
    assert play.show("Guy")["effects"] == {"Curse": 29 * 86_400}


def test_an_ability_may_have_on_in_its_name(play):
    play.do('ability "Lay on Hands" 1s lasts=1m', 'learn Guy "Lay on Hands" 1s')
    play.do("use Guy Lay on Hands", "wait 1s", "use Guy Lay on Hands on Odile", "wait 1s")
    assert effects(play) == [{}, {"Lay on Hands": 59}, {"Lay on Hands": 60}]
    assert "Nobody is called “Rex”" in play.refused("use Witch Ward on Rex").message
    assert "TARGET is missing" in play.refused("use Witch Ward on").message


def test_a_race_s_abilities_can_be_used_and_never_shadow_one_on_the_sheet(play):
    play.do("add Tansy race=pixie", "learn Tansy Glamour 1m")
    assert "starts Glide" in play.do("use Tansy Glide")
    assert "starts Glamour" in play.do("wait 1s", "use Tansy Gl")
    assert "no Ability" in play.refused("use Guy Glide").message


@pytest.mark.parametrize("seed", range(30))
def test_effects_kept_up_call_by_call_equal_those_worked_out_afresh(play, seed):
    dice, names = Random(seed), ("Witch", "Guy", "Odile")
    play.do("learn Guy,Odile Ward 30s", "wait 5m", *["restore Guy drive"] * 8)
    for _ in range(40):
        who, other, back = dice.choice(names), dice.choice(names), dice.choice(("", "-20s", "-70s"))
        lines = [f"use {who} Ward on {other} {back}"] * 4 + [f"stop {who} {back}", f"dispel {who} Ward {back}"]
        with suppress(Refusal):
            play.do(dice.choice([*lines, "undo", "wait 25s", "wait 1m"]))
        present = play.session.present()
        afresh = Present(Campaign(present.campaign.tables), present.moment)
        for key in present.campaign.characters:
            assert present.condition(key).effects == afresh.condition(key).effects
