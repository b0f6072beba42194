"""Play goes on while an archive is packed or unpacked, and stopping either leaves nothing behind."""

import pytest

from gm_companion.campaign.records import Title
from gm_companion.storage.archive import write_archive
from gm_companion.storage.store import create_campaign
from tests.ui.tabs.world.test_pictures_in_the_window import drop

PATIENCE = 30_000  # A worker process has to start.


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def archive(referee, stick):
    referee.given("add Odile")
    write_archive(referee.path, stick / "away.zip", referee.clock.wall(), stick / "scratch")
    return stick / "away.zip"


def half_done(scratch):
    scratch.mkdir()
    (scratch / "packed").write_bytes(b"PK")


def test_a_call_during_the_unpacking_keeps_its_campaign_open(referee, qtbot, archive):
    referee.window.open_campaign(archive)
    assert referee.reply.endswith("Unpacking away.zip…")
    referee.given("Odile 2b")
    qtbot.waitUntil(lambda: len(referee.window.preferences.recent) == 2, timeout=PATIENCE)
    assert referee.body.controller.session.path == referee.path
    referee.menu("File", "Open recent", "away.toml")
    assert referee.body.controller.session.path == archive.with_suffix(".toml")


def test_a_damaged_archive_is_refused_on_the_welcome_page(newcomer, qtbot, stick):
    (stick / "torn.zip").write_text("torn")
    newcomer.window.open_campaign(stick / "torn.zip")
    qtbot.waitUntil(lambda: "is damaged" in newcomer.window.welcome.problem.text(), timeout=PATIENCE)


def test_quitting_while_unpacking_leaves_only_the_archive(referee, archive, stick, monkeypatch):
    monkeypatch.setattr("gm_companion.ui.shell.unpacking.scratch_beside", lambda _: stick / "scratch")
    half_done(stick / "scratch")
    referee.window.open_campaign(archive)
    referee.restart()
    assert list(stick.iterdir()) == [archive]


@pytest.mark.parametrize("ending", ["Stop", "quitting"])
def test_an_archive_that_is_stopped_midway_leaves_nothing(referee, stick, monkeypatch, ending):
    monkeypatch.setattr("gm_companion.features.files.archiving.scratch_beside", lambda _: stick / "scratch")
    half_done(stick / "scratch")
    referee.given(f'copy "{stick / "away.zip"}"')
    referee.body.controller.jobs.stop() if ending == "Stop" else referee.restart()
    assert list(stick.iterdir()) == []


def test_an_archive_dropped_on_the_welcome_page_opens(newcomer, qtbot, stick, tmp_path):
    create_campaign(tmp_path / "hentzau.toml", Title("Hentzau"))
    write_archive(tmp_path / "hentzau.toml", stick / "away.zip", newcomer.clock.wall(), stick / "scratch")
    assert drop(newcomer.window.welcome, stick / "away.zip")
    qtbot.waitUntil(lambda: newcomer.window.windowTitle().startswith("Hentzau"), timeout=PATIENCE)
