"""Every shortcut, and what it is called on this computer. No other file spells a key.

Qt reads "Ctrl" as a Mac's Command key, and "Alt" as its Option key. In choosing a key:

- A Mac's top row is its volume and brightness, and F10 is mute. So each function key has a second, for a Mac.
- Letters are safe on every European layout. Most punctuation isn't, and a French keyboard needs Shift for its digits.
- On Windows, Ctrl+Alt is AltGr, which types characters. On a Mac, Option alone does.
- A Mac keeps Command with H, M, Q, Space and Tab for itself.
- A key that has one meaning in every program, as Ctrl+W has, must have no other here.
"""

import re
import sys
from enum import Enum, unique
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

ON_A_MAC = sys.platform == "darwin"
_FUNCTION_KEY = re.compile(r"F\d+$")
_KEY_IN_TEXT = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+)*F\d+\b|\b(?:Ctrl|Alt)\+(?:Shift\+)?(?:\w+|[-+=,])")


class Shortcut(NamedTuple):
    first: str
    second: str = ""
    mac: str = ""  # In place of both.


@unique
class Key(Enum):
    """In an f-string, it is its label."""

    HALT = Shortcut("F9", "Ctrl+Shift+H")
    GO = Shortcut("F10", "Ctrl+Shift+G")
    ACKNOWLEDGE = Shortcut("F8", "Ctrl+Shift+K")
    FIRE_CUE = Shortcut("Shift+F8", "Ctrl+Shift+F")
    MUTE = Shortcut("Ctrl+M", mac="Ctrl+Alt+S")
    UNDO = Shortcut("Ctrl+Z")
    REDO = Shortcut("Ctrl+Y", "Ctrl+Shift+Z", mac="Ctrl+Shift+Z")

    OFFER = Shortcut("F4", "Ctrl+Shift+O")
    SECOND_OFFER = Shortcut("Shift+F4", "Ctrl+Shift+Y")
    THIRD_OFFER = Shortcut("Ctrl+Shift+F4", "Ctrl+Shift+Return")
    WHOLE_MESSAGE = Shortcut("F7", "Ctrl+Shift+Space")
    REPORTER = Shortcut("Ctrl+B")

    TRAY_NEXT = Shortcut("Ctrl+T")
    TRAY_EDIT = Shortcut("Ctrl+R")
    THROW_OUT = Shortcut("Ctrl+Shift+R")
    BRING_BACK = Shortcut("Ctrl+Shift+T")
    READING_1 = Shortcut("Alt+1", mac="Ctrl+Alt+1")
    READING_2 = Shortcut("Alt+2", mac="Ctrl+Alt+2")
    READING_3 = Shortcut("Alt+3", mac="Ctrl+Alt+3")
    READING_4 = Shortcut("Alt+4", mac="Ctrl+Alt+4")
    READING_5 = Shortcut("Alt+5", mac="Ctrl+Alt+5")
    READING_6 = Shortcut("Alt+6", mac="Ctrl+Alt+6")

    NEXT_STEP = Shortcut("F12", "Ctrl+Shift+X")
    PLAN = Shortcut("Shift+F12", "Ctrl+Shift+J")
    SITE_MAP = Shortcut("Ctrl+Shift+M")
    WHY = Shortcut("Ctrl+E")
    COPY_DOWN = Shortcut("Ctrl+Shift+C")
    SAFETY_NOTES = Shortcut("Ctrl+Shift+A")

    ROLL = Shortcut("F5", "Ctrl+Shift+D")
    NEXT_TURN = Shortcut("F6", "Ctrl+Shift+N")
    BACK_A_TURN = Shortcut("Shift+F6", "Ctrl+Shift+Backspace")

    NEW = Shortcut("Ctrl+N")
    OPEN = Shortcut("Ctrl+O")
    SAVE_A_COPY = Shortcut("Ctrl+Shift+S")
    BACKUPS = Shortcut("Ctrl+Shift+B")
    IMPORT = Shortcut("Ctrl+I")
    PRINT = Shortcut("Ctrl+P")
    CLOSE = Shortcut("Ctrl+W")
    QUIT = Shortcut("Ctrl+Q")

    TAB_1 = Shortcut("Ctrl+1")
    TAB_2 = Shortcut("Ctrl+2")
    TAB_3 = Shortcut("Ctrl+3")
    TAB_4 = Shortcut("Ctrl+4")
    TAB_5 = Shortcut("Ctrl+5")
    TAB_6 = Shortcut("Ctrl+6")
    TAB_7 = Shortcut("Ctrl+7")
    TAB_8 = Shortcut("Ctrl+8")
    TAB_9 = Shortcut("Ctrl+9")
    TO_THE_BAR = Shortcut("Ctrl+L")
    INTO_THE_TAB = Shortcut("F2", "Ctrl+G")
    TO_THE_RAIL = Shortcut("F3", "Ctrl+Shift+L")
    FOLD_THE_RAIL = Shortcut("Shift+F3", "Ctrl+Shift+E")
    FIND = Shortcut("Ctrl+F")
    SEARCH = Shortcut("Ctrl+K")

    NEXT_THEME = Shortcut("Ctrl+D")
    LARGER_TEXT = Shortcut("Ctrl++", "Ctrl+=")
    SMALLER_TEXT = Shortcut("Ctrl+-")
    USUAL_TEXT = Shortcut("Ctrl+0")
    PLAYER_SCREEN = Shortcut("F11", "Ctrl+Shift+W")
    PLAYERS_VIEW = Shortcut("Shift+F11", "Ctrl+Shift+V")
    PHONES = Shortcut("Ctrl+Shift+P")
    HELP = Shortcut("F1", "Ctrl+,")
    MANUAL = Shortcut("Shift+F1", "Ctrl+Shift+I")

    JOURNAL = Shortcut("Ctrl+J")
    LAST_ENTRY = Shortcut("Alt+Left", mac="Ctrl+Alt+Left")
    NEXT_ENTRY = Shortcut("Alt+Right", mac="Ctrl+Alt+Right")
    SAVE_ENTRY = Shortcut("Ctrl+S", "Ctrl+Return")

    @property
    def has_a_function_key(self) -> bool:
        return bool(_FUNCTION_KEY.search(self.value.first))

    @property
    def sequences(self) -> list[QKeySequence]:
        """All that work on this computer. Menus and labels show the first."""
        shortcut = self.value
        names = [shortcut.first, shortcut.second]
        if ON_A_MAC and shortcut.mac:
            names = [shortcut.mac]
        elif ON_A_MAC and self.has_a_function_key:
            names.reverse()
        return [QKeySequence(name) for name in names if name]

    def __str__(self) -> str:
        return native(self.sequences[0])


OFFERS = (Key.OFFER, Key.SECOND_OFFER, Key.THIRD_OFFER)
READINGS = [key for key in Key if key.name.startswith("READING_")]
TAB_KEYS = [key for key in Key if key.name.startswith("TAB_")]
_BY_NAME = {name: key for key in Key for name in (key.value.first, key.value.second) if name}


def native(sequence: QKeySequence) -> str:
    if ON_A_MAC:
        return sequence.toString(QKeySequence.SequenceFormat.NativeText)
    return sequence.toString()


def with_native_keys(manual: str) -> str:
    """The manual names keys as Windows does. A line that speaks of a Mac has said what it means already."""
    if not ON_A_MAC:
        return manual
    lines = []
    for line in manual.splitlines(keepends=True):
        if "⌘" in line or "Mac" in line:
            lines.append(line)
        else:
            lines.append(_KEY_IN_TEXT.sub(_relabelled, line).replace("Ctrl-click", "⌘-click"))
    return "".join(lines)


def _relabelled(name: re.Match[str]) -> str:
    if key := _BY_NAME.get(name[0]):
        return str(key)
    return native(QKeySequence(name[0])) or name[0]
