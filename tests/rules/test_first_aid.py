from tests.play import Having


def test_a_trainee_has_time_for_three_wounds_and_pushes_for_the_fourth(play):
    play.do("add Soldier", "add Medic", 'learn Medic "Heal Light Wounds" 3m', "hit Soldier 1b 1la 1ra 1ll")
    play.do("bind Soldier by Medic")
    assert play.show("Medic") == Having(busy=180)
    assert "busy" in play.refused("bind Soldier by Medic").message
    play.do("wait 179s")
    assert play.show("Soldier") == Having(hp=1)
    play.do("wait 1s")
    assert play.show("Soldier") == Having(hp=2)
    play.do("bind Soldier by Medic", "wait 3m", "bind Soldier by Medic", "wait 3m")
    assert "A push would do" in play.refused("bind Soldier by Medic").message
    play.do("bind Soldier by Medic push")
    assert play.show("Medic") == Having(busy=60, drive=4)
    play.do("wait 1m")
    assert play.show("Soldier") == Having(hp=5, fatigue=1)
    assert play.wounds("Soldier", "treated") == [True, True, True, True]


def test_heal_light_wounds_treats_singles_only_and_a_greater_ability_gives_more(play):
    play.do("add Soldier", "add Trainee", "add Surgeon", 'learn Trainee "Heal Light Wounds" 3m')
    play.do('learn Surgeon "Bind Wounds" 1m heals=2', "hit Soldier 3la")
    assert "Singles only" in play.refused("bind Soldier by Trainee").message
    play.do("bind Soldier by Surgeon", "wait 1m")
    assert play.show("Soldier") == Having(hp=4, disabled=[])


def test_a_greater_ability_gives_no_more_than_the_wound_has_left(play):
    play.do("add Guy", "add Anna", 'learn Anna "Bind Wounds" 1m heals=3', "hit Guy 1b 2la", "bind Guy by Anna")
    play.do("wait 1m")
    assert play.show("Guy") == Having(hp=3)


def test_a_medic_who_is_cut_down_stops_work_and_is_refunded_nothing(play):
    play.do("add Soldier", "add Medic", 'learn Medic "Bind Wounds" 3m', "hit Soldier 2la")
    play.do("bind Soldier by Medic push", "wait 30s", "hit Medic 2b", "wait 2m")
    assert play.show("Soldier") == Having(hp=3)
    assert play.show("Soldier")["wounds"][0] == Having(treated=False)
    assert play.show("Medic") == Having(busy=0, drive=4)
    assert "can't treat" in play.refused("bind Soldier by Medic").message


def test_a_treatment_that_finishes_on_the_windows_last_instant_counts(play):
    play.do("add Guy", "add Anna", 'learn Anna "Bind Wounds" 3m', "hit Guy 3b 2la", "wait 7m", "bind Guy by Anna")
    play.do("wait 3m")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_a_binding_reported_on_the_windows_last_instant_counts(play):
    play.do("add Guy", "down Guy", "wait 10m", "bind Guy")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_a_binding_a_second_late_does_not_count(play):
    play.do("add Guy", "down Guy", "wait 601s")
    assert "past first aid" in play.refused("bind Guy").message
    play.do("bind Guy -1s")
    assert play.show("Guy") == Having(status="standing")


def test_cauterising_gives_its_hp_even_where_the_critical_took_none(play):
    play.do("add Guy", "set Guy hp=1", "hit Guy 1b 1la 1ra 5ll")
    assert play.show("Guy") == Having(hp=-2, needs=3)
    play.do("cauterise Guy", "bind Guy", "bind Guy")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_cauterising_does_not_mend_another_wound(play):
    play.do("add Guy", "hit Guy 3la 2b 5ll", "cauterise Guy")
    assert play.show("Guy") == Having(hp=1, disabled=["body", "left-arm", "left-leg"])


def test_cauterising_a_critical_that_took_no_hp_leaves_the_other_wounds_their_bindings(play):
    play.do("add Guy", "hit Guy 1b 3la 4ra 5ll", "cauterise Guy", "bind Guy", "bind Guy", "bind Guy")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_several_medics_may_work_on_one_patient(play):
    play.do("add Guy", "add Medic x2", "hit Guy 1b 1la", "bind Guy by 2 takes 1m", "bind Guy by 3 takes 1m")
    play.do("wait 1m")
    assert play.show("Guy") == Having(hp=5)


def test_a_treatment_stops_for_a_halt_and_moves_with_an_advance(play):
    play.do("add Guy", "add Anna", "hit Guy 2b", "bind Guy by Anna takes 3m", "wait 1m", "halt", "wait 1h")
    assert play.show("Anna") == Having(busy=120)
    play.do("advance 2m")
    assert play.show("Guy") == Having(hp=4, status="standing")


def test_a_treatment_takes_the_wound_that_shuts_first_and_the_earlier_entered_on_a_tie(play):
    play.do("add Guy", "hit Guy 1b", "hit Guy 1la 1ra -2", "bind Guy")
    assert play.wounds("Guy", "treated") == [False, True, False]


def test_a_treatment_passes_over_a_wound_that_it_could_not_finish_in_time(play):
    play.do("add Guy", "add Anna", "hit Guy 1b -9 1la", "bind Guy by Anna takes 3m", "wait 3m")
    assert play.wounds("Guy", "treated") == [False, True]


def test_a_medic_uses_the_quickest_ability_that_fits(play):
    play.do("add Guy", "add Medic x2", 'learn Medic* "Bind Wounds" 3m', 'learn Medic* "Heal Light Wounds" 30s')
    play.do("hit Guy 1b 2la", "bind Guy wound=1 by 2", "bind Guy wound=2 by 3")
    assert play.cast("busy") == [0, 30, 180]


def test_a_one_second_ability_that_does_not_fit_does_not_block_a_push(play):
    play.do("add Guy", "add Anna", 'learn Anna "Heal Light Wounds" 1s', 'learn Anna "Bind Wounds" 3m')
    play.do("hit Guy 2la", "bind Guy by Anna push")
    assert play.show("Anna") == Having(busy=60, drive=4)


def test_a_push_is_offered_only_where_it_would_do(play):
    play.do("add Guy", "add Anna", 'learn Anna "Bind Wounds" 3m', "hit Guy 2la -9")
    assert play.offers("bind Guy by Anna") == ["bind Guy by Anna push", "overrule bind Guy by Anna"]
    play.do("spend Anna drive 5")
    assert "A push would do, but Anna has 0 Drive" in play.refused("bind Guy by Anna").message
    play.do("restore Anna drive", "wait 1s")
    assert "Even a push would be too late" in play.refused("bind Guy by Anna").message
    assert play.offers("bind Guy by Anna") == ["overrule bind Guy by Anna"]


def test_a_wound_that_a_medic_leaves_can_be_taken_up_again(play):
    play.do("add Guy", "add Anna", "hit Guy 2la", "bind Guy by Anna takes 3m")
    assert "being treated already" in play.refused("bind Guy").message
    play.do("stop Anna", "bind Guy", "wait 3m")
    assert play.show("Guy") == Having(hp=4)
