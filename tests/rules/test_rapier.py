import pytest

from tests.play import Having


def test_a_duel_to_first_blood(play):
    play.do("add Rudolph weapon=rapier technique=3", "add Rupert weapon=rapier technique=2")
    play.do("duel Rudolph vs Rupert first-blood", "touch Rupert", "touch Rudolph 2b")
    assert play.show("Rupert") == Having(technique=0, hp=5)
    assert play.show("Rudolph") == Having(technique=2, hp=5)
    assert "has 0 Technique" in play.refused("touch Rudolph 2b").message
    play.do("desperate Rupert")
    assert play.show("Rupert") == Having(technique=0)
    play.do("wait 3s")
    assert play.show("Rupert") == Having(technique=1)
    play.do("touch Rupert")
    assert "once a combat" in play.refused("desperate Rupert").message
    assert play.show("duel") == Having(over=False, winner=None)
    play.do("touch Rupert 1la")
    assert play.show("duel") == Having(over=True, winner="Rudolph")
    assert play.show("Rupert") == Having(hp=4, technique=2)
    assert play.show("Rupert")["wounds"][0] == Having(window=600)


def test_a_lethal_lunge_costs_four_points_and_one_to_parry(play):
    play.do("add Rudolph weapon=rapier technique=6", "add Rupert weapon=rapier technique=1")
    play.do("duel Rudolph vs Rupert", "touch Rupert 5b")
    assert play.show("Rudolph") == Having(technique=2)
    assert play.show("Rupert") == Having(technique=0, hp=5)
    play.do("touch Rupert 3b")
    assert play.show("Rupert") == Having(hp=2, status="down")
    assert play.show("duel") == Having(over=True, winner="Rudolph")


def test_against_a_cutlass_technique_parries_nothing(play):
    play.do("add Rudolph weapon=rapier technique=5", "add Pirate weapon=cutlass", "duel Rudolph vs Pirate")
    play.do("touch Rudolph 2la")
    assert play.show("Rudolph") == Having(hp=3, technique=5)
    play.do("touch Pirate 3ll")
    assert play.show("Pirate") == Having(hp=2)
    assert play.show("Rudolph") == Having(technique=3)
    play.do("end")
    assert play.show("Rudolph") == Having(technique=5)


def test_a_dodge_is_a_reaction_in_a_duel_too(play):
    play.do("add Rudolph weapon=rapier technique=2", "add Pirate weapon=cutlass", "learn Rudolph Dodge 10m reaction")
    play.do("duel Rudolph vs Pirate first-blood", "touch Rudolph 2b dodge")
    assert play.show("Rudolph") == Having(hp=5, technique=2, fatigue=5, cooldown=600)
    assert "costs 1 Fatigue" in play.refused("touch Rudolph 2b dodge").message
    play.do("touch Rudolph 2b dodge push")
    assert play.show("Rudolph") == Having(hp=5, fatigue=4)
    assert "no Dodge Ability" in play.refused("touch Pirate dodge").message
    assert play.show("duel") == Having(over=False)


def test_undoing_first_blood_takes_up_the_duel_again(play):
    play.do("add Rudolph weapon=rapier technique=1", "add Rupert weapon=rapier technique=1")
    play.do("duel Rudolph vs Rupert first-blood", "touch Rudolph take")
    assert play.show("duel") == Having(over=True, winner="Rupert")
    play.do("undo")
    assert play.show("duel") == Having(over=False)


def test_desperate_measures_never_go_above_the_maximum(play):
    play.do("add Man x2 weapon=rapier technique=2", "duel 1 vs 2", "desperate 1", "wait 3s")
    assert play.cast("technique") == [2, 2]


def test_desperate_measures_that_are_disturbed_give_nothing(play):
    play.do("add Man x2 weapon=rapier technique=2", "duel 1 vs 2", "touch 1", "desperate 1", "stop 1", "wait 3s")
    assert play.cast("technique") == [1, 2]


def test_several_duels_run_at_once_and_a_fighter_is_in_only_one(play):
    play.do("add Man x4 weapon=rapier", "duel 1 vs 2")
    assert "in a duel already" in play.refused("duel 3 vs 1").message
    play.do("duel 3 vs 4", "end", "duel 2")
    assert play.show("duel") == Having(sides=[["Man 1"], ["Man 2"]], over=False)


def test_someone_with_technique_and_no_weapon_is_asked_for_it(play):
    play.do("add Rudolph technique=3", "add Rupert technique=2")
    refusal = play.refused("duel Rudolph vs Rupert first-blood")
    assert "no weapon is entered for Rudolph or Rupert" in refusal.message
    both, only_rudolph, _, _ = (offer.line for offer in refusal.offers)
    assert "parries nothing" in play.do(only_rudolph)
    assert play.cast("weapon") == ["rapier", "other"]
    play.do("undo", both)
    assert "parries" in play.do("touch Rupert")
    assert play.show("duel") == Having(technique=[3, 1], first_blood=True, over=False)


@pytest.mark.parametrize("weapon", ['""', '"Spanish rapier"', "rapeir", '"rapier and dagger"'])
def test_a_weapon_that_may_be_a_rapier_is_never_taken_for_another(play, weapon):
    play.do("add Rudolph technique=3 weapon=rapier", f"add Rupert technique=2 weapon={weapon}")
    rapier, _ = play.offers("duel Rudolph vs Rupert")
    assert "parries" in play.do(rapier, "touch Rupert")


def test_a_touch_asks_too_if_the_duel_is_already_under_way(play):
    play.do("add Rudolph", "add Rupert", "duel Rudolph vs Rupert", "set Rudolph,Rupert technique=2")
    play.do(play.offers("touch Rupert 2b")[0])
    assert (play.cast("technique"), play.cast("hp")) == ([1, 1], [5, 5])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("duel Rudolph vs Rupert weapons=rapier,rapier", "one weapon each for Rupert"),
        ("duel Rudolph vs Rupert weapons=rapeir", "may or may not be a rapier"),
        ("duel Rudolph vs Pirate weapons=rapier", "entered already"),
        ("duel Rudolph weapons=rapier", "go with a new rapier duel"),
    ],
)
def test_weapons_that_fit_nobody_are_refused(play, line, reason):
    play.do("add Rudolph technique=3 weapon=rapier", "add Rupert technique=2", "add Pirate weapon=cutlass")
    assert reason in play.refused(line).message


def test_a_late_touch_is_judged_as_the_duel_stood_then(play):
    play.do("add Rudolph weapon=rapier technique=3", "add Rupert weapon=rapier technique=1", "wait 5m")
    play.do("duel Rudolph vs Rupert", "wait 2m", "touch Rupert", "wait 3m")
    assert "was not in a duel at" in play.refused("touch Rupert -6").message
    play.do("touch Rupert 2la -2")
    assert play.show("Rupert")["wounds"] == [Having(window=480)]
    assert play.show("Rudolph") == Having(technique=2)
    play.do("end Rudolph", "touch Rudolph -1 take")
    assert play.show("Rudolph")["wounds"] == [Having(window=540)]


def test_a_late_touch_is_parried_with_the_technique_that_they_had_then(play):
    play.do("add Rudolph weapon=rapier technique=1", "add Rupert weapon=rapier", "learn Rupert Dodge 10m reaction")
    play.do("duel Rudolph vs Rupert", "wait 5m")
    assert "parries the Single at" in play.do("touch Rudolph -4")
    assert "next Reaction in 7:00" in play.do("touch Rupert dodge -3")


def test_a_late_first_blood_ends_the_duel_at_its_time(play):
    play.do("add Rudolph weapon=rapier", "add Rupert weapon=rapier", "duel Rudolph vs Rupert first-blood", "wait 5m")
    play.do("touch Rupert -4")
    assert play.show("duel") == Having(over=True, winner="Rudolph")
    assert "not in a duel" in play.refused("touch Rudolph -3").message
