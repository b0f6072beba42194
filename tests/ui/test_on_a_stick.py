"""A stick that has been in a Mac, and the app that is started from one."""

import shutil
from types import SimpleNamespace
from zipfile import ZipFile

from PySide6.QtWidgets import QLineEdit, QTreeView

from gm_companion.phones import page
from gm_companion.resources import resource_path
from gm_companion.session.computer import preferences
from gm_companion.storage.archive import unpack_archive, write_archive
from gm_companion.world.loading import read_entries
from tests.ui.referee import Referee

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xff\xb0"


def strew(folder):
    for path in [folder, *folder.rglob("*")]:
        if path.is_dir():
            (path / ".DS_Store").write_bytes(APPLE_DOUBLE)
            (path / "Thumbs.db").write_bytes(APPLE_DOUBLE)
        else:
            path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
            path.with_name(f"~${path.name}").write_bytes(APPLE_DOUBLE)
    return folder


def test_the_world_and_the_phones_page_are_the_same(tmp_path, monkeypatch):
    world = strew(shutil.copytree(resource_path("world"), tmp_path / "world"))
    assert read_entries(world) == read_entries(resource_path("world"))
    clean = page.Page()
    strew(shutil.copytree(resource_path("phone"), tmp_path / "phone"))
    monkeypatch.setattr(page, "resource_path", tmp_path.joinpath)
    assert page.Page().files == clean.files


def test_a_campaign_and_its_archive_open_as_they_were(referee, tmp_path):
    referee.given("add Odile", "backup")
    referee.restart()
    backups = referee.body.controller.session.backups()
    strew(tmp_path)
    assert referee.body.controller.session.backups() == backups
    referee.restart()
    assert not referee.window.status.warning.isVisible()
    archive = tmp_path / "sent.zip"
    write_archive(referee.path, archive, referee.clock.wall(), tmp_path / "packing")
    with ZipFile(archive, "a") as packed:
        assert [name for name in packed.namelist() if "._" in name or "DS_Store" in name] == []
        packed.writestr("__MACOSX/._campaign.toml", APPLE_DOUBLE)
    assert referee.window.open_campaign(unpack_archive(archive, referee.clock.wall(), tmp_path / "unpacking"))
    assert [who.name for who in referee.body.controller.present.campaign.everyone] == ["Odile"]


def test_a_file_dialog_lists_no_litter(referee, tmp_path, qtbot):
    (tmp_path / "Avon.toml").touch()
    strew(tmp_path)
    (tmp_path / "__MACOSX").mkdir()
    referee.menu("File", "Save a copy")
    listing = referee.dialog.findChild(QTreeView, "treeView")

    def names():
        model = listing.model()
        return [model.index(row, 0, listing.rootIndex()).data() for row in range(model.rowCount(listing.rootIndex()))]

    qtbot.waitUntil(lambda: sorted(names()) == ["Avon.toml", "zenda.history", "zenda.toml"], timeout=20_000)
    assert referee.dialog.findChild(QLineEdit, "fileNameEdit").text() == "zenda copy.toml"


def test_a_translocated_app_says_so_before_any_campaign_is_made(qtbot, monkeypatch, own_home):
    hidden = "/private/var/folders/zy/T/AppTranslocation/613DF902/d/GM Companion.app/Contents/MacOS/GM Companion"
    monkeypatch.setattr(preferences, "FROZEN", True)
    monkeypatch.setattr(preferences, "user_data_path", lambda *_, **__: own_home)
    monkeypatch.setattr(preferences, "sys", SimpleNamespace(executable=hidden, platform="darwin"))
    assert preferences.translocation_warning() == ""  # A folder was asked for by name.
    monkeypatch.delenv("GM_COMPANION_HOME")
    referee = Referee(None)
    try:
        assert "kept on this Mac" in referee.read(referee.window.welcome.misplaced)
        referee.window.open_sample()
        qtbot.waitUntil(lambda: "kept on this Mac" in referee.read(referee.window.status.warning))
    finally:
        referee.quit()
