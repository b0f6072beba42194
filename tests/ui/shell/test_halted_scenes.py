"""Scenes in the header, the Play menu and the Chronicle."""

import pytest

from gm_companion.ui.tabs.chronicle.mending import Mending


@pytest.fixture
def fights(referee):
    referee.given("add Odile", "add Guy", "scene Ford Odile", "scene Gate Guy", "down Odile,Guy")
    return referee


def scenes(referee):
    return {each["name"]: each for each in referee.body.controller.session.run("show scenes").data["scenes"]}


def test_a_halted_scene_shows_on_every_tab_moves_nothing_and_resumes_with_one_click(fights):
    card, top = fights.body.halted, fights.body.tabs.y()
    assert not card.isVisible()
    fights.given("halt Ford for a twisted ankle")
    assert fights.body.tabs.y() == top
    fights.wait(70)
    fights.body.open_tab("Money")
    assert fights.read(card.reason) == "a twisted ankle"
    assert fights.read(card.heading) == "■ Scene HALTED 1:10"
    fights.click(fights.button("Resume Ford", card))
    assert not card.isVisible() and not scenes(fights)["Ford"]["halted"]


def test_a_second_halted_scene_keeps_its_own_button(fights):
    card, top = fights.body.halted, fights.body.tabs.y()
    fights.given("halt Ford", "halt Gate")
    gate = fights.button("Resume Gate", card)
    place = gate.pos()
    assert fights.body.tabs.y() == top
    fights.click(fights.button("Resume Ford", card))
    assert (fights.button("Resume", card), gate.pos()) == (gate, place)


def test_the_reason_is_off_the_screen_while_secrets_are_hidden(fights):
    fights.given("halt Ford for asthma")
    fights.body.controller.hide_secrets(True)
    card = fights.body.halted
    assert "asthma" not in card.reason.text() + card.resume[0].toolTip()


def test_the_referee_is_reminded_every_ten_minutes_but_not_through_a_halt_of_the_game(fights, monkeypatch):
    fights.given("spare Odile,Guy", "halt Ford")
    played = []
    monkeypatch.setattr(fights.sounds, "play", played.append)
    fights.wait(599)
    assert not played
    fights.wait(1)
    fights.wait(1)
    assert (played, fights.read(fights.body.halted.heading)) == (["warning"], "● STILL HALTED 10:01")
    fights.given("halt")
    fights.wait(3600)
    assert played == ["warning"]


def test_a_scene_is_made_halted_given_a_reason_and_closed_by_the_menus(fights):
    fights.menu("Play", "Scenes", "A new scene")
    fights.fill(fights.dialog.fields[0], "Old Mill")
    fights.click(fights.dialog.confirm)
    fights.return_to_window()
    fights.menu("Play", "Scenes", "Old Mill", "Bring people in")
    fights.fill(fights.dialog.fields[0], "1,2")
    fights.click(fights.dialog.confirm)
    assert scenes(fights)["Old Mill"]["members"] == ["Odile", "Guy"]
    fights.return_to_window()
    fights.menu("Play", "Scenes", "Old Mill", "Halt Old Mill")
    fights.click(fights.body.halted.more)
    fights.pick("Give the reason")
    fights.fill(fights.dialog.fields[0], "a loose horse")
    fights.click(fights.dialog.confirm)
    assert scenes(fights)["Old Mill"]["reason"] == "a loose horse"
    fights.return_to_window()
    fights.click(fights.body.halted.more)
    fights.pick("Close the scene")
    assert list(scenes(fights)) == ["Ford", "Gate"]


def test_a_late_halt_of_the_wrong_scene_is_corrected_in_the_chronicle(fights):
    fights.wait(300)
    fights.menu("Play", "Scenes", "Ford", "A halt reported late")
    fights.fill(fights.dialog.fields[0], "3")
    fights.click(fights.dialog.confirm)
    assert [each["halted"] for each in scenes(fights).values()] == [True, False]
    fights.return_to_window()
    mending = fights.open_tab("Chronicle").findChild(Mending)
    mending.show_line(fights.body.controller.session.history.shown[-1])
    fights.click(mending.amend)
    fights.fill(fights.dialog.fields[0], "Gate")
    fights.click(fights.dialog.confirm)
    assert [each["halted"] for each in scenes(fights).values()] == [False, True]


def test_safety_stays_one_click_away_however_many_scenes_are_halted(fights):
    fights.given("safety Guy Asthma", "halt Ford")
    card = fights.body.halted
    place = card.safety.geometry()
    fights.given("halt Gate")
    assert card.safety.geometry().contains(place.center())
    fights.click(card.safety)
    assert fights.dialog.note.toPlainText() == "Asthma"
