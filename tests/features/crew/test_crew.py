import pytest

from tests.play import Having


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Guy player=Tom", "add Bandit hp=3", "template Bandit", "remove Bandit")


def rung(play):
    return [alarm["text"] for alarm in play.show("urgent")["alarms"]]


def playing(play):
    return {member["name"]: member["playing"] for member in play.show("crew")["crew"]}


def test_a_wave_is_one_step(play):
    play.do("crew add Bob, Sue Smith")
    assert "Nobody is free to play Bandit 3" in play.do("wave Bandit x3 scene=Ford side=Rebels crew=free")
    assert play.show("Bandit 2") == Having(hp=3, scene="Ford", side="Rebels", player="Sue Smith", extra=True)
    play.do("undo")
    assert play.cast("name") == ["Guy"]
    assert play.show("scenes")["scenes"] == []


def test_a_wave_with_the_wrong_number_of_crew_adds_nobody(play):
    assert "2 names for 3 NPCs" in play.refused("wave Bandit x3 crew=Bob,Sue").message


def test_extras_fall_quietly_and_hold_up_no_ending(play):
    play.do("event start", "wave Bandit x3", "hit Bandit 1 1la", "down Bandit 2", "hit Bandit 3 3b", "wait 9m30s")
    assert rung(play) == []
    assert play.show("urgent")["rows"] == []
    assert play.show("deadlines")["deadlines"] == []
    assert "no effect" not in play.do("event end")
    assert play.cast("status") == ["standing", "standing", "dying", "death-due"]
    assert play.show("Bandit 1")["hp"] == 3


@pytest.mark.parametrize(
    "lines",
    [
        "wave Bandit x2\nrule extras ring",
        "wave Bandit x2\nset 2 extra=no",
        "wave Bandit x2\nset 2 name=Jussac",
        "wave Bandit x2\nset 2 provisional=yes",
        "wave Bandit x2\nset 2 npc=no",
        "wave Bandit",
        'add "Bandit 1" hp=3',  # As an earlier release stored a batch.
        "add Guest x2",
        "add Pupil x2 hp=3 player=Ann",
        "provisional 2 1la\nset 2 max-hp=3",
    ],
)
def test_whoever_may_matter_still_rings_and_needs_a_ruling(play, lines):
    play.do("event start", lines, "down 2", "wait 10m")
    assert len(rung(play)) == 1
    assert "due to die" in play.refused("event end").message


def test_only_an_npc_is_an_extra_or_respawns(play):
    play.do("provisional 9 1la", "set 9 max-hp=3")
    for who in ("Guy", "9"):
        play.refused(f"set {who} extra=yes")
        play.refused(f"respawn {who}")
        play.refused(f"crew assign {who} to Bob")


def test_respawning_leaves_nothing_of_the_life_before(play):
    play.do("wave Bandit scene=Ford", "afflict Bandit Venom after 1h harm=1", "spend Bandit drive", "hit Bandit 3la")
    play.do("cauterise Bandit by Guy takes 1m", "respawn Bandit")
    assert play.show("Bandit") == Having(hp=3, drive=5, wounds=[], lost_limbs=[], afflictions=[], scene="Ford")
    assert play.show("Guy")["busy"] == 0


@pytest.mark.parametrize(
    "late", ["hit Bandit 3b -4", "down Bandit -4", "dying Bandit -4", "afflict Bandit X harm=3 -4"]
)
def test_a_late_report_does_not_touch_the_new_life(play, late):
    play.do("wave Bandit", "wait 5m", "respawn Bandit", "wait 1m", "down Bandit", "wait 1m")
    before = play.show("Bandit")
    play.do(late)
    assert play.show("Bandit") == before


def test_a_late_respawn_keeps_the_hits_since(play):
    play.do("wave Bandit", "hit Bandit 3b", "dead Bandit", "wait 5m", "hit Bandit 1la", "respawn Bandit -2")
    assert play.show("Bandit") == Having(hp=2, status="standing")


def test_who_is_playing_what_and_who_is_free(play):
    play.do("crew add Bob,Sue", "add Innkeeper hp=4", "crew assign Innkeeper to bob", "wave Bandit x2 crew=Sue,Al")
    assert playing(play) == {"Al": ["Bandit 2"], "Bob": ["Innkeeper"], "Sue": ["Bandit 1"]}
    play.do("down Bandit 1", "crew release Bob")
    assert play.show("crew")["free"] == ["Bob", "Sue"]
    assert "Al is also playing Bandit 2" in play.do("crew assign Innkeeper to Al")
    play.do("respawn Bandit*", "crew remove Al")
    play.reopen()
    assert playing(play) == {"Bob": [], "Sue": ["Bandit 1"]}


def test_an_npc_earns_no_xp_for_having_crew_and_a_player_loses_none_for_being_crew(play):
    play.do("set Guy max-hp=6", "wave Bandit crew=Tom", "event start with Guy,Bandit", "event end xp=2")
    assert play.cast("xp") == [2, 0]
