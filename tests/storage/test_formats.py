"""A campaign of each format version opens whole. The files beside this one must never be changed."""

import shutil
from pathlib import Path

import pytest

from gm_companion.campaign.records import TABLES
from tests.play import Having, Play

FIRST_KINDS = [
    "Title",
    "Rule",
    "Person",
    "Timer",
    "Board",
    "Focus",
    "Duel",
    "Alarms",
    "Anchor",
    "Halt",
    "Go",
    "Advance",
    "Dawn",
    "Hit",
    "Treat",
    "Heal",
    "Resist",
    "Dead",
    "Spare",
    "Depart",
    "Work",
    "React",
    "Rest",
    "Stop",
    "Spend",
    "Restore",
    "Set",
    "Burn",
    "Retie",
    "Touch",
    "Desperate",
    "End",
]
HERE = Path(__file__).parent


@pytest.fixture
def format_1(tmp_path):
    shutil.copy(HERE / "format-1.toml", tmp_path / "zenda.toml")
    (tmp_path / "zenda.history").mkdir()
    shutil.copy(HERE / "format-1.journal", tmp_path / "zenda.history" / "journal.log")
    with Play(tmp_path, "2027-05-01T14:05:00") as play:
        yield play


def test_format_1_uses_every_kind_of_record(format_1):
    tables = format_1.session.campaign.tables
    assert {type(record) for table in tables.values() for record in table.values()} == {
        kind for table in TABLES.values() for kind in table.kinds if kind.__name__ in FIRST_KINDS
    }


def test_format_1_opens_whole(format_1):
    assert format_1.session.notices() == []
    assert format_1.cast("number") == [1, 17, 18, 20, 21, 22, 23, 24, 25, 40]
    assert format_1.show("Odile") == Having(hp=1, drive=4, place="by the ford", ties={"Ruritania": 3, "Inquisition": 1})
    assert format_1.wounds("Odile", "window") == [630, 630]
    assert format_1.show("Anna") == Having(busy=30, drive=2)
    assert format_1.show("40") == Having(provisional=True, disabled=["right-arm"])
    assert format_1.show("Gnomes") == Having(penalty=-1, mooks=6)
    assert format_1.show("timer Lunch") == Having(left=3600)
    assert format_1.show("initiative") == Having(turn="Athos", conditions={"Odile": {"Stunned": 2}})
    assert format_1.show("duel") == Having(margin=10, modifiers=[3, 0], stances=["all-out", "normal"])


def test_format_1_s_journal_undoes_back_to_the_beginning(format_1):
    while format_1.session.history.undoable:
        format_1.do("undo")
    assert format_1.cast("name") == []
