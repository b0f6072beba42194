"""The pieces that make room for large text."""

import pytest
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_companion.ui.widgets.basics import row
from gm_companion.ui.widgets.columns import fitted
from gm_companion.ui.widgets.flow import Flow, flow
from gm_companion.ui.widgets.panes import Pane, Panes
from tests.ui.referee import settle

COLUMNS = {"#": 40, "Name": 200, "Player": 100, "Wounds": 0}


@pytest.mark.parametrize(
    ("room", "shown"),
    [
        (430, COLUMNS),
        (429, {"#": 40, "Name": 200, "Wounds": 0}),
        (329, {"#": 40, "Name": 0}),
    ],
)
def test_spare_columns_go_in_order_and_one_always_takes_the_rest(room, shown):
    assert fitted(COLUMNS, ("Player", "Wounds"), room, 90) == shown


def test_with_none_to_spare_the_wide_columns_narrow_but_not_the_numbers():
    assert fitted(COLUMNS, (), 352, 90) == {"#": 40, "Name": 160, "Player": 80, "Wounds": 0}


def block(width):
    widget = QWidget()
    widget.setFixedSize(width, 20)
    return widget


def at_width(widget, width):
    widget.show()
    widget.resize(width, 200)
    settle()


def test_a_filling_row_breaks_and_its_box_fills_the_line(qtbot):
    qtbot.addWidget(window := QWidget())
    first, second, box = block(200), block(200), QLineEdit()
    window.setLayout(layout := Flow(fill=True))
    layout.setContentsMargins(0, 0, 0, 0)
    for each in (first, second, box):
        layout.addWidget(each)
    at_width(window, 700)
    assert first.y() == second.y() and box.geometry().right() == 699
    at_width(window, 350)
    assert second.y() > first.y() and second.x() == 0 and box.geometry().right() == 349


def test_a_plain_flow_breaks_and_leaves_each_its_own_size(qtbot):
    qtbot.addWidget(window := QWidget())
    first, box = block(200), QLineEdit()
    window.setLayout(flow(first, box))
    at_width(window, 700)
    assert (box.x(), box.width()) == (206, box.sizeHint().width())
    at_width(window, 210)
    assert (box.x(), box.y(), box.width()) == (0, 26, box.sizeHint().width())


def test_panes_stack_when_narrow_and_come_back(qtbot):
    left, right = block(300), block(300)
    qtbot.addWidget(window := QWidget())
    window.setLayout(row(panes := Panes(Pane(left), Pane(right), least=620)))
    for width, stacked in ((700, False), (619, True), (320, True), (620, False)):
        at_width(window, width)
        assert (window.width(), panes.stacked) == (width, stacked)
        assert (right.parentWidget().y() > 0) == stacked
