"""The duels' commands as buttons make them: with values, which the Chronicle spells as they would be typed."""

import pytest

from gm_companion.features.duels.blades_commands import effect, strike
from gm_companion.features.duels.checks.trait_commands import trait
from gm_companion.features.duels.commands import roll
from gm_companion.features.duels.initiative_commands import clear
from gm_companion.features.duels.stunts_commands import exploit, stunt, terrain
from gm_companion.features.duels.tactics_commands import shoot
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.blades.dice import Dice
from gm_companion.rules.initiative import Mark
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.dice import Roll


@pytest.fixture
def fighters(play):
    play.do("add Hero blades skill=superb", "add Guard x2 blades", "duel 1 vs 2,3", "roll 4 -2")
    return play.session.campaign.everyone


@pytest.fixture
def wits(play):
    play.do("add Rick stunts", "add Elf stunts", "trait 1 Quick 4", "trait 1 Quick wit 5", "duel 1 vs 2 on Fighter")
    return play.session.campaign.everyone


def spelled(play, request):
    """Its line, which must do just what the request does."""
    outcome = play.session.preview(request)
    typed = play.session.preview(Request(outcome.words))
    assert outcome.changes
    assert (typed.message, typed.changes) == (outcome.message, outcome.changes)
    return outcome.words


def refusal_of(play, request):
    with pytest.raises(Refusal) as caught:
        play.session.submit(request)
    return caught.value.message


def test_fudge_dice_are_values_or_each_the_text_of_its_own_box(play, fighters):
    hero, guard, _ = fighters
    assert spelled(play, roll.request([Dice(0), Dice.showing("0000")])) == "roll +0 0000"
    assert spelled(play, roll.request([as_typed("0 0 0 +"), as_typed("0")])) == "roll 000+ +0"
    assert spelled(play, effect.request("disarm", guard, [Dice(2), Dice(-1)], True)) == "effect disarm 2 +2 -1 strength"
    shot = shoot.request(guard, hero, "long", moving=True, extra=2, dice=[Dice(4), Dice(-4)])
    assert spelled(play, shot) == "shoot 2 at 1 long moving damage=2 +4 -4"
    assert play.session.submit(roll.request([as_typed(""), as_typed("3")])).words == "roll ? +3"
    assert play.session.submit(roll.request([as_typed(""), as_typed(" ")])).words == "roll"


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ([Dice(5), Dice(0)], "no roll of four"),
        ([Dice(1, "++++"), Dice(0)], "no roll of four"),
        ([Dice(1)], "a roll for each side"),
        (Roll(1), "a roll for each side"),
        ([as_typed("1 2"), as_typed("")], "Give one roll"),
    ],
)
def test_fudge_dice_are_checked_as_typed_ones_are(play, fighters, dice, cause):
    assert cause in refusal_of(play, roll.request(dice))


def test_the_shares_of_a_strike(play, fighters):
    guards = fighters[1:]
    assert spelled(play, strike.request(guards, [5, as_typed("1")])) == "strike 2,3 shares=5,1"
    assert "from 1 to 999" in refusal_of(play, strike.request(guards, [6, 0]))
    assert "not “3,2”" in refusal_of(play, strike.request(guards, [as_typed("3,2"), 1]))


def test_tarafore(play, wits):
    rick, elf = wits
    assert spelled(play, roll.request(Roll(0))) == "roll +0"
    assert spelled(play, roll.request(as_typed("-2"))) == "roll -2"
    assert spelled(play, stunt.request(rick, "Quick", "wit")) == 'stunt 1 "Quick" "wit"'
    assert spelled(play, exploit.request(elf, "Quick wit", "jeers")) == 'exploit 2 "Quick wit" "jeers"'
    assert spelled(play, terrain.request("Very low sun", as_typed("very good"))) == 'terrain "Very low sun" 5'
    assert spelled(play, trait.request(wits, "Rusty mail", -2, True)) == 'trait 1,2 "Rusty mail" -2 item'
    assert "from -99 to 99" in refusal_of(play, terrain.request("Mud", 100))
    assert "one roll for the pair" in refusal_of(play, roll.request([Dice(1), Dice(2)]))
    assert "can't be empty" in refusal_of(play, stunt.request(rick, " ", "ducks"))


def test_a_condition_is_cleared_by_its_name(play, wits):
    play.do("join 1 5", "condition 1 Stunned 2")
    assert spelled(play, clear.request(wits[0], Mark("Stunned"))) == 'clear 1 "Stunned"'
    assert "no condition" in refusal_of(play, clear.request(wits[0], Mark("Prone")))
