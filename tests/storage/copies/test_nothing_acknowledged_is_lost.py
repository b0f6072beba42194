"""Whatever takes the place of the file or the journal, what was done here can still be merged."""

import zlib

import msgspec
import pytest

from gm_companion.session.clocks import DrivenClock
from gm_companion.storage.rescue import recover_from_backup
from tests.play import Having
from tests.storage.copies.laptops import carry, sync


@pytest.mark.parametrize("ending", ["close", "crash"])
@pytest.mark.parametrize("the_other_went_on", [False, True])
def test_a_folder_that_is_put_over_this_one(a, b, ending, the_other_went_on):
    a.sit("add Guy")
    sync(a, b)
    a.do("xp Guy 5", "note The Duke has fled")
    getattr(a, ending)()
    if the_other_went_on:
        b.sit("give Guy 1 mark")
    sync(b, a)
    a.sit("Guy 1b", "Guy 1la", "Guy 1ra")
    assert "open without 2 changes" in a.told
    a.sit("catch up")
    assert a.show("Guy") == Having(xp=5, purse=800 if the_other_went_on else 0, hp=2)
    assert [row["words"] for row in a.show("history 2")["entries"]] == ["xp Guy 5", "note The Duke has fled"]
    assert (a.told, a.session.may_catch_up) == ("", False)


@pytest.fixture
def waiting(a, b):
    a.sit("add Guy")
    carry(a, b)
    a.sit("xp Guy 5")
    b.sit("give Guy 1 mark")
    carry(b, a)
    a.reopen()
    return a


@pytest.mark.parametrize("claimed", [False, True])
def test_a_merge_that_is_waiting_goes_with_save_as(waiting, tmp_path, claimed):
    if claimed:
        waiting.sit()
    waiting.do(f'save as "{tmp_path / "new.toml"}"', "catch up")
    assert waiting.show("Guy") == Having(xp=5, purse=800)


def test_a_merge_that_is_waiting_goes_with_recover(waiting):
    waiting.sit()
    waiting.append("oops = \n")
    waiting.path = recover_from_backup(waiting.path, waiting.clock.wall())[0]
    waiting.sit("catch up")
    assert waiting.show("Guy") == Having(xp=5, purse=800)


def test_recover_does_not_start_from_the_side_that_was_replaced(waiting):
    waiting.do("Guy 1b")
    waiting.crash()
    for backup in waiting.session.backups():
        if backup.reason == "before another copy came":
            break
        backup.path.unlink()
    waiting.path = recover_from_backup(waiting.path, waiting.clock.wall())[0]
    waiting.sit("catch up")
    assert waiting.show("Guy") == Having(xp=5, purse=800, hp=4)


def test_changes_that_an_older_copy_threw_away_come_back_only_when_asked_for(a, b):
    a.sit("add Guy")
    older = a.text
    a.sit("Guy 5b", "dead Guy")
    a.put_back(older)
    a.sit("xp Guy 1")
    carry(a, b)
    b.sit("give Guy 1 mark")
    a.live = True
    a.reopen()
    a.do("xp Guy 2")
    a.path.write_text(b.text, "utf-8")
    a.session.tend()
    assert a.show("Guy") == Having(status="standing", xp=3, purse=800)
    a.sit("catch up")
    assert a.show("Guy") == Having(status="dead", xp=3, purse=800)


def test_another_laptops_slow_clock_moves_no_countdown_here(a, b):
    a.sit("add Guy", "add Odile", "Guy 3b 2la")
    carry(a, b)
    b.clock = DrivenClock(a.clock.wall() - 300_000)
    b.sit("xp Odile 1")
    b.sit("xp Odile 1")
    assert b.show("Guy") == Having(death_in=540)
    a.clock.wait(120)
    carry(b, a)
    a.sit()
    assert a.show("Guy") == Having(death_in=420)


def test_catching_up_is_not_refused_because_this_clock_was_put_back(a, b):
    a.sit("add Guy")
    carry(a, b)
    b.sit("give Guy 1 mark")
    a.clock = DrivenClock(b.clock.wall() + 3_600_000)
    a.sit("xp Guy 5")
    a.clock = b.clock
    carry(b, a)
    a.sit("catch up")
    assert a.show("Guy") == Having(xp=5, purse=800)


def as_format_1_left_it(laptop):
    """No line says who wrote it, the file doesn't say how far it has got, and there is only a journal beside it."""
    laptop.close()
    heading, *lines = [msgspec.json.decode(row[9:]) for row in laptop.journal.read_bytes().splitlines()]
    rows = [{key: heading[key] for key in ("campaign", "since", "name")}]
    rows += [{key: line[key] for key in line if key not in ("by", "command", "gist")} for line in lines]
    framed = [b"%08x %b\n" % (zlib.crc32(body), body) for body in map(msgspec.json.encode, rows)]
    laptop.journal.write_bytes(b"".join(framed))
    for path in [*laptop.history.glob("* by *"), *laptop.history.glob("*.toml"), *laptop.history.glob("backups/*")]:
        path.unlink()
    text = [row for row in laptop.text.splitlines() if not row.startswith(("written_by", "checksum", "journal"))]
    text[0] = f'format = 1\njournal = "{lines[-1]["serial"]}:{framed[-1][:8].decode()}"'
    laptop.path.write_text("\n".join(text) + "\n", "utf-8")


@pytest.mark.parametrize("last", ["set Odile player=Sam", "set Guy player=Oops\nundo", "add Anna"])
def test_copies_that_parted_in_format_1_lose_nothing_though_they_end_alike(a, b, last):
    a.sit("add Guy", "add Odile")
    carry(a, b)
    a.sit("xp Guy 5", "Odile 3b", last)
    b.sit("give Guy 1 mark", last)
    for laptop in (a, b):
        as_format_1_left_it(laptop)
    carry(b, a)
    a.sit("catch up")
    assert (a.show("Guy"), a.show("Odile"), a.clashes) == (Having(xp=5, purse=800), Having(hp=2), [])
    assert "before another copy came" in [backup.reason for backup in a.session.backups()]
