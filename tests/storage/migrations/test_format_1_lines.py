"""Lines written by the release get the fields that later ones are written with."""

import re
import zlib

import msgspec
import pytest

from gm_companion.storage.journal.log import framed, line_of, mark_of
from tests.play import Play
from tests.storage.released import KEPT, kept

FORMAT_1_FIELDS = ("serial", "kind", "at", "entry", "words", "message", "happened", "records")
BATTLE = """
event start Ford
add Note
1 1b
note a single candle
add Guy
add Anna
Guy 2la -2
down Guy,Anna
overrule Anna 11la
note Overruled by the referee: nobody → at all
RETIME e7 -3
reassign e7 Note
overrule amend e7 1ra
void e3
"""


def without_numbers(prose):
    """The release put none before a name."""
    return re.sub(r"\b[0-9]+ (?=(Note|Guy|Anna): )", "", prose)


def as_the_release_wrote(row):
    fields = msgspec.json.decode(row[9:])
    old = {key: fields[key] for key in FORMAT_1_FIELDS if key in fields}
    old["message"] = without_numbers(old["message"])
    if fields.get("command") == "note":
        old["records"] = []
    body = msgspec.json.encode(old)
    return b"%08x %b\n" % (zlib.crc32(body), body)


@pytest.fixture
def both_ways(tmp_path):
    """One battle's lines as they are written now, and as they are read from a journal that has only their prose."""
    with Play(tmp_path) as play:
        play.do(BATTLE)
    _, *rows = play.journal.read_bytes().splitlines(keepends=True)
    new = list(map(line_of, rows))
    old = [line_of(as_the_release_wrote(row)) for row in rows]
    assert len(old) == 14
    return list(zip(new, old, strict=True))


def test_the_prose_gives_the_same_fields(both_ways):
    for new, old in both_ways:
        assert old.summary == without_numbers(new.summary)
        assert (old.overruled, old.changes()) == (new.overruled, new.changes())
    commands = [old.command for new, old in both_ways if old.command == new.command]
    assert commands == ["note", "note", "retime", "reassign", "amend", "void"]


def test_a_hit_on_someone_called_note_is_no_note(both_ways):
    _, hit = both_ways[2]
    assert hit.message.startswith("Note: Single body")
    assert [change.table for change in hit.changes()] == ["facts"]


def test_a_line_keeps_its_mark_even_when_it_is_written_out_again():
    data = (KEPT / "format-1.journal").read_bytes()
    lines = list(map(line_of, data.splitlines()[1:]))
    marks = [f"{serial}:{row[:8].decode()}" for serial, row in enumerate(data.splitlines()[1:], 1)]
    assert list(map(mark_of, lines)) == marks
    assert [line_of(framed(line)) for line in lines] == lines


def test_nothing_is_lost_from_the_release_s_chronicle(tmp_path):
    with kept("format-1", tmp_path, "2027-05-01T14:05:00") as play:
        reason = "No. 40's wound (Quin right arm) is a Critical, which can't be bound: cauterise it"
        assert play.session.history.entry(29).overruled == (f"{reason}.",)
        assert f"The referee overruled the rules here ({reason})." in play.do("why 40")
        assert play.do("void e33").startswith("Struck out e33 (No. 40: Single body).")
        assert [each["entry"] for each in play.show("history who=Athos text=turn")["entries"]] == ["e51", "e52"]
        assert [note.text for note in play.session.campaign.tables["notes"].values()] == ["back"]


def test_a_note_has_no_spaces_round_it_as_it_has_none_when_the_file_is_read():
    body = msgspec.json.encode({"serial": 1, "kind": "entry", "at": 0, "entry": 1, "message": "Note:  Bridge down "})
    (change,) = line_of(b"%08x %b\n" % (zlib.crc32(body), body)).changes()
    assert change.after.text == "Bridge down"
