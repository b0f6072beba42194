"""Where one tabletop rule meets another."""

from contextlib import suppress

import pytest

from gm_companion.rules.refusal import Refusal

DUEL = "add A blades skill=good\nadd B blades\nduel A vs B"
GROUP = "add A blades skill=great\nadd B blades\nadd C blades\nduel A vs B,C"
CONFLICT = "add A stunts\nadd B stunts\ntrait A Nimble 5\nduel A vs B on Fighter"


def test_a_bonus_won_on_one_members_acrobatics_deals_no_damage(play):
    play.do("add A blades skill=terrible acrobatics=legendary trained=yes", "add C blades skill=terrible trained=yes")
    play.do("add B blades", "duel A,C vs B", "acrobatics A attack", "roll 0 0")
    assert "no damage" in play.refused("strike").message


def test_someone_struck_down_cannot_pick_up_a_weapon_to_escape_with(play):
    play.do(DUEL, "roll 1 0", "escape B weapon holds", "roll 4 -4", "strike")
    assert play.refused("grab B").message


@pytest.mark.parametrize("leaving", ["withdraw A", "remove A"])
def test_the_winner_stays_the_winner_after_leaving(play, leaving):
    play.do(DUEL, "roll 4 -4", "strike", leaving)
    assert play.show("duel")["winner"] == "A"


def test_the_remedy_offered_for_someone_subdued_works(play):
    play.do(GROUP, "roll 4 -4", "subdue B", "withdraw B", "add E blades", "mend B")
    with suppress(Refusal):
        play.do("duel B vs E")
    assert play.show("B")["status"] == "standing" or "mend" not in play.refused("duel B vs E").message


def test_a_misspelt_contested_trait_is_pointed_out(play):
    play.do("add A stunts", "add B stunts", "trait A Fighter 6")
    try:
        reply = play.do("duel A vs B on Figther")
    except Refusal as refusal:
        reply = refusal.message
    assert "Fighter" in reply


def test_only_the_unarmed_go_on_evading(play):
    play.do(DUEL, "set B weapon=unarmed acrobatics=great", "acrobatics B evade", "set B weapon=rapier")
    assert play.show("duel")["modifiers"] == [1, 0]


def test_a_spent_trait_stays_spent_when_it_becomes_an_item(play):
    play.do(CONFLICT, "stunt A Nimble ducks", "roll -2", "trait A Nimble 5 item")
    assert "once a conflict" in play.refused("stunt A Nimble again").message


def test_tarafore_dice_that_cannot_be_thrown_are_refused(play):
    play.do(CONFLICT)
    assert play.refused("roll 99-98").message
