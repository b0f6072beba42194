"""Dice typed from real ones, and dice that the app rolls."""

from random import Random

import pytest

BLADES = "add A blades\nadd B blades\nduel A vs B"
STUNTS = "add A stunts\nadd B stunts\nduel A vs B on Fighter"


def test_fudge_dice_are_typed_as_totals_or_faces(play):
    play.do(BLADES)
    typed = {"2 -1": 3, "+4 -4": 8, "+ + - 0 - - 0 0": 3, "++-0 --00": 3, "++++ 1": 3, "-2 + + + 0": -5, "0000 -1": 1}
    for dice, margin in typed.items():
        play.do(f"roll {dice}")
        assert play.show("duel")["margin"] == margin, dice
        play.do("undo")


def test_what_four_fudge_dice_cannot_show_is_refused(play):
    play.do(BLADES)
    for dice in ("5 0", "0 -5", "+++++ 0", "1.5 0"):
        assert "-4 to +4" in play.refused(f"roll {dice}").message
    for dice in ("1", "1 2 3", "+ + - 0"):
        assert "each side" in play.refused(f"roll {dice}").message


def test_faces_that_can_be_read_two_ways_are_refused(play):
    play.do(BLADES)
    assert "two ways" in play.refused("roll 0 + + + 0").message


def test_a_number_before_the_dice_of_an_effect_is_its_target(play):
    play.do("add A blades skill=great", "add B x2 blades", "duel A vs B*", "roll 4 -4", "effect disarm 3 0 0")
    assert play.cast("weapon") == ["rapier", "rapier", "unarmed"]


def test_tarafore_takes_one_total(play):
    play.do("rule scale classic", STUNTS)
    assert "one roll for the pair" in play.refused("roll 7 3").message
    play.do("roll -4")
    assert play.show("duel")["margin"] == -4


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (BLADES, "roll"),
        (STUNTS, "roll"),
        (f"{BLADES}\nroll 4 0", "effect disarm"),
        (f"{BLADES}\nroll 4 0", "escape B weapon"),
        (f"{BLADES}\nroll 4 0\nescape B prone", "rise B"),
        (BLADES, "luck A"),
        (BLADES, "shoot A at B short moving"),
        (BLADES, "ambush A at B poor"),
    ],
    ids=lambda text: text.split()[0],
)
def test_undo_and_redo_never_reroll_even_after_a_restart(play, before, line):
    play.session.dice = Random(1)
    play.do(before, line)
    rolled = play.show("duel"), play.show("cast")
    play.do("undo")
    play.reopen()
    play.session.dice = Random(2)
    play.do("redo")
    assert (play.show("duel"), play.show("cast")) == rolled
    assert play.session.dice.getstate() == Random(2).getstate()


def test_a_lost_weapon_breaks_one_time_in_three(play):
    play.session.dice = Random(1)
    play.do(BLADES, "roll 1 0")
    broken = 0
    for _ in range(90):
        broken += "breaks" in play.do("escape B weapon")
        play.do("undo")
    assert 21 <= broken <= 39
