"""How much the window shows at once, in the sample event."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenuBar

from gm_companion.ui.tabs.field.plan.next_step import NextStep
from gm_companion.ui.widgets.table import Rows
from tests.ui.inspection import faults_on_screen, is_control, name_of, showing
from tests.ui.referee import settle

ROOM = QSize(1366, 730)
MOST_CONTROLS = 40


def controls_in_view(window):
    """In the whole window. A list, the tabs and the menu bar are one each; every button painted in a list is one."""
    found = []
    for widget in showing(window):
        if widget.visibleRegion().isEmpty():
            continue
        if is_control(widget) or isinstance(widget, QMenuBar):
            found.append(name_of(widget))
        if isinstance(widget, Rows):
            cells = [cell for row in range(len(widget.rows.keys)) for cell in widget.rows.cells(row)]
            found += [cell.text for cell in cells if cell.button]
    return found


def sample(newcomer, size=100):
    newcomer.window.set_text_size(size)
    newcomer.window.resize(ROOM)
    settle()
    newcomer.click(newcomer.button("Try the sample event"))
    settle()
    return newcomer.page


def test_forty_controls_or_fewer_whoever_is_chosen(newcomer):
    sample(newcomer)
    assert {"Cauterise", "⋯", "Halt", "_Part “Body”"} <= set(controls_in_view(newcomer.window))
    controller = newcomer.body.controller
    for who in controller.present.campaign.cast:
        controller.select(who.id)
        settle()
        found = controls_in_view(newcomer.window)
        assert len(found) <= MOST_CONTROLS, (who.name, found)


@pytest.mark.parametrize("size", [100, 150, 200])
def test_nothing_is_clipped_or_out_of_reach(newcomer, qtbot, size):
    field = sample(newcomer, size)
    qtbot.waitUntil(field.findChild(NextStep).start.isVisible, timeout=60_000)
    found = list(faults_on_screen(newcomer, ROOM))
    newcomer.given("hit 7 5b")
    assert field.patient.dead.isVisible()
    found += faults_on_screen(newcomer, ROOM)
    newcomer.open_timers()
    found += faults_on_screen(newcomer, ROOM)
    assert found == []


def test_a_newcomer_meets_two_scenes_a_cue_and_a_doubt(newcomer):
    table = sample(newcomer).table
    assert [newcomer.row(table, scene)[4] for scene in ("Ford ▾", "Orchard ▾")] == ["Halt", "Halt"]
    assert newcomer.row(table, "Guy")[1] == "Guy (doubt)"
    assert newcomer.row(newcomer.body.rail.rows, "The Duke arrives")[0] == "21:00"
