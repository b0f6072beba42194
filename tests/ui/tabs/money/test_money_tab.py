import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from gm_companion.ui.tabs.money.converter import Converter


@pytest.fixture
def tab(qtbot):
    widget = Converter()
    qtbot.addWidget(widget)
    widget.resize(1060, 560)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    widget.focus_entry()
    return widget


def read(label):
    return label.text().replace("\u00a0", " ").replace("\u200b", "")


def table(tab):
    return {row.coin.name: (read(row.comes_to), read(row.rest)) for row in tab.table.rows}


def click(qtbot, tab, *names):
    for name in names:
        (button,) = [each for each in tab.findChildren(QPushButton) if name in (each.accessibleName(), each.text())]
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def press(qtbot, *keys):
    for key in keys:
        qtbot.keyClick(QApplication.focusWidget(), key)


def test_it_opens_on_an_example(tab):
    assert read(tab.summary.caption) == "Example: 1 dubloon"
    assert table(tab)["Mark"] == ("32", "exact")


def test_all_eleven_coins_follow_the_typing(qtbot, tab):
    qtbot.keyClicks(tab.entry, "3 dubloons 2 marks")
    shown = table(tab)
    assert len(shown) == 11
    assert shown["Shilling"] == ("24", "2 Marks")
    assert shown["Farthing"] == ("78,400", "exact")
    assert shown["Gold Bar"] == ("0", "all of it")
    assert read(tab.summary.fewest) == "3 Dubloons\n2 Marks"
    assert read(tab.summary.silver) == "24 Shillings\n2 Marks"
    assert tab.summary.rate_note.property("tone") == "warning"


def test_a_conversion_is_answered_under_the_sum(qtbot, tab):
    qtbot.keyClicks(tab.entry, "1 ingot in marks")
    assert read(tab.status).startswith("400 Marks")


def test_mouse_alone(qtbot, tab):
    click(qtbot, tab, "+1 Shillings", "+1 Shillings", "Minus…", "+1 Bits", "+10 Bits", "-1 Bits", "-1 Bits")
    assert tab.entry.text() == "2 shillings - 9 bits"
    click(qtbot, tab, "Times: more", "Share among: more", "Share among: more")
    assert (read(tab.summary.caption), read(tab.summary.farthings)) == ("Each gets", "3,066 farthings")
    assert read(tab.summary.sharing) == "Dividing by 3 leaves 2 Farthings over."
    assert QApplication.focusWidget() is tab.entry
    click(qtbot, tab, "Clear")
    assert (tab.entry.text(), tab.times.value(), tab.among.value()) == ("", 1, 1)


def test_keyboard_alone(qtbot, tab):
    qtbot.keyClicks(QApplication.focusWidget(), "1 mark")
    press(qtbot, Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_4)
    assert read(tab.summary.total) == "1 Bit"
    press(qtbot, *[Qt.Key.Key_Tab] * 4, Qt.Key.Key_Space)
    assert tab.entry.text() == "1 gold bar 1 mark"


def test_a_bad_sum_keeps_its_text_and_the_last_answer(qtbot, tab):
    tab.show_sum("2 marks")
    tab.show_sum("2 marks 3 ducats")
    assert "ducats" in read(tab.status)
    assert tab.entry.text() == "2 marks 3 ducats"
    assert (read(tab.summary.caption), read(tab.summary.total)) == ("Still showing: 2 marks", "2 Marks")
    press(qtbot, *[Qt.Key.Key_Backspace] * 6)
    qtbot.keyClicks(tab.entry, "bits")
    assert (read(tab.summary.caption), read(tab.summary.total)) == ("Total", "2 Marks 3 Bits")


def test_a_new_gold_rate_reworks_the_sum(tab):
    tab.show_sum("1 dubloon")
    tab.set_gold_rate(4000)
    assert table(tab)["Shilling"] == ("10", "exact")
    assert "1 Shilling 1 Mark" in read(tab.summary.rate_note)


def test_a_new_gold_rate_can_spoil_the_sum(tab):
    tab.show_sum("0.5 pieces of eight")
    tab.set_gold_rate(3201)
    assert "whole number of farthings" in read(tab.status)
    assert read(tab.summary.total) == "1 Dubloon"


def test_a_huge_sum_neither_stretches_nor_clips(tab):
    tab.show_sum("123456789012345678901234 gold bars - 1 farthing")
    for _ in range(6):  # Each nested layout settles on its own pass.
        QApplication.processEvents()
    assert table(tab)["Gold Bar"][0] == "123,456,789,012,345,678,901,233"
    assert (tab.width(), tab.height()) == (1060, 560)
    assert tab.minimumSizeHint().width() < 800
    assert tab.scroller.horizontalScrollBar().maximum() == 0
    for label in tab.scroller.findChildren(QLabel):
        if label.wordWrap() and label.isVisible():
            assert label.heightForWidth(label.width()) <= label.height(), label.text()
            unbreakable = re.split("[ \n\u200b]", label.text())
            assert max(map(label.fontMetrics().horizontalAdvance, unbreakable)) <= label.width(), label.text()
