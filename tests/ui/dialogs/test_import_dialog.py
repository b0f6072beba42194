"""The questions that an import asks, answered by mouse."""

import pytest

from gm_companion.ui.dialogs.importing import ImportDialog
from tests.ui.referee import settle

PATIENCE = 90_000


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(condition, timeout=PATIENCE)


def opened(referee, text, encoding="utf-8"):
    roster = referee.path.with_name("cast.csv")
    roster.write_text(text, encoding)
    dialog = ImportDialog(referee.body, referee.body.controller, roster)
    settle()
    return dialog


def cast(referee, *fields):
    characters = referee.body.controller.session.run("show cast").data["characters"]
    return [tuple(each[field] for field in fields) for each in characters]


def test_an_export_is_remembered_and_a_rename_and_clashes_are_answered_in_turn(referee, until):
    referee.given("add Ash", "add Elm", "add Oak", f'export roster "{referee.path.with_name("cast.csv")}"')
    until(lambda: "Wrote 3 characters" in referee.reply)
    referee.given("xp Elm 5", "xp Oak 5")
    dialog = opened(referee, "No,Name,XP\n1,Rowan,0\n2,Elm,7\n3,Oak,8")
    for waiting, answer in (("3", "Rename Ash"), ("2", "Keep the app's"), ("1", "Take the file's")):
        until(lambda waiting=waiting: dialog.summary.whole.startswith(f"{waiting} question"))
        assert not dialog.confirm.isEnabled()
        referee.click(referee.button(answer, dialog))
    until(dialog.confirm.isEnabled)
    assert "both have changed" in dialog.rows.detail.whole
    referee.click(dialog.confirm)
    assert cast(referee, "name", "xp") == [("Rowan", 0), ("Elm", 5), ("Oak", 8)]


def test_answers_are_forgotten_when_the_file_is_saved_again(referee, until):
    referee.given("add Ash", "add Elm", "xp Ash 5", "xp Elm 5")
    dialog = opened(referee, "Name,XP\nAsh,7")
    until(lambda: "1 question" in dialog.summary.whole)
    referee.click(referee.button("Take the file's", dialog))
    until(dialog.confirm.isEnabled)
    referee.path.with_name("cast.csv").write_text("Name,XP\nElm,100")
    referee.wait(1)
    until(lambda: "1 question" in dialog.summary.whole)
    assert not dialog.confirm.isEnabled()


def test_the_column_of_names_and_the_code_page_are_chosen(referee, until):
    dialog = opened(referee, "Timestamp,Name,Alias\n1,Michał,Jiří", "cp1250")
    until(lambda: "hold the characters' names?" in dialog.summary.whole)
    referee.click(referee.button("“Alias” holds the characters", dialog))
    until(dialog.confirm.isEnabled)
    assert "Jiøí" in dialog.spelling.whole
    referee.choose(dialog.encoding, "Central European: Jiří, Michał")
    until(dialog.confirm.isEnabled)
    referee.click(dialog.confirm)
    assert cast(referee, "name", "player") == [("Jiří", "Michał")]


def test_a_row_that_would_fell_someone_comes_first_and_says_so(referee, until):
    referee.given("add Ash", "add Elm", "Elm 4la")
    dialog = opened(referee, "Name,Race,Player\nAsh,,Sam\nElm,Pixie,")
    until(dialog.confirm.isEnabled)
    assert "→ 0 of 4 HP, dying" in referee.column(dialog.rows.table, 3)[0]
    assert "HP or status changes for 2 Elm" in dialog.summary.whole


def test_a_list_of_the_crew_is_imported_by_mouse(referee, until):
    dialog = opened(referee, "Name,Role,Allergies\nKit,crew,Wasps\nSam,crew,")
    until(lambda: dialog.summary.whole.startswith("Does"))
    referee.click(referee.button("“Name” holds the crew", dialog))
    until(dialog.confirm.isEnabled)
    assert dialog.confirm.text() == "Import 2 crew"
    referee.click(dialog.confirm)
    until(lambda: "New to the crew: Kit and Sam" in referee.reply)
    assert cast(referee, "name") == []


def test_a_file_that_brings_only_safety_notes_can_be_imported(referee, until):
    referee.given("add Odile player=Priya")
    dialog = opened(referee, "Character,Player,Safety\nOdile,Priya,Asthma")
    until(dialog.confirm.isEnabled)
    referee.click(dialog.confirm)
    until(lambda: "1 safety note kept" in referee.reply)
