import pytest

from tests.play import Having


def test_reactions_share_one_cooldown_which_fatigue_can_skip(play):
    play.do("add Guy", "learn Guy Strikedown 3m reaction", 'learn Guy Dodge "10 minutes" reaction')
    play.do("use Guy Strikedown push")
    assert play.show("Guy") == Having(cooldown=180, fatigue=5, drive=5, busy=0)
    play.do("wait 1m")
    assert "costs 1 Fatigue" in play.refused("use Guy Dodge").message
    assert "costs 1 Fatigue" in play.refused("use Guy Strikedown").message
    play.do("use Guy Dodge push")
    assert play.show("Guy") == Having(cooldown=600, fatigue=4, drive=5)
    play.do("use Guy Strikedown push")
    assert play.show("Guy") == Having(cooldown=180, fatigue=3)
    play.do("spend Guy fatigue 3")
    assert "has 0 Fatigue" in play.refused("use Guy Dodge push").message
    play.do("wait 3m", "use Guy Dodge")
    assert play.show("Guy") == Having(cooldown=600, fatigue=0)


def test_reactions_and_work_do_not_block_each_other(play):
    play.do("add Guy", "learn Guy Sew 3m", "learn Guy Dodge 3m reaction", "use Guy Sew", "use Guy Dodge")
    play.do("hit Guy 1b")
    assert play.show("Guy") == Having(busy=180, cooldown=180)


def test_a_push_is_one_step_down_the_ladder_and_not_a_third(play):
    play.do("add Tailor", "learn Tailor Dress 1mo", "learn Tailor Hem 1h", "learn Tailor Snip 1s")
    assert "not a Time Grade" in play.refused("learn Tailor Pleat 7m").message
    assert "Nothing is quicker" in play.refused("use Tailor Snip push").message
    play.do("use Tailor Hem push")
    assert play.show("Tailor") == Having(busy=1800, drive=4)
    assert "busy" in play.refused("use Tailor Dress").message
    play.do("stop Tailor", "use Tailor Dress push")
    assert play.show("Tailor") == Having(busy=604800, drive=3)
    assert play.show("Tailor")["abilities"]["Dress"] == 2592000
    play.do("advance 1w")
    assert play.show("Tailor") == Having(busy=0)


def test_the_longest_time_grade_does_not_overflow(play):
    play.do("add Lich", "learn Lich Scheme 30000y", "use Lich Scheme")
    assert play.show("Lich") == Having(busy=946080000000)
    play.reopen("2027-05-01T14:00:10")
    assert play.show("Lich") == Having(busy=946079999990)


def test_sitting_down_brings_fatigue_back_to_2_and_no_further(play):
    play.do("add Guy", "spend Guy fatigue 5")
    assert "has 0 Fatigue" in play.refused("spend Guy fatigue").message
    play.do("rest Guy", "wait 599s")
    assert play.show("Guy") == Having(fatigue=0)
    play.do("wait 2s")
    assert play.show("Guy") == Having(fatigue=1)
    play.do("wait 1h")
    assert play.show("Guy") == Having(fatigue=2)
    play.do("restore Guy fatigue 9")
    assert play.show("Guy") == Having(fatigue=5)


def test_rest_lifts_fatigue_no_higher_than_hp(play):
    play.do("add Guy", "spend Guy fatigue 5", "hit Guy 4la", "rest Guy", "wait 1h")
    assert play.show("Guy") == Having(fatigue=1)


def test_a_reaction_ends_a_rest(play):
    play.do("add Guy", "learn Guy Dodge 3m reaction", "spend Guy fatigue 5", "rest Guy", "wait 9m", "use Guy Dodge")
    play.do("wait 9m")
    assert play.show("Guy") == Having(fatigue=0)


@pytest.mark.parametrize("interruption", ["hit Guy 1la", "stop Guy", "use Guy Sew"])
def test_a_hit_work_or_stop_ends_a_rest(play, interruption):
    play.do("add Guy", "learn Guy Sew 1s", "spend Guy fatigue 5", "rest Guy", "wait 9m", interruption, "wait 9m")
    assert play.show("Guy") == Having(fatigue=0, resting=False)


def test_someone_who_is_down_cannot_use_an_ability(play):
    play.do("add Guy", "learn Guy Sew 3m", "learn Guy Dodge 3m reaction", "hit Guy 2b")
    assert "is knocked out" in play.refused("use Guy Sew").message
    assert "is knocked out" in play.refused("use Guy Dodge").message


def test_burning_a_tie_pays_by_the_level_burned(play):
    play.do("add Odile", "tie Odile Ruritania 3", "antipathy Odile Inquisition 1")
    assert "from 0 to 3" in play.refused("tie Odile Gold 4").message
    play.do("spend Odile drive 2", "hit Odile 1b 1la", "burn Odile Ruritania")
    assert play.show("Odile") == Having(hp=4, fatigue=3, drive=3)
    assert play.show("Odile")["ties"]["Ruritania"] == 2
    play.do("burn Odile Ruri 2")
    assert play.show("Odile") == Having(hp=4, fatigue=4, drive=4)
    assert play.show("Odile")["ties"]["Ruritania"] == 0
    assert "too low to burn" in play.refused("burn Odile Ruritania").message
    play.do("burn Odile Inquisition")
    assert play.show("Odile") == Having(drive=5)
    assert play.show("Odile")["ties"]["Inquisition"] == 0


def test_what_a_full_pool_cannot_hold_is_lost(play):
    play.do("add Odile", "tie Odile Home 3", "burn Odile Home 3")
    assert play.show("Odile") == Having(hp=5, fatigue=5, drive=5, ties={"Home": 0})


@pytest.mark.parametrize(("line", "level"), [("tie Odile Home 3", 3), ("untie Odile Home", 0)])
def test_changing_a_burned_tie_takes_nothing_back(play, line, level):
    play.do("add Odile", "tie Odile Home 3", "hit Odile 2la", "burn Odile Home", line)
    assert play.show("Odile") == Having(hp=4, ties={"Home": level})


def test_forgetting_an_ability_leaves_the_work_under_way(play):
    play.do("add Guy", "learn Guy Sew 3m", "use Guy Sew", "forget Guy Sew")
    assert play.show("Guy") == Having(abilities={}, busy=180)
