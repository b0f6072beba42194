import shutil
from pathlib import Path
from unittest import mock

import pytest

from gm_companion.campaign.sealing import sealing
from gm_companion.cli import main
from gm_companion.storage.backups import BY_HAND, IN_PLAY, Backup, thinned
from gm_companion.storage.disk import Unreadable, replace_file
from gm_companion.storage.rescue import recover_from_backup
from tests.play import Having, Play

MINUTE, DAY = 60_000, 86_400_000


def reasons(play):
    play.reopen()
    return [each["reason"] for each in reversed(play.show("backups")["backups"])]


def marked_reasons(play):
    return [reason for reason in reasons(play) if reason != "at closing"]


def test_backups_are_taken_at_opening_at_closing_in_play_and_before_anything_sweeping(play):
    play.do("add Man x12", "add Guy")
    play.reopen()
    play.do("hit Guy 1b")
    assert reasons(play) == ["at closing", "at closing"]
    play.do("remove 1,2", "hide Man*")
    assert reasons(play)[2:] == ["before a removal", "before hide", "at closing"]
    play.do("note One", "wait 9m", "note Two")
    play.session._persistence._saver.now()
    play.do("wait 1m", "note Three")
    assert reasons(play)[5:] == ["in play", "at closing"]
    play.path.write_text(play.path.read_text("utf-8") + "# Edited\n", "utf-8")
    play.do("note Four")
    assert reasons(play)[7:] == ["at opening", "at closing"]


def test_a_backup_before_something_sweeping_is_of_how_things_were(play):
    play.do("add Man x3", "remove Man*")
    play.reopen()
    play.do("backup restore 1")
    assert play.cast("name") == ["Man 1", "Man 2", "Man 3"]


def test_an_unchanged_campaign_is_not_backed_up_twice(tmp_path):
    with Play(tmp_path, live=True) as play:
        play.do("add Guy")
        play.reopen()
        play.reopen()
        assert reasons(play) == ["at closing"]


def test_a_preview_says_what_would_change_and_writes_nothing(play):
    play.do("add Guy", "add Odile", "backup", "hit Guy 2b", "set Guy player=Sam", "remove Odile", "add Anna", "halt")
    play.reopen()
    files = {path: path.read_bytes() for path in play.path.parent.rglob("*") if path.is_file()}
    assert [tuple(row.values()) for row in play.ask("backup preview 1")["changes"] if "Halt" not in row["what"]] == [
        ("Play", "halted", "running"),
        ("Guy: 1 call", "3 HP, knocked out", "5 HP"),
        ("Guy: player", "Sam", "(none)"),
        ("Odile", "(not there)", "in the cast, no. 2"),
        ("Anna", "in the cast, no. 2", "(not there)"),
    ]
    play.close()
    assert {path: path.read_bytes() for path in play.path.parent.rglob("*") if path.is_file()} == files


def test_a_restore_can_be_undone_and_redone_after_a_restart(play):
    play.do("add Guy", "hit Guy 1la", "backup", "hit Guy 2b", "add Anna", "backup restore 1")
    assert play.cast("hp") == [4]
    assert "before a restore" in reasons(play)
    play.do("undo")
    assert play.cast("hp") == [2, 5]
    play.do("redo")
    assert play.cast("hp") == [4]
    assert "just as backup 1" in play.do("backup restore 1")


def test_a_restore_reaches_back_past_a_sealing_and_can_be_undone(play, monkeypatch):
    monkeypatch.setattr("gm_companion.session.saving.recorder.sealing", lambda present, line: sealing(present, line, 1))
    play.do("add Guy", "hit Guy 1la", "backup", "hit Guy 2b", "wait 2d")
    play.reopen()
    assert play.session.campaign.seal
    play.do("backup restore 1")
    assert play.cast("hp") == [4]
    play.reopen()
    play.do("undo")
    assert play.cast("hp") == [2]


def test_a_backup_that_is_missing_or_damaged_is_refused(play):
    assert "none yet" in play.refused("backup restore 1").message
    play.do("add Guy", "backup")
    play.session.backups()[0].path.write_text("format = 1\noops\n")
    assert "line 2" in play.refused("backup restore 1").message


def test_a_backup_that_does_not_read_back_is_reported_and_not_listed(play):
    play.do("add Guy")
    with mock.patch("gm_companion.storage.backups.replace_file", lambda path, data: replace_file(path, data[:-9])):
        assert "didn't read back" in play.refused("backup").message
    assert play.session.backups() == []


def test_a_backup_leaves_the_last_of_the_disk_to_the_journal(play):
    play.do("add Man x2")
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=100_000)):
        play.do("remove Man*")
        play.close()
    assert "nearly full" in play.session.notices()[0]


def test_backups_thin_out_with_age():
    now, backups = 800 * DAY, []
    for number, taken in enumerate([*range(0, now - DAY, DAY // 2), *range(now - DAY, now + 1, 10 * MINUTE)]):
        backups.insert(0, Backup(number, taken, BY_HAND if number == 5 else IN_PLAY, Path()))
        if number % 50 == 0 or taken == now:
            doomed = thinned(backups, taken)
            backups = [each for each in backups if each not in doomed]
    ages = [now - each.taken for each in backups]
    assert ages[:10] == list(range(0, 100 * MINUTE, 10 * MINUTE))
    assert 30 <= sum(age <= DAY for age in ages) <= 35
    assert 27 <= sum(2 * DAY <= age < 30 * DAY for age in ages) <= 29
    assert 47 <= sum(30 * DAY <= age < 365 * DAY for age in ages) <= 49
    assert 14 <= sum(age >= 365 * DAY for age in ages) <= 17
    assert 5 in [each.number for each in backups]


@pytest.mark.parametrize("ruin", [b"", b"\0" * 99, None])
def test_a_campaign_that_will_not_open_is_recovered_from_a_backup_and_the_journal(play, ruin):
    play.do("add Guy", "backup", "hit Guy 2b", "backup", "hit Guy 1la")
    play.close()
    for later in play.session.backups()[:-1]:
        later.path.write_bytes(b"ruined too")
    play.path.unlink() if ruin is None else play.path.write_bytes(ruin)
    with pytest.raises(Unreadable, match="Its backups are in"):
        play.reopen()
    path, message = recover_from_backup(play.path, play.clock.wall())
    assert "backup 1" in message and "every command since" in message
    assert ruin is None or play.path.read_bytes() == ruin
    play.path = path
    play.reopen()
    assert (play.show("Guy"), play.session.notices()) == (Having(hp=2), [])
    play.do("undo")
    assert play.show("Guy") == Having(hp=3)


def test_a_new_campaign_with_no_backup_yet_is_recovered_from_its_journal(play):
    play.do("add Guy", "hit Guy 2b")
    play.close()
    shutil.rmtree(play.history / "backups")
    play.path.write_bytes(b"")
    with pytest.raises(Unreadable, match="Its journal is in"):
        play.reopen()
    play.path = recover_from_backup(play.path, play.clock.wall())[0]
    play.reopen()
    assert (play.show("Guy"), play.session.campaign.title.name) == (Having(hp=3), "Zenda")


def test_an_import_and_an_event_are_backed_up_beforehand(play):
    Path("roster.csv").write_text("name,race\nOdile,satyr\n", "utf-8")
    play.do("add Guy", "import roster.csv", "event start", "event end")
    assert marked_reasons(play) == ["before an import", "before an event's start", "before an event's end"]


def test_the_window_does_not_wait_for_a_large_backup(tmp_path):
    with Play(tmp_path, live=True) as play:
        play.do("add Man x400")
        play.reopen()
        assert play.do("backup").startswith("Taking a backup")
        play.close()
        assert play.session.notices()[0].startswith("Took backup 2, and read it back")


def test_recover_from_the_command_line(play, capsys):
    assert main(["recover", str(play.path)]) == 2
    assert "no backup" in capsys.readouterr().err
    play.do("add Guy", "backup")
    assert main(["recover", str(play.path)]) == 0
    assert "zenda recovered.toml was made from backup 1" in capsys.readouterr().out


def test_the_time_since_a_backup_counts_as_play_unless_it_is_made_a_halt(play):
    play.do("add Guy", "down Guy", "wait 2m", "backup", "spare Guy", "wait 20m")
    warning = "The time since then (20 minutes) counts as play, so at once 1 Guy is due to die."
    assert play.ask("backup preview 1") == Having(played_since=1200, meanwhile=warning)
    assert f"{warning} To treat it as a halt: undo, then backup restore 1 halt." in play.do("backup restore 1")
    play.do("undo", "backup restore 1 halt")
    play.reopen()
    assert (play.show("Guy")["death_in"], play.show("urgent")["alarms"]) == (480, [])
    assert not play.show("clock")["halted"]
    play.do("undo")
    assert play.show("Guy")["status"] == "standing" and not play.session.campaign.tables["clock"]


def test_a_restore_does_not_ring_what_has_been_acknowledged(play):
    play.do("timer Tea 1m", "backup", "wait 2m", "ack", "add Guy", "backup restore 1")
    assert play.show("urgent")["alarms"] == []


def test_a_preview_says_what_differs_when_hp_does_not(play):
    play.do("add Tansy", "backup", "spend Tansy drive 1")
    assert play.ask("backup preview 1")["changes"] == [
        {"what": "Tansy: 1 call", "now": "Drive 4", "restored": "Drive 5"}
    ]
