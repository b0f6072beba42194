from tests.play import Having


def test_two_singles_on_1_hp_must_both_be_treated(play):
    play.do("add Guy", "set Guy hp=1", "hit Guy 1b 1la")
    assert play.show("Guy") == Having(hp=-1, fatigue=0, status="dying", needs=2, savable=True, death_in=600)
    play.do("wait 5m", "bind Guy")
    assert play.show("Guy") == Having(hp=0, status="dying", needs=1, death_in=300)
    play.do("bind Guy")
    assert play.show("Guy") == Having(hp=1, status="standing", death_in=None)
    play.do("wait 1h")
    assert play.show("Guy") == Having(status="standing")


def test_an_old_wounds_window_shutting_does_not_kill_early(play):
    play.do("add Guy", "hit Guy 2la", "wait 8m", "hit Guy 3b")
    assert play.show("Guy") == Having(hp=0, status="dying", death_in=600)
    play.do("wait 599s")
    assert play.show("Guy") == Having(status="dying", death_in=1)
    play.do("wait 2s")
    assert play.show("Guy") == Having(status="death-due", savable=False)


def test_a_fresh_hit_does_not_buy_time(play):
    play.do("add Guy", "set Guy hp=1", "hit Guy 1b", "wait 5m", "hit Guy 1la")
    assert play.show("Guy") == Having(hp=-1, death_in=300)
    play.do("bind Guy")
    assert play.show("Guy") == Having(hp=0, death_in=600)
    assert play.wounds("Guy", "treated") == [True, False]


def test_needing_more_hp_than_there_are_wounds_to_bind_is_beyond_first_aid(play):
    play.do("add Guy", "hit Guy 4la 3b")
    assert play.show("Guy") == Having(hp=-2, needs=3, savable=False, status="dying")


def test_a_critical_takes_hp_to_0_and_bleeds_for_three_minutes(play):
    play.do("add Rupert", "add Anna", "learn Anna Cauterise 30s", "hit Rupert 1b", "hit Rupert 9ll")
    assert play.show("Rupert") == Having(hp=0, status="dying", death_in=180)
    play.do("wait 150s", "cauterise Rupert by Anna")
    assert play.show("Rupert") == Having(death_in=30)
    play.do("wait 1m")
    assert play.show("Rupert") == Having(hp=1, status="standing", disabled=["left-leg"])


def test_a_critical_leaves_hp_where_it_is_if_below_0(play):
    play.do("add Guy", "hit Guy 4la 3ra 5ll")
    assert play.show("Guy") == Having(hp=-2, death_in=180, needs=3, savable=True)
    play.do("cauterise Guy")
    assert play.show("Guy") == Having(hp=-1, death_in=600)


def test_magic_does_not_stop_a_bleed(play):
    play.do("add Rupert", "hit Rupert 5ra", "heal Rupert 2")
    assert play.show("Rupert") == Having(hp=2, status="dying", death_in=180)
    play.do("wait 181s")
    assert play.show("Rupert") == Having(status="death-due")


def test_the_referee_has_the_last_word(play):
    play.do("add Guy", "add Odile", "hit Guy,Odile 5b")
    assert play.show("Guy") == Having(status="death-due")
    play.do("dead Guy", "spare Odile", "wait 1h")
    assert play.show("Guy") == Having(status="dead")
    assert play.show("Odile") == Having(status="standing", hp=1)
    assert "fatal at once" in play.refused("bind Guy").message


def test_the_dying_may_burn_a_tie(play):
    play.do("add Odile", "tie Odile Rupert 3", "hit Odile 3la 2ra", "wait 9m", "burn Odile Rupert", "wait 5m")
    assert play.show("Odile") == Having(hp=1, status="standing")


def test_a_late_report_can_show_that_help_came_in_time(play):
    play.do("add Guy", "down Guy")
    assert play.show("Guy") == Having(hp=0, status="dying", death_in=600)
    play.do("wait 12m")
    assert play.show("Guy") == Having(status="death-due")
    assert "past first aid" in play.refused("bind Guy").message
    assert "past first aid" in play.refused("bind Guy -1").message
    play.do("bind Guy -4")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_sparing_stops_a_bleed_but_the_limb_is_lost(play):
    play.do("add Guy", "hit Guy 5ra", "spare Guy", "wait 1h")
    assert play.show("Guy") == Having(status="standing", hp=1, disabled=["right-arm"])


def test_a_hit_on_someone_spared_has_a_fresh_window(play):
    play.do("add Guy", "hit Guy 4la 3b", "wait 11m", "spare Guy", "hit Guy 1b")
    assert play.show("Guy") == Having(status="dying", death_in=600)


def test_due_stays_due_even_if_hp_rises_and_the_app_never_kills(play):
    play.do("add Guy", "down Guy", "wait 11m", "heal Guy 3", "advance 1y")
    assert play.show("Guy") == Having(hp=3, status="death-due", death_in=None)


def test_the_dead_cannot_be_treated(play):
    play.do("add Guy", "down Guy", "dead Guy")
    assert "ruled dead" in play.refused("bind Guy").message
    assert "ruled dead" in play.refused("heal Guy 1").message
