"""The current duel is the looker's own, and no undo step."""

import pytest

from gm_companion.campaign.history import Line, packed
from gm_companion.campaign.records import Change, Focus
from gm_companion.language.request import Request
from gm_companion.session.session import Session
from tests.play import Having, Play


@pytest.fixture
def three(play):
    play.do("add A blades", "add B blades", "add C stunts", "add D stunts", "add E", "add F")
    play.do("duel A vs B", "duel C vs D on Fighter", "duel E vs F")
    return play


def current(session, phone=""):
    sides = session.submit(Request("show duel", phone=phone)).data["sides"]
    return "".join(name for side in sides for name in side)


def after(play, *lines):
    play.do(*lines)
    return current(play.session)


def test_looking_is_no_entry_and_leaves_undo_and_redo_alone(three):
    three.do("note one", "note two", "undo")
    lines = len(three.session.history.shown)
    outcome = three.session.run("duel A")
    assert (outcome.kind, outcome.changes, len(three.session.history.shown)) == (None, [], lines)
    assert "two" in three.do("redo")
    assert "two" in three.do("undo")
    assert current(three.session) == "AB"


@pytest.mark.parametrize("stop", [Play.close, Play.crash])
def test_it_is_remembered_between_sittings(three, stop):
    three.reopen()
    three.do("duel C")
    stop(three)
    three.reopen()
    assert current(three.session) == "CD"


@pytest.mark.parametrize(
    ("moves", "duel"),
    [
        (["duel A", "roll 1 0"], "AB"),
        (["stance B defensive"], "AB"),
        (["duel C", "roll 1"], "CD"),
        (["touch F"], "EF"),
        (["desperate E"], "EF"),
        (["end A"], "AB"),
        (["end E"], "EF"),
    ],
)
def test_undoing_or_redoing_a_move_shows_the_duel_that_it_was_in(three, moves, duel):
    elsewhere = "duel A" if duel == "CD" else "duel C"
    assert after(three, *moves, elsewhere, "undo") == duel
    assert after(three, elsewhere, "redo") == duel


def test_undoing_a_start_goes_back_to_another_duel_while_there_is_one(three):
    assert after(three, "undo") == "CD"
    assert after(three, "undo") == "AB"
    three.do("undo")
    assert "no duel yet" in three.refused("show duel").message
    assert [after(three, "redo") for _ in range(3)] == ["AB", "CD", "EF"]


def test_undoing_a_start_that_turned_from_nowhere_finds_a_duel_under_way(three):
    three.do("add G", "add H", "end", "duel E vs G", "undo")
    assert three.show("duel") == Having(sides=[["E"], ["F"]], over=True)
    three.session.submit(Request("duel G vs H", phone="Kit"))
    assert after(three, "duel G", "undo") == "CD"


def test_a_rematch_undone_and_redone(three):
    three.do("wound B incapacitated", "add G blades", "duel C", "duel A vs G")
    assert after(three, "undo") == "CD"
    assert after(three, "duel B", "redo") == "AG"


def test_the_duel_that_came_up_with_a_turn_goes_with_it(three):
    assert after(three, "join E 9", "join A 5", "next") == "AB"
    assert after(three, "undo") == "EF"
    assert after(three, "duel C", "redo") == "AB"


def test_a_look_that_an_old_journal_has_as_an_entry_still_undoes(three):
    session = three.session
    look = Change("duel", "duel", session.campaign.focus, Focus(tabletop="e7"))
    line = Line(0, "entry", session.present().moment.at, entry=10, words="duel A", records=packed([look]))
    session._persistence.keep(line, session.campaign.applied([look]))
    three.reopen()
    assert current(three.session) == "AB"
    assert three.do("duel C", "undo").startswith("Undid e10")
    assert current(three.session) == "EF"
    assert after(three, "redo") == "AB"


def test_each_phone_has_their_own(three):
    session = three.session
    assert current(session, "Kit") == "EF"
    session.submit(Request("duel A", phone="Kit"))
    session.submit(Request("stance B defensive", phone="Mo"))
    session.submit(Request("roll 3 0", phone="Kit"))
    assert (current(session), current(session, "Mo")) == ("EF", "AB")
    assert (after(three, "duel C"), current(session, "Kit")) == ("CD", "AB")
    assert session.submit(Request("show duel", phone="Mo")).data == Having(round=1)
    three.reopen()
    assert current(three.session) == "CD"


@pytest.mark.parametrize("live", [True, False])
def test_someone_who_may_only_read_can_look_and_moves_nobody_else(three, live):
    with Session(three.path, three.clock, live=live) as reader:
        reader.run("duel A")
        assert reader.read_only
        assert (current(reader), current(three.session)) == ("AB", "EF")
        assert reader.present().campaign is reader.present().campaign
