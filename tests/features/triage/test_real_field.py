"""Sides, absent medics, scenes and afflictions in the plan, and what it says of each."""

import pytest

from gm_companion.features.triage.commands import plan_walk
from gm_companion.rules.refusal import Refusal
from tests.play import Having

FIELD = """
add Anna drive=0
learn Anna Cauterise 1m
learn Anna "Bind Wounds" 1m
add Odile number=17
add Rupert number=18
scene Gate Anna
scene Ford Odile,Rupert
"""


def starts(play):
    return [(step["patient"], step["start"]) for step in play.ask("plan")["steps"]]


def reasons(play):
    return {loss["name"]: loss["reason"] for loss in play.ask("plan")["lost"]}


def test_a_medic_with_a_side_treats_that_side_and_those_with_none(play):
    play.do(FIELD, "set Anna side=Crown", "set Rupert side=Rebels", "hit Odile,Rupert 5la")
    assert play.do("plan").startswith("Saves 1 of 2, for no Drive. Lost: Rupert (18).")
    assert reasons(play) == {"Rupert": "Anna (1) treats only Crown"}
    play.do("set Rupert side=CROWN")
    assert play.ask("plan")["saved"] == ["Odile", "Rupert"]
    play.do("set Anna side=none", "set Rupert side=Rebels")
    assert play.ask("plan")["saved"] == ["Odile", "Rupert"]


@pytest.mark.parametrize(
    ("story", "reason", "kinds"),
    [
        ("set Anna available=no", "Anna (1) is unavailable", ["away"]),
        ("event start with *\ncheckout Anna", "Anna (1) is checked out", ["away"]),
        ("event start with Odile", "Anna (1) is not checked in", ["away"]),
        ("halt Gate", "Anna (1) is halted in Gate", ["away"]),
        ("plan walk 150s between Ford and Gate", "Anna (1) is a 2:30 walk away", ["walk"]),
        (
            "plan walk 3m\nset Anna available=no",
            "Anna (1) is unavailable, and Anna (1) is a 3:00 walk away",
            ["away", "walk"],
        ),
        ("afflict Anna Curse after 30s harm=9", "Curse will drop Anna (1) in 0:30", ["affliction"]),
        ("afflict Odile Venom every 1m harm=1", "Venom will do too much harm unless dispelled", ["affliction"]),
    ],
)
def test_it_says_what_stands_in_the_way(play, story, reason, kinds):
    play.do(FIELD, story, "hit Odile 5la")
    (loss,) = [loss for loss in play.ask("plan")["lost"] if loss["name"] == "Odile"]
    assert loss["reason"] == reason
    assert [each["kind"] for each in loss["hindrances"]] == kinds


def test_someone_crowded_out_by_the_walks_is_told_so(play):
    play.do(FIELD, "scene Ford Anna", "plan walk 90s", "hit Odile,Rupert 5la")
    assert list(reasons(play).values()) == [
        "could be saved, but not along with the rest while the walks between patients take too long"
    ]


def test_a_walk_between_scenes_is_either_way_and_otherwise_the_usual_one(play):
    play.do(FIELD, "plan walk 20s", "down Odile -1", "down Rupert")
    assert starts(play) == [("Odile", 20), ("Rupert", 100)]
    play.do("plan walk 90s between Ford Gate", "scene rename Ford to Bridge")
    play.reopen()
    assert starts(play) == [("Odile", 90), ("Rupert", 170)]
    assert "Now: Anna (1) to Odile (17) in Bridge, walk 1:30, then bind the wound." in play.do("plan")
    play.do("plan walk 0 between Gate Bridge")
    assert starts(play) == [("Odile", 0), ("Rupert", 80)]
    play.do("plan walk usual between Gate Bridge")
    assert starts(play) == [("Odile", 20), ("Rupert", 100)]
    assert not play.session.campaign.tables["walks"]


def test_a_later_deadline_close_by_goes_before_a_nearer_one_far_off(play):
    play.do(FIELD, "scene Gate Rupert", "plan walk 4m between Gate Ford", "down Odile -3", "down Rupert -2")
    assert starts(play) == [("Rupert", 0), ("Odile", 300)]
    assert play.ask("plan")["exact"]


def test_a_short_cut_by_way_of_another_patient_is_taken(play):
    play.do(FIELD, "scene Mill Rupert", "plan walk 20m between Gate Ford", "down Odile -5", "down Rupert")
    assert starts(play) == [("Rupert", 0), ("Odile", 60)]


def test_the_walk_counts_down_only_once_the_medic_is_sent(play):
    play.do(FIELD, "plan walk 90s between Gate Ford", "down Odile", "wait 1m")
    assert starts(play) == [("Odile", 90)]
    assert "sets out for Odile (17) in Ford" in play.do("plan send Anna to Odile")
    play.do("wait 30s", "halt", "wait 5m", "go")
    play.reopen()
    assert starts(play) == [("Odile", 60)]
    assert "Anna sets out for Ford" in play.do("why Anna")
    play.do("bind Odile by Anna takes 5s", "wait 5s", "down Rupert")
    assert starts(play) == [("Rupert", 0)]


def test_a_medic_at_work_is_not_sent_with_their_patient_in_tow(play):
    play.do(FIELD, "scene Gate Rupert", "down Odile,Rupert", "bind Rupert by Anna")
    assert "still binding" in play.refused("plan send Anna to Odile").message


def test_a_halted_scene_is_left_out_and_named_until_it_resumes(play):
    play.do(FIELD, "scene Gate Rupert", "hit Odile 5la", "wait 50s", "halt Ford", "wait 1h", "down Rupert")
    waiting = {"name": "Odile", "scene": "Ford", "death_in": 130}
    assert play.ask("plan") == Having(saved=["Rupert"], lost=[], halted=[waiting])
    assert "Ford is halted, and is planned for once it resumes: Odile (17) with 2:10 left." in play.do("plan")
    play.do("go Ford")
    assert [(step["patient"], step["start_by"]) for step in play.ask("plan")["steps"]] == [
        ("Odile", 70),
        ("Rupert", 540),
    ]


def test_harm_to_come_has_to_be_made_up_for(play):
    play.do(FIELD, "hit Odile 2la 2ra", "afflict Odile Venom after 5m harm=2")
    assert play.show("Odile")["status"] == "standing"
    assert starts(play) == [("Odile", 0), ("Odile", 60)]


def test_a_slow_poison_is_no_reason_to_leave_a_bleed(play):
    play.do(FIELD, "hit Odile 5la", "afflict Odile Venom after 2h every 1h harm=1")
    assert play.ask("plan")["saved"] == ["Odile"]
    assert "Safe for an hour, but with more harm to come unless it is dispelled: Odile (17)." in play.do("plan")


def test_nameless_extras_are_saved_as_any_npcs_are(play):
    play.do(FIELD, "add Ruffian x2 hp=2", "down Ruffian*")
    assert play.ask("plan")["saved"] == ["Ruffian 1", "Ruffian 2"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("plan walk 1m between Gate Gate", "two different scenes"),
        ("plan walk 1m between Gate", "SCENE"),
        ("plan walk 1m between Gate Tower", "There is no scene “Tower”"),
        ("plan walk usual", "Say which scenes"),
    ],
)
def test_a_walk_that_makes_no_sense_is_refused(play, line, reason):
    play.do(FIELD)
    assert reason in play.refused(line).message


def test_a_request_for_a_walk_is_checked_and_spelled(play):
    play.do(FIELD, 'scene "Old Mill"')
    words = play.session.submit(plan_walk.request(90, ("Old Mill", "Gate"))).words
    assert play.do("undo", words) == "The plan allows 1 minute 30 seconds for the walk between Old Mill and Gate."
    with pytest.raises(Refusal):
        play.session.submit(plan_walk.request(90, ("Gate",)))


def test_a_dozen_lost_extras_are_counted_after_the_players_and_the_named(play):
    play.do(FIELD, "set Anna side=Crown", "add Ruffian x12 hp=2 side=Rebels", "add Rafe npc=yes side=Rebels")
    play.do("set Rupert side=Rebels", "down Ruffian* -2", "down Rafe -1", "down Odile,Rupert")
    lines = play.do("plan").splitlines()
    assert lines[0] == "Saves 1 of 3, for no Drive. Lost: Rupert (18), Rafe (31) and 12 extras."
    assert not any("Ruffian" in line for line in lines)
    assert len(play.ask("plan")["lost"]) == 14
    play.do("set Ruffian* side=none")
    assert play.do("plan").startswith("Saves 1 of 3, and 8 extras, for no Drive.")
