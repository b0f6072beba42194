"""Where one tabletop rule meets another."""

import re

DUEL = "add A blades skill=good\nadd B blades\nduel A vs B"
GROUP = "add A blades skill=great\nadd B blades\nadd C blades\nduel A vs B,C"
CONFLICT = "add A stunts\nadd B stunts\ntrait A Nimble 5\nduel A vs B on Fighter"


def test_a_bonus_won_on_one_members_acrobatics_deals_no_damage(play):
    play.do("add A blades skill=terrible acrobatics=legendary trained=yes", "add C blades skill=terrible trained=yes")
    play.do("add B blades", "duel A,C vs B", "acrobatics A attack", "roll 0 0")
    assert "no damage" in play.refused("strike").message


def test_someone_struck_down_cannot_pick_up_a_weapon_to_escape_with(play):
    play.do(DUEL, "roll 1 0", "escape B weapon holds", "roll 4 -4", "strike")
    assert "is out" in play.refused("grab B").message


def test_the_winner_stays_the_winner_after_leaving(play):
    play.do(DUEL, "roll 4 -4", "strike")
    assert "over" in play.refused("withdraw A").message
    play.do("remove A")
    assert play.show("duel")["winner"] == "A"


def test_the_remedy_offered_for_someone_subdued_works(play):
    play.do(GROUP, "roll 4 -4", "subdue B", "withdraw B", "add E blades")
    play.do(*play.offers("duel B vs E"), "duel B vs E")
    assert play.show("duel")["sides"] == [["B"], ["E"]]


def test_a_misspelt_contested_trait_is_pointed_out(play):
    play.do("add A stunts", "add B stunts", "trait A Fighter 6")
    assert "Did you mean Fighter?" in play.do("duel A vs B on Figther")


def test_a_bonus_won_with_acrobatics_buys_a_special_effect(play):
    play.do(DUEL, "acrobatics A attack", "roll 4 -2", "effect disarm 0 0")
    assert play.show("B")["weapon"] == "unarmed"


def test_one_side_s_dice_may_be_left_to_the_app(play):
    play.do(DUEL)
    assert re.match(r"Round 1: A rolls \+3 for \+4; B rolls [-+]\d \[", play.do("roll 3 ?"))


def test_only_the_unarmed_go_on_evading(play):
    play.do(DUEL, "set B weapon=unarmed acrobatics=great", "acrobatics B evade", "set B weapon=rapier")
    assert play.show("duel")["modifiers"] == [1, 0]


def test_a_spent_trait_stays_spent_when_it_becomes_an_item(play):
    play.do(CONFLICT, "stunt A Nimble ducks", "roll -2", "trait A Nimble 5 item")
    assert "once a conflict" in play.refused("stunt A Nimble again").message


def test_tarafore_dice_that_cannot_be_thrown_are_refused(play):
    play.do(CONFLICT)
    assert "one roll" in play.refused("roll 99-98").message


def test_a_fighter_s_latest_duel_is_the_one_they_were_in_last(play):
    play.do(GROUP, "add E blades", "withdraw B", "duel B vs E", "end", "enter B with C", "end", "duel B")
    assert play.show("duel")["sides"] == [["A"], ["B", "C"]]
