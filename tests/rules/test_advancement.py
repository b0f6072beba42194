"""Trade-offs, free levels, what XP buys, and the ledger."""

import pytest

from tests.play import Having

GOWN = 'ability "Court Gown" 1mo Tailoring=5 Fashion=3'
DAY = 86_400


def test_a_trade_off_moves_the_derived_numbers_and_follows_a_change_of_race(play):
    play.do("add Odile race=satyr", "trade Odile endurance magical aptitude 2")
    assert play.show("Odile") == Having(max_hp=6, wound_level=3, stats=Having(endurance=7, magic=3))
    play.do("set Odile race=harpy")
    assert play.show("Odile")["stats"] == Having(endurance=7, magic=5)
    play.do("untrade Odile magic")
    assert play.show("Odile")["stats"] == Having(endurance=5, magic=7)


def test_a_trade_off_moves_a_stat_that_was_written_down(play):
    play.do("add Guy strength=8", "trade Guy strength reason")
    assert play.show("Guy")["stats"] == Having(strength=9, reason=4)
    play.do("untrade Guy reason")
    assert play.show("Guy")["stats"] == Having(strength=8, reason=5)


@pytest.mark.parametrize(
    ("trade", "rule"),
    [("strength reason 2", "Only one"), ("endurance reason", "Endurance is in two"), ("drive reason 3", "2 at most")],
)
def test_an_illegal_trade_off_names_its_rule_and_the_sheet_keeps_an_overruling(play, trade, rule):
    play.do("add Guy", "trade Guy endurance magic 2")
    assert rule in play.refused(f"trade Guy {trade}").message
    play.do(f"overrule trade Guy {trade}")
    play.reopen()
    assert rule in play.show("Guy")["overruled"][0]
    play.do("set Guy overruled=")
    assert play.show("Guy")["overruled"] == []


def test_no_overruling_takes_a_stat_out_of_range(play):
    play.do("add Screech race=harpy", "add Guy strength=10 xp=10")
    assert "Strength 0" in play.refused("overrule trade Screech reason strength 2").message
    assert "10 already" in play.refused("overrule buy Guy strength").message


def test_each_thing_has_its_price_and_a_line_in_the_ledger(play):
    play.do("add Guy xp=2", "xp Guy 48 Held the ford", "buy Guy dex", "buy Guy skill Riding")
    play.do("buy Guy skill Knives trained", "buy Guy Riding", "buy Guy Dodge")
    assert [(line["points"], line["reason"], line["balance"]) for line in play.show("xp Guy")["ledger"]] == [
        (2, "Entered on the sheet", 2),
        (48, "Held the ford", 50),
        (-10, "Dexterity 6", 40),
        (-15, "Riding 0", 25),
        (-10, "Knives 0 with training", 15),
        (-5, "Riding 1", 10),
        (-1, "Dodge (10 minutes)", 9),
    ]
    assert play.offers("buy Guy skill Riding") == ['buy 1 "Riding"']


def test_xp_goes_to_several_and_never_below_nothing(play):
    play.do("add Guy", "add Odile xp=4", "xp Guy,Odile 3")
    assert "Guy has 3 XP" in play.refused("xp Odile,Guy -4").message
    assert "10 XP (has 3)" in play.refused("buy Guy strength").message
    play.do("overrule buy Guy strength")
    assert play.cast("xp") == [0, 7]


def test_setting_xp_leaves_exactly_that_and_a_copy_has_the_balance(play):
    play.do("add Guy xp=5", "xp Guy 20", "set Guy xp=3", "clone Guy Twin")
    assert play.cast("xp") == [3, 3]
    play.do("set Guy xp=")
    assert play.cast("xp") == [0, 3]


def test_a_namesake_inherits_nothing(play):
    play.do("add Guy", "xp Guy 20", "remove Guy", "add Guy")
    assert play.show("xp Guy") == Having(xp=0, ledger=[])
    play.do("undo", "undo")
    assert play.show("Guy")["xp"] == 20
    play.do("give Guy 1 mark", "remove Guy", "add Guy")
    assert play.show("Guy") == Having(xp=0, purse=0)


def test_a_bought_stat_regrades_no_old_wound(play):
    play.do("add Guy xp=10", "hit Guy 5la", "cauterise Guy", "buy Guy strength")
    assert play.show("Guy") == Having(max_hp=6, wounds=[Having(severity="critical")])
    play.do("refund Guy strength")
    assert play.show("Guy") == Having(max_hp=5, hp=1, xp=10, wounds=[Having(severity="critical")])


def test_a_skill_needs_its_stats_and_keeps_needing_them(play):
    play.do("add Guy", "add Screech race=harpy", "skill Screech hedge magic 2")
    assert "Hedge Magic needs Magical Aptitude 7 (has 5)" in play.refused("skill Guy Hedge Magic 1").message
    assert "Magical Aptitude 7 (has 6)" in play.refused("trade Screech strength magic").message
    assert play.show("Screech")["skills"] == {"Hedge Magic": 2}


def test_an_ability_starts_at_its_prerequisite_rises_with_its_skill_and_is_topped_up(play):
    play.do("add Tailor xp=5", GOWN, "skill Tailor Tailoring 6")
    assert "Fashion 3 (has none)" in play.refused("buy Tailor Court Gown").message
    play.do("skill Tailor Fashion 3", "buy Tailor Court Gown")
    assert play.show("Tailor") == Having(xp=5, abilities={"Court Gown": 30 * DAY}, ability_levels={"Court Gown": 5})
    assert "Court Gown takes 1 week" in play.do("buy Tailor Tailoring")
    play.do("buy Tailor Court")
    assert play.show("Tailor") == Having(
        abilities={"Court Gown": 3 * DAY}, ability_points={"Tailoring": 4, "Fashion": 3}
    )
    assert "no higher than its skill" in play.refused("buy Tailor Court").message
    play.do("skill Tailor Fashion 9")
    assert play.show("Tailor")["ability_levels"] == {"Court Gown": 7}


def test_free_points_pay_only_for_abilities_that_need_the_skill(play):
    play.do("add Guy xp=6", "skill Guy First Aid 1", "buy Guy Dodge", "buy Guy Bind", "buy Guy First Aid")
    assert play.show("Guy") == Having(xp=0, ability_points={}, abilities={"Dodge": 600, "Bind Wounds": 60})
    assert "1 XP (has 0)" in play.refused("buy Guy Heal Light").message


def test_a_spell_needs_its_cantrip_and_a_racial_ability_its_race(play):
    play.do("add Witch magic=7", "skill Witch Hedge Magic 5")
    assert "needs Ignite Cantrip" in play.refused("buy Witch Ignition").message
    assert "to be a Pixie" in play.refused("buy Witch Glide").message
    play.do("buy Witch Cantrip", "buy Witch Ignition")
    assert "Ignition needs Ignite Cantrip" in play.refused("refund Witch Cantrip").message


def test_refunding_everything_gives_the_first_sheet_back(play):
    play.do("add Guy xp=40", "ability Flick 3s Knives=0", "skill Guy Knives 2")
    first = play.show("Guy")
    things = ["Flick", "Flick", "Knives", "Flick", "drive", "skill Riding trained", "Riding"]
    play.do(*(f"buy Guy {thing}" for thing in things))
    assert play.show("Guy") == Having(xp=9, abilities={"Flick": 1}, ability_levels={"Flick": 3})
    play.reopen()
    play.do(*["refund Guy"] * len(things))
    assert play.show("Guy") == first
    assert "no purchase" in play.refused("refund Guy").message


def test_learn_changes_a_bought_ability_s_grade_and_it_still_quickens(play):
    play.do("add Anna xp=5", "skill Anna First Aid 1", "buy Anna Bind", "learn Anna Bind Wounds 10m")
    play.do("buy Anna First Aid")
    assert play.show("Anna")["abilities"] == {"Bind Wounds": 180}


@pytest.mark.parametrize(
    ("skill", "weapon", "call"),
    [
        ("", "Cutting sword", (1, "1 Fatigue or 1 Drive a blow")),
        ("", "Knife", (1, "1 Drive a blow")),
        ("", "Axe", (1, "1 Fatigue a blow")),
        ("", "Staff", (0, "")),
        ("Knives 0", "Knife", (1, "")),
        ("Knives 3", "Talons", (2, "")),
        ("Zweihanders 0", "Zweihander", (0, "")),
        ("Zweihanders 5", "Zweihander", (6, "")),
        ("Cutlass 5", "Cutting sword", (4, "")),
    ],
)
def test_the_damage_call_comes_from_the_skill(play, skill, weapon, call):
    play.do("add Screech race=harpy", skill and f"skill Screech {skill}")
    assert tuple(play.show("Screech")["damage"][weapon].values()) == call


def test_a_build_is_one_entry_that_follows_the_steps_in_order(play):
    play.do(
        'build "Anna, the Leech" buy=Bind buy=strength skill="First Aid",2 race=satyr class=gentry '
        'trade=endurance,magic,2 tie="King, and country",3 antipathy=Rupert,1 player=Jo'
    )
    play.reopen()
    assert play.show("Anna") == Having(
        xp=0, max_hp=6, wound_level=3, player="Jo", abilities={"Bind Wounds": 180}, ability_points={"First Aid": 1}
    )
    assert play.show("Anna") == Having(ties={"King, and country": 3, "Rupert": 1}, overruled=[], **{"class": "Gentle"})
    play.do("undo")
    assert play.cast("name") == []
    assert play.session.campaign.tables["xp"] == {}


def test_an_illegal_build_names_every_rule_and_may_be_overruled(play):
    line = "build Guy skill=Sorcery,1 buy=strength buy=skill,Riding"
    rules = ["Sorcery needs Magical Aptitude 7 (has 5).", "The build spends 20 XP, and has 10 to spend."]
    assert play.refused(line).message == "Guy: " + " ".join(rules)
    play.do(f"overrule {line}")
    assert play.show("Guy") == Having(overruled=rules, xp=0, skills={"Sorcery": 1, "Riding": 0})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("trade=strength", "trade=UP,DOWN[,2]"),
        ("trade=strenth,reason", "Did you mean strength?"),
        ("skill=Riding,11", "0 to 10"),
        ("skill=Riding,1 skill=riding,2", "twice"),
        ("buy=strength,reason", "one thing"),
        ("buy=Dodeg", "Did you mean Dodge?"),
        ("strength=9", "can only follow"),
        ("tie=Zenda,4", "1 to 3"),
    ],
)
def test_a_build_that_makes_no_sense_says_why(play, words, cause):
    assert cause in play.refused(f"overrule build Guy {words}").message


def test_a_correction_says_which_rule_of_the_build_it_breaks(play):
    play.do("add Tansy race=pixie", "trade Tansy magic strength 2", 'skill Tansy "Hedge Magic" 5')
    assert "would make Strength 0, so it counts as 1" in play.do("set Tansy race=harpy")
    assert "Hedge Magic needs Magical Aptitude 7 (has 5)" in play.do("set Tansy magic=5")
    assert "breaks" not in play.do("set Tansy technique=2")


def test_a_cantrip_is_not_forgotten_from_under_its_spell(play):
    play.do("add Hag magic=7", 'skill Hag "Hedge Magic" 5', "buy Hag Ignite", "buy Hag Ignition")
    assert "Ignition needs Ignite Cantrip" in play.refused("forget Hag Ignite").message
    play.do("add Guy", "learn Guy Ignition 1m", 'learn Guy "Ignite Cantrip" 1s', "forget Guy Ignite")
    assert play.show("Guy")["abilities"] == {"Ignition": 60}


def test_a_sheet_shows_the_abilities_had_by_birth(play):
    play.do("add Tansy race=pixie")
    assert play.show("Tansy")["racial_abilities"] == {"Glide": 1}
    assert "By birth: Glide" in play.do("show Tansy")
    assert play.refused("trade Tansy magic strength 0").message.startswith("A trade-off must be")


def test_a_maximum_fatigue_above_hp_is_said_to_be_capped(play):
    play.do("add Tansy race=pixie")
    assert "counts as 4" in play.do("set Tansy max-fatigue=7")
    assert "counts as" not in play.do("set Tansy max-fatigue=3")
