from tests.play import Having


def test_a_late_hit_on_a_medic_reopens_the_patients_wound(play):
    play.do("add Guy", "add Anna", "down Guy", "bind Guy by Anna takes 3m", "wait 11m")
    assert play.show("Guy") == Having(status="standing")
    play.do("hit Anna 2b -10")
    assert play.show("Guy") == Having(status="death-due")
    play.reopen("2027-05-01T14:12:00")
    play.do("undo")
    assert play.show("Guy") == Having(status="standing")
    play.do("redo", "void e5")
    assert play.show("Guy") == Having(status="standing")


def test_what_a_medic_did_stands_when_they_are_removed(play):
    play.do("add Guy", "add Anna", "down Guy", "bind Guy by Anna takes 3m", "wait 4m", "remove Anna", "add Anna")
    play.reopen("2027-05-01T14:20:00")
    assert play.show("Guy") == Having(status="standing", hp=1)
    assert play.show("Anna") == Having(hp=5)


def test_an_ability_entered_late_was_always_known(play):
    play.do("add Guy", "add Anna", "hit Guy 2b -5", 'learn Anna "Bind Wounds" 3m', "bind Guy by Anna -4")
    assert play.show("Guy") == Having(hp=4)


def test_a_second_report_of_a_binding_gives_no_second_hp(play):
    play.do("add Guy", "down Guy", "wait 9m", "bind Guy")
    assert "e3 now has no effect" in play.do("bind Guy -5")
    assert play.show("Guy") == Having(hp=1)


def test_a_late_command_is_judged_as_things_stood_then(play):
    play.do("add Guy", "learn Guy Dodge 10m reaction", "hit Guy 2b -2")
    assert "is knocked out" in play.refused("use Guy Dodge -1").message
    play.do("use Guy Dodge -3")
    assert play.show("Guy") == Having(cooldown=420)


def test_a_late_report_says_whose_story_it_changed(play):
    play.do("add Guy", "add Anna", "down Guy", "bind Guy by Anna takes 3m", "wait 11m")
    assert "Guy is no longer standing: 0 HP, DEATH DUE" in play.do("hit Anna 2b -10")
    assert "Guy is no longer due to die: 1 HP" in play.do("undo")


def test_a_fact_made_impossible_is_kept_and_counts_again_when_it_can(play):
    play.do("add Guy", "learn Guy Sew 10m", "use Guy Sew")
    assert "e3 now has no effect: Guy is knocked out" in play.do("hit Guy 2b -1")
    assert play.show("Guy") == Having(busy=0)
    assert "e3 counts again" in play.do("void e4")
    assert play.show("Guy") == Having(busy=600)


def test_a_late_hit_from_before_hp_was_set_says_that_the_figure_stands(play):
    assert "HP was set to 4 after that" in play.do("add Guy", "set Guy hp=4", "wait 1m", "hit Guy 2la -3")
    assert play.show("Guy") == Having(hp=4)
