"""Launching, and which campaign is open."""

import tomllib
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from gm_companion.campaign.records import Title
from gm_companion.storage.store import create_campaign


def name_a_file(referee, path: Path):
    assert not referee.dialog.isModal()
    referee.fill(referee.dialog.findChild(QLineEdit, "fileNameEdit"), str(path))
    if referee.popup:  # The list of matching files.
        referee.press("Esc")
    referee.press("Return")
    referee.return_to_window()


def choose_live_action(referee):
    referee.click(referee.dialog.ticks["lace"])
    referee.click(referee.dialog.confirm)


def names(referee):
    return referee.column(referee.page.table, 1)


def test_first_launch_offers_a_sample_a_new_campaign_or_an_old_one(newcomer):
    for choice in ("Try the sample event", "New campaign", "Open a campaign"):
        assert newcomer.button(choice).isEnabled()
    newcomer.press("F9", "F8", "Ctrl+Z", "Ctrl+2")
    assert newcomer.body is None


def test_the_sample_opens_with_its_clocks_running(newcomer):
    newcomer.press("Return")
    assert newcomer.rail[0] == ["2:40", "14 Lothar bleeds out, at the toll gate · needs cauterising"]
    assert newcomer.read(newcomer.body.rail.heading) == "URGENT · 3 dying"
    newcomer.wait(5)
    assert newcomer.rail[0][0] == "2:35"
    assert newcomer.read(newcomer.body.clock.time) == "14:00:05"


def test_the_samples_first_suggestion_works(newcomer):
    newcomer.click(newcomer.button("Try the sample event"))
    assert "cauterise 14 by anna" in newcomer.reply
    newcomer.type("cauterise 14 by anna")
    newcomer.press("Return")
    assert "help is in time" in newcomer.row(newcomer.body.rail.rows, "14 Lothar")[1]


def test_a_later_launch_reopens_the_last_campaign_and_time_has_gone_on(referee):
    referee.enter("add Odile", "timer Fuse 10m")
    referee.restart(after=90)
    assert referee.window.windowTitle() == "Zenda – GM Companion"
    assert names(referee) == ["Odile"]
    assert referee.rail == [["8:30", "Fuse, timer"]]


def test_undo_and_redo_outlast_a_restart(referee):
    referee.enter("add Odile", "1 2la")
    referee.restart()
    referee.press("Ctrl+Z")
    assert referee.row(referee.page.table, "Odile")[2] == "5/5"
    referee.restart(after=60)
    referee.press("Ctrl+Y")
    assert referee.row(referee.page.table, "Odile")[2:] == ["3/5", "standing", "2LA 9:00"]


def test_a_new_campaign_from_the_welcome_page(newcomer, tmp_path):
    newcomer.click(newcomer.button("New campaign"))
    choose_live_action(newcomer)
    name_a_file(newcomer, tmp_path / "Midwinter")
    assert newcomer.window.windowTitle() == "Midwinter – GM Companion"
    newcomer.type("add Odile")
    newcomer.press("Return")
    newcomer.restart()
    assert tomllib.loads((tmp_path / "Midwinter.toml").read_text("utf-8"))["characters"][0]["name"] == "Odile"


def test_a_new_campaign_never_replaces_a_file(referee, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text("precious")
    referee.press("Ctrl+N")
    choose_live_action(referee)
    name_a_file(referee, other)
    assert "other.toml exists already" in referee.read(referee.window.status.warning)
    assert other.read_text() == "precious"
    assert referee.window.windowTitle().startswith("Zenda")


def test_open_another_and_come_back_by_the_recent_list(referee, tmp_path):
    create_campaign(tmp_path / "hentzau.toml", Title("Hentzau"))
    referee.given("add Odile")
    referee.press("Ctrl+O")
    name_a_file(referee, tmp_path / "hentzau.toml")
    assert (referee.window.windowTitle(), names(referee)) == ("Hentzau – GM Companion", [])
    referee.menu("File", "Open recent", "zenda.toml")
    assert (referee.window.windowTitle(), names(referee)) == ("Zenda – GM Companion", ["Odile"])


def test_a_copy_keeps_the_moment_that_it_was_saved(referee, tmp_path):
    copy = tmp_path / "before the storm.toml"
    referee.given("add Odile")
    referee.menu("File", "Save a copy")
    name_a_file(referee, copy)
    referee.enter("add Guy")
    assert names(referee) == ["Odile", "Guy"]
    referee.quit()
    referee.launch(copy)
    assert names(referee) == ["Odile"]


def test_a_broken_last_campaign_is_named_with_its_line_and_left_alone(referee):
    referee.quit()
    broken = b'format = 1\nname = "Zenda"\n[[characters]\nname = "Odile"\n'
    referee.path.write_bytes(broken)
    referee.launch()
    problem = referee.read(referee.window.welcome.problem)
    assert "zenda.toml" in problem and "line 3" in problem
    referee.restart()
    assert referee.path.read_bytes() == broken


def test_opening_a_broken_file_leaves_the_event_running(referee, tmp_path):
    path, broken = tmp_path / "broken.toml", 'format = 1\nname = "X"\n[[characters]]\nname = "A"\ntechnique = "high"\n'
    path.write_text(broken)
    referee.given("timer Fuse 10m")
    referee.press("Ctrl+O")
    name_a_file(referee, path)
    warning = referee.read(referee.window.status.warning)
    assert "broken.toml" in warning and "technique" in warning
    assert path.read_text() == broken
    referee.wait(1)
    assert referee.rail[0][0] == "9:59"
    referee.click(referee.button("Dismiss"))
    assert referee.read(referee.window.status.warning) == ""


def test_a_copy_is_told_from_its_original_by_the_title(referee, tmp_path):
    referee.enter(f"save as {tmp_path / 'zenda recovered.toml'}", "add Guy")
    assert referee.window.windowTitle() == "Zenda (zenda recovered.toml) – GM Companion"


def test_an_answer_with_a_page_of_its_own_takes_one_line_under_the_bar(referee):
    referee.given("add Guy", "hit Guy 1b", "backup")
    referee.enter("why Guy")
    assert referee.reply.endswith("Guy is standing: 4 HP.") and referee.tab == "Chronicle"
    referee.enter("show backups")
    assert referee.reply.endswith("1 backup. Choose one to see what restoring it would change.")
