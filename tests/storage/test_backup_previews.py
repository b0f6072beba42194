"""A backup's preview tells of each kind of record in words, and never by its keys or ids."""

import pytest

SET_UP = ("add Guy", "add Athos blades", "add Jussac blades", "cue Toast at 21:00", "backup")


def preview(play, *lines):
    play.do(*SET_UP, *lines)
    return [tuple(row.values()) for row in play.ask("backup preview 1")["changes"]]


@pytest.mark.parametrize(
    ("line", "what", "words"),
    [
        ("cue Ambush at day 2 14:30 place=Ford", "Cue Ambush", "Day 2, 14:30; place: Ford"),
        ("cue Poison 20m after Toast", "Cue Poison", "20 minutes after Toast"),
        ("fire Toast", "Cue Toast", "fired at 14:00"),
        ("overrule pay Guy 2 marks", "Payment e5", "2 Marks from Guy at 14:00"),
        ("xp Guy 3", "XP e5 (Guy)", "+3 XP at 14:00"),
    ],
)
def test_a_record_that_would_go(play, line, what, words):
    assert (what, words, "(not there)") in preview(play, line)


def test_a_cue_that_was_moved(play):
    ((what, now, then),) = preview(play, "delay Toast 5m")
    assert (what, now, then) == ("Cue Toast: put off by", "5 minutes", "(none)")


def test_a_duel_and_the_board_are_told_as_wholes(play):
    rows = preview(play, "join Athos 5", "duel Athos vs Jussac")
    assert [now[:15] for _, now, _ in rows] == ["Athos at 5", "Athos vs Jussac"]


def test_a_tarafore_wound_has_its_name(play):
    play.do("add Rick stunts", "add Imp stunts", "duel Rick vs Imp on Fighter", "backup", "roll +2")
    assert ("Imp: wounds", "Grievous wound", "(none)") in [
        tuple(row.values()) for row in play.ask("backup preview 1")["changes"]
    ]
