"""Sealing changes the size of the file, and nothing else that anyone can see."""

import shutil
from random import Random

import pytest

from gm_companion.campaign import sealing
from gm_companion.campaign.tables.baselines import Baseline, OldBout, OldEffect, OldTask, OldWound
from gm_companion.rules.lace.condition import Bout, Condition, Effect, Task
from gm_companion.rules.lace.wounds import Wound
from gm_companion.rules.refusal import Refusal
from tests.play import Having, Play

POOLS = "hp", "fatigue", "drive"
CAST = """
add Guy weapon=rapier technique=3 xp=50
add Odile weapon=rapier technique=2
add Anna
learn 1,2,3 "Bind Wounds" 3m
learn 1,2,3 Cauterise 30s
learn 1,2,3 Dodge 10m reaction
learn 1,2,3 Tailoring 1w
tie 1 Zenda 3
"""
CALLS = """hit {a} 1b|hit {a} 2la|hit {a} 4b -2|hit {a} 5ra|down {a}|heal {a} 2|heal {a} 5|spare {a}|spare {a}|dead {a}
bind {a} by {b}|cauterise {a} by {b} push|use {a} Dodge push|use {a} Tailoring|stop {a}|rest {a}|burn 1 Zenda|resist {a}
duel 1 vs 2|touch {a}|end|halt|go|go|halt -3..-1|dawn|advance 1d|advance 1d|advance 2m|wait 1m|wait 4m|wait 1d|undo|undo
redo|timer 3d|timer 2m real|rule window 5m|rule window 10m|spend {a} drive|set {a} hp=2|void e{e}|retime e{e} -5
amend {a} wound=1 1ra|amend {a} wound=2 2b|heal {a} 1 wound=1|set {a} strength=3|set {a} strength=8|set {a} race=troll
buy 1 strength|refund 1|trade {a} reason endurance|event start with 1,2|event start|event end xp=1|overrule event end
tie 1 Zenda 2|recover {a}|wait 4h|reassign e{e} to {b}|note Quiet|set {a} weapon=axe
scene Ford {a}|scene Gate {a} -2|scene none {a}|halt Ford|go Ford|halt Gate -4..-1|halt Gate|go Gate -1|scene close Gate
timer Fuse 3d scene=Ford|scene timer Fuse to Gate"""
QUERIES = ["cast", "timers", "clock", "urgent", "history 300", "event", "events", "duel", "downtime", "xp 1", "scenes"]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))


def answer(play, line):
    try:
        outcome = play.session.run(line)
    except Refusal as refusal:
        return refusal.message
    return outcome.message, outcome.data


@pytest.mark.parametrize("seed", range(30))
def test_a_sealed_campaign_plays_like_one_that_is_not(tmp_path, eager, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    dice, calls, seals = Random(seed), CALLS.replace("\n", "|").split("|"), 0
    (tmp_path / "twin").mkdir()
    with Play(tmp_path) as play, Play(tmp_path / "twin") as twin:
        monkeypatch.setattr(twin.session, "seal", lambda: None)
        play.do(CAST), twin.do(CAST)
        for step in range(120):
            last = play.session.history.last_entry
            line = dice.choice(calls).format(a=dice.randint(1, 3), b=dice.randint(1, 3), e=dice.randint(9, last + 1))
            assert answer(play, line) == answer(twin, line), line
            play.session.seal()
            seals += play.session.campaign.seal is not None
            if step % 40 == 39:
                play.reopen()
            for query in QUERIES if step % 10 == 9 else QUERIES[:4]:
                assert answer(play, f"show {query}") == answer(twin, f"show {query}"), (line, query)
    assert seals > 20


def test_years_of_play_leave_only_a_line_for_each_wound_in_the_file(play):
    play.do("add Guy", "add Odile", "hit Odile 5la", "cauterise Odile")
    for _ in range(160):
        play.do("hit Guy 1b", "heal Guy 1", "advance 1w")
    play.reopen()
    assert play.path.read_text("utf-8").count("\n") < 160 + 80
    assert len(play.wounds("Guy", "grade")) == 160
    assert play.show("Odile") == Having(hp=1, disabled=["left-arm"])
    assert len(play.session.history.shown) == 484


def test_a_cue_that_was_unfired_is_struck_out_whatever_has_been_sealed(play, eager):
    play.do("add Guy", "cue Toast", "fire Toast", "unfire Toast", "hit Guy 1b", "advance 1w")
    play.reopen()
    assert "(struck out) Cue Toast fired" in play.do("show history")


def test_a_doubt_says_what_its_answers_would_do_though_it_is_sealed(play, eager):
    play.do("add Guy", "Guy 1b", "Guy 1b", "advance 1w")
    play.reopen()
    assert "one hit → 4 HP" in play.do("show doubts")


def test_a_few_old_facts_are_left_alone(play):
    play.do("add Guy", "hit Guy 1b", "heal Guy 1", "advance 1w")
    play.reopen()
    assert play.wounds("Guy", "grade") == [1]


def test_a_sealed_hit_can_still_be_struck_out_and_that_undone(play, eager):
    play.do("add Guy", "hit Guy 2b", "advance 1w")
    play.reopen()
    assert not play.session.campaign.facts
    play.do("void e2")
    assert play.show("Guy") == Having(hp=5)
    play.reopen()
    play.do("undo")
    assert play.show("Guy") == Having(hp=3)


def test_the_file_alone_is_whole_and_says_why_it_cannot_go_back(play, eager):
    play.do("add Guy", "hit Guy 2b", "wait 1m", "hit Guy 1b", "advance 1w")
    play.close()
    shutil.rmtree(play.history)
    play.reopen()
    assert play.show("Guy") == Having(hp=2)
    assert "history folder" in play.refused("hit Guy 1b -5").message
    play.do("hit Guy 1b")


def test_a_corrected_sheet_keeps_the_sealed_damage_and_kills_nobody(play, eager):
    play.do("add Guy", "hit Guy 3la", "advance 1w")
    play.reopen()
    play.do("set Guy max-hp=8")
    assert play.show("Guy") == Having(hp=5)
    play.do("set Guy max-hp=2")
    assert play.show("Guy") == Having(hp=1, status="standing")


def test_a_namesake_inherits_no_baseline(play, eager):
    play.do("add Guy", "hit Guy 3la", "advance 1w")
    play.reopen()
    play.do("remove Guy", "add Guy")
    assert play.show("Guy") == Having(hp=5)


@pytest.mark.parametrize(
    ("working", "stored", "otherwise"),
    [
        (
            Condition,
            Baseline,
            {"clock", "name", "sheet", "rules", "now", "hp", "fatigue", "drive", "tie_levels", "later_sheets"},
        ),
        (Wound, OldWound, {"blow", "treatment"}),
        (Task, OldTask, set()),
        (Bout, OldBout, set()),
        (Effect, OldEffect, set()),
    ],
)
def test_a_baseline_has_room_for_all_that_a_condition_holds(working, stored, otherwise):
    assert set(working.__struct_fields__) - set(stored.__struct_fields__) == otherwise
