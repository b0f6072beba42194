import pytest

from tests.play import Having

ANNA = 'add Anna drive=0\nlearn Anna "Bind Wounds" 3m\nadd Guy\nadd Odile\n'


def steps(play, *fields, line="plan"):
    return [tuple(step[field] for field in fields) for step in play.ask(line)["steps"]]


def test_with_nobody_dying_there_is_nothing_to_plan(play):
    play.do(ANNA, "hit Guy 2la")
    assert play.ask("plan") == Having(saved=[], drive=0, exact=True, steps=[], lost=[])
    assert play.do("plan") == "Nobody is dying."


def test_the_nearer_deadline_goes_first_and_a_push_only_where_it_saves(play):
    play.do(ANNA, "set Anna max-drive=2", "down Guy -3", "down Odile -6")
    assert steps(play, "patient", "start", "push", "start_by") == [("Odile", 0, False, 60), ("Guy", 180, False, 240)]
    play.do("wait 90s")
    assert play.ask("plan") == Having(saved=["Guy", "Odile"], drive=1)
    assert steps(play, "command") == [("bind 3 wound=1 by 1 push",), ("bind 2 wound=1 by 1",)]


def test_a_halt_uses_up_none_of_the_time(play):
    play.do(ANNA, "down Guy -6", "halt", "wait 1h")
    assert steps(play, "patient", "start", "start_by") == [("Guy", 0, 60)]


def test_work_under_way_counts_and_keeps_its_medic_busy(play):
    play.do(ANNA, "down Guy", "down Odile", "bind Guy by Anna", "wait 1m")
    assert play.ask("plan") == Having(saved=["Guy", "Odile"])
    assert steps(play, "patient", "start") == [("Odile", 120)]
    assert "Work under way saves Guy (2)." in play.do("plan")


def test_two_medics_share_a_patient_or_the_patients(play):
    play.do(ANNA, "add Bruno", 'learn Bruno "Bind Wounds" 3m', "hit Guy 3b 3la -6")
    assert sorted(steps(play, "medic", "patient", "start")) == [("Anna", "Guy", 0), ("Bruno", "Guy", 0)]
    play.do("undo", "down Guy", "down Odile")
    assert steps(play, "start") == [(0,), (0,)]


def test_a_slower_ability_that_heals_more_is_named_in_the_step(play):
    play.do(ANNA, 'learn Anna "Field Surgery" 10m heals=3', "hit Guy 4la 3b")
    assert steps(play, "command") == [('bind 2 wound=2 by 1 ability="Field Surgery"',)]
    play.do('bind 2 wound=2 by 1 ability="Field Surgery"', "wait 10m")
    assert play.show("Guy")["hp"] == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bind Guy by Anna ability=Juggling", "no Ability “Juggling” for binding. Choose Bind Wounds."),
        ("cauterise Guy by Anna ability=Bind", "no Ability “Bind” for cauterising."),
        ("bind Guy ability=Bind", "goes with `by MEDIC`"),
        ("bind Guy by Anna ability=Bind takes 1m", "in place of `takes`"),
        ("plan first Odile", "Odile is standing, and the plan is only for the dying."),
        ("plan walk 2h", "at most 1 hour"),
        ("plan walk 30", "needs a unit"),
    ],
)
def test_what_makes_no_sense_is_refused(play, line, reason):
    play.do(ANNA, "down Guy")
    assert reason in play.refused(line).message


def test_the_hopeless_are_told_from_those_who_are_crowded_out(play):
    play.do(ANNA, "add Grum", "add Rupert", "down Guy -5", "down Odile -5", "hit Grum 4la 4ra", "hit Rupert 5ra")
    lost = {loss["name"]: (loss["savable"], loss["reason"]) for loss in play.ask("plan")["lost"]}
    assert lost == {
        "Odile": (True, "could be saved, but not along with the rest"),
        "Grum": (False, "needs 4 HP, and first aid can give 2"),
        "Rupert": (False, "no medic knows Cauterise"),
    }


@pytest.mark.parametrize(
    ("story", "ties", "aid", "after"),
    [
        ("down Guy -8", ["Home"], "none", False),
        ("hit Guy 4la 3b", ["Home"], "spare", False),
        ("hit Guy 4la 4ra", ["Home", "Hanse"], "spare", False),
    ],
)
def test_the_ties_that_it_says_would_save_someone_do(play, story, ties, aid, after):
    play.do(ANNA, "tie Guy Mother 2", "tie Guy Home 3", "antipathy Guy Hanse 3", story)
    (loss,) = play.ask("plan")["lost"]
    assert loss["burn"] == Having(ties=ties, to=2, aid=aid, after_aid=after)
    play.do(*loss["burn"]["commands"])
    assert play.ask("plan") == Having(lost=[], saved=[] if aid == "none" else ["Guy"])


def test_a_tie_waits_if_it_would_heal_the_wound_that_is_to_be_bound(play):
    play.do(ANNA, "rule window 5m", "rule death ten-minutes", "tie Guy Home 3", "hit Guy 3b 2la", "wait 6m")
    play.do("hit Guy 1ra")
    assert play.ask("plan")["lost"] == [Having(burn=Having(ties=["Home"], aid="spare", after_aid=True))]
    play.do("bind Guy by Anna", "wait 3m", "burn Guy Home", "wait 1h")
    assert play.show("Guy")["status"] == "standing"


def test_no_tie_stops_a_bleed(play):
    play.do(ANNA, "tie Guy Home 3", "hit Guy 5la")
    assert play.ask("plan")["lost"] == [Having(savable=False, burn=None)]
    assert "no Tie would do it" in play.do("plan")


def test_a_fallen_medic_is_treated_first_if_that_saves_more(play):
    play.do(ANNA, "add Bruno drive=0", 'learn Bruno "Bind Wounds" 30s', "hit Bruno 2b", "down Guy -5", "down Odile -5")
    assert steps(play, "medic", "patient", "start") == [
        ("Anna", "Bruno", 0),
        ("Bruno", "Guy", 180),
        ("Bruno", "Odile", 210),
    ]


def test_a_medic_who_is_down_works_once_they_come_round_and_is_not_got_up_for_nothing(play):
    play.do(ANNA, "hit Anna 4b -8", "down Guy -4")
    assert steps(play, "medic", "patient", "start") == [("Anna", "Guy", 120)]
    play.do("add Bruno", 'learn Bruno "Bind Wounds" 3m', "add Clara", 'learn Clara "Bind Wounds" 3m', "hit Clara 2b")
    assert steps(play, "medic", "patient") == [("Bruno", "Guy")]


@pytest.mark.parametrize(
    ("story", "how"),
    [
        ("set Anna max-drive=1\nhit Anna 2b\ndown Guy -5", "resist"),
        ("learn Anna Pray 10m\nuse Anna Pray\ndown Guy -5", "stop"),
        ("hit Odile 1la\nbind Odile by Anna\ndown Guy -5", "stop"),
        ("set Anna max-drive=1\nspend Anna drive\ntie Anna Home 2\ndown Guy -8", "burn"),
    ],
)
def test_what_is_a_medics_own_choice_is_offered_and_works(play, story, how):
    play.do(ANNA, story)
    plan = play.ask("plan")
    assert plan == Having(saved=[], helps=[Having(medic="Anna", how=how, saves=["Guy"])])
    play.do(*plan["helps"][0]["commands"])
    assert play.ask("plan")["saved"] == ["Guy"]


def test_a_walk_comes_between_patients_and_runs_from_the_end_of_the_last_treatment(play):
    play.do(ANNA, 'learn Anna "Bind Wounds" 1m', "plan walk 30s", "hit Guy 3b 3la -1", "down Odile")
    assert steps(play, "patient", "start") == [("Guy", 0), ("Guy", 60), ("Odile", 150)]
    play.do("bind Guy by Anna", "wait 1m")
    assert steps(play, "patient", "start") == [("Guy", 0), ("Odile", 90)]
    play.do("bind Guy by Anna", "wait 70s")
    play.reopen()
    assert steps(play, "patient", "start") == [("Odile", 20)]
    play.do("plan walk 0")
    assert steps(play, "patient", "start") == [("Odile", 0)]
    assert not play.session.campaign.tables["triage"]


def test_putting_someone_first_says_what_it_costs_and_can_be_undone(play):
    play.do(ANNA, "add Grum", "down Guy -3", "down Odile -3", "hit Grum 3b 3la -3")
    assert play.ask("plan")["saved"] == ["Guy", "Odile"]
    assert "Putting Grum (4) first loses Guy (2) and Odile (3); saves Grum (4)." in play.do("plan first Grum")
    assert play.ask("plan") == Having(saved=["Grum"], cost={"lost": ["Guy", "Odile"], "saved": ["Grum"], "drive": 0})
    play.do("undo")
    assert play.ask("plan") == Having(saved=["Guy", "Odile"], first=None, cost=None)


def test_first_means_first_even_for_someone_who_could_wait(play):
    play.do(ANNA, "set Anna max-drive=1", "down Guy -5", "down Odile")
    assert steps(play, "patient", "push") == [("Guy", False), ("Odile", False)]
    assert play.ask("plan first Odile")["cost"] == {"lost": [], "saved": [], "drive": 1}
    assert steps(play, "patient", "push") == [("Odile", False), ("Guy", True)]
    assert play.ask("plan first") == Having(first=None, drive=0)


def test_whoever_is_first_goes_before_a_nearer_deadline_that_can_wait(play):
    play.do(ANNA, "set Anna max-drive=1", "learn Anna Cauterise 30s", "hit Guy 5ra -20s", "down Odile")
    assert steps(play, "patient", "push", line="plan first Odile") == [("Odile", True), ("Guy", False)]


def test_being_first_does_not_outlast_the_battle(play):
    play.do(ANNA, "down Guy", "plan first Guy", "bind Guy", "wait 1h", "down Guy")
    assert play.ask("plan")["first"] is None


def test_medics_keep_their_patients_when_a_change_would_gain_nothing(play):
    play.do(ANNA, "add Bruno drive=0", 'learn Bruno "Bind Wounds" 3m', "down Guy -1")
    before = steps(play, "medic", "patient")
    play.do("wait 20s", "down Odile -2")
    assert set(before) < set(steps(play, "medic", "patient"))
    play.reopen()  # Planned afresh, it would have been otherwise.
    assert not set(before) < set(steps(play, "medic", "patient"))


def test_a_free_medic_never_leaves_a_bleed_to_one_who_has_since_become_busy(play):
    play.do("add Anna drive=0", "add Bruno drive=0", "add Guy", "add Odile")
    play.do('learn Anna,Bruno "Bind Wounds" 3m', "learn Anna,Bruno Cauterise 1m", "hit Guy 1la 5ra 1ll")
    assert steps(play, "medic", "ability", "start") == [("Anna", "Cauterise", 0), ("Bruno", "Bind Wounds", 0)]
    play.do("hit Odile 1la", "bind Odile by Anna takes 109s")
    assert steps(play, "medic", "ability", "start", "start_by")[0] == ("Bruno", "Cauterise", 0, 120)


def test_of_equal_plans_it_takes_the_one_with_most_time_in_hand(play):
    play.do(ANNA, "down Guy -410s", "down Odile -5")
    assert steps(play, "patient", "start_by") == [("Odile", 120)]


@pytest.mark.parametrize(
    ("odile", "bandits", "saved"),
    [
        ("npc=no", "npc=yes", ["Odile"]),
        ("npc=no", "max-hp=5", ["Odile"]),
        ("max-hp=5 player=Alice", "npc=yes", ["Odile"]),
        ("npc=yes player=Alice", "npc=yes", ["Bandit 1", "Bandit 2"]),
        ("npc=no", "npc=no", ["Bandit 1", "Bandit 2"]),
    ],
)
def test_a_players_character_comes_before_any_number_of_npcs(play, odile, bandits, saved):
    play.do(ANNA, "add Bandit x2", f"set Odile {odile}", f"set Bandit* {bandits}")
    play.do("down Bandit* -3", "hit Odile 3b 3la -3")
    assert play.ask("plan") == Having(saved=saved, exact=True)


def test_an_npc_is_still_worth_drive_and_can_be_put_first(play):
    play.do(ANNA, "set Anna max-drive=1", "set Guy npc=yes", "down Guy,Odile -5")
    assert play.ask("plan") == Having(saved=["Guy", "Odile"], drive=1)
    assert "Guy (2, an NPC) could be saved, but" in play.do("spend Anna drive", "plan")
    assert play.ask("plan first Guy")["cost"] == Having(lost=["Odile"], saved=["Guy"])


def test_a_medics_own_choice_is_offered_if_it_saves_a_players_character_in_place_of_an_npc(play):
    play.do(ANNA, "set Guy npc=yes", "down Guy -7", "bind Guy by Anna", "down Odile -6")
    assert play.ask("plan") == Having(saved=["Guy"], helps=[Having(how="stop", saves=["Odile"], instead_of=["Guy"])])
    assert "Odile (3) can be saved in place of Guy (2)" in play.do("plan")


@pytest.mark.parametrize(
    ("story", "sent"),
    [
        ("event start with *", True),
        ("event start with *\ncheckout Anna", False),
        ("event start with *\ncheckout Anna\ncheckin Anna", True),
        ("event start with *\ncheckout Anna\nset Anna npc=yes", False),
        ("event start with Guy", False),
        ("event start with Guy\nset Anna npc=yes", True),
        ("event start", True),
        ("event start with *\ncheckout Anna\nevent end\nevent start", True),
    ],
)
def test_it_sends_only_medics_who_are_there(play, story, sent):
    play.do(ANNA, story, "down Guy")
    assert play.ask("plan") == Having(saved=["Guy"] if sent else [], away=[] if sent else ["Anna"], helps=[])
    assert ("Not sent: Anna (1) is" in play.do("plan")) != sent


def test_someone_who_is_not_checked_in_is_still_a_patient(play):
    play.do(ANNA, 'learn Guy "Bind Wounds" 30s', "event start with Anna", "down Guy,Odile")
    assert sorted(steps(play, "medic", "patient")) == [("Anna", "Guy"), ("Anna", "Odile")]
