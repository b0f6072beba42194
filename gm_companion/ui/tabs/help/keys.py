"""The sheet of keys. Those of the menus are read from the menus, so that it can't fall behind them."""

import sys
from collections.abc import Iterator

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from gm_companion.ui.keys import READINGS, Key, native

Lines = list[tuple[str, str]]

EVERYWHERE = [
    ("Plain English", "Type what you hear: `Odile took a triple to the chest two minutes ago`, or `28 is down`."),
    ("A name or a number", "By itself in the command bar, it selects that character."),
    (", ".join(map(str, READINGS)), "Take that reading or answer of what is open in the tray."),
    ("Just type", "Outside a text box, typing goes to the command bar. Esc brings you back to it, and empties it."),
    ("Enter, Tab, Up, Down", "In the command bar: run the line; complete a word; recall earlier lines, even refused."),
    ("Tab, Shift+Tab", "Elsewhere: go to the next control, or the one before. Space presses it."),
    ("Arrow keys", "Move through a table, or along a row of choices or of tabs."),
]
ON_A_PC = [
    ("Ctrl or Shift, and a click", "Choose several rows of a list. A right click, or the Menu key, offers actions."),
    ("Alt and a letter", "Open the menu that has that letter underlined."),
]
ON_A_MAC = [
    ("⌘ or ⇧, and a click", "Choose several rows of a list. A right click, or Control and a click, offers actions."),
    ("The function keys", "Hold fn for them. Without it they may be the Mac's own keys, and one of those is mute."),
]
ON_THE_WORLD_TAB = [
    (f"{Key.LAST_ENTRY}, {Key.NEXT_ENTRY}", "Go back to the last entry, or forward again."),
    (" or ".join(map(native, Key.SAVE_ENTRY.sequences)), "Save the entry that you are writing."),
    ("+, -, Home", "On the map or the timeline: zoom in, zoom out, show it all. The arrow keys move it."),
]


def key_sheet(bar: QMenuBar | None) -> list[tuple[str, Lines]]:
    sheet = [("Keys", EVERYWHERE + (ON_A_MAC if sys.platform == "darwin" else ON_A_PC))]
    menus = bar.children() if bar else []
    for menu in menus:
        if isinstance(menu, QMenu) and menu.title():
            lines = [_line(action) for action in _with_keys(menu)]
            sheet.append((f"Keys: {_words(menu.title())}", lines))
    sheet.append(("Keys: the World tab", ON_THE_WORLD_TAB))
    return sheet


def _with_keys(menu: QMenu) -> Iterator[QAction]:
    for each in (menu, *menu.findChildren(QMenu)):
        yield from (action for action in each.actions() if action.shortcuts())


def _line(action: QAction) -> tuple[str, str]:
    keys = " or ".join(map(native, action.shortcuts()))
    return keys, ". ".join(filter(None, [_words(action.text()), action.whatsThis()]))


def _words(text: str) -> str:
    return text.replace("&", "").removesuffix("…")
