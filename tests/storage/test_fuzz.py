"""Whatever is in a file or a line, there comes a result or a refusal."""

import re
import shutil
import zlib
from contextlib import suppress
from random import Random
from unittest import mock

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.document import Document
from tests.play import Play
from tests.storage.released import KEPT

LATER = "2027-05-09T14:00:00"
QUERIES = ["cast", "urgent", "timers", "duel", "initiative", "history 5", "clashes", "events", "purses", "public"]
VALUES = [
    *["0", "-1", "1", "7", "99999999999999999999", "1.5", "nan", "inf", "true", '""', '" "', '"x"', '"e1"', '"e2.2"'],
    *['"odile"', '"guy"', "[]", "[[]]", "[1]", '["x"]', "[{}]", "{}", '{ name = "x" }', "2027-05-01", "14:00:00"],
    *["1950-01-01 00:00:00", "2027-05-01 13:00:00", '"\\u0000"', '"😀"', "'''a\nb'''"],
]
SPLINTERS = [
    b"",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b'"',
    b"'''",
    b"[",
    b"]]",
    b"=",
    b"#",
    b"\\",
    b"\xef\xbb\xbf",
    b"9" * 30,
]


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None, phases=[Phase.generate])


def splintered(data, dice):
    at = dice.randrange(len(data) + 1)
    return data[:at] + dice.choice(SPLINTERS) + data[at + dice.choice([0, 1, 40, 10**6]) :]


def mistyped(text, dice):
    """Mostly still TOML, so that it gets past the parser."""
    lines = text.split("\n")
    at, other = dice.randrange(len(lines)), dice.randrange(len(lines))
    if dice.random() < 0.75:
        found = dice.choice(list(re.finditer(r'(?<== )("[^"\n]+"|[-\d][\d :.+-]*\d|\d|true)', text)))
        return text[: found.start()] + dice.choice(VALUES) + text[found.end() :]
    lines[at] = dice.choice(["", lines[other], lines[at].upper()])
    return "\n".join(lines)


def used(folder):
    """It can be asked about, played on, saved, and opened again the same."""
    with mock.patch("os.fsync"), Play(folder, LATER) as play:
        play.do("note Fuzzed")
        for line in [*(f"show {query}" for query in QUERIES), "undo", "undo", "undo", "hit 1 1b", "roll", "next"]:
            with suppress(Refusal):
                play.do(line)
        campaign = play.session.campaign
        play.close()
        assert play.session.trouble == ""
        sealed = play.session.campaign
        play.reopen()
        assert play.session.campaign in (campaign, sealed)


@pytest.mark.parametrize("kept", sorted(path.name for path in KEPT.glob("*.toml")))
@seeded(15)
@given(seed=st.integers(0, 10**9))
def test_a_mistyped_campaign(tmp_path_factory, kept, seed):
    dice, folder = Random(seed), tmp_path_factory.mktemp("fuzz")
    data = mistyped((KEPT / kept).read_text("utf-8"), dice).encode()
    (folder / "zenda.toml").write_bytes(data := splintered(data, dice) if dice.random() < 0.15 else data)
    try:
        Play(folder, LATER).close()
    except Unreadable as refusal:
        assert "zenda.toml" in refusal.message
        assert (folder / "zenda.toml").read_bytes() == data
    else:
        used(folder)


@seeded(60)
@given(data=st.one_of(st.binary(), st.text().map(lambda text: f"format = 1\n{text}".encode(errors="replace"))))
def test_any_bytes_for_a_campaign(data):
    with suppress(Unreadable):
        assert Document("zenda.toml", data, 0).contents.campaign.title.name


def resealed(row, dice):
    """Altered, with a checksum to match, as by another version or a script."""
    found = dice.choice(list(re.finditer(rb'"[^"]*"|\d+|null', row[9:])))
    value = dice.choice([b"0", b"-1", b"9" * 25, b"null", b'""', b'"facts"', b'"undo"', b'"e1"', b"[]", b"{}", b"1.5"])
    body = row[9:][: found.start()] + value + row[9:][found.end() :]
    return b"%08x %b" % (zlib.crc32(body), body)


@seeded(15)
@given(seed=st.integers(0, 10**9))
def test_a_damaged_journal(tmp_path_factory, seed):
    dice, folder = Random(seed), tmp_path_factory.mktemp("fuzz")
    rows = (KEPT / "format-1.journal").read_bytes().splitlines()
    at, other = dice.randrange(len(rows)), dice.randrange(len(rows))
    rows[at] = dice.choice([resealed(rows[at], dice)] * 3 + [splintered(rows[at], dice), rows[other], b""])
    (folder / "zenda.history").mkdir()
    (folder / "zenda.history" / "journal.log").write_bytes(b"\n".join(rows) + dice.choice([b"\n", b"\r\n", b""]))
    if dice.random() < 0.3:
        shutil.copy(KEPT / "format-1.toml", folder / "zenda.toml")
    else:  # The file as it began, so that every line is replayed.
        (folder / "zenda.toml").write_text('format = 1\nname = "Zenda"\nid = "71bbe688bdeb2167"\n', "utf-8")
    used(folder)


PARTS = [*"014.,:-+*/()@mshy½٣", "60", "14:03", "1403", "99:99", "1e9", "..", "mo", "ago", "now", "marks", "in"]


@seeded(10)
@given(seed=st.integers(0, 10**9))
def test_times_and_sums(tmp_path_factory, seed):
    dice = Random(seed)
    with mock.patch("os.fsync"), Play(tmp_path_factory.mktemp("fuzz")) as play:
        play.do("add Guy")
        for _ in range(60):
            words = "".join(
                dice.choice([*PARTS, "9" * 40]) + dice.choice(["", "", " "]) for _ in range(dice.randint(1, 6))
            )
            command = dice.choice(
                ["hit Guy 1la @", "hit Guy 1la -", "halt ", "timer T ", "advance ", "coins ", "give Guy "]
            )
            with suppress(Refusal):
                assert play.do(command + words)
        play.close()
        campaign = play.session.campaign
        play.reopen()
        assert play.session.campaign == campaign
