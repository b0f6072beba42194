from PySide6.QtWidgets import QApplication

from gm_companion.ui.dialogs.file_chooser import ask_open, ask_save, file_name
from tests.ui.referee import settle


def test_saving_suggests_a_name_and_holds_nothing_up(referee):
    chosen = []
    ask_save(referee.window, referee.body.controller, "Copy", "Act 1/2.toml", "Campaigns (*.toml)", chosen.append)
    settle()
    assert QApplication.activeModalWidget() is None
    referee.press("Return")
    assert chosen == [referee.path.parent / "Act 1 2.toml"]


def test_opening_starts_where_the_last_file_was(referee):
    (folder := referee.path.parent / "lists").mkdir()
    (folder / "cast.csv").touch()
    chosen = []
    for typed in ("lists/cast.csv", "cast.csv"):
        ask_open(referee.window, referee.body.controller, "Open", "Tables (*.csv)", chosen.append)
        settle()
        referee.type(typed)
        referee.dialog.accept()
        settle()
    assert chosen == [folder / "cast.csv"] * 2


def test_a_suggested_name_is_one_that_any_system_takes():
    assert file_name('What? "Guy": <3.pdf') == "What Guy 3.pdf"
    assert file_name("???.pdf") == "Untitled.pdf"
