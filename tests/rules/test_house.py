import pytest

from tests.play import Having


def test_the_defaults_are_the_games_own(play):
    assert play.show("rules")["rules"] == Having(
        window="10m", bleed="3m", treatment="finish", death="permanent", pushes="1"
    )


def test_the_window_and_the_bleed_can_be_changed(play):
    play.do("rule window 5m", "rule bleed 90s", "add Guy", "hit Guy 1b 5la")
    assert play.wounds("Guy", "window") == [300, 90]


def test_a_rule_changed_in_play_leaves_what_has_happened(play):
    play.do("add Guy", "hit Guy 1b", "wait 2m", "rule window 5m", "hit Guy 1la", "hit Guy 1ra -1")
    assert play.wounds("Guy", "window") == [480, 300, 540]


def test_a_rule_set_before_play_covers_a_first_report_that_is_late(play):
    play.do("add Guy", "rule window 5m", "hit Guy 1b -2")
    assert play.wounds("Guy", "window") == [180]


def test_where_starting_is_enough_the_window_stays_open_until_the_medic_is_done(play):
    play.do("rule treatment start", "add Guy", "add Anna", "hit Guy 5ra", "wait 179s")
    play.do("cauterise Guy by Anna takes 3m", "wait 2m")
    assert play.show("Guy") == Having(status="dying")
    play.do("wait 1m")
    assert play.show("Guy") == Having(status="standing", hp=1)


def test_where_starting_is_enough_a_medic_who_falls_loses_the_patient(play):
    play.do("rule treatment start", "add Guy", "add Anna", "hit Guy 5ra", "wait 179s")
    play.do("cauterise Guy by Anna takes 3m", "wait 2m", "hit Anna 2b")
    assert play.show("Guy") == Having(status="death-due")


def test_where_starting_is_enough_death_in_still_ignores_the_treatment_under_way(play):
    play.do("rule treatment start", "add Guy", "add Anna", "down Guy", "wait 9m", "bind Guy by Anna takes 3m")
    assert play.show("Guy") == Having(death_in=60)


@pytest.mark.parametrize(
    ("rule", "before_binding", "after_binding"),
    [("permanent", 300, 600), ("ten-minutes", 300, 300), ("last-window", 600, 600)],
)
def test_the_three_rules_for_when_death_falls_due(play, rule, before_binding, after_binding):
    play.do(f"rule death {rule}", "add Guy", "set Guy hp=1", "hit Guy 1b", "wait 5m", "hit Guy 1la")
    assert play.show("Guy") == Having(death_in=before_binding)
    play.do("bind Guy")
    assert play.show("Guy") == Having(death_in=after_binding)


@pytest.mark.parametrize("rule", ["ten-minutes", "last-window"])
def test_a_bleed_is_fatal_under_any_rule(play, rule):
    play.do(f"rule death {rule}", "add Guy", "hit Guy 1b 5la", "wait 3m")
    assert play.show("Guy") == Having(status="death-due")


def test_one_push_is_the_limit_by_default(play):
    play.do("add Guy", "learn Guy Sew 10m")
    assert "at most 1 Drive" in play.refused("use Guy Sew push push").message


def test_more_pushes_can_be_allowed(play):
    play.do("rule pushes 2", "add Guy", "learn Guy Sew 10m")
    assert "at most 2 Drive" in play.refused("use Guy Sew push push push").message
    play.do("use Guy Sew push push")
    assert play.show("Guy") == Having(busy=60, drive=3)


def test_technique_cannot_pay_for_a_dodge_by_default(play):
    play.do("add Man x2 weapon=rapier technique=2", "learn 1 Dodge 10m reaction", "duel 1 vs 2", "touch 1 dodge")
    assert "dodge-technique" in play.refused("touch 1 dodge technique").message


def test_technique_can_be_allowed_to_pay_for_a_dodge_during_a_cooldown(play):
    play.do("rule dodge-technique on", "add Rudolph weapon=rapier technique=2", "add Rupert weapon=cutlass")
    play.do("learn Rudolph Dodge 10m reaction", "duel Rudolph vs Rupert", "touch Rudolph dodge technique")
    assert play.show("Rudolph") == Having(technique=2)
    play.do("touch Rudolph dodge technique")
    assert play.show("Rudolph") == Having(technique=1, fatigue=5)


def test_the_gold_rate_moves_gold_and_leaves_silver(play):
    assert play.ask("coins 1 dubloon") == Having(farthings=25_600)
    play.do("rule gold-rate 3 marks")
    assert play.ask("coins 1 dubloon") == Having(farthings=8 * 2400)
    assert play.ask("coins 1 shilling") == Having(farthings=3200)


def test_the_year_cannot_be_before_the_last_that_history_records(play):
    assert "2371" in play.refused("rule year 2370").message
    play.do("rule year 2400")
    assert play.show("rules")["rules"] == Having(year="2400")


def test_a_value_that_a_rule_cannot_take_is_refused_with_those_that_it_can(play):
    assert "finish or start" in play.refused("rule treatment maybe").message
