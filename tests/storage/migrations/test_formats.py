"""A campaign of each format version opens whole."""

import pytest

from gm_companion.campaign.records import TABLES
from gm_companion.storage.file.document import Document
from tests.play import Having
from tests.storage.released import KEPT, kept


@pytest.fixture
def format_1(tmp_path):
    with kept("format-1", tmp_path, "2027-05-01T14:05:00") as play:
        yield play


@pytest.fixture
def every_kind(tmp_path):
    with kept("every-kind", tmp_path, "2027-05-01T14:09:05") as play:
        yield play


def kinds_in(path):
    tables = Document(path.name, path.read_bytes(), 0).contents.campaign.tables
    return {type(record) for table in tables.values() for record in table.values()}


def test_every_kind_of_record_is_in_a_kept_file():
    kinds = {kind for table in TABLES.values() for kind in table.kinds}
    missing = kinds.difference(*map(kinds_in, KEPT.glob("*.toml")))
    assert not missing, "Keep another file in kept/, as the app saves it, that has the new kinds."


def test_the_manual_has_every_table():
    manual = (KEPT.parents[2] / "docs" / "files.md").read_text("utf-8")
    assert [name for name in TABLES if name != "campaign" and f"[{name}]" not in manual] == []


def test_the_later_kinds_open_whole(every_kind):
    assert every_kind.session.notices() == ["1 record changed both in the file and in the app: show clashes."]
    assert every_kind.cast("number") == [1, 2, 3, 17, 18, 20, 21, 22, 23, 24, 25, 40]
    assert every_kind.show("Flavia") == Having(
        xp=23, purse=800, max_hp=6, skills={"Hedge Magic": 2}, abilities={"Witch Light": 30}, notes="Owes the Duke"
    )
    assert every_kind.show("clock") == Having(event="The Ford", halted=False)
    assert "has the key" in every_kind.do("show entry Old Mill")
    every_kind.do('add Sentry template="Town Guard"', "keep file")
    assert (every_kind.show("Sentry"), every_kind.show("Sapt")) == (Having(homeland="Ruritania"), Having(player="Kit"))


def test_the_later_kinds_journal_undoes_back_to_the_beginning_through_its_sealing(every_kind):
    while every_kind.session.history.undoable:
        every_kind.do("undo")
    assert every_kind.cast("name") == []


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
