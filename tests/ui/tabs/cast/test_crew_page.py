import pytest
from PySide6.QtCore import QSize, Qt

from tests.ui.inspection import faults_on_screen
from tests.ui.referee import settle

ROOM = QSize(1366, 730)


def test_a_wave_is_sent_given_crew_and_respawned_by_mouse(referee):
    referee.given("add Bandit hp=3", "template Bandit", "remove Bandit", "add Guy", "scene Ford Guy")
    referee.enter("show crew")
    page = referee.page.crew
    referee.fill(page.members.names, "Bob, Sue")
    referee.click(page.members.add)
    referee.choose(page.wave.scene, "Ford")
    referee.click(page.wave.send)
    assert referee.table(page.npcs.table)[0] == ["Bandit ×4 · Ford", "4 of 4 standing", "2 with nobody"]
    assert referee.table(page.members.table) == [["Bob", "Bandit 1"], ["Sue", "Bandit 2"]]

    referee.given("down Bandit 1", "hit Bandit 2 1la")
    referee.click_row(page.npcs.table, "Bandit 3")
    referee.click(page.npcs.assign)
    referee.click(page.npcs.matters)
    assert referee.row(page.npcs.table, "Bandit 3 (rings)")[2] == "Bob"

    referee.click_row(page.npcs.table, "Bandit ×4")
    referee.click(page.npcs.respawn_fallen)
    assert referee.column(page.npcs.table, 1) == ["4 of 4 standing", "3/3 HP", "2/3 HP", "3/3 HP", "3/3 HP"]


@pytest.mark.parametrize("size", [100, 200])
def test_with_a_wave_chosen_nothing_is_clipped_or_out_of_the_keyboard_s_reach(referee, size):
    referee.window.set_text_size(size)
    referee.window.resize(ROOM)
    referee.given("add Bandit hp=3", "template Bandit", "wave Bandit x3 scene=Ford crew=Bob")
    referee.enter("show crew")
    referee.page.crew.npcs.table.selectRow(0)
    settle()
    assert list(faults_on_screen(referee, ROOM)) == []


def test_several_npcs_and_several_crew_are_dealt_with_at_once(referee):
    referee.given("add Bandit hp=3", "template Bandit", "remove Bandit", "wave Bandit x3 crew=Bob,Sue,Al")
    referee.enter("show crew")
    page = referee.page.crew
    assert not page.npcs.remove.isVisible() and not page.members.release.isVisible()
    referee.click_row(page.members.table, "Bob")
    referee.click_row(page.members.table, "Sue", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(page.members.table, "Sue", "Release")
    assert referee.column(page.members.table, 1).count("free") == 2
    referee.click_row(page.npcs.table, "Bandit 1")
    referee.click_row(page.npcs.table, "Bandit 3", Qt.KeyboardModifier.ControlModifier)
    referee.right_click_row(page.npcs.table, "Bandit 3", "Remove")
    assert [who.name for who in referee.body.controller.present.campaign.everyone] == ["Bandit 2"]
    referee.click(referee.button("Templates"))
    referee.double_click_row(referee.page.templates.table, "Bandit")
    assert len(referee.body.controller.present.campaign.everyone) == 2
