"""Import, Export and Print, for the File menu and the Cast tab. Each dialog is loaded when it is first wanted."""

from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.ui.desk import Desk
from gm_companion.ui.paper.files import ask_open, ask_save
from gm_companion.ui.widgets import button

ROSTERS = "Rosters (*.xlsx *.xlsm *.csv *.tsv *.txt *.xls *.ods)"  # The last two are refused, with advice.


def ask_import(parent: QWidget, desk: Desk) -> None:
    def chosen(path: Path) -> None:
        from gm_companion.ui.paper.importing import ImportDialog

        ImportDialog(parent.window(), desk, path)

    desk.jobs.warm_up("gm_companion.commands.rosters.plan", "gm_companion.storage.rosters.workbooks")
    ask_open(parent.window(), desk, "Import a roster", ROSTERS, chosen)


def ask_export(parent: QWidget, desk: Desk) -> None:
    name, kinds = f"{desk.present.campaign.title.name} roster.xlsx", "Excel workbook (*.xlsx);;CSV (*.csv)"
    ask_save(parent.window(), desk, "Export the roster", name, kinds, "export roster")


def ask_print(parent: QWidget, desk: Desk) -> None:
    from gm_companion.ui.paper.printing import PrintDialog

    PrintDialog(parent.window(), desk)


def roster_buttons(parent: QWidget, desk: Desk) -> list[QPushButton]:
    return [
        button("Import…", lambda: ask_import(parent, desk), tip="Add and update characters from a CSV or xlsx file."),
        button("Export…", lambda: ask_export(parent, desk), tip="The whole cast as a spreadsheet, with your notes."),
        button("Print…", lambda: ask_print(parent, desk), tip="Character sheets, NPC cards or the crib, as a PDF."),
    ]
