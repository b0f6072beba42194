"""Import, Export and Print, for the File menu and the Cast tab."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.features.rosters.commands import export_roster
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_save
from gm_companion.ui.dialogs.importing import ImportDialog, ask_for_roster
from gm_companion.ui.dialogs.printing import PrintDialog
from gm_companion.ui.widgets.basics import button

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


def roster_buttons(parent: QWidget, controller: Controller) -> list[QPushButton]:
    actions = (
        ("Import…", ask_import, "Add and update characters from a CSV or xlsx file."),
        ("Export…", ask_export, "The whole cast as a spreadsheet, with your notes."),
        ("Print…", ask_print, "Character sheets, NPC cards or the crib, as a PDF."),
    )
    return [button(title, partial(ask, parent, controller), tip=tip) for title, ask, tip in actions]
