"""Asking which file to read or write, while play goes on."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import show_beside

_last_folder: dict[Path, Path] = {}  # For each campaign.


def ask_open(
    parent: QWidget, controller: Controller, title: str, kinds: str, then: str | Callable[[Path], object]
) -> QFileDialog:
    """`kinds` is like `Tables (*.csv *.xlsx)`. `then` is a command to end with the file, or something to call."""
    dialog = _chooser(parent, controller, title, f"{kinds};;All files (*)", then)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)  # Qt's own word of a missing file is modal; ours isn't.
    show_beside(dialog)
    return dialog


def ask_save(
    parent: QWidget, controller: Controller, title: str, name: str, kinds: str, then: str | Callable[[Path], object]
) -> QFileDialog:
    """The same, suggesting `name`. It doesn't ask before replacing a file, since a job puts the old one by."""
    dialog = _chooser(parent, controller, title, kinds, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow(kind: str) -> None:
        suffix = re.search(r"\*\.(\w+)", kind)
        dialog.setDefaultSuffix(suffix[1] if suffix else "")

    follow(kinds)
    dialog.filterSelected.connect(follow)
    dialog.selectFile(file_name(name))
    show_beside(dialog)
    return dialog


def file_name(text: str) -> str:
    """Without what some system forbids in one, since it is often made from a character's or an event's name."""
    stem, dot, suffix = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", text).split()).rpartition(".")
    return f"{stem[:60].strip(' .') or 'Untitled'}.{suffix}" if dot else suffix[:60]


def _chooser(
    parent: QWidget, controller: Controller, title: str, kinds: str, then: str | Callable[[Path], object]
) -> QFileDialog:
    """Qt's own dialog, because the system's would be modal and hold up the command bar."""
    campaign = controller.session.path
    folder = _last_folder.get(campaign, campaign.parent)
    dialog = QFileDialog(parent)
    dialog.setOptions(QFileDialog.Option.DontUseNativeDialog | QFileDialog.Option.DontConfirmOverwrite)
    dialog.setWindowTitle(title)
    dialog.setNameFilter(kinds)
    dialog.setDirectory(str(folder if folder.is_dir() else campaign.parent))
    controller.destroyed.connect(dialog.deleteLater)  # Its answer would be for a campaign that is no longer open.

    def chosen(path: str) -> None:
        _last_folder[campaign] = Path(path).parent
        if isinstance(then, str):
            controller.run(f"{then} {quote(str(Path(path)))}")
        else:
            then(Path(path))

    dialog.fileSelected.connect(chosen)
    return dialog
