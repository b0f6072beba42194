"""Every tab, sub-page and dialog of the sample event, on a small laptop."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.ui.widgets.basics import button, by_keys, label, row, scrolling
from tests.ui import tour
from tests.ui.inspection import faults, faults_on_screen
from tests.ui.referee import settle

ROOM = QSize(1366, 730)  # What a 1366x768 screen leaves under a title bar.


def most_blue(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return max(bytes(image.constBits())[2::4].translate(None, b"\0"), default=0)


@pytest.mark.parametrize(("size", "theme"), [(100, "light"), (150, "red night"), (200, "sunlight")])
def test_nothing_is_clipped_nameless_or_out_of_reach_and_red_night_has_no_blue(newcomer, size, theme):
    newcomer.window.set_theme(theme)
    newcomer.window.set_text_size(size)
    found = {}
    for stop in tour.tour(newcomer, ROOM):
        found[stop] = list(faults_on_screen(newcomer, ROOM))
        if theme == "red night" and most_blue(newcomer.dialog or newcomer.window) > 16:
            found[stop].append("it shows white or blue")
    assert len(found) > 60
    assert {stop: each for stop, each in found.items() if each} == {}


def test_the_inspection_sees_each_kind_of_fault(qtbot):
    cut, skipped, excused = button("Cauterise", print), button("Bind", print), button("Roll", print)
    cut.setFixedWidth(30)
    for each in (skipped, excused):
        by_keys(each, "F5" * (each is excused))
    qtbot.addWidget(window := QWidget())
    window.setLayout(row(cut, skipped, excused, QLineEdit(), area := scrolling(label("Wide " * 50))))
    area.setFixedSize(100, 100)
    window.show()
    window.activateWindow()
    settle()
    found = "\n".join(faults(window))
    for fault in ("“Cauterise” is clipped", "has no name", "scrolls sideways", "never reaches _Button “Bind”"):
        assert fault in found
    assert "Roll" not in found


def test_at_the_largest_text_a_hit_and_first_aid_need_no_scrolling(newcomer):
    newcomer.window.set_text_size(200)
    newcomer.window.resize(ROOM)
    settle()
    newcomer.click(newcomer.button("Try the sample event"))
    settle()
    field = newcomer.page
    patient = field.patient
    assert newcomer.column(field.table, 0)[0] == "14 Lothar, 0/5  ● DYING 2:40"
    assert field.table.viewport().height() >= 3 * field.table.rowHeight(0)
    newcomer.push(patient.wounds, "right arm", "Cauterise", "Already done")
    assert "Lothar" in newcomer.reply and "cauterised" in newcomer.reply
    newcomer.strike("left-leg", 2, minutes_ago=2)
    assert "Double left leg at 13:58" in newcomer.reply


def test_the_timers_take_turns_with_the_selected_character(referee):
    referee.window.set_text_size(150)
    referee.given("add Guy", "add Odile")
    field = referee.page
    referee.click(field.timing)
    referee.click(field.timers.grades["3m"])
    referee.click_row(field.table, "Guy")
    assert (field.patient.isVisible(), field.timers.isVisible()) == (True, False)
    referee.click_row(referee.body.rail.rows, "3:00")
    assert (field.patient.isVisible(), field.timers.isVisible()) == (False, True)
