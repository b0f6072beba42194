"""What an event, or a day of play, has settled stays settled."""

import shutil

import pytest

from gm_companion.campaign import sealing
from tests.play import Having

PASSING_TIME = {
    "an event's end": ["event end unhealed Guy", "wait 30d"],
    "an event's end, this instant": ["event end unhealed Guy"],
    "two days": ["wait 2d"],
    "an advance": ["advance 2d"],
}


@pytest.fixture(params=["unsealed", "sealed", "sealed, in the file alone"])
def reopen(request, play, monkeypatch):
    if request.param != "unsealed":
        monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))

    def again():
        play.close()
        if request.param.endswith("alone"):
            shutil.rmtree(play.history)
        play.reopen()

    return again


@pytest.mark.parametrize("passing", PASSING_TIME)
@pytest.mark.parametrize("change", ["trade Guy reason strength 2", "set Guy race=pixie", "set Guy max-hp=4"])
def test_a_smaller_sheet_makes_no_old_wound_fatal(play, reopen, passing, change):
    play.do("add Guy", "event start with *", "Guy 4b", "heal Guy 2", *PASSING_TIME[passing])
    reopen()
    play.do(change)
    assert play.show("Guy") == Having(hp=2, max_hp=4, death_in=None)
    assert play.wounds("Guy", "severity") == ["grave"]
    play.do("undo")
    assert play.show("Guy") == Having(hp=3, max_hp=5)


@pytest.mark.parametrize("passing", PASSING_TIME)
def test_a_larger_sheet_regrows_no_arm(play, reopen, passing):
    play.do("add Guy", "event start with *", "Guy 5la", "cauterise Guy", *PASSING_TIME[passing])
    reopen()
    play.do("set Guy strength=7", "set Guy strength=9")
    reopen()
    assert play.show("Guy") == Having(lost_limbs=["left-arm"], hp=3, max_hp=7)


def test_a_refund_leaves_the_wounds_that_the_stat_was_had_for(play, reopen):
    play.do("add Guy xp=10", "buy Guy strength", "event start with *", "Guy 5b", "event end", "wait 30d")
    reopen()
    play.do("refund Guy")
    assert play.show("Guy") == Having(status="standing", hp=5, max_hp=5, xp=10)


def test_a_refund_on_the_day_is_a_correction(play):
    play.do("add Guy xp=10", "Guy 4la", "buy Guy strength", "Guy 1ra", "refund Guy")
    assert play.show("Guy") == Having(hp=0, max_hp=5, lost_limbs=[])


@pytest.mark.parametrize("between", [["event end", "event start"], ["advance 2d"], ["wait 25h"]])
def test_one_correction_regrades_today_and_leaves_the_past(play, between):
    play.do("add Guy", "event start with *", "Guy 5la", "cauterise Guy", "heal Guy 4", *between, "Guy 5ra")
    play.do("set Guy race=troll")
    assert play.show("Guy") == Having(lost_limbs=["left-arm"], hp=1, max_hp=6)


def test_a_late_report_from_an_ended_event_is_graded_as_the_sheet_then_was(play):
    play.do("add Guy", "event start with *", "wait 1h", "event end", "set Guy race=troll", "Guy 5la -1", "spare Guy")
    assert play.show("Guy") == Having(lost_limbs=["left-arm"], hp=6)


def test_a_night_brings_the_dawn(play):
    play.do("add Guy", "Guy 4la", "advance 11h")
    assert play.show("Guy") == Having(disabled=["left-arm"])
    assert "Dawn comes" in play.do("advance 12h")
    assert play.show("Guy") == Having(disabled=[])
    play.do("void e4")
    assert play.show("Guy") == Having(disabled=["left-arm"])


@pytest.fixture
def ended(play):
    play.do("add Anna", "add Bob", "add Cora", "event start with Anna,Bob", "wait 30m", "event end", "wait 5m")
    return play


@pytest.mark.parametrize("line", ["Bob 2la", "Bob 2la -4", "down Bob", "Bob 1b -6 2la", "Bob 2la -40"])
def test_between_events_a_hit_needs_a_time_inside_one(ended, line):
    assert "No event is under way" in ended.refused(line).message
    assert "Overruled" in ended.do(f"overrule {line}")


def test_a_hit_is_not_retimed_out_of_its_event(ended):
    ended.do("Bob 2la -6")
    assert "No event is under way" in ended.refused("retime e6 -1").message


@pytest.mark.parametrize("who", ["Anna", "Cora"])
@pytest.mark.parametrize(
    "rescue", [["spare {}"], ["heal {} 2"], ["dead {}", "spare {}"], ["event start", "wait 1m", "spare {}"]]
)
def test_whoever_is_saved_after_a_late_report_recovers_with_the_rest(ended, who, rescue):
    ended.do(f"{who} 3b 3la -6")
    assert ended.show(who) == Having(status="dying")
    assert "recovers with the rest" in ended.do(*(line.format(who) for line in rescue))
    assert ended.show(who) == Having(hp=5, fatigue=5, wounds=[])


def test_a_late_report_of_someone_who_never_checked_in_is_healed_too(ended):
    ended.do("Cora 2la -6", "provisional 40 1b -6", "Cora 1ra -7", "void e6")
    assert ended.cast("hp") == [5, 5, 5, 5]


def test_someone_left_dying_at_the_end_recovers_once_spared(play):
    play.do("add Guy", "event start with *", "down Guy", "overrule event end", "spare Guy")
    assert play.show("Guy") == Having(hp=5)


def test_someone_left_unhealed_on_purpose_stays_so(play):
    play.do("add Guy", "event start with *", "Guy 3la", "wait 5m", "event end unhealed Guy", "Guy 2ra -1", "spare Guy")
    assert play.show("Guy") == Having(hp=1)


def test_sparing_in_the_next_event_heals_nothing(ended):
    ended.do("event start", "down Anna", "spare Anna")
    assert ended.show("Anna") == Having(hp=1)


@pytest.mark.parametrize("passing", PASSING_TIME)
def test_a_sheet_edited_by_hand_regrades_nothing_settled(play, reopen, passing):
    play.do("add Guy", "event start with *", "Guy 4b", "heal Guy 2", *PASSING_TIME[passing])
    reopen()
    play.path.write_text(play.path.read_text("utf-8").replace('name = "Guy"', 'name = "Guy"\nrace = "pixie"'), "utf-8")
    for _ in range(3):
        play.reopen()
        assert play.show("Guy") == Having(hp=2, max_hp=4, death_in=None)
        play.do("place Guy the barn", "place Guy")


def test_a_sheet_edited_by_hand_regrades_today_for_good(play):
    play.do("add Guy", "Guy 5la")
    play.close()
    play.path.write_text(play.path.read_text("utf-8").replace('name = "Guy"', 'name = "Guy"\nrace = "troll"'), "utf-8")
    play.live = True
    play.reopen()
    play.reopen("2027-05-09T14:00:00")
    assert play.show("Guy") == Having(hp=1, lost_limbs=[])
