"""One wound, or one treatment, in several calls."""

import pytest

from gm_companion.campaign.sealing import sealing
from gm_companion.campaign.work import completed
from gm_companion.features.field.doubts.commands import would_do
from gm_companion.features.field.doubts.views import doubt_views
from gm_companion.rules.refusal import Refusal
from tests.play import Having


def doubts(play, field="counted"):
    return [doubt[field] for doubt in play.show("doubts")["doubts"]]


def hp(play, who="Odile"):
    return play.show(who)["hp"]


@pytest.mark.parametrize(
    ("first", "second", "left", "counted"),
    [
        ("2b via Kit", "2b via Sam", 3, ["same"]),
        ("2b via Kit", "2b via kit", 1, ["separate"]),
        ("2b via Kit", "2b", 1, ["separate"]),
        ("2b", "2b via Sam", 1, ["separate"]),
        ("2b via Kit", "2b -60s via Sam", 3, ["same"]),
        ("2b via Kit", "2b -61s via Sam", 1, []),
        ("2b via Kit", "1b via Sam", 2, []),
        ("2la via Kit", "2ra via Sam", 1, []),
        ("2a via Kit", "2ll via Sam", 1, []),
        ("1b 1b via Kit", "1b via Sam", 3, ["same"]),
        ("1b via Kit", "1b 1b via Sam", 3, ["same"]),
        ("1b 1la via Kit", "1la 1ra 1b via Sam", 2, ["same"]),
        ("1la 1ra via Kit", "1a 1la via Sam", 3, ["same"]),
        ("1b -3 1b via Kit", "1b -3 1b via Sam", 3, ["same"]),
    ],
)
def test_two_calls(play, first, second, left, counted):
    play.do(f"Odile {first}", f"Odile {second}")
    assert (hp(play), doubts(play)) == (left, counted)


def test_the_reply_puts_the_question_and_offers_both_answers(play):
    play.do("Odile 3b via Kit", "wait 10s")
    outcome = play.session.run("Odile 3b via Sam")
    assert "Doubt 1: Did Odile take the Triple body once or twice (Kit at 14:10, and Sam at 14:10:10)?" in outcome.reply
    one, two = outcome.offers
    assert (one.label, two.label) == ("One hit", "Two hits")
    assert "→ 2 HP" in one.result
    assert "→ -1 HP" in two.result
    assert doubts(play, "entries") == [["e5", "e6"]]


def test_an_answer_keeps_to_its_own_doubt_as_the_numbers_change(play):
    play.do("Odile,Guy 2b via Kit", "Odile,Guy 2b via Sam")
    _, view = doubt_views(play.session.present())
    results = [would_do(play.session.present(), play.session.history, answer) for answer in view.answers]
    assert results == ["3 HP, knocked out", "1 HP, knocked out"]
    play.do("doubt 1 same")
    play.session.submit(view.answers[1].request)
    assert (hp(play), hp(play, "Guy"), doubts(play)) == (3, 1, [])
    with pytest.raises(Refusal, match="no longer open"):
        play.session.submit(view.answers[0].request)
    assert "No doubt is open" in play.refused("doubt 1 same").message


def test_it_counts_from_the_earlier_time_and_keeps_its_first_aid(play):
    play.do("Odile 2b via Kit", "bind Odile", "Odile 2b -40s via Sam")
    assert play.show("Odile")["wounds"] == [Having(treated=True, unhealed=1)]
    play.do("undo", "undo", "Odile 2b -40s via Sam")
    assert play.wounds("Odile", "window") == [560]
    play.do("doubt 1 separate")
    assert play.wounds("Odile", "window") == [600, 560]


@pytest.mark.parametrize(("vague", "exact", "location"), [("2a", "2la", "left-arm"), ("2", "2b", "body")])
def test_the_more_exact_place_counts_until_they_prove_to_be_two(play, vague, exact, location):
    play.do(f"Odile {vague} via Kit")
    [as_told] = play.wounds("Odile", "location")
    play.do(f"Odile {exact} via Sam")
    assert play.wounds("Odile", "location") == [location]
    play.do("doubt 1 separate")
    assert play.wounds("Odile", "location") == [as_told, location]


@pytest.mark.parametrize(
    ("referees", "left"), [("Kit Sam Mo", 4), ("Kit Sam Kit", 3), ("Kit Sam Sam", 3), ("Kit Kit Sam Sam", 3)]
)
def test_there_are_as_many_blows_as_any_one_referee_saw(play, referees, left):
    play.do(*(f"Odile 1b via {name}" for name in referees.split()))
    assert hp(play) == left
    assert len(doubts(play)) == len(referees.split()) - 1


def test_of_three_reports_any_one_can_be_set_apart(play):
    play.do("Odile 1b via Kit", "Odile 1b -20s via Sam", "Odile 1b via Mo", "doubt 1 separate")
    assert (play.wounds("Odile", "window"), doubts(play)) == ([600, 580], ["same"])


@pytest.mark.parametrize("between", ["advance 10m", "recover Odile"])
def test_a_blow_in_another_stretch_of_play_is_no_repeat(play, between):
    play.do("Odile 1b via Kit", between, "Odile 1b via Sam")
    assert doubts(play) == []


def test_undo_redo_and_a_crash(play):
    play.do("Odile 3b via Kit", "Odile 3b via Sam", "undo")
    assert doubts(play) == []
    play.do("redo", "doubt 1 separate", "undo")
    play.crash()
    play.reopen()
    assert (hp(play), doubts(play)) == (2, ["same"])
    play.do("redo")
    assert (hp(play), doubts(play)) == (-1, [])


@pytest.mark.parametrize(
    ("correction", "left", "counted"),
    [
        ("void e5", 2, []),
        ("void e6", 2, []),
        ("amend e6 1la", 1, []),
        ("retime e6 -5", -1, []),
        ("retime e6 -20s", 2, ["same"]),
        ("reassign e6 Guy", 2, []),
        ("reassign e5 Guy", 2, []),
        ("amend Odile 2b", 3, ["same"]),
        ("retime e5 -5", 2, ["same"]),
    ],
)
def test_correcting_either_call(play, correction, left, counted):
    play.do("Odile 3b via Kit", "Odile 3b via Sam", correction)
    assert (hp(play), doubts(play)) == (left, counted)
    assert hp(play, "Guy") == (2 if "Guy" in correction else 5)
    play.do("undo")
    assert (hp(play), doubts(play)) == (2, ["same"])


def test_striking_out_the_report_that_counts_says_that_the_other_does(play):
    play.do("Odile 3b via Kit", "Odile 3b via Sam", "bind Odile")
    outcome = play.session.run("void e5")
    assert "(e6) counts in its place" in outcome.message
    assert hp(play) == 3
    play.do(outcome.offers[0].line)
    assert hp(play) == 5


def test_a_correction_that_parts_two_reports_says_that_both_now_count(play):
    play.do("add Grum race=troll", "Grum 1la via Kit", "Grum 1la via Sam")
    assert "so both count" in play.do("make that a double")
    assert play.wounds("Grum", "grade") == [1, 2]


def test_a_correction_can_raise_one_but_does_not_ask_again(play):
    play.do("Odile 2b via Kit", "Guy 2b via Sam", "reassign e6 Odile")
    assert (hp(play), doubts(play)) == (3, ["same"])
    play.do("doubt 1 separate", "retime e6 -10s")
    assert (hp(play), doubts(play)) == (1, [])


def test_it_goes_with_the_character(play):
    play.do("Odile 3b", "Odile 3b", "remove Odile")
    assert play.session.campaign.tables["doubts"] == {}
    play.do("undo")
    assert doubts(play) == ["separate"]


def test_it_refuses_nothing_and_outlasts_the_event(play):
    play.do("event start Ford", "Odile 3b via Kit", "Odile 3b via Sam", "Guy 3b", "Guy 3b")
    assert "still open" in play.do("dead Guy")
    assert "Doubts still open: Odile and Guy." in play.do("wait 1m", "event end")
    assert (hp(play), doubts(play, "who")) == (5, ["Odile", "Guy"])
    play.do("doubt 1 separate")
    assert play.show("Odile")["status"] == "dying"


def seal(play):
    session = play.session
    session.remember(completed(sealing(session.present(), session.history.serial + 1, least=1)))
    assert session.campaign.seal


def test_it_outlasts_sealing(play):
    play.do("Odile 2b via Kit", "Odile 2b via Sam", "Guy 1b", "wait 2d")
    seal(play)
    play.reopen()
    assert (hp(play), doubts(play)) == (3, ["same"])
    play.do("doubt 1 separate")
    assert hp(play) == 1


def test_a_late_report_finds_what_it_repeats_among_what_is_sealed(play):
    play.do("Odile 2b via Kit", "wait 2d", "wait 30s")
    seal(play)
    play.do("Odile 2b -2d via Sam")
    assert (hp(play), doubts(play)) == (3, ["same"])


def test_why_tells_of_open_and_settled_doubts(play):
    play.do("Odile 3b via Kit", "Odile 3b via Sam")
    story = play.do("why Odile")
    for words in ("1 open doubt", "From Kit.", "reported again. From Sam.", "One hit: 2 HP", "Two hits: -1 HP"):
        assert words in story
    story = play.do("doubt 1 separate", "why Odile")
    assert "settles a doubt. Odile: two hits (e5 and e6)" in story
    assert "open doubt" not in story.lower()
    assert "Corrected" not in story


@pytest.mark.parametrize(
    ("first", "second", "treated", "counted"),
    [
        ("via Kit", "via Sam", [True, False], ["same"]),
        ("via Kit", "-30s via Sam", [True, False], ["same"]),
        ("", "", [True, True], ["separate"]),
        ("via Kit", "-2 via Sam", [True, True], []),
        ("via Kit", "wound=2 via Sam", [True, True], []),
        ("via Kit", "wound=1 via Sam", [True, False], ["same"]),
        ("by Anna takes 1m via Kit", "by Bo takes 1m via Sam", [True, True], []),
        ("by Anna takes 1m via Kit", "by Anna takes 1m via Sam", [True, False], ["same"]),
        ("by Anna takes 1m via Kit", "via Sam", [True, True], []),
        ("by Anna takes 1m -70s via Kit", "via Sam", [True, False], ["same"]),
    ],
)
def test_first_aid_in_two_calls(play, first, second, treated, counted):
    play.do("Odile 2b 2la -3", f"bind Odile {first}", f"bind Odile {second}", "wait 1m")
    assert (play.wounds("Odile", "treated"), doubts(play)) == (treated, counted)


def test_a_second_binding_after_all_takes_the_next_wound(play):
    play.do("Odile 2b 2la -3", "bind Odile via Kit", "bind Odile -20s via Sam", "doubt 1 separate")
    assert play.wounds("Odile", "treated") == [True, True]


def test_one_binding_after_all_is_on_the_first_wound(play):
    play.do("Odile 2b 2la -3", "bind Odile", "bind Odile -20s", "doubt 1 same")
    assert play.wounds("Odile", "treated") == [True, False]


def test_a_second_referee_may_confirm_the_only_treatment_that_there_could_be(play):
    play.do("Odile 5la", "cauterise Odile via Kit", "cauterise Odile via Sam")
    assert (hp(play), doubts(play)) == (1, ["same"])
    play.do("doubt 1 separate")
    assert (hp(play), doubts(play)) == (1, [])


def test_a_treatment_that_was_broken_off_can_start_again(play):
    play.do("Odile 2b", "bind Odile by Anna takes 1m via Kit", "stop Anna", "bind Odile by Anna takes 1m via Sam")
    play.do("wait 1m")
    assert (hp(play), doubts(play)) == (4, [])


def test_one_doubt_covers_the_partial_details_of_a_down(play):
    play.do("down Odile", "wait 1m", "Odile 1la", "Odile 1ra")
    assert (hp(play), doubts(play, "entries")) == (-2, [["e5", "e6", "e7"]])
    play.do("doubt 1 same")
    assert play.show("Odile") == Having(hp=0, death_in=540)
    play.do("undo", "Odile 3b")
    assert (hp(play), doubts(play)) == (0, [])


def test_hits_that_are_ruled_new_no_longer_add_up_to_the_down(play):
    play.do("down Odile", "Odile 2la", "doubt 1 separate", "Odile 3b")
    assert (hp(play), doubts(play, "entries")) == (-5, [["e5", "e8"]])


def test_details_from_two_referees_count_once(play):
    play.do("down Odile", "wait 3m", "Odile 3b 2la via Kit", "wait 10s", "Odile 3b 2la via Sam")
    assert play.show("Odile") == Having(hp=0, death_in=410)
    assert doubts(play) == ["same"]
    play.do("doubt 1 separate")
    assert hp(play) == -5


def test_a_repeated_detail_does_not_add_up_to_the_down(play):
    play.do("down Odile", "wait 3m", "Odile 3b via Kit", "Odile 3b via Sam")
    assert doubts(play, "kind") == ["details", "wound"]
    play.do("doubt 1 same")
    assert (play.wounds("Odile", "unhealed"), doubts(play)) == ([3, 2], ["same"])


def test_the_down_keeps_the_rest_if_two_details_prove_to_be_one(play):
    play.do("down Odile", "wait 3m", "Odile 3b", "Odile 3b")
    assert (hp(play), doubts(play, "kind")) == (-1, ["wound"])
    play.do("doubt 1 same")
    assert play.show("Odile") == Having(hp=0, death_in=420)


def test_a_fall_reported_again_after_first_aid_is_a_repeat_like_any_other(play):
    play.do("down Odile via Kit", "wait 20s", "bind Odile", "wait 20s")
    assert "go down once or twice" in play.do("down Odile via Sam")
    assert (hp(play), doubts(play)) == (1, ["same"])
    play.do("Odile 3b 2la -40s via Mo", "doubt 1 separate")
    assert (hp(play), play.wounds("Odile", "grade")) == (0, [3, 2, None])


def test_an_earlier_time_from_another_referee_leaves_the_details_in_doubt(play):
    play.do("down Odile", "wait 3m", "Odile 1la via Kit", "Odile 1la -20s via Sam")
    assert doubts(play, "kind") == ["details", "wound"]
    play.do("doubt 1 same")
    assert play.show("Odile") == Having(hp=0, death_in=420)


def test_further_wounds_given_to_a_repeat_count(play):
    play.do("Odile 2b via Kit", "Odile 2b via Sam", "amend e6 2b 1la")
    assert (hp(play), doubts(play)) == (2, ["same"])


@pytest.mark.parametrize(
    ("second", "correction", "left"),
    [
        ("Guy 2b", "reassign e6 Odile", 3),
        ("Guy 2b", "merge Guy into Odile", 3),
        ("Odile 1b", "amend e6 2b", 3),
        ("Odile 2b", "amend e6 1la", 2),
    ],
)
def test_a_correction_says_how_they_stand_once_it_has_been_counted(play, second, correction, left):
    assert f"→ {left} HP" in play.do("Odile 2b via Kit", f"{second} via Sam", correction)
    assert hp(play) == left
