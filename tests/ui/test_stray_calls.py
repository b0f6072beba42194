import pytest
from PySide6.QtTest import QTest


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
