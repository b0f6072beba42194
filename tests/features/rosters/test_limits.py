"""Whatever is in a file, the answer is a result or a refusal, soon and in little memory."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.spreadsheets.grid import LARGEST_FILE, LARGEST_UNPACKED, LONGEST_CELL, MOST_ROWS
from tests.features.rosters.files import csv_file, rewritten, workbook
from tests.features.rosters.test_exporting import AWKWARD, CAST

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
sys.modules["numpy"] = None  # openpyxl would load it, and it reserves memory by the number of cores.
from gm_companion.cli import main
sys.argv[1:] = ["run", "capped.toml", "--new", "--json", "--keep-going"]
main()
"""


def _with_rows(name, rows):
    return rewritten(workbook(["name"], name=name), lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_monstrous_files_are_refused_under_a_cap_on_memory_and_time():
    entity = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
    causes = {
        csv_file(b"x" * (LARGEST_FILE + 1), "large.csv"): "over 10 MB",
        csv_file("name\n" + "Ash\n" * (MOST_ROWS + 1), "long.csv"): "more than 10,000 rows",
        csv_file("name\n" + "Ash\n" * 2_000_000, "longer.csv"): "more than 10,000 rows",
        csv_file("name\n" + "\n" * 9_000_000, "blank.csv"): "which no spreadsheet has",
        csv_file("name\n" + "xy," * 3_000_000, "wide.csv"): "200 columns",
        csv_file("name\n" + "x" * (LONGEST_CELL + 1), "cell.csv"): "Row 2, column A: a cell can hold",
        csv_file("name\n" + "x" * 9_000_000, "huge-cell.csv"): "Row 2: a cell can hold",
        csv_file("name,skills\nAsh," + "(" * 30_000, "list.csv"): "at most 1,000 characters",
        _with_rows("bomb.xlsx", b" " * LARGEST_UNPACKED): "over 50 MB",
        _with_rows("tags.xlsx", b"<row>" + b"<c/>" * 10_000_000 + b"</row>"): "far larger than can be imported",
        _with_rows("one-row.xlsx", b"<row>" + b"<c/>" * 1_900_000 + b"</row>"): "far larger than can be imported",
        _with_rows("rows.xlsx", b"<row><c><v>1</v></c></row>" * 100_000): "more than 10,000 rows",
        _with_rows("padded.xlsx", b"".join(b'<row><c r="XFD%d"/></row>' % n for n in range(2, 90_000))): "far larger",
        _with_rows("far.xlsx", b'<row r="99999999999"><c><v>1</v></c></row>'): "far larger",
        rewritten(workbook(["name"], name="entities.xlsx"), lambda xml: entity + xml): "XML that no spreadsheet",
    }
    script = "".join(f"import {name}\n" for name in causes)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", CAPPED], input=script, capture_output=True, text=True, env=environment)
    replies = done.stdout.splitlines()
    assert len(replies) == len(causes), done.stderr
    assert [reply for reply, cause in zip(replies, causes.values(), strict=True) if cause not in reply] == []


def test_the_most_rows_allowed_are_read(play):
    csv_file("name\n" + "".join(f"Guard {n}\n" for n in range(MOST_ROWS)))
    assert play.ask("import cast.csv preview")["new"] == MOST_ROWS


def _mangled(data, dice):
    pieces = [
        *(text.encode() for text in AWKWARD),
        *(bytes([n]) for n in b'",;\n\0\xff()<>-9'),
        "²٣".encode(),
        b"9" * 5000,
    ]
    data = bytearray(data)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(data) + 1)
        data[at : at + dice.choice((0, 0, 1, 3, 40))] = dice.choice([b"", *pieces])
    return bytes(data)


def _try(play, file):
    """Says whether it was imported. What was must survive being saved."""
    with suppress(Refusal):
        play.do(f"import {file}")
        return True
    return False


def test_fuzzed_files_give_a_result_or_a_refusal(play):
    dice, rounds = Random(7), int(os.environ.get("FUZZ", 1))
    play.do(CAST, "export roster seed.csv", "export roster seed.xlsx")
    text, book = Path("seed.csv").read_bytes(), Path("seed.xlsx").read_bytes()
    with ZipFile("seed.xlsx") as package:
        parts = [name for name in package.namelist() if name.startswith("xl/") and "theme" not in name]
    outcomes = [_try(play, csv_file(_mangled(text, dice), f"{n}.csv")) for n in range(300 * rounds)]
    outcomes += [_try(play, csv_file(_mangled(book, dice), f"{n}.zip")) for n in range(20 * rounds)]
    for n in range(60 * rounds):
        name = rewritten(csv_file(book, f"{n}.xlsx"), lambda xml: _mangled(xml, dice), dice.choice(parts))
        outcomes.append(_try(play, name))
    assert set(outcomes) == {True, False}
    before = play.session.campaign.people
    play.reopen()
    assert play.session.campaign.people == before
