"""Tarafore stunting."""

import pytest

from tests.play import Having


def conflict(play, *traits, scale="compressed", terms=""):
    if scale != "compressed":
        play.do(f"rule scale {scale}")
    play.do("add A stunts", "add B stunts", *(f"trait {trait}" for trait in traits), f"duel A vs B on Fighter {terms}")


def modifiers(play):
    return play.show("duel")["modifiers"]


def test_rick_beats_the_ice_elf(play):
    play.do("add Rick stunts gear=2", "add Elf stunts gear=2", "trait Rick,Elf Fighter 4", "trait Elf Athletic 5")
    play.do("trait Rick Strong 4", "trait Rick Tough 4", "trait Rick Actor 5", "duel Rick vs Elf on Fighter")
    play.do("stunt Rick Strong drives her back")
    assert modifiers(play) == [7, 6]
    play.do("roll -1")
    assert play.show("duel") == Having(margin=0, modifiers=[6, 6])
    play.do("stunt Elf Athletic flips over him", "stunt Rick Tough shrugs it off", "roll 0")
    assert play.show("Rick") == Having(penalty=-1, status="standing")
    play.do("stunt Rick Actor plays up the wound")
    assert modifiers(play) == [7, 6]
    play.do("roll 2")
    assert (play.show("Elf")["status"], play.show("duel")["winner"]) == ("out", "Rick")
    assert "over" in play.refused("roll 0").message


@pytest.mark.parametrize(("terms", "totals"), [("", [7, 3]), ("social", [5, 3])])
def test_a_missing_trait_is_average_and_gear_counts_only_in_physical_conflicts(play, terms, totals):
    conflict(play, "A Fighter 5", terms=terms)
    play.do("set A gear=2")
    assert modifiers(play) == totals


def test_own_item_and_terrain_stunts_stack_one_of_each_a_round(play):
    conflict(play, "A Nimble 5", "A Strong 4", "A Autofire 4 item", "A Scope 4 item")
    play.do(
        "terrain Sunset 4", "terrain Mud 4", "stunt A Nimble ducks", "stunt A Autofire fires", "stunt A Sunset turns"
    )
    assert modifiers(play) == [7, 3]
    for trait in ("Strong", "Scope", "Mud"):
        assert "Each round" in play.refused(f"stunt A {trait} as well").message


def test_a_trait_is_spent_for_the_conflict_whatever_the_roll(play):
    conflict(play, "A Strong 4")
    play.do("stunt A Strong shoves", "roll -1")
    play.reopen()
    assert "once a conflict" in play.refused("stunt A Strong shoves again").message
    play.do("end", "duel A vs B on Fighter", "stunt A Strong shoves again")
    assert modifiers(play) == [4, 3]


def test_terrain_serves_each_character_once_and_belongs_to_one_conflict(play):
    conflict(play)
    play.do("terrain Sunset 5", "stunt A Sunset circles", "roll -2", "stunt B Sunset circles back")
    assert modifiers(play) == [3, 5]
    assert "once a conflict" in play.refused("stunt A Sunset again").message
    play.do("end", "duel A vs B on Fighter")
    assert "terrain" in play.refused("stunt A Sunset again").message


def test_a_stunt_needs_a_description_and_an_uncontested_trait_above_average(play):
    conflict(play, "A Fighter 5", "A Plain 3", "A Clumsy 2", "A Strong 4")
    assert "description" in play.refused("stunt A Strong").message
    assert "description" in play.refused("exploit A Strong").message
    assert "contested" in play.refused("stunt A Fighter fights").message
    for trait in ("Plain", "Clumsy", "Unknown"):
        assert "above Average" in play.refused(f"stunt A {trait} tries").message


def test_the_description_goes_in_the_log(play):
    conflict(play, 'A "Handsome Lothario" very good')
    play.do("stunt A Handsome Lothario smiles at her")
    assert modifiers(play) == [5, 3]
    assert play.show("duel")["log"][-1].endswith(": smiles at her")


def test_exploiting_adds_the_shortfall_in_place_of_their_own_stunt_once_a_conflict(play):
    conflict(play, "A Strong 4", "A Blade 4 item", "B Silver 1")
    play.do("exploit A Silver draws the fork", "stunt A Blade cuts")
    assert modifiers(play) == [6, 3]
    assert "Each round" in play.refused("stunt A Strong shoves").message
    play.do("roll -3")
    assert "once a conflict" in play.refused("exploit A Silver once more").message


def test_exploiting_an_average_trait_gains_nothing_and_still_takes_the_stunt(play):
    conflict(play, "A Strong 4")
    play.do("exploit A Wits taunts him")
    assert modifiers(play) == [3, 3]
    assert "Each round" in play.refused("stunt A Strong shoves").message


def test_a_backfire_gives_the_victim_the_bonus_and_uses_nothing_of_theirs(play):
    conflict(play, "B Strength 16", "B Sunlight 7", scale="classic")
    play.do("exploit A Strength bears down")
    assert modifiers(play) == [10, 16]
    play.do("stunt B Strength throws him")
    assert modifiers(play) == [10, 22]
    play.do("roll 9", "exploit A Sunlight tears the curtain down")
    assert (play.show("A")["penalty"], modifiers(play)) == (-3, [10, 10])


@pytest.mark.parametrize(
    ("scale", "penalties", "out_from"),
    [("compressed", {0: 0, 1: -1, 2: -2}, 3), ("classic", {0: 0, 1: -3, 3: -3, 4: -6, 6: -6}, 7)],
)
def test_up_to_one_rank_is_basic_up_to_two_special_and_more_is_out(play, scale, penalties, out_from):
    conflict(play, scale=scale)
    for margin, penalty in penalties.items():
        play.do(f"roll {margin}")
        assert (play.cast("penalty"), play.show("duel")["over"]) == ([0, penalty], False)
        play.do("undo")
    play.do(f"roll {-out_from}")
    assert (play.cast("status"), play.show("duel")["winner"]) == (["out", "standing"], "B")


def test_the_house_may_change_the_margin_table(play):
    conflict(play)
    play.do("rule margins 2,4", "rule margin-penalties 1,3", "roll 2", "roll 3")
    assert play.show("B") == Having(penalty=-4, status="standing")


def test_wounds_add_up_and_count_in_every_contest_until_mended(play):
    conflict(play)
    play.do("roll 1", "roll 1", "end", "duel A vs B on Charm social")
    assert modifiers(play) == [3, 0]
    play.do("mend B wound=2")
    assert modifiers(play) == [3, 2]
    play.do("mend B")
    assert modifiers(play) == [3, 3]


def test_a_social_conflict_wounds_alike_in_its_own_words(play):
    conflict(play, terms="social")
    assert "Wound" not in play.do("roll 1")
    assert play.show("B")["penalty"] == -1


def test_a_social_wound_counts_only_in_social_conflicts(play):
    conflict(play, terms="social")
    play.do("roll 1", "end", "duel A vs B on Fighter")
    assert modifiers(play) == [3, 3]
    assert play.show("B")["penalty"] == 0
    play.do("roll 1", "end", "duel A vs B on Wit social")
    assert modifiers(play) == [3, 1]
    assert play.show("B")["penalties"] == {"physical": -1, "social": -2}
    assert "-1 in physical conflicts, -2 in social conflicts" in play.do("why B")


def test_a_rout_ends_the_argument_and_bars_only_another(play):
    conflict(play, terms="social")
    play.do("join A 2", "join B 1", "roll 3")
    assert (play.show("duel")["winner"], play.show("B")["status"], play.show("B")["routed"]) == ("A", "standing", True)
    assert "B's turn" in play.do("end", "next", "next")
    play.do("duel A vs B on Fighter", "roll 1")
    assert not play.show("duel")["over"]
    play.do("end")
    (rally,) = play.offers("duel A vs B on Wit social")
    play.do(rally, "duel A vs B on Wit social")
    assert modifiers(play) == [3, 2]


def test_someone_put_out_in_a_fight_cannot_argue_either(play):
    conflict(play)
    play.do("roll 3")
    assert "B is out" in play.refused("duel A vs B on Wit social").message


def test_changing_the_scale_mid_conflict_converts_traits_terrain_and_wounds_by_rank(play):
    conflict(play, "A Fighter 4", "A Nimble 5", "B Silver 1")
    play.do("set B gear=1", "terrain Sunset 4", "roll 1", "stunt A Nimble ducks", "stunt B Sunset circles")
    assert modifiers(play) == [6, 4]
    play.do("rule scale classic")
    assert modifiers(play) == [19, 11]
    assert play.cast("traits") == [{"Fighter": 13, "Nimble": 16}, {"Silver": 4}]
    play.do("rule scale compressed")
    assert modifiers(play) == [6, 4]


@pytest.mark.parametrize(("scale", "most"), [("compressed", 3), ("classic", 9)])
def test_a_roll_that_the_dice_cannot_give_is_refused(play, scale, most):
    conflict(play, scale=scale)
    for total in (most + 1, -most - 1):
        assert f"-{most} to +{most}" in play.refused(f"roll {total}").message


@pytest.mark.parametrize(
    ("scale", "odds"), [("compressed", (42 / 64, 15 / 64, 7 / 64)), ("classic", (0.72, 0.07, 0.21))]
)
def test_the_odds_of_the_next_roll_follow_the_stunts(play, scale, odds):
    conflict(play, "A Strong good", scale=scale)
    play.do("stunt A Strong shoves")
    assert [play.ask("odds")[key] for key in ("win", "tie", "lose")] == pytest.approx(odds)


def test_a_band_of_mooks_is_one_combatant(play):
    play.do("add A stunts", "add B stunts", "add Guards stunts mooks=6")
    assert "one combatant" in play.refused("duel A vs B,Guards on Fighter").message
    play.do("duel A vs Guards on Fighter")
    assert modifiers(play) == [3, 3]


def test_removing_one_side_ends_the_conflict(play):
    conflict(play)
    play.do("remove B")
    assert play.show("duel") == Having(over=True, winner="A")


def test_the_games_do_not_mix(play):
    conflict(play)
    play.do("add C blades")
    assert "different games" in play.refused("duel A vs C").message
    assert "Fudging Blades" in play.refused("strike").message


def test_the_next_roll_reads_as_certain_only_when_it_is(play):
    play.do("rule scale classic", "add A stunts", "add B stunts", "trait A Fighter 20", "duel A vs B on Fighter")
    assert play.do("odds") == "Next roll: A 100.0%, tie 0.0%, B 0.0%."
    play.do("trait A Fighter 19")
    assert play.do("odds") == "Next roll: A 99.0%, tie 1.0%, B 0.0%."
