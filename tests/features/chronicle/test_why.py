"""The story of someone's state."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.campaign.unfolding import unfolded
from gm_companion.features.chronicle.why.story import why
from gm_companion.rules.refusal import Refusal


def steps(play, who):
    return [(step["time"], step["what"]) for step in play.ask(f"why {who}")["steps"][1:]]


def step(play, who, words):
    (found,) = [each for each in play.ask(f"why {who}")["steps"] if words in each["what"]]
    return found


def test_a_disputed_death_is_told_step_by_step(play):
    play.do("add Guy", "add Anna", "Guy 3b", "wait 3m", "Guy 2la -2", "bind Guy by Anna takes 3m", "wait 1m", "Anna 3b")
    play.do("halt", "wait 2m", "go", "wait 9m")
    assert steps(play, "Guy") == [
        ("14:00:00", "Guy takes a Triple body."),
        (
            "14:01:00",
            "Guy takes a Double left arm. Reported 2 minutes later, at 14:03.",
        ),
        ("14:01:00", "Guy is dying, with 10 minutes left."),
        ("14:03:00", "Anna starts binding Guy's Triple body, which takes 3 minutes."),
        ("14:04:00", "Anna takes a Triple body."),
        ("14:04:00", "Anna's work on the Triple body is broken off, 2 minutes from its end."),
        ("14:04:00", "Play is halted until 14:06, for 2 minutes."),
        ("14:12:00", "The shock of the Triple body wears off."),
        ("14:12:00", "The window of the Triple body shuts, with 3 damage unhealed."),
        ("14:13:00", "The shock of the Double left arm wears off."),
        ("14:13:00", "The window of the Double left arm shuts, with 2 damage unhealed."),
        (
            "14:13:00",
            "DEATH FALLS DUE: the window of the Double left arm has shut, with HP at 0, "
            "and no open wound is left to heal.",
        ),
    ]
    assert play.ask("why Guy")["verdict"].startswith("Guy is due to die. Death fell due at 14:13: the window")
    assert step(play, "Anna", "has to stop binding Guy")["rule"].startswith("Work that is broken off")


@pytest.mark.parametrize(
    ("blow", "rule"),
    [
        ("1la", "1 is under Wound Level 2, so it is Light"),
        ("2b", "2 reaches Wound Level 2, so it is Serious: they are knocked out for 10 minutes"),
        ("4ll", "4 reaches twice Wound Level 2, so it is Grave: the limb is useless until dawn"),
        ("5ra", "They lose the limb, and it must be cauterised within 3 minutes."),
        ("6b", "fatal at once"),
    ],
)
def test_each_grading_is_explained(play, blow, rule):
    play.do("add Guy", f"Guy {blow}")
    assert rule in step(play, "Guy", "takes a")["rule"]


def test_each_step_has_the_house_rules_of_its_time(play):
    play.do("add Guy", "Guy 1b", "wait 1m", "rule window 5m", "Guy 1la")
    assert "bound for 10 minutes." in step(play, "Guy", "takes a Single body")["rule"]
    assert "bound for 5 minutes (house rule)." in step(play, "Guy", "takes a Single left")["rule"]
    assert step(play, "Guy", "A house rule changes")["time"] == "14:01:00"


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        (
            "permanent",
            "at 14:12: the window of the Double left arm shuts then, with HP at -1, and the wounds still open",
        ),
        ("ten-minutes", "at 14:12: ten minutes will have passed since the Double left arm felled them"),
        ("last-window", "at 14:14: the last window shuts then"),
    ],
)
def test_a_coming_death_is_foretold_by_the_rule_in_force(play, rule, verdict):
    play.do(f"rule death {rule}", "add Guy", "Guy 3b", "wait 2m", "Guy 2la", "wait 2m", "Guy 1rl")
    assert verdict in play.ask("why Guy")["verdict"]
    assert step(play, "Guy", "DEATH FALLS DUE")["future"]


def test_during_a_halt_what_is_to_come_has_no_watch_time(play):
    play.do("add Guy", "Guy 5ra", "wait 1m", "halt", "wait 5m")
    assert "falls due after 2:00 more of play: the bleed" in play.ask("why Guy")["verdict"]
    assert step(play, "Guy", "DEATH FALLS DUE")["time"] == "+2:00"


def test_a_treatment_under_way_is_the_hope_of_the_dying(play):
    play.do("add Guy", "add Anna", "down Guy", "bind Guy by Anna takes 3m")
    assert "lives if the first aid is finished. If not, death falls due at 14:10." in play.ask("why Guy")["verdict"]
    play.do("wait 3m")
    assert step(play, "Guy", "Anna finishes binding")["state"] == "1 HP"
    assert play.ask("why Guy")["verdict"] == "Guy is standing: 1 HP."


def test_corrections_and_what_they_made_too_late_are_told(play):
    play.do("add Guy", "add Anna", "down Guy", "Guy 1la", "Guy 1ra", "wait 5m", "bind Guy", "retime e3 -11")
    play.do("void e4", "reassign e5 Anna")
    assert "it was entered as “Guy is reported down” at 14:00" in step(play, "Guy", "Corrected since")["what"]
    assert "its window had been shut for 1:00" in step(play, "Guy", "No effect")["what"]
    assert "Single left arm” was struck out at 14:05" in step(play, "Guy", "struck out")["what"]
    assert "Single right arm” was moved to Anna" in step(play, "Guy", "moved to")["what"]


def test_an_overruling_and_a_ruling_are_told(play):
    play.do("add Guy", "down Guy", "wait 11m", "overrule bind Guy", "dead Guy")
    assert "is past first aid" in step(play, "Guy", "overruled")["what"]
    assert step(play, "Guy", "too late")["rule"].startswith("Once death is due it stays due")
    assert play.ask("why Guy")["verdict"].startswith("Guy has been ruled dead. Death fell due at 14:10")


def test_an_advance_is_told_before_what_it_brings(play):
    play.do("add Guy", "down Guy", "wait 1m", "advance 1h")
    assert [what[:15] for time, what in steps(play, "Guy") if time == "14:01:00"] == [
        "Play time is mo", "The window of t", "DEATH FALLS DUE",
    ]  # fmt: skip


def test_a_fighters_story_is_their_duels_log_with_times_and_rules(play):
    play.do("add Athos blades", "add Jussac blades", "duel Athos vs Jussac", "wait 1m", "roll 3 -2", "strike")
    play.do("roll 4 -4", "undo", "wait 1m", "roll 4 -4", "strike")
    story = play.ask("why Jussac")
    assert story["verdict"] == "Jussac is out: Hurt, Incapacitated. Incapacitated or worse puts a fighter out."
    assert [each["what"] for each in story["steps"]] == play.show("duel")["log"]
    assert [each["time"] for each in story["steps"]][-4:] == ["14:01:00"] * 2 + ["14:02:00"] * 2
    hurt = story["steps"][-3]
    assert hurt["state"] == "Hurt, -1 on every roll" and "Hurt takes 3 damage" in hurt["rule"]


def test_a_stunters_wound_from_a_forgotten_conflict_is_still_told(play):
    play.do("add Ana stunts", "add Bo stunts", "duel Ana vs Bo on Wit", "roll 1", "end", "duel Ana vs Bo on Brawn")
    assert play.ask("why Bo")["verdict"] == "Bo is standing: Wound, -1 on every contest."
    assert "By margin" in step(play, "Bo", "Basic success")["rule"]


def test_the_chart_has_each_window_treatment_and_halt_in_its_place(play):
    play.do("add Guy", "add Anna", "Guy 3b 3ll", "bind Guy by Anna takes 1m", "wait 2m", "halt", "wait 1m", "go")
    play.do("bind Guy by Anna takes 3m", "wait 1m", "stop Anna")
    present = play.session.present()
    plot = why(present, play.session.history, present.campaign.people["guy"]).plot
    watch = present.moment.watch
    assert sorted((span.wound, span.kind, watch(span.start), watch(span.end)) for span in plot.spans) == [
        ("", "halt", "14:02", "14:03"),
        ("e3", "treated", "14:00", "14:01"),
        ("e3", "window", "14:00", "14:11"),
        ("e3.2", "broken", "14:03", "14:04"),
        ("e3.2", "window", "14:00", "14:11"),
    ]
    assert watch(plot.death) == "14:11"


MOVES = (
    "{a} 1b -{n}", "{a} 2la", "{a} 3b -{n}", "{a} 4b", "{a} 5ra", "down {a} -{n}", "bind {a}", "overrule bind {a}",
    "bind {a} by {b} takes 3m", "overrule bind {a} by {b} takes 3m push", "cauterise {a} by {b} takes 30s",
    "heal {a} 2",
    "wait {n}m", "wait 30s", "wait 1m", "halt", "go", "go", "dawn", "advance 5m", "resist {a}", "rest {a}", "stop {a}",
    "spare {a}", "dead {a}", "set {a} hp=3", "void e{e}", "retime e{e} -{n}", "reassign e{e} {a}", "amend e{e} 1b 2rl",
    "rule treatment start", "rule death last-window", "rule window 5m", "duel {a} vs {b}", "touch {a} 2b", "undo",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(12))
def test_the_story_always_ends_where_the_fold_does(play, seed):
    dice, names = Random(seed), ["guy", "anna", "pip"]
    play.do("add Guy", "add Anna", "add Pip race=pixie")
    for move in range(60):
        a, b = dice.sample(names, 2)
        with suppress(Refusal):
            play.do(dice.choice(MOVES).format(a=a, b=b, n=dice.randint(1, 11), e=dice.randint(4, 5 + move // 2)))
        present = play.session.present()
        if a not in present.campaign.characters:
            break
        past = [turn for turn in unfolded(present, present.campaign.conditions.story(a)) if not turn.future]
        told, folded = past[-1].after if past else present.condition(a), present.condition(a)
        assert (told.hp, told.wounds, told.due, told.task) == (folded.hp, folded.wounds, folded.due, folded.task)
        story = why(present, play.session.history, present.campaign.people[a])
        assert all(span.start <= span.end for span in story.plot.spans)
        if folded.status == "death-due":
            assert any("DEATH FALLS DUE" in each.what and not each.future for each in story.steps)
