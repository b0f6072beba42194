import pytest

from tests.play import Having


def test_each_race_has_its_stock_sheet(play):
    for race in ("Human", "pixie", "Satyr", "half-horse", "harpy", "TROLL"):
        play.do(f"add {race} race={race}")
    assert play.cast("max_hp") == play.cast("fatigue") == [5, 4, 5, 6, 4, 6]
    assert play.cast("drive") == [5] * 6
    assert play.cast("wound_level") == [2] * 6
    assert play.cast("technique") == [0] * 6


@pytest.mark.parametrize(("strength", "endurance", "hp"), [(8, 7, 8), (2, 3, 3), (5, 10, 8), (1, 1, 1), (4, 8, 6)])
def test_hp_and_fatigue_are_the_mean_of_strength_and_endurance_rounded_up(play, strength, endurance, hp):
    play.do(f"add Guy strength={strength} endurance={endurance}")
    assert play.show("Guy") == Having(max_hp=hp, max_fatigue=hp)


def test_wound_level_comes_from_endurance(play):
    play.do(*(f"add Man x1 endurance={endurance}" for endurance in range(1, 11)))
    assert play.cast("wound_level") == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]


def test_only_the_games_races_and_stats_from_1_to_10_are_taken(play):
    assert "“elf” is not a playable race" in play.refused("add Elf race=elf").message
    assert "from 1 to 10" in play.refused("add Giant strength=11").message
    assert "from 1 to 10" in play.refused("add Wisp strength=0").message


def test_hp_is_the_maximum_on_add_and_the_current_value_on_set(play):
    play.do("add Ogre hp=9 drive=2", "set Ogre hp=3 drive=1")
    assert play.show("Ogre") == Having(max_hp=9, hp=3, max_drive=2, drive=1, wounds=[])
    assert "max-hp" in play.refused("set Ogre hp=10").message
    assert "from 1" in play.refused("set Ogre hp=0").message


def test_correcting_a_sheet_regrades_its_wounds_and_says_so(play):
    assert "regraded from critical to grave" in play.do("add Guy", "hit Guy 5ra", "set Guy race=troll")
    assert play.show("Guy") == Having(hp=1, status="standing", wounds=[Having(severity="grave")])


def test_raising_hp_gives_no_fatigue_back(play):
    play.do("add Guy", "set Guy hp=2", "set Guy hp=5")
    assert play.show("Guy") == Having(fatigue=2)
