"""Fudging Blades with more than one fighter on a side."""

import pytest

from tests.play import Having


def against(play, *foes, hero=""):
    """The foes are B, C and so on."""
    names = "BCDE"[: len(foes)]
    play.do(f"add A blades {hero}", *(f"add {name} blades {keys}" for name, keys in zip(names, foes, strict=True)))
    play.do(f"duel A vs {','.join(names)}")


def modifiers(play):
    return play.show("duel")["modifiers"]


def test_an_untrained_group_has_its_lowest_skill_and_one_for_each_extra_fighter(play):
    against(play, "", "", "", "skill=mediocre", hero="skill=superb")
    assert modifiers(play) == [3, 2]
    play.do("roll 3 -1")
    assert "say who" in play.refused("strike").message
    play.do("strike B")
    assert modifiers(play) == [3, 1]
    play.do("withdraw B")
    assert modifiers(play) == [3, 1]


def test_the_lowest_skill_is_counted_after_armour(play):
    against(play, "skill=great armour=plate", "")
    assert modifiers(play) == [0, 0]


def test_an_untrained_group_has_only_its_worst_wound(play):
    against(play, "skill=great", "", "")
    play.do("wound B very-hurt", "wound C hurt")
    assert modifiers(play) == [0, 0]


def test_being_prone_counts_like_a_wound(play):
    against(play, "", "")
    play.do("wound C hurt", "roll 1 0", "escape B prone")
    assert modifiers(play) == [0, -1]


def test_a_trained_group_fights_as_its_best_member_after_penalties(play):
    against(play, "skill=great trained=yes", *["skill=good trained=yes"] * 2, hero="skill=legendary")
    assert modifiers(play) == [4, 4]
    play.do("roll 4 -3", "strike B")
    assert modifiers(play) == [4, 3]


def test_a_side_is_trained_only_while_all_in_it_are(play):
    against(play, "skill=great trained=yes", "trained=yes", "skill=poor")
    assert modifiers(play) == [0, 0]
    play.do("withdraw D")
    assert modifiers(play) == [0, 3]


def test_only_those_still_in_count_for_numbers_or_can_be_struck(play):
    against(play, "", "", "")
    play.do("wound B incapacitated")
    assert modifiers(play) == [0, 1]
    play.do("roll 4 0")
    assert "not in this fight" in play.refused("strike B").message


def test_damage_is_split_before_armour(play):
    against(play, "armour=buffcoat", "")
    play.do("roll 4 -4")
    assert "6 damage to share" in play.refused("strike B,C shares=4,3").message
    play.do("strike B,C")
    assert play.cast("wounds")[1:] == [Having(scratch=1, hurt=0), Having(scratch=0, hurt=1)]
    play.do("undo", "strike B,C shares=1,5")
    assert play.cast("wounds")[1:] == [Having(scratch=0), Having(very_hurt=1)]


def test_each_escapes_their_own_share(play):
    against(play, "", "", "")
    play.do("roll 4 -4", "strike B,C", "escape C prone")
    assert [wounds["scratch"] for wounds in play.cast("wounds")] == [0, 1, 0, 0]
    assert "neither" in play.refused("escape D prone").message


def test_a_side_has_one_stance(play):
    against(play, "", "")
    play.do("stance B all-out", "stance C defensive")
    assert modifiers(play) == [0, 0]


def test_a_side_resists_with_its_best_attribute(play):
    against(play, "dexterity=poor", "dexterity=great")
    play.do("roll 4 -4", "effect disarm B 0 0")
    assert play.show("B")["weapon"] == "rapier"
    play.do("undo", "effect disarm B 1 0")
    assert play.cast("weapon") == ["rapier", "unarmed", "rapier"]


@pytest.mark.parametrize(("polearms", "totals"), [(1, [0, 3]), (2, [0, 3]), (3, [-2, 3])])
def test_a_group_reaches_as_far_as_more_than_half_of_it(play, polearms, totals):
    against(play, *["weapon=polearm"] * polearms, *[""] * (4 - polearms))
    play.do("rule reach on")
    assert modifiers(play) == totals


def test_a_side_loses_when_its_last_member_withdraws(play):
    against(play, "", "")
    play.do("withdraw B")
    assert play.show("duel")["over"] is False
    assert "no longer" in play.refused("stance B all-out").message
    play.do("withdraw C")
    assert play.show("duel") == Having(over=True, winner="A")


def test_joining_counts_at_once_and_keeps_the_bonus(play):
    against(play, "", "")
    play.do("roll 3 0", "add Ally blades skill=mediocre", "enter Ally with A")
    assert play.show("duel") == Having(modifiers=[1, 0], bonus=2)
    assert "in a duel already" in play.refused("enter B with A").message


def test_someone_who_withdrew_may_come_back_on_either_side(play):
    against(play, "", "")
    play.do("withdraw C", "enter C with B")
    assert modifiers(play) == [0, 1]
    play.do("withdraw C", "enter C with A")
    assert play.show("duel") == Having(modifiers=[1, 0], sides=[["A", "C"], ["B"]])


def test_removing_a_fighter_takes_them_out_of_the_duel_until_it_is_undone(play):
    against(play, "", "")
    play.do("remove B")
    play.reopen()
    assert play.show("duel") == Having(modifiers=[0, 0], over=False)
    play.do("remove C")
    assert play.show("duel") == Having(over=True, winner="A")
    play.do("undo", "undo")
    assert play.show("duel") == Having(modifiers=[0, 1], over=False)
