"""Asking which file to read or write, while play goes on."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_companion.printing.paper import Paper
from gm_companion.storage.file_names import portable_name
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import show_beside

Chosen = Callable[[Path], object]

_LONGEST_STEM = 60
_USE_LETTER = ("US", "CA", "MX", "PH", "CL", "CO")
_last_folder: dict[Path, Path] = {}  # For each campaign.


def ask_open(parent: QWidget, controller: Controller, title: str, kinds: str, then: Chosen) -> QFileDialog:
    """`kinds` is like `Tables (*.csv *.xlsx)`. `then` is called with the file."""
    dialog = _chooser(parent, controller, title, f"{kinds};;All files (*)", then)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)  # Qt's own word of a missing file is modal; ours isn't.
    show_beside(dialog)
    return dialog


def ask_save(parent: QWidget, controller: Controller, title: str, name: str, kinds: str, then: Chosen) -> QFileDialog:
    """The same, suggesting `name`. It doesn't ask before replacing a file, since a job puts the old one by."""
    dialog = _chooser(parent, controller, title, kinds, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow_kind(kind: str) -> None:
        found = re.search(r"\*\.(\w+)", kind)
        suffix = found[1] if found else ""
        dialog.setDefaultSuffix(suffix)

    follow_kind(kinds)
    dialog.filterSelected.connect(follow_kind)
    dialog.selectFile(file_name(name))
    show_beside(dialog)
    return dialog


def file_name(text: str) -> str:
    """Without what some system forbids in one, since it is often made from a character's or an event's name."""
    stem, _, suffix = portable_name(text).rpartition(".")
    stem = stem[:_LONGEST_STEM].strip(" .") or "Untitled"
    return portable_name(f"{stem}.{suffix}")


def local_paper() -> Paper:
    """For a PDF that is about to be saved."""
    country = QLocale.system().name()[-2:]
    return "letter" if country in _USE_LETTER else "a4"


def _chooser(parent: QWidget, controller: Controller, title: str, kinds: str, then: Chosen) -> QFileDialog:
    """Qt's own dialog, because the system's would be modal and hold up the command bar."""
    campaign = controller.session.path
    folder = _last_folder.get(campaign, campaign.parent)
    if not folder.is_dir():
        folder = campaign.parent
    dialog = QFileDialog(parent)
    dialog.setOptions(QFileDialog.Option.DontUseNativeDialog | QFileDialog.Option.DontConfirmOverwrite)
    dialog.setWindowTitle(title)
    dialog.setNameFilter(kinds)
    dialog.setDirectory(str(folder))
    controller.destroyed.connect(dialog.deleteLater)  # Its answer would be for a campaign that is no longer open.

    def chosen(path: str) -> None:
        _last_folder[campaign] = Path(path).parent
        then(Path(path))

    dialog.fileSelected.connect(chosen)
    return dialog
