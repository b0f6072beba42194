"""Checks, plain dice, and the Traits that they are made on."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from gm_companion.features.chronicle.filters import Filter, latest_lines
from gm_companion.features.public.rolls import PublicRoll, public_rolls
from gm_companion.language.request import Request
from gm_companion.rules.dice import chance_of_at_least, parse_dice
from tests.play import Having
from tests.storage.released import kept


@pytest.fixture
def table(play):
    play.do("add Athos blades skill=great armour=cuirass", "add Jussac blades", "trait Athos Climbing great")
    play.do("add Rick stunts gear=2", "add Imp stunts", "trait Rick Hairdressing 6", "trait Imp Willpower 4")
    return play


@pytest.mark.parametrize(
    ("words", "result", "margin"),
    [
        ("Athos Climbing good -1", "good", 0),
        ("Athos climb good + + - 0", "superb", 2),
        ("Athos Swimming fair 1", "mediocre", -1),
        ("Athos Perception fair 0", "fair", 0),
        ("Athos Acrobatics fair 0", "fair", 0),
        ("Athos rapier fair 0", "fair", 0),
        ("Athos skill fair 0", "fair", 0),
        ("Athos Weapon skill good 0 bonus=2", "great", 1),
        ("Athos Climbing superb 4", "legendary+2", 3),
        ("Athos Secret Doors poor -4", "terrible-3", -4),
        ("Rick Hairdressing very good -1", 5, 0),
        ("Rick Sailing 4 0", 3, -1),
    ],
)
def test_a_check_has_to_reach_its_difficulty(table, words, result, margin):
    assert table.ask(f"check {words}") == Having(result=result, margin=margin, success=margin >= 0, secret=False)


def test_wounds_and_tiredness_count_and_those_who_are_out_must_be_overruled(table):
    table.do("wound Athos hurt", "tire Athos")
    assert table.ask("check Athos Climbing good 0") == Having(result="good")
    assert table.ask("check Athos Endurance good 0") == Having(result="poor")
    table.do("wound Athos incapacitated")
    assert "is out" in table.refused("check Athos Climbing good 0").message
    assert "Overruled" in table.do("overrule check Athos Climbing good 0")


def test_social_wounds_count_only_in_a_social_check(table):
    table.do("duel Rick vs Imp on Charm social", "roll -1", "end")
    assert table.ask("check Rick Hairdressing 6 0") == Having(margin=0)
    assert table.ask("check Rick Hairdressing 6 0 social") == Having(margin=-1)


def test_an_attribute_on_one_sheet_is_fair_on_the_others(table):
    assert table.ask("check Jussac Poise fair 0") == Having(result="poor")
    table.do("trait Athos Poise good attribute")
    assert table.ask("check Jussac Poise fair 0") == Having(result="fair")


def test_opposed_checks_are_won_and_a_tie_is_no_success(table):
    assert table.ask("check Athos Climbing vs Jussac Perception -1 1") == Having(margin=0, success=False)
    assert table.do("check Athos Climbing vs Jussac 0 1").startswith("Athos wins by 3, Great to Mediocre")
    assert table.ask("check Rick Hairdressing against Imp Willpower -3") == Having(margin=-1, result=3, against=4)


def test_the_odds_are_exact_and_come_before_the_dice(table):
    assert table.ask("odds check Athos Climbing good")["chance"] == 66 / 81
    assert table.ask("odds check Jussac Strength vs Athos") == Having(chance=2727 / 6561, tie=1107 / 6561)
    assert table.ask("odds check Rick Hairdressing vs Imp Willpower") == Having(chance=57 / 64, lose=1 / 64)
    assert table.ask("odds dice 2d6 target=8")["chance"] == 15 / 36
    preview = table.session.preview(Request("check Athos Climbing good")).message
    assert preview.startswith("81.5% to succeed") and "rolling" not in preview
    assert table.show("rolls")["rolls"] == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check Athos Climbing -1", "no difficulty"),
        ("check Rick Hairdressing -1", "no difficulty"),
        ("check Athos Climing good", "Did you mean Climbing"),
        ("check Athos Climbing good 5", "no roll of four"),
        ("check Rick Hairdressing good 4", "-3 to +3"),
        ("check Athos Climbing vs Rick", "different games"),
        ("check Athos Climbing vs Athos", "both sides"),
        ("check Athos Climbing vs Jussac 1", "a roll for each side"),
        ("trait Athos,Rick Strong good", "different games"),
        ("trait Athos Strong 7", "can't be"),
        ("dice 51d6", "At most 50"),
        ("dice 999999999d6", "At most 50"),
        ("dice d101", "2 to 100 sides"),
        ("dice 2d6+1000", "At most 999"),
        ("dice " + "+".join(["d6"] * 11), "10 parts"),
        ("dice 2d6 3", "can't be read"),
        ("dice 7", "no dice"),
        ("dice 2d6 total=13", "2 to 12"),
    ],
)
def test_refusals(table, line, reason):
    assert reason in table.refused(line).message


def test_dice_fall_as_counting_every_throw_says():
    expression = parse_dice("2d4 - d3 + 2dF + 1")
    throws = product(range(1, 5), range(1, 5), (-1, -2, -3), (-1, 0, 1), (-1, 0, 1))
    assert expression.ways() == Counter(sum(throw) + 1 for throw in throws)
    chance = Random(1)
    assert {expression.thrown(chance).total for _ in range(5000)} == set(expression.ways())
    assert chance_of_at_least(parse_dice("50d100").ways(), 51) < 1


def test_undo_and_a_restart_never_roll_again(table):
    table.do("dice 20d100", "check Athos Climbing good")
    rolls = table.show("rolls")
    table.do("undo", "undo")
    assert table.show("rolls")["rolls"] == []
    table.do("redo", "redo")
    table.reopen()
    assert table.show("rolls") == rolls


def test_the_players_see_only_public_rolls(table):
    def shown():
        return public_rolls(table.session.present())

    table.do("check Athos Climbing good -1")
    seen = (PublicRoll("Athos: Climbing", "-1", "Good: success", True),)
    table.do("set Jussac hidden=yes", "check Jussac Stealth good", "check Athos Perception vs Jussac Stealth")
    table.do('check Athos "Spot Jussac" good', "check Athos Climbing good secret 0", *["dice 2d6 secret"] * 25)
    assert shown() == seen
    table.do("set Athos hidden=yes")
    assert shown() == ()
    table.do("set Athos hidden=no", "wait 10m")
    assert shown() == ()


def test_the_log_is_short_and_the_chronicle_keeps_each_roll_under_whoever_made_it(table):
    table.do("check Jussac Luck good 0", *["check Athos Climbing good 0"] * 21)
    assert len(table.show("rolls")["rolls"]) == 20
    theirs, _ = latest_lines(table.session.history, 20, Filter(who="jussac"))
    assert [line.command for line in theirs] == ["add", "check"]


def test_traits_gifts_and_faults_reach_show_templates_and_rosters(table, tmp_path):
    table.do("trait Athos Strength superb", 'trait Athos "Lore, old" poor attribute', "gift Athos Nerves of steel")
    table.do("fault Athos Drinks", "fault Athos Proud", "untrait Athos Proud")
    traits = {"Climbing": "great", "Lore, old": "poor"}
    sheet = Having(
        strength="superb", traits=traits, attributes=["Lore, old"], gifts=["Nerves of steel"], faults=["Drinks"]
    )
    assert table.show("Athos") == sheet
    assert "Gifts: Nerves of steel" in table.do("show Athos")
    table.do("template Athos Hero")
    table.reopen()
    table.do("add Twin template=Hero")
    assert table.show("Twin") == sheet
    table.do(f'export roster "{tmp_path / "cast.csv"}"')
    (tmp_path / "other").mkdir()
    with type(table)(tmp_path / "other") as other:
        other.do(f'import "{tmp_path / "cast.csv"}"')
        assert other.show("Athos") == sheet
        assert other.show("Rick") == Having(traits={"Hairdressing": 6})


@pytest.mark.parametrize("word", ["against", "vs"])
def test_each_side_of_a_conflict_may_have_its_own_trait(table, word):
    table.do("trait Rick Willpower 5", "trait Imp Hairdressing 1")
    table.do(f"duel Rick vs Imp on Hairdressing {word} will social")
    assert table.show("duel") == Having(modifiers=[6, 4], traits=["Hairdressing", "Willpower"])
    assert table.ask("odds")["win"] == 57 / 64
    assert "contested" in table.refused("stunt Rick Hairdressing snips").message
    assert "contested" in table.refused("exploit Rick Willpower stares").message
    table.do("stunt Rick Willpower insists")
    assert table.show("duel")["modifiers"] == [8, 4]
    table.do("undo", "exploit Rick Hairdressing mocks his fringe", "roll -3")
    why = table.do("why Rick")
    assert "on Hairdressing against Willpower" in why and "the second Willpower" in why


@pytest.mark.parametrize(
    "cell", ["Climbing Great, Good Looks Poor", "Climbing: great; Good Looks (Poor)", "Climbing +2, Good Looks -2"]
)
def test_a_roster_may_write_fudge_levels_in_several_ways(play, tmp_path, cell):
    (tmp_path / "cast.csv").write_text(f'Name,Game,Traits,Gifts\nZed,blades,"{cell}",Rich; Tall\n', "utf-8")
    play.do(f'import "{tmp_path / "cast.csv"}"')
    assert play.show("Zed") == Having(traits={"Climbing": "great", "Good Looks": "poor"}, gifts=["Rich", "Tall"])


def test_a_stunt_with_no_description_is_offered_its_trait_as_one(table):
    table.do("duel Rick vs Imp on Fighter")
    (offer,) = table.offers("stunt Rick Hairdressing")
    assert table.do(offer) == "Rick stunts with Hairdressing (+3)."


def test_the_kept_file_opens_whole(tmp_path):
    with kept("rolls", tmp_path, "2027-05-01T14:05:00") as play:
        assert play.session.notices() == []
        assert play.show("Athos") == Having(traits={"Poise": "great"}, gifts=["Rich"], faults=["Drinks"])
        assert play.show("duel") == Having(traits=["Charm", "Willpower"])
        assert [roll.result for roll in public_rolls(play.session.present())] == ["Rick wins by 1", "Good: success"]


@pytest.mark.parametrize("skill", ["Hiding", "Crawling", "Wealth"])
def test_an_unlisted_skill_that_only_rhymes_with_a_known_one_is_poor(play, skill):
    play.do("add Kitty blades", "trait Kitty Riding great")
    assert play.do(f"check Kitty {skill} fair 0").startswith("Poor")
