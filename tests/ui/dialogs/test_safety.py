"""Backups, clashes, a second window and a missing drive, by mouse and keys."""

from PySide6.QtWidgets import QLineEdit

from tests.play import Play
from tests.ui.referee import START, Referee, settle


def test_a_backup_is_previewed_restored_and_the_restore_undone(referee):
    referee.given("add Odile", "backup", "1 2b", "add Guy")
    referee.menu("File", "Backups")
    dialog = referee.dialog
    assert not dialog.isModal()
    referee.click_row(dialog.table, "By hand")
    dialog.compare()
    assert referee.table(dialog.changes.table) == [
        ["Odile: 1 call", "3 HP, knocked out", "5 HP"],
        ["Guy", "in the cast, no. 2", "(not there)"],
    ]
    referee.click(dialog.restore)
    assert referee.column(referee.page.table, 2) == ["5/5"]
    assert not dialog.restore.isEnabled()
    referee.click(dialog.undo)
    assert sorted(referee.column(referee.page.table, 2)) == ["3/5", "5/5"]


def test_a_clash_stays_on_show_until_it_is_chosen(referee):
    referee.given("add Odile")
    referee.restart()
    referee.given("set Odile player=Sam")
    text = referee.path.read_text("utf-8")
    referee.path.write_text(text.replace('name = "Odile"', 'name = "Odile"\nplayer = "<b>Kit</b>"'), "utf-8")
    referee.restart()
    status = referee.window.status
    assert "1 record changed both" in referee.read(status.warning)
    referee.click(status.choose)
    assert referee.table(referee.dialog.versions.table) == [["Odile: player", "Sam", "<b>Kit</b>"]]
    referee.click(referee.dialog.file)
    assert referee.body.controller.present.campaign.people["odile"].player == "<b>Kit</b>"
    assert referee.dialog is None and not status.choose.isVisible()


def test_an_older_copy_offers_to_catch_up(referee):
    referee.given("add Odile")
    referee.restart()
    older = referee.path.read_bytes()
    referee.given("1 2b")
    referee.quit()
    referee.path.write_bytes(older)
    referee.launch()
    assert referee.read(referee.window.status.warning).startswith("zenda.toml is an older copy")
    referee.click(referee.window.status.catch_up)
    assert referee.column(referee.page.table, 2) == ["3/5"]
    assert referee.read(referee.window.status.warning) == ""


def test_a_second_window_says_who_has_it_and_takes_over(qtbot, tmp_path):
    with Play(tmp_path, START.isoformat()) as script:
        script.do("add Odile")
        referee = Referee(script.path)
        status = referee.window.status
        assert "is open in gm-companion run" in referee.read(status.warning)
        assert (referee.read(status.saved), status.take_over.isVisible()) == ("✖ Read only", False)
    referee.wait(1)
    referee.click(status.take_over)
    referee.given("1 2b")
    assert (referee.read(status.saved), referee.read(status.warning)) == ("✔ Saved", "")
    referee.quit()


def test_with_the_drive_gone_play_carries_on_elsewhere_and_opens_there_next_time(referee, tmp_path_factory):
    referee.given("add Odile")
    folder, status = referee.path.parent, referee.window.status
    folder.rename(folder.with_name(f"{folder.name} away"))
    referee.wait(1)
    assert referee.read(status.saved) == "✖ Can't save"
    referee.given("1 2b")
    referee.click(status.elsewhere)
    dialog = referee.dialog
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path_factory.mktemp("safe") / "zenda.toml"))
    dialog.accept()
    settle()
    assert (referee.read(status.saved), referee.read(status.warning)) == ("✔ Saved", "")
    referee.restart()
    assert referee.column(referee.page.table, 2) == ["3/5"]


def test_a_campaign_that_will_not_open_is_recovered_from_the_welcome_page(referee):
    referee.given("add Odile", "backup", "1 2b")
    referee.quit()
    referee.path.write_bytes(b"oops")
    referee.launch()
    referee.click(referee.button("Recover from its backups"))
    assert referee.column(referee.page.table, 2) == ["3/5"]
    assert referee.path.read_bytes() == b"oops"
