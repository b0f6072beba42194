"""Import, Export and Print, for the File menu and the Cast tab. Each dialog is loaded when it is first wanted."""

from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_open, ask_save
from gm_companion.ui.widgets.basics import button

ROSTERS = "Rosters (*.xlsx *.xlsm *.csv *.tsv *.txt *.xls *.ods)"  # The last two are refused, with advice.


def ask_import(parent: QWidget, controller: Controller) -> None:
    def chosen(path: Path) -> None:
        from gm_companion.ui.dialogs.importing import ImportDialog

        ImportDialog(parent.window(), controller, path)

    controller.jobs.warm_up("gm_companion.features.rosters.plan", "gm_companion.storage.spreadsheets.workbooks")
    ask_open(parent.window(), controller, "Import a roster", ROSTERS, chosen)


def ask_export(parent: QWidget, controller: Controller) -> None:
    name, kinds = f"{controller.present.campaign.title.name} roster.xlsx", "Excel workbook (*.xlsx);;CSV (*.csv)"
    ask_save(parent.window(), controller, "Export the roster", name, kinds, "export roster")


def ask_print(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.printing import PrintDialog

    PrintDialog(parent.window(), controller)


def roster_buttons(parent: QWidget, controller: Controller) -> list[QPushButton]:
    return [
        button(
            "Import…", lambda: ask_import(parent, controller), tip="Add and update characters from a CSV or xlsx file."
        ),
        button(
            "Export…", lambda: ask_export(parent, controller), tip="The whole cast as a spreadsheet, with your notes."
        ),
        button(
            "Print…", lambda: ask_print(parent, controller), tip="Character sheets, NPC cards or the crib, as a PDF."
        ),
    ]
