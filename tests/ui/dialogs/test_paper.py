from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from gm_companion.ui.shell.progress import ProgressLine
from tests.ui.referee import settle

PATIENCE = 90_000


def name_the_file(referee, name):
    chooser = next(each for each in referee.window.findChildren(QFileDialog) if each.isVisible())
    referee.press("Ctrl+A")
    referee.type(name)
    chooser.accept()
    settle()


def test_a_roster_is_previewed_mended_remapped_imported_and_exported(referee, qtbot):
    roster = referee.path.with_name("cast.csv")
    roster.write_text("Name,Race,Who pays\nAsh,Troll,Sam\nElm,Ent,Jo")
    referee.given("add Ash")
    referee.menu("File", "Import a roster")
    name_the_file(referee, "cast.csv")
    dialog = referee.dialog
    qtbot.waitUntil(lambda: "1 bad row" in dialog.summary.whole, timeout=PATIENCE)
    assert "Row 3: Race: “Ent”" in dialog.rows.detail.whole and not dialog.confirm.isEnabled()
    assert referee.column(dialog.columns, 1) == ["Name", "Race", "— Ignored"]

    roster.write_text("Name,Race,Who pays\nAsh,Troll,Sam\nElm,Pixie,Jo")
    referee.wait(1)
    qtbot.waitUntil(dialog.confirm.isEnabled, timeout=PATIENCE)
    referee.click_row(dialog.columns, "Who pays")
    referee.choose(dialog.meaning, "Player")
    qtbot.waitUntil(dialog.confirm.isEnabled, timeout=PATIENCE)
    assert referee.row(dialog.rows.table, "Ash")[1:] == [
        "▲ Changed",
        "1 Ash",
        "5 of 5 HP → 6 of 6 HP; Player Sam, Race Human → Troll",
    ]
    referee.click(dialog.confirm)
    assert [(who.name, who.player) for who in referee.body.controller.present.campaign.everyone] == [
        ("Ash", "Sam"),
        ("Elm", "Jo"),
    ]

    referee.return_to_window()
    referee.menu("File", "Export the roster")
    name_the_file(referee, "out")
    qtbot.waitUntil(lambda: "Wrote 2 characters" in referee.reply, timeout=PATIENCE)
    referee.return_to_window()
    referee.given("remove Elm", f'import "{roster.with_name("out.xlsx")}" new=3')
    qtbot.waitUntil(lambda: "1 new, 1 unchanged" in referee.reply, timeout=PATIENCE)


def test_chosen_sheets_are_printed_from_the_dialog(referee, qtbot):
    referee.given("add Ash", "add Elm", "add Oak")
    referee.press("Ctrl+P")
    dialog = referee.dialog
    assert dialog.about.whole.startswith("Printing 3 sheets.")
    referee.click_row(dialog.people, "Ash")
    referee.click_row(dialog.people, "Oak")
    assert referee.column(dialog.people, 0) == ["☐", "☑", "☐"]
    referee.choose(dialog.paper, "Letter")
    referee.click(dialog.confirm)
    name_the_file(referee, "elm")
    qtbot.waitUntil(lambda: "Printed 1 sheet" in referee.reply, timeout=PATIENCE)
    front, _ = PdfReader(referee.path.with_name("elm.pdf")).pages
    assert "Elm" in front.extract_text() and front.mediabox.width == 612


def test_play_goes_on_during_a_print_and_stopping_or_closing_leaves_no_file(referee, qtbot, tmp_path):
    (folder := tmp_path / "prints").mkdir()
    assert referee.body.controller.jobs
    line = referee.window.findChild(ProgressLine)
    referee.given("add Guard x1000", f'print sheets "{folder / "all.pdf"}"')
    qtbot.waitUntil(lambda: line.isVisible() and line.bar.maximum() == 1000, timeout=PATIENCE)
    assert "Guard 1: Double body" in referee.enter("1 2b")
    referee.click(referee.button("Stop", line))
    assert "Stopped" in referee.reply and not line.isVisible()
    referee.given(f'print sheets "{folder / "all.pdf"}"')
    referee.restart()
    assert list(folder.iterdir()) == []


def test_the_page_is_painted_again_after_a_typed_import_whether_or_not_it_is_refused(referee, qtbot):
    for race, reply in (("Ent", "Nothing is imported"), ("Troll", "1 new")):
        (roster := referee.path.with_name(f"{race}.csv")).write_text(f"Name,Race\nAsh,{race}")
        referee.body.controller.run(f'import "{roster}"')
        qtbot.waitUntil(lambda reply=reply: reply in referee.reply, timeout=PATIENCE)
        qtbot.waitUntil(referee.body.updatesEnabled)
