"""Someone who has lost their weapon fights with Brawling."""

import pytest

from gm_companion.features.duels.overview import current_duel
from gm_companion.rules.blades.odds import what_if
from tests.play import Having

LOSSES = ["effect disarm 4 -4", "escape Jussac weapon holds", "escape Jussac weapon breaks"]


def disarm(play, how=LOSSES[0], keys=""):
    play.do("add Athos blades skill=good", f"add Jussac blades skill=great {keys}", "duel Athos vs Jussac")
    play.do("roll 4 -2", how)


def modifier(play):
    return play.show("duel")["modifiers"][1]


def grab(play, item=""):
    """Jussac wins a round with Acrobatics, takes something up, and gives the bonus back."""
    play.do("acrobatics Jussac evade", "roll -2 0", f"grab Jussac {item}", "retreat 2")


@pytest.mark.parametrize("how", LOSSES)
def test_however_the_weapon_is_lost_it_leaves_brawling_which_is_poor_unless_given(play, how):
    disarm(play, how)
    play.reopen()
    assert play.show("duel")["itemised"][1] == "Brawling Poor -2"
    assert play.show("Jussac") == Having(skill="great", brawling="poor", weapon="unarmed", disarmed=True)
    play.do("set Jussac brawling=good")
    assert modifier(play) == 1


def test_brawling_strikes_and_armour_hampers_it(play):
    disarm(play, keys="brawling=fair armour=buffcoat")
    assert modifier(play) == -1
    play.do("roll -4 3", "strike")
    assert play.show("Athos")["wounds"] == Having(hurt=1)


def test_taking_up_any_weapon_brings_the_skill_back_until_that_is_lost_too(play):
    disarm(play, "escape Jussac weapon breaks")
    play.do("luck Jussac 4")
    grab(play, "candlestick")
    assert modifier(play) == 2
    play.do("roll 4 0", "escape Jussac weapon")
    assert modifier(play) == -2
    play.do("set Jussac weapon=cutlass")
    assert modifier(play) == 2


def test_their_own_weapon_is_picked_up_again(play):
    disarm(play)
    grab(play)
    assert play.show("Jussac") == Having(weapon="rapier", disarmed=False)
    assert modifier(play) == 2


def test_someone_entered_as_unarmed_keeps_their_skill_after_losing_a_stool(play):
    disarm(play, "retreat 10", keys="weapon=unarmed")
    assert modifier(play) == 2
    play.do("luck Jussac 4")
    grab(play, "stool")
    play.do("roll 4 0", "escape Jussac weapon")
    assert modifier(play) == 2


def test_an_improvised_weapon_on_the_sheet_can_be_lost_like_any_other(play):
    disarm(play, keys="weapon=stool improvised=yes")
    assert modifier(play) == -2


def test_a_group_fights_by_what_each_has_in_hand(play):
    disarm(play, keys="trained=yes")
    play.do("add Guard blades trained=yes", "enter Guard with Jussac")
    assert play.show("duel")["itemised"][1] == "Fair +0, numbers +1"
    play.do("set Guard trained=no")
    assert play.show("duel")["itemised"][1] == "Brawling Poor -2, numbers +1"


@pytest.mark.parametrize("allies", [[], ["add Guard blades", "enter Guard with Jussac"]])
def test_the_odds_are_those_of_a_fighter_of_that_level(play, allies):
    disarm(play, keys="brawling=mediocre")
    play.do("show duel", *allies)
    disarmed = play.ask("odds"), what_if(current_duel(play.session.present()))
    play.do("set Jussac weapon=rapier skill=mediocre")
    assert (play.ask("odds"), what_if(current_duel(play.session.present()))) == disarmed


def test_shots_and_ambushes_still_use_the_skill(play):
    disarm(play)
    assert "Great +2" in play.do("ambush Jussac at Athos superb 0")
    assert "Great +2" in play.do("shoot Jussac at Athos medium -4")


def test_the_next_duel_and_why_both_say_so(play):
    disarm(play)
    assert "still without their rapier" in play.do("end", "duel Athos vs Jussac")
    story = play.do("why Jussac")
    assert "disarmed (Brawling Poor)" in story
    assert "fights with Brawling, until" in story


@pytest.mark.parametrize("how", LOSSES)
def test_a_copy_and_a_roster_have_the_weapon_that_was_lost(play, how, tmp_path):
    disarm(play, how, keys="brawling=good")
    play.do("clone Jussac Twin")
    assert play.show("Twin") == Having(weapon="rapier", brawling="good", disarmed=False)
    roster = tmp_path / "cast.csv"
    play.do(f'export roster "{roster}"', "end", "set Jussac name=Old number=90", "remove Old")
    play.do(f'import "{roster}" new=all')
    assert play.show("Jussac") == Having(weapon="rapier", brawling="good", disarmed=False)
