import pytest

from gm_companion.language.request import Request
from tests.play import Having


def test_undo_and_redo_outlast_a_restart_and_leave_the_clock_alone(play):
    play.do("add Guy", "hit Guy 2la", "wait 1m", "hit Guy 3b", "undo")
    assert play.show("Guy") == Having(hp=3)
    assert play.show("Guy")["wounds"][0] == Having(window=540)
    play.reopen("2027-05-01T14:03:00")
    play.do("redo")
    assert play.show("Guy") == Having(hp=0)
    assert play.wounds("Guy", "window") == [420, 480]
    play.do("remove Guy", "undo")
    assert play.show("Guy") == Having(hp=0, status="dying")


def test_mending_a_typo_does_not_restart_the_game(play):
    play.do("add Guy", "hit Guy 1b", "hit Guy 2la", "halt", "wait 4m", "undo")
    assert play.show("clock") == Having(halted=True)
    assert play.show("Guy") == Having(hp=4)
    assert play.wounds("Guy", "window") == [600]
    play.do("go", "wait 1m", "redo")
    assert play.show("Guy") == Having(hp=2)
    assert play.wounds("Guy", "window") == [540, 540]


def test_a_halt_typed_with_a_past_time_is_undone_like_any_other_entry(play):
    play.do("add Guy", "wait 5m", "halt -2", "undo")
    assert play.show("clock") == Having(halted=False)


def test_acknowledging_an_alarm_or_halting_leaves_redo_available(play):
    play.do("add Guy", "timer Fuse 1s", "hit Guy 1b", "undo", "wait 2s", "ack", "halt", "redo")
    assert play.show("Guy") == Having(hp=4)


def test_undo_and_redo_say_what_they_changed(play):
    assert "nothing to undo" in play.refused("undo").message
    assert play.do("add Guy", "hit Guy 3b", "undo").startswith("Undid e2 (Guy: Triple body)")
    assert play.do("redo").startswith("Redid e2 (Guy: Triple body)")


def test_a_new_change_ends_redo(play):
    play.do("add Guy", "undo", "add Anna")
    assert "nothing to redo" in play.refused("redo").message


def test_a_treatment_of_a_struck_wound_gives_nothing(play):
    play.do("add Guy", "hit Guy 2la", "hit Guy 2ra", "bind Guy", "void e2")
    assert play.show("Guy") == Having(hp=3)
    assert play.show("Guy")["wounds"][0] == Having(treated=False)


def test_retime_moves_a_wound_and_the_death_that_it_brings(play):
    play.do("add Guy", "down Guy", "wait 12m", "retime e2 -5")
    assert play.show("Guy") == Having(death_in=300)


def test_void_can_strike_one_wound_of_a_call(play):
    play.do("add Guy", "hit Guy 1b 2la 1ra", "void e2.2")
    assert play.wounds("Guy", "location") == ["body", "right-arm"]


def test_retime_keeps_the_distance_between_an_entrys_times(play):
    play.do("add Guy", "hit Guy 1b -3 1la -2", "retime e2 -6")
    assert play.wounds("Guy", "window") == [240, 300]


@pytest.mark.parametrize(("entry", "cause"), [("e1", "nothing timed"), ("e9", "no e9 yet"), ("Guy", "not an entry")])
def test_only_a_timed_entry_can_be_struck(play, entry, cause):
    play.do("add Guy")
    assert cause in play.refused(f"void {entry}").message


def test_a_removal_cannot_be_struck(play):
    play.do("add Guy", "add Anna", "hit Guy 1b", "bind Guy by Anna takes 3m", "remove Anna")
    assert "only undo" in play.refused("void e5").message


def test_striking_a_go_says_that_play_is_halted(play):
    assert "Play is HALTED" in play.do("halt", "wait 1m", "go", "wait 1m", "void e2")
    assert play.show("clock") == Having(halted=True)


def test_amend_corrects_the_last_wound_entered_and_keeps_its_time(play):
    play.do("add Guy", "hit Guy 1ra", "down Guy -4", "amend Guy 2la")
    assert play.show("Guy") == Having(hp=2, status="standing")
    assert play.show("Guy")["wounds"][1] == Having(grade=2, location="left-arm", window=360)


def test_amend_takes_a_wounds_number(play):
    play.do("add Guy", "hit Guy quin 1la", "amend Guy wound=1 5b")
    assert play.show("Guy") == Having(status="death-due")
    assert "no wound 3" in play.refused("amend Guy wound=3 1b").message


def test_the_chronicle_lists_what_happened_when_and_what_was_undone(play):
    play.do("add Guy", "wait 5m", "hit Guy 1b -4", "show Guy", "note The bridge is down", "undo")
    play.reopen()
    assert play.show("history")["entries"] == [
        Having(entry="e1", entered="14:00:00", happened=None, words="add Guy"),
        Having(entry="e2", entered="14:05:00", happened="14:01:00", words="hit Guy 1b -4", undone=False),
        Having(entry="e3", message="Note: The bridge is down", undone=True),
        Having(entry=None, words="undo"),
    ]


def test_a_line_names_its_author_and_is_found_by_them(play):
    play.do("add Guy")
    play.session.submit(Request("Guy 1la", author="Kit"))
    assert "(from Kit) 1 Guy: Single left arm" in play.do("show history")
    assert [entry["author"] for entry in play.show("history text=kit")["entries"]] == ["Kit"]


def test_a_hit_on_someone_called_note_is_no_note(play):
    play.do("add Note", "1 1b", "note a single candle")
    results = play.ask("search single")["results"]
    assert [each["id"] for each in results if each["group"] == "note"] == ["e3"]


def test_undo_says_what_was_done_whatever_arrows_were_typed(play):
    play.do("add Guy", "note ford → mill")
    assert play.do("undo") == "Undid e2 (note ford → mill)."
    play.do('Guy 1la place="ford → mill"')
    assert play.do("undo").startswith("Undid e3 (Guy: Single left arm, ford → mill).")


def test_the_board_concerns_only_those_who_had_a_part_whatever_they_are_called(play):
    play.do("add Guy", "add Guyon", "add Anna", "join 1 9", "join 2 5", "join 3 1", "next", "condition 2 Stunned")
    play.do("next", "next", "set 1 name=Gaston")
    words = [entry["words"] for entry in play.show("history who=1")["entries"]]
    assert words == ["add Guy", "join 1 9", "next", "set 1 name=Gaston"]
