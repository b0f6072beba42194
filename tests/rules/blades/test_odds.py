"""The solver against duels played out by the rules themselves."""

import re
from random import Random

import pytest

from gm_companion.features.duels.overview import current_duel
from gm_companion.games.chances import percent
from gm_companion.rules.blades import attacks, odds, rounds
from gm_companion.rules.blades.dice import Dice, chance_of_winning
from gm_companion.rules.blades.duel import Duel, Fight, Member, Side
from gm_companion.rules.blades.sheet import Sheet
from gm_companion.rules.house import HouseRules
from tests.play import Having

DUELS = 500
CASES = {
    "wounded": (Sheet(skill="good", wounds=("scratch", "hurt")), Sheet(wounds=("scratch",)), HouseRules()),
    "armour": (Sheet(skill="good", armour="buffcoat"), Sheet(offhand="dagger", offhand_skill="fair"), HouseRules()),
    "house rules": (
        Sheet(skill="great", weapon="dagger", wounds=("hurt",)),
        Sheet(helmet=True),
        HouseRules(boxes=(1, 2, 1, 1, 1), wound_penalty="all", tie="keeps", reach="on"),
    ),
}


def fight_of(first, second, rules):
    duel = Duel("e1", (Side((Member("a"),)), Side((Member("b"),))))
    return Fight(duel, {"a": first, "b": second}, {"a": "A", "b": "B"}, rules)


def gets_through(fight):
    return attacks.harm_to(fight, attacks.targets(fight, [])[0], attacks.bonus_damage(fight))[0] > 0


def advised(fight):
    return odds.odds(fight).advice == "strike"


def share_won(start, strikes):
    chance, wins, decided = Random(7), 0, {}
    for _ in range(DUELS):
        fight = start
        while not fight.over:
            fight, _ = rounds.rolled(fight, (Dice.rolled(chance), Dice.rolled(chance)))
            if abs(fight.duel.bonus) >= 3:
                key = fight.duel.bonus, *(sheet.boxes for sheet in fight.sheets.values())
                if decided[key] if key in decided else decided.setdefault(key, strikes(fight)):
                    fight, _ = attacks.struck(fight, {attacks.targets(fight, [])[0]: attacks.bonus_damage(fight)})
        wins += fight.winner == "a"
    return wins / DUELS


def within_chance(expected, duels):
    return pytest.approx(expected, abs=3.3 * (expected * (1 - expected) / duels) ** 0.5)


@pytest.mark.parametrize("case", CASES)
def test_striking_whenever_damage_gets_through_wins_as_often_as_solved(case):
    fight = fight_of(*CASES[case])
    solved = odds.odds(fight).plain
    assert 0.05 < solved < 0.95
    assert share_won(fight, gets_through) == within_chance(solved, DUELS)


def test_following_the_advice_wins_as_often_as_solved():
    fight = fight_of(*CASES["armour"])
    assert share_won(fight, advised) == within_chance(odds.odds(fight).win, DUELS)


@pytest.mark.parametrize("case", CASES)
def test_the_simulation_for_groups_agrees_with_the_solver_where_both_apply(case):
    fight = fight_of(*CASES[case])
    assert odds.simulated(fight, 4000).win == within_chance(odds.odds(fight).plain, 4000)


def test_odds_are_exact_for_two_and_say_so_when_simulated(play):
    play.do("add A blades skill=good", "add B x2 blades", "duel A vs 2")
    assert play.ask("odds") == Having(
        win=pytest.approx(0.943127, abs=1e-6), plain=pytest.approx(0.956104, abs=1e-6), advice=None, exact=True
    )
    play.do("enter 3 with 2")
    assert "simulated" in play.do("odds")
    assert play.ask("odds") == Having(exact=False, duels=2000, error=pytest.approx(0.021, abs=0.003))


def chances_said(play):
    return re.findall(r"[<>]?[0-9.]+%", play.do("odds"))


def test_a_long_shot_beyond_the_solver_s_precision_still_reads_as_possible(play):
    play.do("add A blades skill=great offhand=dagger offhand-skill=fair", "add B blades skill=superb armour=buffcoat")
    play.do("duel A vs B", "roll 4 -4", "effect disarm 4 -4")
    assert chances_said(play) == [">99.9%", "<0.1%"]


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ("skill=legendary", "skill=terrible", [">99.9%", "<0.1%"]),  # A lead of 7, which the dice can overturn.
        ("skill=terrible", "skill=legendary", ["<0.1%", ">99.9%"]),
        ("skill=legendary", "skill=terrible armour=buffcoat", ["100.0%", "0.0%"]),  # One of 8, which they can't.
        ("skill=terrible armour=buffcoat", "skill=legendary", ["0.0%", "100.0%"]),
    ],
)
def test_only_what_no_dice_can_change_reads_as_certain(play, first, second, said):
    play.do(f"add A blades {first}", f"add B blades {second}", "duel A vs B")
    assert chances_said(play) == said


def test_a_felling_strike_is_certain_and_keeping_the_bonus_is_not(play):
    play.do("add A blades", "add B blades skill=good", "duel A vs B", "roll -4 4")
    assert chances_said(play)[:3] == ["0.0%", "100.0%", "100.0%"]
    assert 0 < play.ask("odds")["if_keep"] < 0.05


def test_winning_every_simulated_duel_is_no_certainty(play):
    play.do("add A blades skill=legendary", "add B x2 blades skill=terrible", "duel A vs B*")
    assert play.ask("odds")["win"] == 1
    assert chances_said(play) == [">99.9%"]


@pytest.mark.parametrize("foes", ["2", "2,3"])
def test_a_bonus_won_with_acrobatics_is_not_counted_as_a_strike(play, foes):
    play.do("add A blades acrobatics=superb", "add B x2 blades", f"duel A vs {foes}", "acrobatics A attack")
    play.do("roll 4 -4", "acrobatics A off")
    fight = current_duel(play.session.present())
    assert fight.duel.acrobatic
    assert 0 < odds.odds(fight).win != odds.odds(fight.with_duel(acrobatic=False)).win
    assert odds.odds(fight).win < 1


def test_an_opposed_roll_is_certain_only_beyond_the_reach_of_the_dice():
    said = [percent(chance_of_winning(lead), 0) for lead in (-8, -7, 8, 9)]
    assert said == ["0%", "<1%", ">99%", "100%"]
