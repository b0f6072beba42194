"""An encounter, from its template to its last blow."""

from PySide6.QtWidgets import QAbstractButton

from gm_companion.ui.dialogs.player.screen import screen_updater
from gm_companion.ui.tabs.duels.encounters import WORKING


def test_an_encounter_is_prepared_and_played_by_mouse_alone(referee, qtbot):
    referee.given("games blades", "add Athos skill=legendary player=Sam", "add Porthos skill=legendary player=Kit")
    referee.given("add Thug skill=terrible")
    referee.right_click_row(referee.open_tab("Cast").table, "Thug", "Keep as a template")
    referee.menu("View", "Player screen")
    screen = screen_updater(referee.body, referee.body.controller).screen
    nothing = screen.shown

    tab = referee.open_tab("Duels")
    referee.click(tab.prepare)
    panel = tab.encounters
    referee.click(panel.new)
    referee.right_click_row(panel.foes, "Thug", "One fewer Thug")
    assert referee.table(panel.listing) == [["Encounter 1, Thug ×2"]]
    referee.click_row(panel.party, "Porthos")
    qtbot.waitUntil(lambda: panel.verdict.text() != WORKING, timeout=60_000)
    assert panel.verdict.text().startswith("Chance that Athos will win: ")
    assert screen.shown == nothing

    referee.click(panel.begin)
    assert referee.column(tab.initiative.table, 2) == ["Athos vs Thug ×2"]
    board = tab.board("blades")
    for _ in range(60):
        if screen.shown.duel.over:
            break
        strikes = [each for each in board.findChildren(QAbstractButton) if each.text().startswith("Strike")]
        ready = [each for each in strikes if each.isVisible() and each.isEnabled()]
        referee.click(ready[0] if ready else referee.button("Roll", board))
        referee.click(tab.initiative.next)
    assert referee.read(tab.state) == "★ Athos wins"
    assert screen.shown.happened[0].endswith("is out of the fight")
