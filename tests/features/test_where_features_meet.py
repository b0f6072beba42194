"""Merging, respawning, duels and doubts, each together with another."""

import pytest

from tests.play import Having


def test_a_merge_gives_one_nights_rest_and_not_two(play):
    play.do("add Odile", "provisional 90 3la", "night hp=1", "morning", "merge 90 into Odile")
    assert play.show("Odile")["hp"] == 3


def test_a_merge_gives_an_events_xp_once_and_keeps_what_only_the_stranger_had(play):
    play.do("add Odile", "add Twin", "event start with *", "xp Twin 1", "event end xp=2", "merge Twin into Odile")
    assert play.show("Odile")["xp"] == 3


def test_a_merge_respawns_no_players_character(play):
    play.do("add Odile", "add Guard npc=yes", "Odile 3b", "respawn Guard")
    assert "respawned" in play.refused("merge Guard into Odile").message


def test_a_respawn_reported_late_takes_the_ruling_for_the_last_life(play):
    play.do("add Guard npc=yes", "Guard 5b", "wait 5m", "dead Guard", "respawn Guard -2")
    assert play.show("Guard") == Having(status="standing", hp=5)
    assert play.show("doubts")["doubts"] == []
    play.do("undo")
    assert play.show("Guard")["status"] == "dead"


def test_a_respawn_reported_late_leaves_a_death_in_the_new_life(play):
    play.do("add Guard npc=yes", "Guard 5b", "wait 5m", "Guard 5b", "dead Guard", "respawn Guard -2")
    assert play.show("Guard")["status"] == "dead"


def test_a_respawn_closes_the_doubts_of_the_last_life_only(play):
    play.do("add Guard npc=yes", "Guard 1b", "Guard 1b", "wait 5m", "Guard 1la", "Guard 1la", "respawn Guard -2")
    assert play.show("doubts")["doubts"] == [Having(entries=["e4", "e5"])]


@pytest.mark.parametrize(
    ("calls", "hp", "doubts"),
    [
        (["touch Guy 2la via Kit", "Guy 2la via Sam"], 3, 1),
        (["Guy 2la via Sam", "touch Guy 2la via Kit"], 3, 1),
        (["touch Guy 2la via Kit", "touch Guy 2la via Kit"], 1, 0),
        (["touch Guy 2la", "touch Guy 2la"], 1, 0),
    ],
)
def test_a_touch_that_another_referee_also_saw_is_one_wound(play, calls, hp, doubts):
    play.do("add Guy", "add Odile", "duel Guy vs Odile", *calls)
    assert (play.show("Guy")["hp"], len(play.show("doubts")["doubts"])) == (hp, doubts)


def test_a_scene_may_be_made_empty(play):
    assert play.do("scene Ford").startswith("Nobody is in Ford yet.")


@pytest.mark.parametrize("name", ["Plan", "Merge", "Morning", "Crew"])
def test_a_commands_word_does_not_start_a_call_in_english_either(play, name):
    play.do(f"add {name}")
    play.refused(f"{name} 3b")
    play.do(f"hit {name} 3b", f'"{name}" took a single')
    assert play.cast("hp") == [1]


def test_via_may_be_a_name_or_part_of_one(play):
    play.do("add Via", 'add "Lucia Via Roma"', "world add place Via Appia", "learn 1 Cauterise 1m")
    assert play.cast("name") == ["Via", "Lucia Via Roma"]
    assert play.show("entry Via Appia")["name"] == "Via Appia"
    play.do("hit Via 1b via Kit", "2 5la", "cauterise 2 by Via")
    assert play.show("Via") == Having(hp=4, busy=60)


def test_a_call_after_a_semicolon_is_never_swallowed_by_a_reason_or_a_name(play):
    play.do("add Guy", "scene Ford Guy", "halt Ford for a fall; Guy 1ra")
    assert play.show("scenes")["scenes"] == [Having(reason="a fall")]
    assert play.show("Guy")["hp"] == 4
    assert "another call" in play.refused("afflict Guy Rot; Guy 1la").message
    play.do("halt for rain; lightning")
