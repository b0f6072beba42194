"""The offers under the bar."""

import pytest

from tests.ui.shell.radio import call, sheet, waiting, windows


@pytest.fixture(autouse=True)
def cast(referee):
    referee.given("add Odile number=17", "add Guy number=7")


def test_details_that_waited_are_still_details(referee):
    referee.given("down 17")
    referee.wait(120)
    call(referee, "17 took 3b 2la")
    referee.wait(60)
    referee.press("F4")
    assert windows(referee, 17) == [420, 420]


def test_an_offer_shows_its_result_and_counts_from_the_call(referee):
    call(referee, "57 1b -1")
    referee.wait(60)
    assert "at 13:59 → 4 HP" in referee.body.strip.result
    referee.press("F4")
    assert (windows(referee, 57), waiting(referee)) == ([480], [])


def test_no_offer_is_taken_before_its_result_has_been_shown(referee):
    call(referee, "17 1b 2")
    referee.press("Shift+F4")
    assert referee.body.strip.result.startswith("Shift+F4 ▸ 17 Odile: Single body, Double")
    assert sheet(referee, 17)["hp"] == 5
    referee.press("Shift+F4")
    assert sheet(referee, 17)["hp"] == 2


def test_an_offer_that_is_only_a_first_step_leaves_the_call_waiting(referee):
    referee.given("event start", "event end")
    call(referee, "17 1b")
    referee.press("F4")
    assert "begins" in referee.reply
    assert waiting(referee) == ["17 1b"]


def test_down_for_someone_knocked_out_offers_dying(referee):
    call(referee, "17 2b", "down 17")
    assert "DYING" in referee.body.strip.result
    referee.press("F4")
    assert sheet(referee, 17)["status"] == "dying"


def test_dying_can_be_clicked(referee):
    call(referee, "17 2b")
    referee.more("Dying")
    assert sheet(referee, 17)["status"] == "dying"


def test_a_call_in_doubt_offers_its_reading(referee):
    call(referee, "Odile maybe down")
    referee.press("F4")
    assert (sheet(referee, 17)["status"], waiting(referee)) == ("dying", [])


def test_an_offer_that_only_asks_leaves_the_line_waiting(referee):
    call(referee, "shwo 17")
    referee.press("F4")
    assert referee.reply.startswith("✔ 17 Odile")
    assert waiting(referee) == ["shwo 17"]


def test_one_that_confirms_what_is_known_clears_it(referee):
    call(referee, "17 down", "Odile maybe down")
    referee.press("F4")
    assert waiting(referee) == []


def test_the_reason_for_a_refusal_is_not_cut_to_make_room_for_overruling_it(referee):
    referee.given("add Anna", 'learn Anna "Bind Wounds" 3m', 'learn Guy "Bind Wounds" 3m', "17 3b", "bind 17 by Anna")
    referee.press("Ctrl+F")
    call(referee, "bind 17 wound=1 by guy")
    assert referee.body.strip.offers[0].label == "Overrule"
    assert not referee.body.strip.message.cut


def test_f4_strikes_no_blow_while_a_refusal_shows(referee):
    referee.given("add Hero blades skill=legendary", "add Oaf blades skill=terrible", "duel Hero vs Oaf", "roll 0 0")
    referee.open_tab("Duels")
    call(referee, "50 dead")
    referee.press("F4")
    assert referee.reply.startswith("✖ Nobody has the number 50")
    referee.press("Esc", "F4")
    assert referee.reply.startswith("▼ Recorded: Hero strikes Oaf")
