"""Import, Export and Print, for the File menu and the Cast tab."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gm_companion.features.rosters.commands import export_roster
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.importing import ImportDialog, ask_for_roster
from gm_companion.ui.dialogs.printing import PrintDialog

_EXPORTS = "Excel workbook (*.xlsx);;CSV (*.csv)"


def ask_import(parent: QWidget, controller: Controller) -> None:
    controller.jobs.warm_up("gm_companion.features.rosters.plan", "gm_companion.storage.spreadsheets.workbooks")
    ask_for_roster(parent.window(), controller, partial(ImportDialog, parent.window(), controller))


def ask_export(parent: QWidget, controller: Controller) -> None:
    def chosen(path: Path) -> None:
        controller.submit(export_roster.request(str(path)))

    name = f"{controller.present.campaign.title.name} roster.xlsx"
    ask_save(parent.window(), controller, "Export the roster", name, _EXPORTS, chosen)


def ask_print(parent: QWidget, controller: Controller) -> None:
    PrintDialog(parent.window(), controller)
