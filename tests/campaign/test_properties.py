from contextlib import suppress

from hypothesis import given, note, settings
from hypothesis import strategies as st

from gm_companion.campaign.present import Present
from gm_companion.campaign.state import Campaign
from gm_companion.games.lace.character import character_data
from gm_companion.language.command import COMMANDS
from gm_companion.language.completion import complete
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.session import Session
from tests.play import Play

DICE = st.randoms(use_true_random=True)
CAST = """
add Man x3 weapon=rapier technique=3
learn * "Bind Wounds" 3m
learn * Cauterise 1m
learn * Dodge 3m reaction
learn * Sew 3m
tie 1 Home 3
"""
BLOWS = ["1b", "1la", "1", "1rl", "1a", "2b", "2la", "3b", "4b", "4ll", "5ra"]
IN_PLAY = [
    *["hit {who} {blow} {when}", "bind {who} by {other} {push} {when}", "wait {duration}"] * 4,
    "bind {who} {when}",
    "cauterise {who} by {other} {when}",
    "down {who} {when}",
    "heal {who} 2 {when}",
    "resist {who} {when}",
    "spare {who}",
    "use {who} Dodge {push} {when}",
    "use {who} Sew {push} {when}",
    "rest {who} {when}",
    "stop {who} {when}",
    "burn 1 Home {when}",
    "halt {when}",
    "go {when}",
    "halt -5..-2",
    "undo",
    "redo",
    "void {entry}",
    "retime {entry} {when}",
    "amend {who} {blow}",
    "duel {who} vs {other}",
    "touch {who} {blow}",
]
NOW_AND_THEN = [
    "dawn",
    "advance 2m",
    "ack",
    "dead {who}",
    "desperate {who}",
    "end",
    "touch {who} dodge {push}",
    "tie 1 Home 3",
    "set {who} hp=1",
    "set {who} race=pixie",
    "set {who} race=troll",
    "rule treatment start",
    "rule death ten-minutes",
    "rule window 3m",
    "remove {who}",
    "add Man x1",
    "join * 3",
    "next",
    "condition {who} Stunned 1",
    "leave {who}",
    "timer Fuse 1m {when}",
    "extend Fuse 1m",
    'place {who} "by the ""Œuf"" \\ # inn"',
    "title Fête ⚔",
]
JUNK = [
    '"',
    '""',
    '"a b"',
    "“x”",
    "*",
    ",",
    "1,",
    "1,2",
    "=",
    "hp=",
    "hp=0",
    "wound=0",
    "wound=9",
    "place=",
    "x0",
    "-",
    "--",
    "-0",
    "-.",
    "-1.5",
    "-1e9",
    "-9y",
    "@",
    "@24:00",
    "@14:00..",
    "..",
    "-4..-2",
    "now",
    "ago",
    "²",
    "½",
    "١٢",
    "٣b",
    "ß",
    "İ",
    "\u0301",
    "\u200b",
    "\u2028",
    "\x00",
    "\ud800",
    "😀",
    "by",
    "takes",
    "vs",
    "in",
    "push",
    "real",
    "30000y",
    "99999999999999y",
    "0s",
    "0.001s",
    "1:60",
    "nan",
    "e0",
    "e7.0",
    "e999999999",
    "name=",
    "name=7",
    "number=",
    "number=999999",
    "max-hp=1",
    "3 marks",
    "(",
    "/ 0",
    "overrule",
    "provisional",
    "\\",
    "%s",
    "{0}",
    " → ",
    "window",
    "99b",
    "9" * 30,
    "1",
    "3b",
    "3m",
    "-4",
]


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


def any_line(dice, play):
    line = dice.choice(IN_PLAY if dice.random() < 0.8 else NOW_AND_THEN).format(
        who=dice.choice("123"),
        other=dice.choice("123"),
        blow=dice.choice(BLOWS),
        when=dice.choice(["", "", "", "-30s", "-1", "-3", "-7", "-12"]),
        push=dice.choice(["", "", "push"]),
        duration=dice.choice(["3s", "30s", "1m", "3m"]),
        entry=f"e{dice.randint(1, play.session.history.last_entry)}",
    )
    return f"overrule {line}" if dice.random() < 0.1 else line


def event(dice, play, length):
    """Types lines at random, and yields the outcome of each one that is accepted."""
    play.do(CAST)
    for _ in range(length):
        with suppress(Refusal):
            outcome = play.session.run(any_line(dice, play))
            note(outcome.words)
            yield outcome


def delivered(play, report, wounds):
    """Says whether it was accepted. `wounds` lists, for each character, the times of their hits as they came in."""
    ago, who, words, wound = report
    if wound and wound not in wounds[who]:
        return False
    named = f"wound={wounds[who].index(wound) + 1}" if wound else ""
    try:
        outcome = play.session.run(f"{words} {named} -{ago}s")
    except Refusal:
        return False
    note(outcome.words)
    if words.startswith("hit"):
        wounds[who].append(ago)
    return outcome.kind is not None


def outcome_of(play, wounds):
    """Everyone's state, with wounds known by their times and not by their numbers."""
    return [
        character
        | {"wounds": {ago: each | {"entry": None} for ago, each in zip(own, character["wounds"], strict=True)}}
        for character, own in zip(play.show("cast")["characters"], wounds.values(), strict=True)
    ]


@seeded(80)
@given(dice=DICE)
def test_the_order_in_which_reports_arrive_does_not_change_the_outcome(tmp_path_factory, dice):
    with Play(tmp_path_factory.mktemp("prompt")) as prompt, Play(tmp_path_factory.mktemp("late")) as late:
        prompt.do(CAST)
        reports, wounds = [], {who: [] for who in "123"}
        for ago in sorted(dice.sample(range(10, 1200, 10), 24), reverse=True):
            who, medic = dice.choice("123"), dice.choice("123")
            if wounds[who] and dice.random() < 0.6:
                aid = [f"bind {who}", f"bind {who} by {medic}", f"bind {who} by {medic} push", f"heal {who} 1"]
                words = dice.choice([*aid, f"cauterise {who} by {medic}", f"resist {who}"])
                report = (ago, who, words, dice.choice(wounds[who]))
            else:
                others = [f"use {who} Sew", f"use {who} Dodge push", "burn 1 Home"]
                report = (ago, who, dice.choice([*(f"hit {who} {blow}" for blow in BLOWS), *others]), None)
            if delivered(prompt, report, wounds):
                reports.append(report)

        late.do(CAST)
        dice.shuffle(reports)
        late_wounds = {who: [] for who in "123"}
        while reports:  # One that depends on a report still to come is radioed in again.
            waiting = [report for report in reports if not delivered(late, report, late_wounds)]
            assert len(waiting) < len(reports)
            reports = waiting
        assert outcome_of(late, late_wounds) == outcome_of(prompt, wounds)


def without_alarms(campaign):
    """An acknowledgement is no entry, so undo leaves it alone."""
    return {**campaign.tables, "alarms": None}


@seeded(50)
@given(dice=DICE)
def test_undo_restores_each_earlier_state_and_redo_each_later_one_across_a_restart(tmp_path_factory, dice):
    with Play(tmp_path_factory.mktemp("undo")) as play:
        play.do(CAST)
        states = [without_alarms(play.session.campaign)]
        for _ in range(30):
            line = any_line(dice, play)
            with suppress(Refusal):
                if play.session.preview(Request(line)).kind not in ("clock", "undo", "redo"):
                    note(line)
                    if play.session.run(line).kind == "entry":
                        states.append(without_alarms(play.session.campaign))
        for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
            play.reopen()
            for state in expected:
                play.do(command)
                assert without_alarms(play.session.campaign) == state


@seeded(50)
@given(dice=DICE)
def test_a_save_reads_back_equal_from_the_file_alone(tmp_path_factory, dice):
    elsewhere = tmp_path_factory.mktemp("alone")
    with Play(tmp_path_factory.mktemp("save")) as play:
        for _ in event(dice, play, 40):
            if dice.random() < 0.05:  # A record already in the file is saved by editing its text.
                play.reopen()
            play.clock.wait(dice.choice([0, 0, 0.001, 0.25]))
        campaign, cast = play.session.campaign, play.show("cast")
    (elsewhere / play.path.name).write_bytes(play.path.read_bytes())
    with Session(elsewhere / play.path.name, play.clock) as alone:
        assert alone.campaign.tables == campaign.tables
        assert alone.run("show cast").data == cast
        assert alone.notices() == []


@seeded(50)
@given(dice=DICE)
def test_nothing_acknowledged_is_lost_in_a_crash(tmp_path_factory, dice):
    with Play(tmp_path_factory.mktemp("crash")) as play:
        for _ in event(dice, play, 40):
            if dice.random() < 0.05:
                play.reopen()
        campaign, history = play.session.campaign, play.show("history 999")
        play.crash()
        play.reopen()
        assert play.session.campaign.tables == campaign.tables
        assert play.show("history 999") == history
        assert play.session.notices() == []


def stories(present):
    campaign = present.campaign
    return [(character_data(present, who), campaign.conditions.void(who.id).keys()) for who in campaign.cast]


@seeded(80)
@given(dice=DICE)
def test_remembered_conditions_equal_those_worked_out_afresh(tmp_path_factory, dice):
    with Play(tmp_path_factory.mktemp("fold")) as play:
        for _ in event(dice, play, 50):
            present = play.session.present()
            assert stories(present) == stories(Present(Campaign(present.campaign.tables), present.moment))


@seeded(50)
@given(dice=DICE)
def test_pools_stay_within_their_bounds(tmp_path_factory, dice):
    with Play(tmp_path_factory.mktemp("pools")) as play:
        for _ in event(dice, play, 40):
            for who in play.show("cast")["characters"]:
                assert who["hp"] <= who["max_hp"]
                assert 0 <= who["fatigue"] <= max(0, min(who["hp"], who["max_fatigue"]))
                assert 0 <= who["drive"] <= who["max_drive"]
                assert 0 <= who["technique"] <= 3


@seeded(50)
@given(dice=DICE, noise=st.lists(st.text(max_size=8), max_size=5))
def test_junk_gives_a_result_or_a_refusal_that_changes_nothing(tmp_path_factory, dice, noise):
    names = sorted(COMMANDS.keys() - {"copy", "save as"})  # These would make campaigns with junk for names.
    with Play(tmp_path_factory.mktemp("junk")) as play:
        play.do(CAST)
        session = play.session
        for _ in range(100):
            words = dice.choice([any_line(dice, play).split(), [dice.choice(names)], [dice.choice(names), "1"]])
            for _ in range(dice.randint(1, 3)):
                place = dice.randint(1, len(words))
                words[place : place + dice.randint(0, 1)] = [dice.choice(JUNK + noise)]
            line = " ".join(words)
            note(ascii(line))
            complete(session.present(), session.history, line[: dice.randint(0, len(line))])
            before = session.campaign, play.journal.read_bytes(), play.clock.wall()
            try:
                assert session.run(line).message
            except Refusal as refusal:
                assert refusal.message
                assert (session.campaign, play.journal.read_bytes(), play.clock.wall()) == before
        campaign = session.campaign
        play.reopen()
        assert play.session.campaign.tables == campaign.tables
