"""Fudging Blades, one against one. Between two Fair fighters, a first roll's margin is the difference of the dice."""

import pytest

from tests.play import Having

UNHURT = {"scratch": 0, "hurt": 0, "very_hurt": 0, "incapacitated": 0, "near_death": 0}


def duel(play, a="", b=""):
    play.do(f"add A blades {a}", f"add B blades {b}", "duel A vs B")


def boxes(play, who="B"):
    return {level: count for level, count in play.show(who)["wounds"].items() if count}


def modifiers(play):
    return play.show("duel")["modifiers"]


def test_the_ladder_runs_from_minus_three_to_plus_four(play):
    duel(play)
    for points, word in enumerate(["terrible", "poor", "mediocre", "fair", "good", "great", "superb", "legendary"], -3):
        play.do(f"set A skill={word}")
        assert modifiers(play) == [points, 0]


def test_the_margin_replaces_the_stored_bonus(play):
    duel(play, "skill=great", "skill=good")
    assert play.show("duel") == Having(modifiers=[2, 1], bonus=0)
    play.do("roll 1 0")
    assert play.show("duel") == Having(margin=2, bonus=2, modifiers=[4, 1])
    play.do("roll 2 -1")
    assert play.show("duel") == Having(margin=6, bonus=6)
    play.do("roll -4 4")
    assert play.show("duel") == Having(margin=-1, bonus=-1, modifiers=[2, 2])


@pytest.mark.parametrize(("rule", "bonus"), [("clears", 0), ("keeps", 3)])
def test_a_tie_clears_the_bonus_unless_the_house_keeps_it(play, rule, bonus):
    duel(play)
    play.do(f"rule tie {rule}", "roll 3 0", "roll 0 3")
    assert play.show("duel") == Having(margin=0, bonus=bonus)


def test_cashing_in_needs_a_bonus_of_three(play):
    duel(play)
    play.do("roll 2 0")
    for line in ("strike", "subdue", "effect disarm 4 -4"):
        assert "stored bonus of 3" in play.refused(line).message


def test_a_strike_deals_the_bonus_less_two_and_spends_it(play):
    duel(play, "skill=legendary")
    levels = ["scratch", "hurt", "very_hurt", "incapacitated", "near_death"]
    for damage in range(1, 11):
        play.do(f"roll {min(4, damage - 2)} {min(0, 6 - damage)}", "strike")
        assert (boxes(play), play.show("duel")["bonus"]) == ({levels[(damage - 1) // 2]: 1}, 0)
        assert play.show("B")["status"] == ("out" if damage >= 7 else "standing")
        play.do("undo", "undo")


def test_the_second_side_strikes_with_a_negative_bonus(play):
    duel(play)
    play.do("roll -2 4")
    assert "name the one" in play.refused("strike B").message
    play.do("strike")
    assert (boxes(play, "A"), modifiers(play)) == ({"hurt": 1}, [-1, 0])


@pytest.mark.parametrize(("track", "ticked"), [("3,1,1,1,1", {"scratch": 3, "hurt": 1}), ("4,2,2,1,1", {"scratch": 4})])
def test_a_fourth_scratch_is_a_hurt_unless_the_house_has_more_boxes(play, track, ticked):
    duel(play)
    play.do(f"rule boxes {track}", *["roll 3 0", "strike"] * 4)
    assert boxes(play) == ticked


@pytest.mark.parametrize(("rule", "penalty"), [("worst", -2), ("all", -3)])
def test_only_the_worst_wound_counts_unless_the_house_adds_them(play, rule, penalty):
    duel(play)
    play.do(f"rule wound-penalty {rule}", "wound B very-hurt", "wound B hurt", "wound B scratch")
    assert (play.show("B")["penalty"], modifiers(play)) == (penalty, [0, penalty])


def test_each_modifier_is_itemised(play):
    duel(play, "skill=great armour=buffcoat")
    play.do("wound A hurt")
    for term in ("Great +2", "Hurt -1", "buffcoat -1"):
        assert term in play.show("duel")["itemised"][0]


def test_subduing_needs_a_strike_that_would_put_them_out_and_leaves_a_hurt(play):
    duel(play, "skill=superb")
    play.do("roll 4 -1")
    assert "would put B out" in play.refused("subdue").message
    play.do("roll -1 1", "subdue")
    assert play.show("B") == Having(status="subdued", wounds=UNHURT | {"hurt": 1})
    assert play.show("duel") == Having(over=True, winner="A")


def test_subduing_deals_at_most_four(play):
    duel(play, "skill=legendary")
    play.do("roll 4 -4", "roll 0 0", "subdue")
    assert boxes(play) == {"hurt": 1}


def test_full_boxes_let_a_lighter_strike_subdue_for_half_rounded_down(play):
    duel(play)
    play.do("wound B very-hurt", "roll 4 -1", "subdue")
    assert play.show("B") == Having(status="subdued", wounds=UNHURT | {"very_hurt": 1, "scratch": 1})


def test_armour_counts_against_subduing(play):
    duel(play, "skill=good", "armour=buffcoat")
    play.do("roll 4 -4")
    assert "6 damage" in play.refused("subdue").message


def test_a_disarm_is_at_minus_three_and_spends_the_bonus_even_on_a_tie(play):
    duel(play, "skill=great")
    play.do("roll 4 0", "effect disarm 0 1")
    assert (play.show("B")["weapon"], play.show("duel")["bonus"]) == ("rapier", 0)
    play.do("roll 4 0", "effect disarm 0 0")
    assert play.show("B") == Having(weapon="unarmed", wounds=UNHURT)
    play.do("roll 4 0")
    assert "no weapon" in play.refused("effect disarm 0 0").message


@pytest.mark.parametrize(
    ("effect", "lead"), [("called", 1), ("disarm", 2), ("other", 5), ("force", 2), ("disarm strength", -1)]
)
def test_an_effect_adds_the_damage_before_armour_to_the_attribute(play, effect, lead):
    duel(play, "dexterity=good", "strength=great armour=buffcoat")
    play.do("roll 4 -1")
    assert "fails on a tie" in play.do(f"effect {effect} -1 {lead - 1}")
    play.do("undo")
    assert "fails" not in play.do(f"effect {effect} 0 {lead - 1}")


def test_effect_dice_are_in_side_order_and_wounds_count_on_them(play):
    duel(play)
    play.do("wound A hurt", "roll 0 4", "effect disarm -1 -1")
    assert play.show("A")["weapon"] == "unarmed"
    play.do("undo", "effect disarm 0 -1")
    assert play.show("A")["weapon"] == "rapier"


def test_pressing_costs_one_a_metre(play):
    duel(play)
    assert "stored bonus" in play.refused("press 1").message
    play.do("roll 4 -1", "press 2")
    assert play.show("duel")["bonus"] == 3
    assert "1 a metre" in play.refused("press 4").message


def test_retreating_takes_one_off_for_each_full_two_metres_down_to_nothing(play):
    duel(play)
    play.do("roll -1 4", "retreat 5")
    assert play.show("duel")["bonus"] == -3
    play.do("retreat 20")
    assert play.show("duel")["bonus"] == 0


def test_dropping_prone_wipes_a_strike_and_costs_two_but_not_twice(play):
    duel(play)
    play.do("roll 4 -3", "strike", "escape B prone")
    assert (play.show("B")["status"], boxes(play), modifiers(play)) == ("prone", {}, [0, -2])
    play.do("roll 2 0")
    assert "prone already" in play.refused("escape B prone").message


def test_rising_is_dexterity_less_two_against_dexterity_and_a_tie_fails(play):
    duel(play, "dexterity=good")
    assert "not prone" in play.refused("rise B 0 4").message
    play.do("roll 1 0", "escape B prone", "rise B 0 3")
    assert play.show("B")["status"] == "prone"
    play.do("rise B 0 4")
    assert (play.show("B")["status"], modifiers(play)) == ("standing", [0, 0])


def test_an_escape_is_for_the_loser_and_only_until_the_next_roll(play):
    duel(play)
    play.do("roll 4 -1")
    assert "neither" in play.refused("escape A prone").message
    play.do("strike", "roll 0 1")
    assert "neither" in play.refused("escape B prone").message


@pytest.mark.parametrize("blow", ["strike", "subdue"])
def test_an_escape_takes_back_even_the_blow_that_ended_the_duel(play, blow):
    duel(play, "skill=good")
    play.do("wound B scratch", "roll 4 -4", blow)
    assert play.show("duel") == Having(over=True, winner="A")
    play.reopen()
    play.do("escape B weapon")
    assert play.show("B") == Having(status="standing", weapon="unarmed", wounds=UNHURT | {"scratch": 1})
    assert play.show("duel") == Having(over=False, winner=None, bonus=0)


def test_there_is_no_escape_once_the_duel_is_closed(play):
    duel(play, "skill=good")
    play.do("roll 4 -4", "strike", "end")
    assert "over" in play.refused("escape B prone").message


def test_an_escape_costs_a_weapon_or_shield_in_hand(play):
    duel(play, b="offhand=buckler offhand-skill=fair")
    play.do("roll 1 0", "escape B shield")
    assert play.show("B") == Having(weapon="rapier", protection=0)
    play.do("roll 1 0", "escape B weapon", "roll 1 0")
    assert "in hand" in play.refused("escape B weapon").message


def test_a_lost_weapon_can_be_picked_up_afterwards_unless_it_broke(play):
    duel(play, "weapon=cutlass")
    play.do("roll 0 1", "escape A weapon holds", "roll 3 0", "escape B weapon breaks", "end", "grab A")
    assert play.cast("weapon") == ["cutlass", "unarmed"]
    assert "dropped nothing" in play.refused("grab B").message


def test_an_improvised_weapon_always_breaks(play):
    duel(play, b="weapon=stool improvised=yes")
    assert "breaks" in play.do("roll 1 0", "escape B weapon holds")


def test_a_fudge_point_wipes_a_bonus_but_not_a_strike(play):
    duel(play, b="fudge-points=1")
    play.do("roll 3 0", "strike")
    assert "not a strike" in play.refused("escape B point").message
    play.do("roll 4 0", "escape B point")
    assert (play.show("duel")["bonus"], play.show("B")["fudge_points"]) == (0, 0)
    play.do("roll 4 0")
    assert "Fudge point" in play.refused("escape B point").message
    assert "Fudge point" in play.refused("shrug B").message


def test_shrugging_lightens_the_latest_wound_or_the_named_one_into_a_free_box(play):
    duel(play, b="fudge-points=4")
    play.do("wound B hurt", "wound B very-hurt")
    assert "free box" in play.refused("shrug B").message
    play.do("shrug B hurt", "shrug B")
    assert boxes(play) == {"scratch": 1, "hurt": 1}
    play.do("shrug B scratch")
    assert play.show("B") == Having(fudge_points=1, wounds=UNHURT | {"hurt": 1})


def test_shrugging_the_last_blow_keeps_them_in_the_duel(play):
    duel(play, "skill=good", "fudge-points=1")
    play.do("roll 4 -4", "strike", "shrug B")
    assert play.show("duel") == Having(over=False, modifiers=[1, -2])


@pytest.mark.parametrize(
    ("first", "second", "margins"),
    [
        ("all-out", "normal", {-2: -3, -1: -2, 0: 1}),
        ("defensive", "normal", {-3: -2, -1: 0, 0: 0, 1: 0, 2: 1}),
        ("all-out", "all-out", {-1: -3, 0: 0, 1: 3}),
        ("normal", "all-out", {0: -1, 1: 2, 2: 3}),
        ("all-out", "defensive", {-3: -3, -2: -2, 0: 0, 1: 1}),
    ],
)
def test_a_stance_changes_the_roll_by_one_and_a_loss_by_two(play, first, second, margins):
    duel(play)
    play.do(f"stance A {first}", f"stance B {second}")
    for dice, margin in margins.items():
        play.do(f"roll {dice} 0")
        assert play.show("duel") == Having(margin=margin, bonus=margin)
        play.do("undo")


def test_wounds_outlast_a_duel_but_stances_prone_and_subdued_do_not(play):
    duel(play, "skill=good")
    play.do("stance A all-out", "roll 1 0", "escape B prone", "roll 4 -1", "subdue", "end")
    assert play.show("B")["status"] == "standing"
    play.do("duel A vs B")
    assert play.show("duel") == Having(modifiers=[1, -1], bonus=0)


def test_acrobatics_stands_in_for_the_skill_and_deals_no_damage(play):
    duel(play, "skill=poor acrobatics=great")
    assert "unarmed" in play.refused("acrobatics A evade").message
    play.do("acrobatics A attack", "roll 4 0")
    assert play.show("duel")["bonus"] == 6
    assert "no damage" in play.refused("strike").message
    play.do("acrobatics A off")
    assert "no damage" in play.refused("strike").message


def test_evading_has_no_reach_penalty_but_attacking_unarmed_has(play):
    duel(play, "weapon=unarmed acrobatics=great")
    play.do("rule reach on")
    for how, total in (("evade", 2), ("attack", 0), ("off", -2)):
        play.do(f"acrobatics A {how}")
        assert modifiers(play) == [total, 0]
    play.do("roll 4 -1", "strike")
    assert boxes(play) == {"scratch": 1}


def test_an_improvised_weapon_takes_good_luck_and_a_round_won_with_acrobatics(play):
    duel(play, "weapon=unarmed")
    play.do("acrobatics A evade", "roll 1 0", "luck A 0")
    assert "Good Luck roll" in play.refused("grab A stool").message
    play.do("luck A 1", "roll 0 2")
    assert "winning a round with Acrobatics" in play.refused("grab A stool").message
    play.do("roll 2 0", "grab A stool")
    assert play.show("A") == Having(weapon="stool", improvised=True)


def test_a_dropped_weapon_is_grabbed_by_winning_with_acrobatics_and_needs_no_luck(play):
    duel(play)
    play.do("roll 1 0", "escape B weapon holds", "roll 0 3")
    assert "Acrobatics" in play.refused("grab B").message
    play.do("acrobatics B evade", "roll 0 0", "grab B")
    assert play.show("B") == Having(weapon="rapier", improvised=False)


def test_reach_is_one_a_step_when_the_house_wants_it_except_at_close_quarters(play):
    duel(play, "weapon=dagger", "weapon=polearm")
    assert modifiers(play) == [0, 0]
    play.do("rule reach on")
    for weapon, total in (("unarmed", -4), ("cutlass", -2), ('"two handed sword"', -1), ("dagger", -3)):
        play.do(f"set A weapon={weapon}")
        assert modifiers(play) == [total, 0]
    play.do("quarters close")
    assert modifiers(play) == [0, 0]


@pytest.mark.parametrize(
    ("gear", "skill", "stops"),
    [
        ("armour=buffcoat", -1, 2),
        ("armour=cuirass helmet=yes", -2, 5),
        ("armour=plate", -3, 6),
        ("offhand=dagger", 0, 0),
        ("offhand=dagger offhand-skill=good", 0, 1),
        ("offhand=buckler offhand-skill=great", 0, 2),
        ("offhand=cloak offhand-skill=great offhand-improvised=yes", 0, 1),
        ("offhand=cloak offhand-improvised=yes", 0, 0),
        ("armour=buffcoat offhand=dagger offhand-skill=fair", -1, 3),
    ],
)
def test_armour_and_the_off_hand_stop_damage_and_armour_costs_skill(play, gear, skill, stops):
    duel(play, "skill=good", gear)
    assert modifiers(play) == [1, skill]
    assert f"B: {7 - stops} damage" in play.do(f"roll {4 + skill} -4", "strike")


def test_the_house_says_who_is_an_off_hand_expert(play):
    duel(play, b="offhand=dagger offhand-skill=good")
    assert "B: 2 damage" in play.do("rule offhand-expert good", "roll 4 -2", "strike")


def test_the_bonus_goes_even_if_nothing_gets_through(play):
    duel(play, b="armour=cuirass")
    play.do("roll 1 0", "strike")
    assert (boxes(play), play.show("duel")["bonus"]) == ({}, 0)


def test_a_shot_at_a_still_target_is_against_good_with_the_range(play):
    play.do("add A blades skill=great", "add B blades")
    for words, damage in (("point-blank", 5), ("short", 4), ("medium", 3), ("long", 2), ("extreme", 1)):
        assert f"{damage} damage" in play.do(f"shoot A at B {words} 2")
        play.do("undo")
    play.do("shoot A at B long aimed 2", "shoot A at B medium damage=3 -1")
    assert boxes(play) == {}


def test_a_moving_target_rolls_dexterity_against_the_missile_skill(play):
    play.do("add A blades skill=poor missile=great", "add B blades dexterity=good")
    assert "3 damage" in play.do("shoot A at B medium moving 1 -1")
    assert "moving" in play.refused("shoot A at B medium 1 0").message


def test_a_shot_meets_armour_but_no_off_hand_or_escape_and_stores_nothing(play):
    duel(play, "skill=great", "armour=buffcoat offhand=buckler offhand-skill=great")
    assert "5 damage" in play.do("shoot A at B medium damage=2 4")
    assert play.show("duel")["bonus"] == 0
    assert "neither" in play.refused("escape B prone").message


def test_an_ambush_deals_the_whole_margin_with_the_weapon_skill(play):
    play.do("add A blades skill=great missile=terrible", "add B blades", "ambush A at B mediocre 4")
    assert play.show("B") == Having(status="out", wounds=UNHURT | {"incapacitated": 1})
    assert "out" in play.refused("ambush B at A fair 4").message
    assert "out" in play.refused("duel A vs B").message


def test_a_fighter_collapses_one_level_below_terrible_endurance(play):
    duel(play, b="endurance=poor")
    assert "Terrible" in play.do("tire B")
    assert play.show("duel")["over"] is False
    play.do("tire B")
    assert (play.show("B")["status"], play.show("duel")["winner"]) == ("out", "A")
    assert "over" in play.refused("roll 0 0").message
    play.do("end", "mend B")
    assert play.show("B")["status"] == "standing"


def test_set_and_mend_count_at_once_and_keep_the_bonus(play):
    duel(play)
    play.do("wound B very-hurt", "roll 0 0", "set A skill=great armour=buffcoat", "mend B")
    assert play.show("duel") == Having(modifiers=[3, 0], bonus=2)


def test_an_escape_wipes_the_right_wound_after_another_is_mended(play):
    duel(play)
    play.do("wound B scratch", "roll 4 -1", "strike", "wound B very-hurt", "mend B wound=1", "escape B prone")
    assert boxes(play) == {"very_hurt": 1}


def test_several_duels_run_at_once_and_survive_a_restart(play):
    duel(play)
    play.do("stance B defensive", "roll 4 0", "add C blades", "add D blades", "duel C vs D", "roll 0 2")
    assert "in a duel already" in play.refused("duel A vs C").message
    play.reopen()
    assert play.show("duel") == Having(sides=[["C"], ["D"]], bonus=-2)
    play.do("duel B")
    assert play.show("duel") == Having(modifiers=[3, -1], bonus=3)
