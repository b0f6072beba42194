"""Random calls, answers and corrections, against what must hold whatever they are."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.campaign.queries.doubts import open_doubts
from gm_companion.rules.lace.facts import Report
from gm_companion.rules.refusal import Refusal

REFEREES = ("Kit", "Sam", "Mo")


def settle_all(play, chance, answer):
    while count := len(open_doubts(play.session.campaign)):
        play.do(f"doubt {chance.randint(1, count)} {answer}")


@pytest.mark.parametrize("seed", range(8))
def test_whoever_reports_the_blows_they_count_once_and_none_is_lost(play, seed):
    chance = Random(seed)
    play.do("set Odile max-hp=99", "wait 1h")
    blows = [(chance.choice(["1b", "2la", "2ra", "3ll"]), 200 * (turn + 1)) for turn in range(5)]
    calls = [
        (blow, ago, ago - chance.randint(0, 60), referee)
        for blow, ago in blows
        for referee in chance.sample(REFEREES, chance.randint(1, 3))
    ]
    chance.shuffle(calls)
    play.do(*(f"Odile {blow} -{told}s via {referee}" for blow, _, told, referee in calls))

    def on_record():
        campaign = play.session.campaign
        now = play.session.present().moment.at
        wounds = play.session.present().wounds("odile")
        return sorted((wound.blow.code, (now - campaign.facts[wound.id].at) // 1000) for wound in wounds)

    earliest = [(blow, max(told for _, when, told, _ in calls if when == ago)) for blow, ago in blows]
    assert on_record() == sorted(earliest)
    assert len(open_doubts(play.session.campaign)) == len(calls) - len(blows)
    settle_all(play, chance, "separate")
    assert on_record() == sorted((blow, told) for blow, _, told, _ in calls)


def any_line(chance, last_entry):
    who = chance.choice(["Odile", "Odile", "Guy"])
    blow = chance.choice(["1b", "1a", "1la", "1", "2b", "1b 1la"])
    when = chance.choice(["", "", "-20s", "-50s", "-2"])
    via = chance.choice(["", "via Kit", "via Sam", "via Mo"])
    entry = f"e{chance.randint(max(5, last_entry - 6), max(5, last_entry))}"
    lines = {
        f"{who} {blow} {when} {via}": 12,
        f"bind {who} {when} {via}": 4,
        f"bind {who} by Anna takes 10s {when} {via}": 2,
        f"down {who} {when} {via}": 2,
        f"doubt {chance.randint(1, 3)} {chance.choice(['same', 'separate'])}": 5,
        f"void {entry}": 2,
        f"amend {entry} {blow}": 2,
        f"retime {entry} {when}": 2,
        f"reassign {entry} {who} {chance.choice(['', 'with-aid'])}": 2,
        f"details {entry}": 1,
        f"{chance.choice(['dead', 'spare'])} {who}": 1,
        "merge Guy into Odile": 0.2,
        "wait 25s": 2,
        "undo": 1,
    }
    return chance.choices(list(lines), list(lines.values()))[0]


def check(campaign):
    assert len(open_doubts(campaign)) == len(campaign.tables["doubts"])
    for fact in campaign.facts.values():
        if isinstance(fact, Report) and fact.repeats:
            counted = campaign.facts[fact.repeats]
            assert (type(counted), counted.who, counted.repeats) == (type(fact), fact.who, "")


@pytest.mark.parametrize("seed", range(12))
def test_every_repeat_has_a_report_that_counts_and_every_doubt_can_be_answered(play, seed):
    chance = Random(seed)
    start = play.session.campaign
    for _ in range(45):
        with suppress(Refusal):
            play.do(any_line(chance, play.session.history.last_entry))
        check(play.session.campaign)
    play.do("why Odile", "show doubts", "show history 99")
    before = play.show("cast"), play.show("doubts")
    play.reopen()
    assert (play.show("cast"), play.show("doubts")) == before
    settle_all(play, chance, chance.choice(["same", "separate"]))
    check(play.session.campaign)
    while len(play.session.history.undoable) > 4:
        play.do("undo")
    assert (play.session.campaign.facts, play.session.campaign.people) == (start.facts, start.people)
