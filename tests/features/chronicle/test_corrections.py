"""Correcting an old entry: what followed is kept, and what changed is said."""

import pytest

from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.features.chronicle.commands import reassign, void
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from tests.play import Having


def test_what_a_correction_changes_is_said_before_and_after(play):
    play.do("add Odile", "Odile 3b", "Odile 2la", "wait 11m")
    preview = play.session.preview(Request("void e3")).message
    assert play.show("Odile") == Having(status="death-due")
    assert "Odile is no longer due to die: 2 HP." in preview
    assert play.do("void e3") == preview


def test_a_request_names_an_entry_or_a_part_by_its_id(play):
    play.do("add Guy", "add Anna", "Guy 1la 1ra 1b")
    anna = play.session.campaign.cast[1]
    assert play.session.submit(void.request("e3.1")).words == "void e3.1"
    assert play.session.submit(reassign.request("e3", anna)).words == "reassign e3 2"
    assert play.wounds("Guy", "location") == []
    assert len(play.wounds("Anna", "location")) == 2
    for entry, why in [("e3.1", "nothing timed"), ("e9", "no e9 yet"), ("3", "not an entry")]:
        with pytest.raises(Refusal, match=why):
            play.session.submit(void.request(entry))


def test_a_death_or_a_window_that_only_moves_is_said_too(play):
    play.do("add Guy", "add Anna", "down Guy", "Anna 1la", "wait 3m")
    assert "Guy now dies in 5:00, not 7:00." in play.do("retime e3 -5")
    assert "Anna's Single left arm can be treated for 9:00." in play.do("retime e4 -1")
    assert "Anna's Single left arm is now past first aid." in play.do("retime e4 -11")


def test_a_ruling_that_has_lost_its_ground_is_pointed_out(play):
    play.do("add Guy", "down Guy", "wait 11m", "dead Guy")
    assert "it now seems that death had not fallen due" in play.do("retime e2 -5")


def test_a_hit_moves_to_the_right_person_with_its_time_and_place(play):
    play.do("add Odile", "add Guy", 'Odile 3b 2la -4 place="the ford"', "Odile 1rl")
    message = play.do("reassign e3 to Guy")
    assert "moved from Odile" in message and "Odile is no longer dying: 4 HP." in message
    assert play.show("Guy") == Having(hp=0, death_in=360, place="the ford")
    assert play.show("Odile") == Having(hp=4, place="")
    play.reopen()
    play.do("undo")
    assert play.cast("hp") == [-1, 5]


def test_a_moved_hit_is_graded_for_whoever_took_it(play):
    play.do("add Guy", "add Pip race=pixie", "Guy 4la", "reassign e3 Pip")
    assert play.wounds("Pip", "severity") == ["critical"]


@pytest.mark.parametrize(("flag", "hp", "said"), [("", 3, "e5 now has no effect"), ("with-aid", 4, "goes too")])
def test_the_aid_for_a_moved_hit_goes_with_it_only_if_asked(play, flag, hp, said):
    play.do("add Odile", "add Guy", "add Anna", "Odile 2la", "bind Odile by Anna takes 1m", "wait 2m")
    assert said in play.do(f"reassign e4 Guy {flag}")
    assert play.cast("hp") == [5, hp, 5]


def test_one_hit_of_a_call_on_several_is_named_by_its_part(play):
    play.do("add Odile", "add Guy", "add Anna", "down Odile,Guy")
    assert "e4.1 (Odile: down, no details) or e4.2 (Guy" in play.refused("reassign e4 Anna").message
    play.do("reassign e4.1 Anna")
    assert play.cast("status") == ["standing", "dying", "dying"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reassign e3 Odile", "Odile's already"),
        ("reassign e4 Guy", "no hit to move"),
        ("reassign e6 Odile", "blow in a duel"),
        ("reassign e3 Athos", "plays Fudging Blades"),
        ("amend e4 1b", "no hit to correct"),
        ("amend e3 1b", "Name the hit itself: e3.1"),
        ("amend Odile 1b 0b", "no such grade"),
        ("void e9", "It changed e3: correct that"),
    ],
)
def test_what_cannot_be_corrected_says_why(play, line, cause):
    play.do("add Odile", "add Guy", "Odile 1b 1la", "bind Odile", "duel Odile vs Guy", "touch Guy 1b", "end")
    play.do("add Athos blades", "retime e3 -1")
    assert cause in play.refused(line).message


def test_a_bare_down_is_filled_in_with_all_its_wounds_and_stays_one_entry(play):
    play.do("add Guy", "down Guy -4", "bind Guy -1", "amend e2 3b 2la 1rl")
    assert play.show("Guy") == Having(hp=0, status="dying")
    assert play.wounds("Guy", "window") == [360] * 3
    assert play.wounds("Guy", "treated") == [True, False, False]
    play.reopen()
    play.do("retime e2 -5")
    assert play.wounds("Guy", "window") == [300] * 3
    play.do("void e2")
    assert play.show("Guy") == Having(hp=5, wounds=[])


def test_an_added_wound_never_inherits_the_treatment_of_a_struck_one(play):
    play.do("add Guy", "Guy 1b 1la", "bind Guy wound=2", "void e2.2", "amend Guy 1b 1ra")
    assert play.wounds("Guy", "treated") == [False, False]


def test_a_payment_is_struck_from_both_purses_unless_it_has_been_spent(play):
    play.do("add Guy", "add Anna", "give Guy 10 farthings", "pay Guy 4 farthings to Anna")
    assert play.offers("void e3") == ["overrule void e3"]
    assert "Guy's purse" in play.do("void e4")
    assert play.cast("purse") == [10, 0]


def test_xp_is_struck_unless_spent_and_a_purchase_is_refused(play):
    play.do("add Guy", "xp Guy 10", "xp Guy 3", "buy Guy strength")
    for line in ("void e4", "void e4.2", "retime e4 -5"):
        assert "refund or undo" in play.refused(line).message
    assert "would be 7 short" in play.refused("void e2").message
    assert "Guy has 0 XP" in play.do("void e3")


def test_an_events_start_and_end_are_refused(play):
    play.do("add Guy", "event start Midwinter", "wait 1h", "event end")
    assert "started Midwinter" in play.refused("retime e2 -5").message
    assert play.offers("void e3") == ["undo"]


def test_what_an_entry_did_besides_is_said_to_stand(play):
    assert "sheet of Guy stands" in play.do("add Guy", "set Guy hp=3 technique=2", "void e2")
    assert play.show("Guy") == Having(hp=5, technique=2)


def test_the_history_is_filtered_by_character_and_text_and_marks_what_was_struck(play):
    play.do("add Guy", "add Anna", "Guy 1b", "Anna 1la", "bind Guy by Anna takes 1m", "note Café burnt", "void e4")
    entries = play.show("history who=Anna")["entries"]
    play.do("join Guy 2", "join Anna 1", "condition Guy Stunned")
    assert play.show("history 1 who=Anna")["entries"] == [Having(words="join Anna 1")]
    assert [(each["entry"], each["struck_out"]) for each in entries] == [
        ("e2", False), ("e4", True), ("e5", False), ("e7", False),
    ]  # fmt: skip
    assert [each["entry"] for each in play.show("history text=cafe")["entries"]] == ["e6"]
    assert [each["entry"] for each in play.show('history 1 who=Guy text="single body"')["entries"]] == ["e5"]


@pytest.fixture
def sealed(play):
    play.do("add Guy", "add Anna", "down Guy", "wait 11m", "hit Anna " + "1la " * 2, "heal Anna 2")
    play.do("add Extra x300", "spend Extra* drive", "advance 2d")
    play.session.seal()
    assert is_sealed(play.session.campaign, play.session.history.entry(3).changes()[0].after)
    return play


@pytest.mark.parametrize("line", ["void e3", "reassign e3 Anna", "amend Guy 1b", "amend e3 1b"])
def test_a_sealed_entry_is_reopened_to_be_corrected(sealed, line):
    with pytest.raises(Sealed):
        sealed.session.preview(Request(line))
    sealed.do(line)
    assert sealed.show("Guy") == Having(status="standing")


def test_a_sealed_death_is_told_in_full_and_other_sealed_stories_open_as_they_stood(sealed):
    assert "Death fell due at 14:10" in sealed.ask("why Guy")["verdict"]
    brief, whole = sealed.ask("why Anna"), sealed.ask("why Anna all")
    assert brief["earlier"] and [step["what"][:13] for step in brief["steps"]] == ["As Anna stood"]
    assert not whole["earlier"] and "healed by 2" in str(whole["steps"])
    assert "e4" not in sealed.session.campaign.facts


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("line", ["void e3", "amend Guy 1b", "overrule void e3"])
def test_a_script_and_the_window_both_reopen(sealed, line, live):
    sealed.live = live
    sealed.reopen()
    sealed.do(line)
    assert sealed.show("Guy") == Having(status="standing")


def test_an_entry_that_was_struck_out_stays_so_once_its_time_is_sealed(play):
    play.do("add Guy", "hit Guy 1b", "hit Guy 1la", "hit Guy 1ra", "void e2", "void e3", "undo")
    play.do("add Extra x300", "spend Extra* drive", "advance 2d")
    play.session.seal()
    assert "e4" not in play.session.campaign.facts
    play.reopen()
    assert [each["entry"] for each in play.show("history")["entries"] if each["struck_out"]] == ["e2"]


def test_a_hit_that_became_the_details_of_a_down_is_not_told_as_struck_out(play):
    play.do("add Guy", "down Guy", "Guy 3b", "Guy 2la")
    assert play.show("history")["entries"][2] == Having(struck_out=False, corrected="made the details of e2")
    assert "struck out" not in play.do("why Guy")
