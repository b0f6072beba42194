"""However little room a name has, it can be told from its neighbours."""

import pytest
from PySide6.QtWidgets import QApplication

from gm_companion.ui.widgets.cell_delegate import Pen


@pytest.mark.parametrize(
    "names",
    [
        ("Rose Thorn (doubt)", "Rose Ashby (doubt)"),
        ("Rosamund Wilhelmina Thorn", "Rosamund Wilhelmina Ashby"),
        ("Lady Arabella Montmorency", "Lady Beatrice Montmorency"),
        ("Rose Featherstonehaugh-Ashby", "Rose Featherstonehaugh-Thorn"),
        ("Bartholomew Montmorency the Elder", "Bartholomew Montmorency the Younger"),
        ("Cardinal's Ruffian 12 (doubt)", "Cardinal's Ruffian 13 (doubt)"),
    ],
)
def test_names_that_are_cut_still_differ_and_fit(qapp, names):
    pen = Pen(QApplication.font())
    width = pen.metrics.horizontalAdvance("Rose Thorn (doub")
    first, second = (pen.shortened(name, width) for name in names)
    assert first != second
    assert max(map(pen.metrics.horizontalAdvance, (first, second))) <= width


def test_a_name_that_fits_is_left_whole(qapp):
    pen = Pen(QApplication.font())
    assert pen.shortened("Rose Ashby", pen.metrics.horizontalAdvance("Rose Ashby")) == "Rose Ashby"


def test_the_copy_down_list_makes_room_for_a_long_name(referee):
    referee.given('add "Rosamund Wilhelmina Ashby"', "down 1")
    referee.press("Ctrl+Shift+C")
    table = referee.dialog.tables[0]
    assert table.columnWidth(1) > table.fontMetrics().horizontalAdvance("1 Rosamund Wilhelmina Ashby") + 7
