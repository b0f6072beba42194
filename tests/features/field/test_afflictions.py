import pytest

from gm_companion.campaign import sealing
from tests.play import Having

HEMLOCK = "afflict Guy Hemlock after 5m every 2m harm=1"


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Guy", "add Anna", 'learn Anna "Bind Wounds" 3m')


def alarms(play):
    return [alarm["text"] for alarm in play.show("urgent")["alarms"]]


def test_someone_still_standing_has_a_death_clock(play):
    assert "will die of Hemlock in 23:00" in play.do(HEMLOCK)
    assert play.show("Guy") == Having(hp=5, status="standing", death_in=23 * 60)
    assert play.show("Guy")["afflictions"] == [Having(name="Hemlock", takes_hold_in=300, harm_in=300, every=120)]
    play.do("wait 13m")
    assert play.show("Guy") == Having(hp=0, status="dying", death_in=600, savable=False)
    play.do("wait 1h")
    assert play.show("Guy") == Having(hp=-5, status="death-due")


def test_one_that_wears_off_in_time_kills_nobody(play):
    play.do("afflict Guy Hemlock after 1m every 2m harm=1 lasts 8m")
    assert play.show("Guy")["death_in"] is None
    play.do("wait 1h")
    assert play.show("Guy") == Having(hp=1, afflictions=[])


def test_harm_is_a_wound_that_only_healing_mends(play):
    play.do("afflict Guy Venom harm=2")
    assert play.show("Guy")["wounds"] == [Having(severity=None, location="unknown", window=600, cause="Venom")]
    assert "beyond first aid" in play.refused("bind Guy").message
    assert "no hit" in play.refused("amend Guy 1b").message
    play.do("heal Guy 1 wound=1")
    assert play.show("Guy")["hp"] == 4


def test_harm_shifts_no_wound_s_number(play):
    play.do("afflict Guy Venom every 1m harm=1", "wait 30s", "hit Guy 1la", "wait 1m", "amend Guy 1ra")
    assert play.wounds("Guy", "location") == ["unknown", "right-arm", "unknown"]


def test_a_late_antidote_takes_back_a_death_even_once_the_poison_has_worn_off(play):
    play.do("afflict Guy Venom every 1m harm=1 lasts 6m", "wait 20m")
    assert play.show("Guy")["status"] == "death-due"
    play.do("dispel Guy Venom @14:01:30")
    assert play.show("Guy") == Having(status="standing", hp=3)
    play.do("undo")
    assert play.show("Guy")["status"] == "death-due"


def test_an_antidote_works_before_the_onset_and_on_every_dose(play):
    play.do(HEMLOCK)
    assert "another dose" in play.do(HEMLOCK)
    play.do("dispel Guy hem", "wait 1h")
    assert play.show("Guy") == Having(hp=5, afflictions=[])
    assert "was not under" in play.refused("dispel Guy Hemlock").message


def test_it_stops_with_its_victim_s_scene(play):
    play.do("scene Ford Guy", "afflict Guy,Anna Venom every 2m harm=1", "wait 1m", "halt Ford", "wait 4m")
    assert play.cast("hp") == [4, 2]
    play.do("scene none Guy", "wait 59s")
    assert play.show("Guy")["hp"] == 4
    play.do("wait 1s")
    assert play.show("Guy")["hp"] == 3


def test_no_harm_is_owed_for_the_time_that_death_was_due(play):
    play.do("afflict Guy Curse every 1h harm=1", "hit Guy 5b", "wait 150m")
    assert "more harm to come from Curse" in play.do("spare Guy")
    assert play.show("Guy")["afflictions"] == [Having(harm_in=30 * 60)]
    assert play.show("Guy")["hp"] == 1


@pytest.mark.parametrize("ending", ["recover Guy", "event end"])
def test_recovery_ends_one_that_has_done_nothing_yet(play, ending):
    play.do("event start", HEMLOCK, ending, "advance 1d")
    assert play.show("Guy") == Having(hp=5, afflictions=[])


def test_a_medic_who_is_dropped_gives_nothing_unless_an_antidote_came_in_time(play):
    play.do("down Guy", "bind Guy by Anna", "afflict Anna Venom after 1m harm=5", "wait 5m")
    assert play.cast("hp") == [0, 0]
    assert "Anna drops" in play.do("why Guy")
    play.do("dispel Anna Venom @14:00:30")
    assert play.cast("hp") == [1, 5]


def test_a_medic_s_own_medic_keeps_them_at_work(play):
    play.do("add Bob", "hit Anna 1la", "down Guy", "afflict Anna Venom after 2m harm=4", "bind Guy by Anna")
    play.do("bind Anna by Bob takes 1m", "wait 5m")
    assert play.cast("hp") == [1, 1, 5]
    play.do("stop Bob @14:00:30")
    assert play.cast("hp") == [0, 0, 5]


def test_whoever_is_dropped_loses_their_duel(play):
    play.do("duel Guy vs Anna", "afflict Guy Venom after 1m harm=5", "wait 2m")
    assert play.show("duel") == Having(over=True, winner="Anna")


def test_it_rings_as_it_takes_hold_and_as_it_drops_them(play):
    play.do(HEMLOCK, "wait 4m")
    assert alarms(play) == ["Hemlock takes hold of 1 Guy in 1:00"]
    play.do("wait 1m")
    assert alarms(play) == ["Hemlock has taken hold of 1 Guy"]
    play.do("ack", "wait 7m")
    assert alarms(play) == ["Hemlock drops 1 Guy in 1:00"]
    play.do("wait 1m")
    assert alarms(play) == ["Hemlock has dropped 1 Guy"]
    play.do("ack", "wait 9m")
    assert alarms(play) == ["1 Guy dies in 1:00"]


def test_the_rail_the_copy_down_list_and_why_foresee_it_and_the_players_do_not(play):
    play.do("join Guy 3", HEMLOCK, "wait 6m")
    (row,) = play.show("urgent")["rows"]
    assert row == Having(kind="affliction", left=7 * 60, text="Hemlock drops 1 Guy")
    assert "will die of Hemlock in 17:00" in row["detail"]
    copied = [(line["watch"], line["what"]) for line in play.show("deadlines")["deadlines"]]
    assert copied == [
        ("14:07:00", "loses 1 HP to Hemlock"),
        ("14:13:00", "FALLS to 0 HP from Hemlock"),
        ("14:23:00", "DIES of Hemlock"),
    ]
    assert "Unless Hemlock is dispelled, death falls due at 14:23" in play.ask("why Guy")["verdict"]
    assert "Hemlock" not in play.do("show public") + str(play.show("public"))


@pytest.mark.parametrize(("death", "hp"), [("permanent", -600), ("ten-minutes", -600), ("last-window", -995)])
def test_harm_every_second_for_an_age_comes_to_an_end(play, death, hp):
    play.do(f"rule death {death}", "afflict Guy Acid every 1s harm=1", "advance 1000y")
    assert play.show("Guy") == Having(status="death-due", hp=hp)
    assert len(play.ask("why Guy")["steps"]) < 40 or death == "last-window"


def test_limits_and_slips_are_refused(play):
    assert play.offers("afflict Guy Venom every 1m") == ["afflict Guy Venom every 1m harm=1"]
    play.refused("afflict Guy Venom every 0s harm=1")
    play.do(*(f"afflict Guy Curse{number}" for number in range(20)))
    assert "20 afflictions" in play.refused("afflict Guy Another").message


def test_it_can_be_moved_and_struck_out_in_the_chronicle(play):
    play.do("wait 10m", HEMLOCK)
    entry = play.show("Guy")["afflictions"][0]["entry"]
    play.do(f"retime {entry} -7")
    assert play.show("Guy")["hp"] == 3
    play.do(f"reassign {entry} to Anna")
    assert play.cast("hp") == [5, 3]
    play.do(f"void {entry}")
    assert play.show("Anna") == Having(hp=5, afflictions=[])


def test_it_goes_on_through_sealing_and_a_restart(play, monkeypatch):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
    play.do("afflict Guy Wasting every 1d harm=1", "advance 1d", "note A day", "advance 25h")
    before = play.show("Guy")
    play.reopen()
    assert not play.session.campaign.facts
    assert play.show("Guy") == before
    play.reopen()
    play.do("advance 1d")
    assert play.show("Guy")["hp"] == 1
    play.do("dispel Guy Wasting", "advance 1w")
    assert play.show("Guy")["hp"] == 1
