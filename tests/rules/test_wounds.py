from tests.play import Having


def test_each_grade_against_an_average_human(play):
    play.do("add Man x5", "hit 1 1la", "hit 2 double left arm", "hit 3 3b", "hit 4 4rl", "hit 5 5ra")
    assert play.show("1") == Having(hp=4, fatigue=4, status="standing", disabled=[])
    assert play.show("1")["wounds"][0] == Having(severity="light", window=600)
    assert play.show("2") == Having(hp=3, status="standing", disabled=["left-arm"])
    assert play.show("2")["wounds"][0] == Having(severity="serious", location="left-arm")
    assert play.show("3") == Having(hp=2, status="down", disabled=["body"])
    assert play.show("3")["wounds"][0] == Having(severity="serious")
    assert play.show("4") == Having(hp=1, status="standing", disabled=["right-leg"])
    assert play.show("4")["wounds"][0] == Having(severity="grave")
    assert play.show("5") == Having(hp=0, status="dying", death_in=180)
    assert play.show("5")["wounds"][0] == Having(severity="critical", window=180)


def test_a_quad_is_critical_to_a_pixie_and_a_quin_only_grave_to_a_troll(play):
    play.do("add Tansy race=pixie", "add Grum race=troll", "hit Tansy 4ll", "hit Grum 5ll")
    assert play.show("Tansy") == Having(hp=0, status="dying")
    assert play.show("Tansy")["wounds"][0] == Having(severity="critical")
    assert play.show("Grum") == Having(hp=1, status="standing")
    assert play.show("Grum")["wounds"][0] == Having(severity="grave")


def test_a_serious_wound_passes_with_time_first_aid_or_drive(play):
    play.do("add Man x3", "hit 1,2,3 2b", "resist 2", "bind 3")
    assert play.show("1") == Having(status="down", hp=3)
    assert play.show("2") == Having(status="standing", hp=3, drive=4)
    assert play.show("3") == Having(status="standing", hp=4, fatigue=3)
    assert play.show("3")["wounds"][0] == Having(treated=True)
    assert "treated already" in play.refused("bind 3").message
    play.do("wait 601s")
    assert play.show("1") == Having(status="standing", hp=3)
    assert play.show("1")["wounds"][0] == Having(window=0)
    assert "past first aid" in play.refused("bind 1").message


def test_a_grave_body_wound_means_ten_minutes_down_then_half_speed_until_dawn(play):
    play.do("add Odile", "hit Odile 4b", "bind Odile")
    assert play.show("Odile") == Having(hp=2, status="down")
    play.do("wait 601s")
    assert play.show("Odile") == Having(status="standing", half_speed=True)
    play.do("resist Odile")
    assert play.show("Odile") == Having(half_speed=False, drive=4)
    play.do("wait 11s")
    assert play.show("Odile") == Having(half_speed=True)
    play.do("dawn")
    assert play.show("Odile") == Having(half_speed=False, hp=2)


def test_neither_drive_nor_dawn_lifts_someone_felled_by_a_grave_body_wound(play):
    play.do("add Guy", "hit Guy 4b")
    assert "Drive can do nothing" in play.refused("resist Guy").message
    play.do("dawn")
    assert play.show("Guy") == Having(status="down")


def test_a_grave_limb_mends_at_dawn_and_a_severed_one_never_does(play):
    play.do("add Guy", "add Rupert", "hit Guy 4ra", "hit Rupert 6ra")
    assert "can't be bound" in play.refused("bind Rupert").message
    play.do("cauterise Rupert", "resist Guy")
    assert play.show("Guy") == Having(disabled=[])
    play.do("wait 11m")
    assert play.show("Guy") == Having(disabled=["right-arm"])
    play.do("dawn")
    assert play.show("Guy") == Having(disabled=[])
    assert play.show("Rupert") == Having(hp=1, status="standing", disabled=["right-arm"])


def test_drive_ignores_a_grave_limb_for_ten_seconds(play):
    play.do("add Guy", "hit Guy 4la", "resist Guy", "wait 9s")
    assert play.show("Guy") == Having(disabled=[], drive=4)
    play.do("wait 1s")
    assert play.show("Guy") == Having(disabled=["left-arm"])


def test_a_blow_is_graded_against_maximum_hp_and_not_what_is_left(play):
    play.do("add Guy", "set Guy hp=1", "hit Guy 2la")
    assert play.wounds("Guy", "severity") == ["serious"]


def test_an_unknown_location_counts_as_a_limb(play):
    play.do("add Guy", "hit Guy 5")
    assert play.show("Guy") == Having(status="dying", death_in=180)


def test_down_is_one_wound_of_no_severity_that_takes_hp_to_0(play):
    play.do("add Guy", "down Guy")
    assert play.show("Guy") == Having(hp=0, wounds=[Having(location="unknown", severity=None, window=600)])


def test_magic_mends_the_wound_that_shuts_first_and_leaves_its_binding_unused(play):
    play.do("add Guy", "hit Guy 1la", "wait 1m", "hit Guy 2b", "heal Guy 1")
    assert play.show("Guy") == Having(status="down")
    play.do("heal Guy 1")
    assert play.show("Guy") == Having(status="standing")
    play.do("bind Guy")
    assert play.show("Guy") == Having(hp=5, fatigue=2)


def test_magic_goes_to_the_wound_named(play):
    play.do("add Guy", "hit Guy 1la -1 2b", "heal Guy 1 wound=2")
    assert play.wounds("Guy", "unhealed") == [1, 1]
    assert play.show("Guy") == Having(status="standing")


def test_magic_mends_open_wounds_before_old_damage_and_stops_at_the_maximum(play):
    play.do("add Guy", "hit Guy 2la -20 1b", "heal Guy 1")
    assert play.wounds("Guy", "unhealed") == [2, 0]
    play.do("heal Guy 9")
    assert play.show("Guy") == Having(hp=5, fatigue=2)
