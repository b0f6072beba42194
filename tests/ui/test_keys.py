import ast
import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QAction, QKeySequence

import gm_companion
from gm_companion.resources import manual_folder
from gm_companion.ui import keys
from gm_companion.ui.dialogs.player.screen import screen_updater
from gm_companion.ui.keys import Key, with_native_keys
from tests.ui.referee import settle

KEPT_BY_A_MAC = {"Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Alt+D", "Ctrl+Shift+Q"}
FUNCTION_KEYS = [key for key in Key if key.has_a_function_key]


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "ON_A_MAC", True)


def names():
    return [sequence.toString() for key in Key for sequence in key.sequences]


@pytest.mark.parametrize("on_a_mac", [False, True])
def test_no_two_shortcuts_collide(monkeypatch, on_a_mac):
    monkeypatch.setattr(keys, "ON_A_MAC", on_a_mac)
    assert "" not in names()
    assert [name for name, count in Counter(names()).items() if count > 1] == []


def test_none_is_altgr_on_windows():
    assert [name for name in names() if "Ctrl+Alt" in name] == []


def test_a_mac_is_shown_no_key_that_is_its_own_or_types_a_character(mac):
    assert KEPT_BY_A_MAC.isdisjoint(names())
    assert [key for key in Key if not re.fullmatch(r"Ctrl\+(?!.*F\d).+", key.sequences[0].toString())] == []


def test_each_function_key_has_a_second_that_every_layout_has():
    assert len(FUNCTION_KEYS) == 20
    for key in FUNCTION_KEYS:
        assert re.fullmatch(r"Ctrl\+,|Ctrl\+(Shift\+)?([A-Z]|Return|Backspace|Space)", key.value.second), key


def test_no_other_file_spells_a_key():
    spelt = []
    for path in Path(gm_companion.__file__).parent.rglob("*.py"):
        text = path.read_text("utf-8")
        if path == Path(keys.__file__) or not re.search(r"\bF\d|(Ctrl|Alt)\+", text):
            continue
        nodes = list(ast.walk(ast.parse(text)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        spelt += [(path.name, each) for each in texts if re.search(r"\bF\d\d?\b|(Ctrl|Alt)\+\w", each)]
    assert spelt == []


@pytest.mark.parametrize("where", ["the bar", "a dialog"])
def test_every_second_key_works_while_typing(referee, where):
    pressed = []
    for key in FUNCTION_KEYS:
        (action,) = [each for each in referee.window.findChildren(QAction) if each.shortcuts() == key.sequences]
        action.triggered.disconnect()
        action.triggered.connect(lambda _=False, key=key: pressed.append(key))
    if where == "a dialog":
        referee.menu("File", "Rename")
    referee.type("17 3")
    typed_in = referee.window.focusWidget() if where == "the bar" else referee.dialog.focusWidget()
    referee.press(*(key.value.second for key in FUNCTION_KEYS))
    assert pressed == FUNCTION_KEYS
    assert (typed_in.text() if where == "the bar" else typed_in.currentText()).endswith("17 3")


def test_play_can_be_halted_from_the_player_screen(referee):
    referee.press("Ctrl+Shift+W")
    screen = screen_updater(referee.body, referee.body.controller).screen
    screen.activateWindow()
    settle()
    referee.press("Ctrl+Shift+H")
    assert referee.body.controller.present.halted
    referee.press("Ctrl+Shift+G", "Ctrl+Shift+W")
    assert not referee.body.controller.present.halted
    assert not screen.isVisible()


def test_a_mac_is_shown_the_key_that_works(mac, referee):
    go = keys.native(QKeySequence("Ctrl+Shift+G"))
    assert referee.body.clock.go.text() == f"Go {go}"
    referee.press("F9", "Ctrl+Shift+G", "Ctrl+M")
    assert not referee.body.controller.present.halted
    assert not referee.sounds.muted


def test_the_manual_names_a_macs_keys_on_a_mac(mac):
    table = "| Go | F10 | ⇧⌘G |\n"
    shown = with_native_keys(f"Press F10, Shift+F4 or Alt+1. Roll 4dF+2.\n{table}")
    assert shown == f"Press {Key.GO}, {Key.SECOND_OFFER} or {Key.READING_1}. Roll 4dF+2.\n{table}"
    assert "F10" not in str(Key.GO)
    assert with_native_keys("Ctrl-click two.") == "⌘-click two."


def test_the_second_keys_in_the_manual_are_the_real_ones():
    page = (manual_folder() / "window.md").read_text("utf-8")
    pairs = set(re.findall(r"\| (\S*F\d+) \| (Ctrl\S+) \|", page))
    assert ("F10", "Ctrl+Shift+G") in pairs
    assert pairs <= {key.value[:2] for key in FUNCTION_KEYS}


def test_the_usual_key_closes_a_dialog_and_never_the_window(referee):
    referee.press("Ctrl+Shift+C")
    assert referee.dialog
    referee.press("Ctrl+W")
    assert not referee.dialog
    referee.return_to_window()
    referee.press("Ctrl+W")
    assert referee.window.isVisible()
