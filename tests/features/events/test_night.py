"""A night in one step, and the morning after."""

import shutil

import pytest

from tests.play import Having, Play
from tests.storage.released import KEPT

CAST = "add Guy\nadd Odile\nadd Rupert\nevent start with *\nhit Guy 4la\nspend Guy drive 3\nwait 20m"


def test_a_night_halts_brings_the_dawn_and_gives_what_was_chosen_in_one_undo_step(play):
    play.do(CAST)
    before = play.show("Guy")
    assert "gives 3 characters 1 HP and all their Fatigue and Drive." in play.do("night hp=1 fatigue=all drive=all")
    play.reopen()
    assert play.show("Guy") == Having(hp=2, fatigue=2, drive=5, disabled=[])
    assert play.show("clock")["halted"]
    assert "A night's rest gives Guy 1 HP" in play.do("why Guy")
    play.do("undo")
    assert play.show("Guy") == before
    assert not play.show("clock")["halted"]


def test_with_nothing_chosen_nobody_recovers(play):
    play.do(CAST, "night")
    assert play.show("Guy") == Having(hp=1, drive=2, disabled=[])


@pytest.mark.parametrize("line", ["night hp=all unhealed Guy", "night unhealed Guy hp=all"])
def test_someone_can_be_left_out(play, line):
    assert "Left out: Guy (1)." in play.do(CAST, line)
    assert play.show("Guy")["hp"] == 1


def test_the_dying_are_named_and_neither_healed_nor_lost(play):
    play.do(CAST, "down Odile -4")
    reply = play.do("night hp=all")
    assert reply.startswith("Play is halted for the night. DYING or due to die, so left as they are: Odile (2).")
    play.do("wait 10h")
    assert "DYING or due to die: Odile (2)." in play.do("morning")
    assert play.show("Odile") == Having(hp=0, death_in=360)
    assert not play.show("clock")["halted"]


def test_someone_with_an_open_doubt_is_named_and_rests(play):
    play.do(CAST, "hit Odile 1la", "hit Odile 1la")
    assert play.ask("night hp=1") == Having(dying=[], in_doubt=["Odile"])
    assert play.show("Odile")["hp"] == 4
    play.do("doubt 1 same")
    assert play.show("Odile")["hp"] == 5


@pytest.mark.parametrize(("news", "hp"), [("doubt 1 same", 3), ("heal Odile 2 -2", 2)])
def test_someone_who_proves_not_to_have_been_dying_has_had_the_nights_rest(play, news, hp):
    reply = play.do(CAST, "hit Odile 3la -3", "hit Odile 3la -3", "night hp=1")
    assert "gives 2 characters" in reply
    assert "no effect" not in reply
    play.do(news)
    assert play.show("Odile")["hp"] == hp


@pytest.mark.parametrize(("since", "is_halted"), [("wait 8h", True), ("wait 8h\nmorning", False)])
def test_undoing_a_night_in_the_morning_does_not_run_the_clocks_through_it(play, since, is_halted):
    play.do(CAST, "down Odile", "night hp=1", since, "undo")
    assert (play.show("Guy")["hp"], play.show("Odile")["death_in"]) == (1, 600)
    assert play.show("clock")["halted"] == is_halted
    play.do("night hp=2", "morning")
    assert (play.show("Guy")["hp"], play.show("Odile")["death_in"]) == (3, 600)


def test_a_late_report_from_before_the_night_is_healed_by_it_unless_it_left_them_dying(play):
    play.do(CAST, "night hp=all", "wait 5m", "hit Odile 2la -7", "down Rupert -7")
    assert play.show("Odile")["hp"] == 5
    assert play.show("Rupert") == Having(hp=0, status="dying", death_in=480)


def test_a_night_told_twice_gives_nothing_twice(play):
    play.do(CAST, "halt", "wait 1m", "night hp=1", "wait 1m")
    assert "It is night already" in play.refused("night hp=1").message
    play.do("morning", "wait 14h", "night hp=1")
    assert play.show("Guy")["hp"] == 3


def test_the_morning_names_the_afflicted_and_leaves_a_halted_scene_halted(play):
    play.do(CAST, "scene Ford Odile", "halt Ford", "afflict Guy Hemlock after 1h harm=1", "night", "wait 9h")
    assert "Still afflicted: Guy (1)." in play.do("morning")
    assert play.show("scenes")["scenes"] == [Having(name="Ford", halted=True)]
    assert play.do("morning") == "Play is running already."


@pytest.mark.parametrize(
    ("line", "reason"),
    [("night hp=lots", "whole number"), ("night 8h", "doesn't belong"), ("night drive=-1", "from 0")],
)
def test_what_makes_no_sense_is_refused(play, line, reason):
    play.do(CAST)
    assert reason in play.refused(line).message


def test_there_is_no_night_between_events(play):
    play.do(CAST, "event end")
    assert "use advance" in play.refused("night").message


def test_a_kept_file_with_a_walk_and_a_night_opens_whole(tmp_path):
    shutil.copy(KEPT / "walks-and-nights.toml", tmp_path / "zenda.toml")
    with Play(tmp_path) as play:
        assert play.show("Odile")["hp"] == 3
        assert play.show("Anna") == Having(side="Crown", available=False, scene="Ford")
        assert "which takes 1 minute 30 seconds" in play.do("scene Gate Anna", "plan send Anna to Odile")
