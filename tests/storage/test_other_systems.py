"""What Windows and macOS do otherwise: names, files that are open elsewhere, long paths and far dates."""

import errno
import os
import stat
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from unittest import mock

import pytest

from gm_companion.campaign.moment import to_local, to_milliseconds
from gm_companion.campaign.records import Title
from gm_companion.storage import disk
from gm_companion.storage.archive import unpack_archive
from gm_companion.storage.disk import Unreadable, Unsaved, unused_path, why
from gm_companion.storage.file_names import fault_in_name, portable_name
from gm_companion.storage.scratch import scratch_beside
from gm_companion.storage.store import create_campaign

WRITERS = [
    ("export roster", "csv"),
    ("export chronicle", "md"),
    ("export catalogue", "toml"),
    ("print crib", "pdf"),
    ("print deadlines", "pdf"),
]
COPIERS = [("copy", "toml"), ("copy", "zip"), ("save as", "toml")]


@pytest.fixture
def played(play, qapp):
    play.do("event start Midwinter", "add Guy", "hit Guy 2b", "catalogue skill Leaping")
    return play


@pytest.fixture
def held_open(monkeypatch):
    """Nothing can be renamed to a path in this set, which is how Windows treats a file that is open."""
    held = set()
    real = os.replace

    def replace(source, target):
        if Path(target) in held:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        real(source, target)

    monkeypatch.setattr("os.replace", replace)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(disk, "ON_WINDOWS", True)
    return held


@pytest.mark.parametrize(
    ("name", "mended"),
    [
        ("Con.toml", "Con_.toml"),
        ("nul", "nul_"),
        ("LPT1 .old.csv", "LPT1_ .old.csv"),
        ("Act 1: the ford.pdf", "Act 1 the ford.pdf"),
        ("Who?.md", "Who.md"),
        ("???.pdf", "Untitled.pdf"),
        ("notes.", "notes"),
        ("notes.md ", "notes.md"),
        ("Conrad.toml", "Conrad.toml"),
        ("Con 2.toml", "Con 2.toml"),
        ("Łucja's  com1.csv", "Łucja's  com1.csv"),
    ],
)
def test_a_name_is_mended_only_if_some_system_would_refuse_it(name, mended):
    assert (portable_name(name), bool(fault_in_name(name))) == (mended, name != mended)


def test_a_mended_name_has_no_fault():
    names = map("".join, product(["", "con", "a", ".", " ", ":"], repeat=5))
    assert [name for name in names if fault_in_name(portable_name(name))] == []


@pytest.mark.parametrize(("command", "ending"), WRITERS + COPIERS)
def test_no_command_writes_a_file_that_could_not_travel(played, command, ending):
    assert f"Try “Con_.{ending}”" in played.refused(f"{command} Con.{ending}").message
    assert "doesn't allow “:”" in played.refused(f'{command} "Sat 14:30.{ending}"').message
    assert os.listdir() == []


def test_nor_is_a_campaign_made_under_such_a_name(tmp_path):
    with pytest.raises(Unsaved, match="keeps “Aux” for a device"):
        create_campaign(tmp_path / "Aux.toml", Title("Aux"))
    assert os.listdir(tmp_path) == []


def test_a_name_that_we_make_from_another_is_mended(tmp_path):
    assert unused_path(tmp_path, "Act 1: Zenda recovered", ".toml").name == "Act 1 Zenda recovered.toml"


@pytest.mark.parametrize(("command", "ending"), WRITERS)
def test_writing_onto_a_file_that_is_open_elsewhere_says_so_and_leaves_nothing(played, held_open, command, ending):
    file = Path(f"out.{ending}").resolve()
    file.write_bytes(b"old")
    held_open.add(file)
    for _ in range(2):
        assert "seems to be open in another program" in played.refused(f"{command} {file.name}").message
    assert (os.listdir(), file.read_bytes(), os.listdir(played.history / "replaced")) == ([file.name], b"old", [])
    held_open.clear()
    played.do(f"{command} {file.name}")
    assert os.listdir(played.history / "replaced") == [file.name]


def test_a_virus_scanner_that_holds_each_new_file_a_moment_spoils_no_archive(played):
    real = os.replace
    scanned = set()

    def replace(source, target):
        if target not in scanned:
            scanned.add(target)
            raise PermissionError(errno.EACCES, "Access is denied")
        real(source, target)

    archive = Path("zenda.zip").resolve()
    with mock.patch("os.replace", replace):
        played.do(f'copy "{archive}"')
        campaign = unpack_archive(archive, played.clock.wall(), scratch_beside(archive))
    assert {archive, campaign, campaign.with_suffix(".history")} <= scanned
    assert "Guy" in campaign.read_text("utf-8")


def test_a_read_only_file_and_a_long_path_are_not_blamed_on_another_program(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "ON_WINDOWS", True)
    file = tmp_path / "cast.csv"
    file.touch()
    file.chmod(stat.S_IRUSR)
    assert why(PermissionError(errno.EACCES, "Denied", str(file))) == "cast.csv is read-only"
    assert why(PermissionError(errno.EACCES, "Denied", str(tmp_path))) == "Denied"
    assert why(FileNotFoundError(errno.ENOENT, "Missing", "cast.csv")) == "Missing"
    assert "only 259 characters" in why(FileNotFoundError(errno.ENOENT, "Missing", "deep/" * 60))


@pytest.mark.parametrize("year", [1951, 1969, 1970, 1971, 2999, 3000, 3001, 8000])
@pytest.mark.parametrize(("month", "ahead"), [(1, timedelta(0)), (7, timedelta(hours=1))])
def test_local_time_is_known_in_years_that_windows_knows_nothing_of(year, month, ahead):
    noon = datetime(year, month, 1, 12)
    instant = to_milliseconds(noon)
    assert instant == (noon.replace(tzinfo=UTC) - ahead).timestamp() * 1000
    assert (to_local(instant).replace(tzinfo=None), to_local(instant).utcoffset()) == (noon, ahead)


@pytest.mark.parametrize("year", ["0027", "1927", "3027", "9027"])
def test_a_mistyped_year_names_its_line(play, year):
    play.do("add Guy", "hit Guy 2b")
    play.close()
    text = play.path.read_text("utf-8")
    before, _, after = text.rpartition("\nat = 2027")
    play.path.write_text(f"{before}\nat = {year}{after}", "utf-8")
    line = before.count("\n") + 2
    with pytest.raises(Unreadable, match=f"zenda.toml, line {line}"):
        play.reopen()
