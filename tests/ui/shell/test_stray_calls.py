import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gm_companion.ui.widgets.basics import row, show_beside
from gm_companion.ui.widgets.inputs import Spin


@pytest.mark.parametrize("key", ["Ctrl+P", "Ctrl+Shift+B", "Ctrl+Shift+C", "Shift+F11"])
def test_a_call_typed_while_a_dialog_has_the_keyboard_is_not_lost(referee, key):
    referee.given("add Guy number=12")
    referee.press(key)
    dialog = referee.dialog
    referee.button("Close" if key != "Ctrl+P" else "Cancel", dialog).setFocus()
    for letter in "12 1b\r":  # All before the window manager has moved the keyboard.
        QTest.keyClick(dialog.focusWidget(), letter)
    assert "Single body" in referee.reply
    assert dialog.isVisible()


def test_nor_is_one_typed_into_a_dialog_s_number_box(referee):
    referee.given("add Guy number=12")
    dialog = QDialog(referee.body)
    dialog.setLayout(row(box := Spin("Row", 0, 999, 3)))
    show_beside(dialog)
    box.setFocus()
    for letter in "12 1b\r":
        QTest.keyClick(dialog.focusWidget(), letter)
    assert "Single body" in referee.reply
    assert box.number == 3


def test_nor_is_one_typed_over_a_message_shown_in_full(referee):
    referee.given("add Guy number=12")
    referee.press("F7")
    dialog = referee.dialog
    for letter in "12 1b\r":
        QTest.keyClick(dialog.focusWidget(), letter)
    assert "Single body" in referee.reply
