"""A scene is halted by one click, however long the list is."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.referee import settle


def halted(referee):
    scenes = referee.body.controller.session.run("show scenes").data["scenes"]
    return [each["name"] for each in scenes if each["halted"]]


def crowded(referee, *lines):
    referee.given(
        "add Guard x40 hp=3 extra=no", "add Guy", "scene Ford Guard*", "scene Gate Guy", *lines, "down Guard*"
    )
    settle()
    return referee.page.scene_buttons


def test_they_come_when_the_list_scrolls_and_go_when_it_no_longer_does(referee):
    buttons = crowded(referee)
    referee.click(referee.button("Halt Gate", buttons))
    assert halted(referee) == ["Gate"]
    referee.click(referee.button("Go Gate", buttons))
    assert halted(referee) == []
    referee.given("respawn Guard*")
    settle()
    assert not buttons.isVisible()


def test_the_second_click_of_a_double_one_resumes_nothing(referee):
    gate = referee.button("Halt Gate", crowded(referee))
    referee.click(gate)
    QTest.mouseDClick(gate, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(gate, Qt.MouseButton.LeftButton)
    assert halted(referee) == ["Gate"]


def test_scenes_that_there_is_no_room_for_are_in_a_menu(referee):
    buttons = crowded(referee, *(f"scene {name} Guy" for name in ("Mill", "Inn", "Wood", "Tower")))
    referee.click(buttons.more)
    referee.pick("Halt Tower")
    assert halted(referee) == ["Tower"]
