"""The sheet of keys. Those of the menus are read from the menus, so that it can't fall behind them."""

from collections.abc import Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

Lines = list[tuple[str, str]]

EVERYWHERE = [
    ("Plain English", "Type what you hear: `Odile took a triple to the chest two minutes ago`, or `28 is down`."),
    ("A name or a number", "By itself in the command bar, it selects that character."),
    ("Alt+1, Alt+2, Alt+3, Alt+4, Alt+5, Alt+6", "Take that reading or answer of what is open in the tray."),
    ("Just type", "Outside a text box, typing goes to the command bar. Esc brings you back to it, and empties it."),
    ("Enter, Tab, Up, Down", "In the command bar: run the line; complete a word; recall earlier lines, even refused."),
    ("Tab, Shift+Tab", "Elsewhere: go to the next control, or the one before. Space presses it."),
    ("Arrow keys", "Move through a table, or along a row of choices or of tabs."),
    ("Ctrl or Shift, and a click", "Choose several rows of a list. A right click, or the Menu key, offers actions."),
    ("Alt and a letter", "Open the menu that has that letter underlined."),
]
ON_THE_WORLD_TAB = [
    ("Alt+Left, Alt+Right", "Go back to the last entry, or forward again."),
    ("Ctrl+S, Ctrl+Return", "Save the entry that you are writing."),
    ("+, -, Home", "On the map or the timeline: zoom in, zoom out, show it all. The arrow keys move it."),
]


def key_sheet(bar: QMenuBar | None) -> list[tuple[str, Lines]]:
    sheet = [("Keys", EVERYWHERE)]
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
    keys = " or ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
    return keys, ". ".join(filter(None, [_words(action.text()), action.whatsThis()]))


def _words(text: str) -> str:
    return text.replace("&", "").removesuffix("…")
