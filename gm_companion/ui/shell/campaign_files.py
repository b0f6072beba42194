"""Asking which campaign to open, or where a new one goes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gm_companion.session.computer.preferences import Preferences, campaigns_folder, home
from gm_companion.ui.widgets.basics import show_beside

CAMPAIGNS = "Campaigns (*.toml)"
ARCHIVE = "Archive, with history and pictures (*.zip)"
TO_COPY = f"The campaign alone (*.toml);;{ARCHIVE}"
TO_OPEN = "Campaigns and archives (*.toml *.zip)"


def ask_campaign(
    parent: QWidget,
    preferences: Preferences,
    title: str,
    chosen: Callable[[Path], object],
    new_file: Path | None = None,
    kinds: str = CAMPAIGNS,
) -> None:
    """Qt's own dialog, because the system's would be modal and hold up the command bar."""
    folder = new_file.parent if new_file else _usual_folder(preferences)
    dialog = QFileDialog(parent, title, str(folder), f"{kinds};;All files (*)")
    dialog.setOptions(QFileDialog.Option.DontUseNativeDialog | QFileDialog.Option.DontConfirmOverwrite)
    if new_file:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(new_file.suffix)
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix("zip" if kind == ARCHIVE else "toml"))
        if new_file.suffix == ".zip":
            dialog.selectNameFilter(ARCHIVE)
        dialog.selectFile(new_file.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    show_beside(dialog)


def _usual_folder(preferences: Preferences) -> Path:
    """That of the latest campaign which isn't a sample."""
    recent = (Path(path).parent for path in preferences.recent)
    candidates = [folder for folder in recent if folder != home() / "samples"]
    return next(filter(Path.is_dir, [*candidates, campaigns_folder()]), Path.home())
