"""Doubts in the tray, and what is asked before a death is ruled or the event is ended."""

from unittest import mock

import pytest

from gm_companion.campaign.queries.doubts import open_doubts
from gm_companion.campaign.queries.schedule import between_events
from tests.ui.shell.radio import call, choices, open_words, sheet, waiting


@pytest.fixture(autouse=True)
def two_reports_of_a_triple(referee):
    referee.given("add Odile number=17", "add Guy number=7", "event start")
    call(referee, "17 3b", "17 3b")


def doubts(referee):
    return len(open_doubts(referee.body.controller.session.campaign))


def has_ended(referee):
    return between_events(referee.body.controller.session.campaign)


def test_a_doubt_waits_with_what_either_answer_would_do(referee):
    referee.restart()
    shown = choices(referee)
    assert "2 HP" in shown["One hit  (Alt+1)"]
    assert "DYING" in shown["Two hits  (Alt+2)"]
    assert not referee.body.tray.card.throw_out.isVisible()
    referee.press("Ctrl+Shift+R", "Alt+1")
    assert (sheet(referee, 17)["hp"], referee.body.tray.isVisible()) == (2, False)
    referee.press("Ctrl+Z")
    referee.click(referee.button("Two hits", referee.body.tray))
    assert (sheet(referee, 17)["status"], doubts(referee)) == ("dying", 0)


def test_a_character_s_doubt_can_be_brought_forward(referee):
    call(referee, "7 1la", "7 1la", "57 1b")
    referee.body.controller.show_doubt("odile")
    assert "17 Odile" in open_words(referee)
    assert referee.body.bar.hasFocus()


def test_a_button_s_ruling_is_held_however_often_it_is_pressed_until_the_referee_insists(referee):
    for _ in range(2):
        referee.more("Rule dead")
    assert "once or twice" in referee.reply
    assert (sheet(referee, 17)["status"], referee.dialog) == ("dying", None)
    referee.click(referee.button("Rule dead anyway", referee.body.strip))
    assert sheet(referee, 17)["status"] == "dead"


def test_a_ruling_typed_blind_waits_in_the_tray_and_the_next_call_is_recorded(referee):
    call(referee, "dead 17", "7 1la")
    assert (sheet(referee, 17)["status"], sheet(referee, 7)["hp"], waiting(referee)) == ("dying", 4, ["dead 17"])
    referee.press("Alt+2")
    assert (doubts(referee), sheet(referee, 17)["status"]) == (0, "dying")
    referee.press("Alt+1")
    assert (sheet(referee, 17)["status"], waiting(referee)) == ("dead", [])


def test_the_doubt_can_be_answered_under_the_bar(referee):
    call(referee, "dead 17")
    assert [choice.label for choice in referee.body.strip.offers] == ["One hit", "Two hits", "Rule dead anyway"]
    referee.press("F4")
    assert sheet(referee, 17)["hp"] == 2
    assert referee.body.tray.card.reason.text().startswith("Odile now: 2 HP")
    assert list(choices(referee)) == ["Rule dead  (Alt+1)"]


def test_a_reading_that_rules_a_death_is_held_too(referee):
    call(referee, "17 is dead or dying")
    referee.press("F4")
    assert (sheet(referee, 17)["status"], len(waiting(referee))) == ("dying", 1)
    referee.click(referee.button("Rule dead anyway", referee.body.strip))
    assert (sheet(referee, 17)["status"], waiting(referee)) == ("dead", [])


def test_somebody_else_s_doubt_holds_no_ruling(referee):
    call(referee, "down 7", "dead 7")
    assert sheet(referee, 7)["status"] == "dead"


def test_ending_the_event_mentions_doubts_and_waiting_lines(referee):
    call(referee, "spare 17", "57 1b", "event end")
    assert "1 open doubt and 1 line not recorded" in referee.reply
    referee.wait(5)
    assert not has_ended(referee)
    referee.click(referee.button("End it anyway", referee.body.strip))
    assert (has_ended(referee), waiting(referee)) == (True, ["57 1b"])


def test_so_does_the_walk_through(referee):
    referee.given("spare 17")
    referee.open_tab("Events")
    referee.click(referee.button("End "))
    referee.click(referee.button("5. Finish"))
    referee.click(referee.button("End the event"))
    assert (has_ended(referee), "once or twice" in referee.reply) == (False, True)
    referee.press("F4")
    referee.click(referee.button("End the event"))
    assert has_ended(referee)


def test_a_doubt_about_somebody_hidden_names_nobody_while_secrets_are_hidden(referee):
    referee.given("set 17 hidden=yes")
    referee.body.controller.hide_secrets(True)
    assert "Odile" not in open_words(referee) + referee.body.tray.card.reason.text()
    assert choices(referee) == {}


def test_only_answers_that_count_down_are_worked_out_at_each_tick(referee):
    referee.wait(1)
    referee.wait(1)
    assert "9:58" in choices(referee)["Two hits  (Alt+2)"]
    referee.given("doubt 1 same", "7 1la via Kit", "7 1la via Sam")
    referee.wait(1)
    with mock.patch("gm_companion.session.tray.questions.about_a_doubt") as working_out:
        referee.wait(1)
    assert not working_out.called and "3 HP" in choices(referee)["Two hits  (Alt+2)"]
