"""Scenes: who is in which, and whose clock a halt stops."""

import json
import shutil
from pathlib import Path

import pytest

from gm_companion.campaign import sealing
from gm_companion.features.clock.commands import halt
from gm_companion.rules.refusal import Refusal
from gm_companion.session.watch import Watch
from tests.play import Having, Play
from tests.storage.copies.laptops import Laptop, part


@pytest.fixture
def fights(play):
    """Odile is dying at the Ford and Guy at the Gate, with ten minutes each. Anna is a medic, in no scene."""
    play.do("add Odile", "add Guy", "add Anna", 'learn Anna "Bind Wounds" 3m', "wait 10m")
    play.do("scene Ford Odile", "scene Gate Guy", "down Odile,Guy")
    return play


def left(play):
    return play.cast("death_in")[:2]


def last(play):
    return f"e{play.session.history.last_entry}"


def test_one_fight_is_halted_and_the_other_goes_on(fights):
    fights.do("timer Fuse 5m scene=Ford", "wait 1m")
    assert "Stopped: Odile and the timer Fuse" in fights.do("halt Ford for a twisted ankle")
    fights.do("wait 3m")
    assert left(fights) == [540, 360]
    assert fights.show("timer Fuse") == Having(left=240, scene="Ford")
    assert fights.show("clock") == Having(halted=False)
    assert fights.show("scenes")["scenes"] == [
        Having(name="Ford", halted=True, members=["Odile"], timers=["Fuse"], reason="a twisted ankle"),
        Having(name="Gate", halted=False, members=["Guy"], reason=None),
    ]
    fights.do("go Ford", "wait 1m")
    assert left(fights) == [480, 300]


@pytest.mark.parametrize(
    "line",
    ["halt Ford -4..-1 for a lost shoe", "halt ford for a lost shoe -4..-1", 'halt Fo @14:11..14:14 for "a lost shoe"'],
)
def test_a_late_halt_takes_its_time_before_or_after_its_reason(fights, line):
    fights.do("wait 5m", line)
    assert left(fights) == [480, 300]
    assert "Ford is halted until 14:14, for 3 minutes (a lost shoe)." in fights.do("why Odile")
    assert "halted" not in fights.do("why Guy")


@pytest.mark.parametrize("line", ["halt", "halt everything", "halt the game for rain"])
def test_a_halt_with_no_scene_stops_every_scene(fights, line):
    fights.do(line, "wait 1m")
    assert left(fights) == [600, 600]


def test_a_medic_who_walks_into_a_halted_scene_is_said_to(fights):
    fights.do("halt the ford")
    assert "Anna is now in Ford, which is HALTED." in fights.do("bind Odile by Anna")


def test_a_scene_may_have_for_in_its_name(fights):
    fights.do("scene rename Ford to Fight for the Ford", "halt Fight for the Ford for rain")
    assert fights.show("scenes")["scenes"][0] == Having(name="Fight for the Ford", reason="rain")


def test_what_could_be_misread_is_refused(fights):
    assert fights.offers("halt Frod") == ["halt Ford"]
    assert fights.offers("halt Ford for 5 minutes")[0] == "halt Ford -5m..now"
    assert fights.offers("halt 4") == ["halt -4m"]
    assert "scene and then who" in fights.refused("scene Odile").message
    assert "real timer" in fights.refused("timer Lunch 5m real scene=Ford").message
    assert "There is no scene" in fights.refused("timer Fuse 5m scene=Mill").message
    assert "already" in fights.refused("scene rename Ford to gate").message


@pytest.mark.parametrize("span", [(), (1,), (1, 2, 3), ("a", None), (None, None), 5, "ab", (0.5, None)])
def test_a_request_with_a_misshapen_span_is_refused(fights, span):
    with pytest.raises(Refusal):
        fights.session.submit(halt.request(span=span))


def test_resuming_the_game_leaves_a_halted_scene_halted_and_says_so(fights):
    fights.do("halt Ford", "wait 1m", "halt", "wait 1m")
    outcome = fights.session.run("go")
    assert "Ford is still halted." in outcome.message
    assert [offer.line for offer in outcome.offers] == ["go Ford"]
    fights.do("wait 1m", "halt")
    assert left(fights) == [600, 480]
    assert "The whole game is still halted." in fights.do("go Ford")


def test_a_reason_can_follow_the_halt_and_a_second_halt_changes_nothing(fights):
    fights.do("halt Ford", "wait 1m", "halt Ford for a wasp", "halt Ford")
    assert fights.show("scenes")["scenes"][0] == Having(reason="a wasp")
    assert len(fights.session.campaign.tables["clock"]) == 1


def test_a_medic_joins_the_patient_and_the_two_move_together_until_it_ends(fights):
    fights.do("bind Odile by Anna", "wait 1m", "halt Ford", "wait 9m")
    assert fights.show("Anna") == Having(busy=120, scene="Ford")
    assert "Odile is now in Gate." in fights.do("scene Gate Anna")
    fights.do("wait 2m", "scene none Odile")
    assert fights.cast("scene") == [None, "Gate", "Gate"]
    assert fights.show("Odile") == Having(hp=1)
    assert "Odile is now in Gate" in fights.do("why Odile")


def test_a_late_hit_on_the_medic_unties_them(fights):
    fights.do("bind Odile by Anna", "wait 2m", "scene Gate Odile", "down Anna -1")
    assert fights.cast("scene") == ["Gate", "Gate", "Ford"]
    fights.do("undo")
    assert fights.cast("scene") == ["Gate", "Gate", "Gate"]


def test_duellists_keep_their_own_scenes(play):
    play.do("add Guy weapon=rapier technique=2", "add Odile weapon=rapier technique=2", "duel Guy vs Odile")
    play.do("scene Ford Guy")
    assert play.cast("scene") == ["Ford", None]


@pytest.mark.parametrize(("halted", "lasts"), [("Ford", 540), ("Gate", 420)])
def test_a_spell_is_cast_on_the_casters_clock_and_lasts_on_the_targets(play, halted, lasts):
    """Three minutes' work and a spell of ten, with two minutes' halt during the work, and three during the spell."""
    play.do(
        "add Anna", "add Guy", "ability Ward 3m lasts=10m", "learn Anna Ward 3m", "scene Ford Anna", "scene Gate Guy"
    )
    play.do("use Anna Ward on Guy", "wait 1m", f"halt {halted}", "wait 1m")
    assert play.show("Guy")["effects"] == {}
    play.do("wait 1m", f"go {halted}", "wait 3m")
    assert play.show("Guy")["effects"] == {"Ward": lasts}
    play.reopen()
    assert play.show("Guy")["effects"] == {"Ward": lasts}


def test_a_spell_waits_for_a_caster_who_is_carried_into_a_halted_scene(play):
    play.do("add Anna", "add Guy", "ability Ward 3m lasts=10m", "learn Anna Ward 3m", "scene Ford", "halt Ford")
    play.do("use Anna Ward on Guy", "wait 1m", "scene Ford Anna", "wait 20m")
    assert play.show("Guy")["effects"] == {}
    play.do("go Ford", "wait 3m")
    assert play.show("Guy")["effects"] == {"Ward": 540}


def test_a_timer_that_moves_keeps_what_was_left(fights):
    fights.do("timer Fuse 5m scene=Ford", "halt Ford", "wait 4m", "scene timer Fuse to Gate -1")
    assert fights.show("timer Fuse") == Having(left=240, scene="Gate")


def test_closing_a_scene_ends_its_halt_and_one_undo_takes_it_back(fights):
    fights.do("timer Fuse 5m scene=Ford", "halt Ford", "wait 1m", "scene close Ford", "wait 1m")
    assert [each["name"] for each in fights.show("scenes")["scenes"]] == ["Gate"]
    assert (left(fights), fights.show("timer Fuse")["left"]) == ([540, 480], 240)
    assert "Ford is HALTED now." in fights.do("undo")
    assert left(fights) == [600, 480]


def test_a_closed_scene_takes_a_late_halt_and_can_be_opened_again(fights):
    fights.do("wait 5m", "scene close Ford", "halt Ford -3..-1")
    assert left(fights) == [420, 300]
    assert "open again" in fights.do("scene ford Guy")


def test_an_events_end_closes_every_scene(play):
    play.do("add Guy", "event start", "scene Ford Guy", "timer Fuse 5m scene=Ford", "halt Ford")
    assert "Closed 1 scene: Ford." in play.do("event end")
    play.do("wait 1d", "event start", "down Guy", "wait 1m")
    assert (play.show("scenes")["scenes"], play.show("Guy")) == ([], Having(scene=None, death_in=540))
    assert play.show("timer Fuse") == Having(left=240, scene=None)


def test_undoing_the_making_of_a_halted_scene_stops_nobody(play):
    play.do("add Guy", "down Guy", "scene Ford Guy", "halt Ford", "wait 1m", "undo")
    assert play.show("Guy") == Having(scene=None, death_in=540)
    play.reopen()
    assert play.session.notices() == []
    play.do("redo")
    assert play.show("Guy") == Having(scene="Ford", death_in=600)


def test_a_halt_of_the_wrong_scene_is_corrected_with_its_resume(fights):
    fights.do("halt Ford for a wasp")
    entry = last(fights)
    fights.do("wait 2m", "go Ford", "wait 1m", f"amend halt {entry} scene=Gate")
    assert left(fights) == [420, 540]
    fights.do(f'amend halt {entry} scene=none @14:10..14:11 for "a bee"')
    assert left(fights) == [480, 480]
    row = next(each for each in fights.show("history")["entries"] if each["entry"] == entry)
    assert row["corrected"] == "now the whole game; until 14:11:00; reason changed"
    fights.do("undo", "undo")
    assert left(fights) == [540, 420]


def test_a_halt_cannot_be_corrected_to_begin_after_its_end(fights):
    fights.do("halt Ford")
    entry = last(fights)
    fights.do("wait 2m", "go Ford", "wait 2m")
    assert "ended at 14:12" in fights.refused(f"amend halt {entry} -1").message


def test_a_move_is_corrected_retimed_and_struck_out(fights):
    fights.do("halt Gate", "wait 2m", "scene none Odile")
    entry = last(fights)
    fights.do("wait 2m", f"amend scene {entry} Gate")
    assert left(fights) == [480, 600]
    fights.do(f"retime {entry} -3")
    assert left(fights) == [540, 600]
    fights.do(f"void {entry}")
    assert fights.show("Odile") == Having(scene="Ford", death_in=360)


def test_a_place_that_names_a_scene_offers_it_from_when_the_call_was(fights):
    fights.do("wait 5m")
    assert [offer.line for offer in fights.session.run("place Anna,Odile by the ford").offers] == ['scene "Ford" 3']
    assert not fights.session.run("place Anna at Oxford").offers
    offers = fights.session.run('hit Anna 1b -2 place="under the gate"').offers
    assert 'scene "Gate" 3 @14:13' in [offer.line for offer in offers]


def test_the_rail_the_alarms_and_the_next_wake_up_know_whose_clock_is_stopped(fights):
    fights.do("wait 1m", "heal Guy 5", "hit Guy 1b", "down Guy", "halt Ford")
    rows = fights.show("urgent")["rows"]
    assert rows == [Having(scene="Gate", halted=False), Having(halted=True, detail="needs 1 HP · Ford halted")]
    watch = Watch()
    watch.look(fights.session.present())
    assert watch.next_ring.at == fights.clock.wall() + 540_000
    fights.do("wait 20m")
    assert [alarm["text"] for alarm in fights.show("urgent")["alarms"]] == ["2 Guy is due to die"]


def test_the_copy_down_list_gives_no_watch_time_in_a_halted_scene(fights):
    fights.do("wait 1m", "halt Ford for a real injury", "wait 1m")
    sheet = fights.show("deadlines")["deadlines"]
    assert sheet == [Having(watch="14:20:00", scene="Gate"), Having(watch=None, left=540, note="Ford halted")]
    assert "HALTED: Ford since 14:11" in fights.do("show deadlines")


def test_coming_back_tells_only_of_the_clocks_that_ran(fights):
    fights.do("halt Ford", "halt Gate", "wait 2m", "go Gate")
    fights.reopen("2027-05-01T14:40:00")
    deaths = [each for each in fights.show("meanwhile")["fell"] if each["kind"] == "death"]
    assert [(each["time"][11:19], each["text"]) for each in deaths] == [("14:22:00", "2 Guy is due to die")]


def test_why_dates_a_death_by_the_scenes_that_they_were_in(fights):
    fights.do("halt Ford", "wait 2m", "scene Gate Odile", "wait 11m", "scene Ford Odile", "wait 5m")
    assert "Death fell due at 14:22" in fights.ask("why Odile")["verdict"]


def test_neither_players_nor_print_nor_export_are_told_a_reason(fights, tmp_path):
    fights.do("event start", "timer Fuse 5m scene=Ford", "halt Ford for asthma", "halt -2..-1 for asthma")
    entry = last(fights)
    assert "asthma" not in fights.do("undo") + fights.do("redo") + fights.do(f"retime {entry} -3")
    fights.do(f"amend halt {entry} for more asthma", f"export chronicle {tmp_path / 'told.md'}")
    public = fights.show("public")
    assert public == Having(halted=False, scene_halted=True, timers=[Having(name="Fuse", scene_halted=True)])
    assert "Ford" not in json.dumps(public)
    for text in (json.dumps(public), fights.do("show deadlines"), (tmp_path / "told.md").read_text("utf-8")):
        assert "asthma" not in text


def test_the_halt_of_a_scene_that_is_out_of_sight_is_not_shown_to_players(fights):
    fights.do("hide Odile", "halt Ford")
    assert "scene_halted" not in fights.show("public")


def test_the_file_alone_keeps_a_sealed_scenes_clocks(fights, monkeypatch):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
    fights.do("timer Fuse 5m scene=Ford", "halt Ford", "wait 2m", "go Ford", "wait 1m", "halt Ford", "wait 1m")
    fights.do("scene Ford Anna", "wait 2d")
    fights.reopen()
    assert not fights.session.campaign.facts.keys() - {"e7.2", "e7"}
    fights.close()
    shutil.rmtree(fights.history)
    fights.reopen()
    fights.do("go Ford", "wait 1m")
    assert fights.show("Odile") == Having(scene="Ford", death_in=480)
    assert fights.show("timer Fuse") == Having(scene="Ford", left=180)


def test_a_scene_can_be_typed_into_the_file_and_deleted_from_it(tmp_path):
    with Laptop(tmp_path / "a") as laptop:
        laptop.sit("add Guy", "down Guy", "wait 4m")
        then = laptop.session.present().moment.local(laptop.clock.wall() - 120_000).isoformat()
        laptop.append(
            f'\n[[scenes]]\nname = "Old Mill"\n\n[[facts]]\nkind = "move"\nat = {then}\nwho = "Guy"\n'
            f'scene = "old mill"\n\n[[clock]]\nkind = "halt"\nat = {then}\nscene = "Old Mill"\n'
        )
        laptop.sit()
        assert laptop.show("Guy") == Having(scene="Old Mill", death_in=480)
        laptop.edit("[[scenes]]", "[[my_scenes]]")
        laptop.sit()
        assert laptop.show("Guy") == Having(scene=None, death_in=240)


def test_a_scene_made_on_two_laptops_is_one_scene(tmp_path):
    with Laptop(tmp_path / "a") as home, Laptop(tmp_path / "b", home.clock) as away:
        at_home = "scene Ford Odile\ntimer Fuse 1h\nscene timer Fuse to Ford\nhalt Ford"
        part(home, away, "add Odile\nadd Guy\nadd Anna", at_home, "scene Gate Anna\nscene Ford Guy")
        assert home.clashes == []
        scenes = {each["name"]: each for each in home.show("scenes")["scenes"]}
        assert scenes == {
            "Ford": Having(members=["Odile", "Guy"], timers=["Fuse"], halted=True),
            "Gate": Having(members=["Anna"], halted=False),
        }


def test_a_kept_file_with_scenes_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "storage" / "kept" / "scenes.toml", tmp_path / "zenda.toml")
    with Play(tmp_path, "2027-05-01T14:03:00+00:00") as play:
        assert play.cast("scene") == ["Ford", "Gate", "Ford"]
        assert left(play) == [540, 480]
        assert play.show("timer Fuse") == Having(left=240, scene="Ford")
        assert [each["reason"] for each in play.show("scenes")["scenes"]] == ["a twisted ankle", None]


def test_a_duel_goes_on_while_the_poisoned_duellists_scene_is_halted(play):
    play.do("add Guy", "add Odile", "duel Guy vs Odile", "afflict Guy Hemlock after 2m harm=5", "scene Ford Guy")
    play.do("wait 1m", "halt Ford", "wait 10m")
    assert play.session.present().condition("odile").duel
    play.do("go Ford", "wait 1m")
    assert [play.session.present().condition(who).bout.winner for who in ("guy", "odile")] == ["odile", "odile"]
