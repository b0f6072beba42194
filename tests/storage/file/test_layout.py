"""The first save after opening goes by the remembered layout, and writes just what parsing the file would have."""

import pytest

from gm_companion.storage.file.document import Document
from gm_companion.storage.file.own_text import Scrap
from tests.play import Play

BY_HAND = '''# The top, with a “curly” remark.
format = 2
name = "Zenda"
weather = "wet"  # Of the GM's own.
timers = [{ name = "Fuse", seconds = 600, at = 2027-05-01T13:59:00 }]

[props]
swords = 12

# Above Guy.
[[Characters]]
name = "Guy"  # Not his real name.
motto = """
[[notes]]
text = "no header"
"""

[[Characters.abilities]]
name = "Dodge"
seconds = 60
source = "A manual"

# Above Łucja.
[[Characters]]
name = "Łucja"
shoes = 38  # Small.

[[Characters]]
# Inside Anna.
name = "Anna"

[initiative]
mood = "tense"
seats = [{ who = "guy", score = 3 }]  # So far.

[[costumes]]
hat = true
# The end.
'''
SITTINGS = (
    ["hit Guy 1b", "note One"],
    ["remove Łucja", "set Anna place=ford", "join Anna 5"],
    ["learn Guy Dodge 10m", "add Rupert", "remove Anna", "undo"],
    ["wait 2d", "set Guy max-hp=9", "remove Anna", "clear initiative"],
    ["undo", "undo", "set Guy max-hp=7"],
)


@pytest.fixture(autouse=True)
def everything_is_remembered(monkeypatch):
    monkeypatch.setattr("gm_companion.storage.file.contents.WORTH_REMEMBERING", 0)


@pytest.fixture(params=["\n", "\r\n"])
def saved_once(request, tmp_path):
    (tmp_path / "zenda.toml").write_bytes(BY_HAND.replace("\n", request.param).encode())
    with Play(tmp_path) as play:
        play.do("note Begun")
    return play


def test_each_sitting_saves_what_a_full_reading_would(saved_once):
    play = saved_once
    for lines in SITTINGS:
        play.reopen()
        store = play.session._persistence.store
        laid_out = store.file.document
        parsed = Document("zenda.toml", laid_out.data, play.clock.wall())
        assert laid_out.contents.layout and not parsed.contents.layout
        assert {scrap.text for scrap in laid_out.own_text()} == {scrap.text for scrap in parsed.own_text()}
        for document in (laid_out, parsed):
            document.adopt((Scrap("campaign", "campaign", "props = { swords = 1 }\n"),))
        play.do(*lines)
        play.close()
        assert _lines(play.path.read_bytes()) == _lines(parsed.render(*store.saved))
        read_back = Document("zenda.toml", play.path.read_bytes(), play.clock.wall())
        assert read_back.contents.campaign == store.saved.campaign
    text = play.path.read_text("utf-8")
    assert all(line.partition("# ")[2] in text for line in BY_HAND.splitlines())
    assert "# shoes = 38" in text and 'source = "A manual"' in text


def _lines(data):
    """A comment that a removed record left behind may be set apart by a blank line, or not."""
    return [line for line in data.splitlines(keepends=True) if line.strip()]


def test_the_file_is_not_parsed(saved_once, monkeypatch):
    monkeypatch.setattr("gm_companion.storage.file.document.Reader", None)
    saved_once.reopen()
    saved_once.do("set Anna place=ford")
    saved_once.close()
    assert "ford" in saved_once.path.read_text("utf-8")


def test_an_edit_of_the_same_length_is_not_taken_for_what_we_wrote(saved_once):
    path = saved_once.path
    path.write_bytes(path.read_bytes().replace(b"# Above Guy.", b"# Guy.").replace(b"# Small.", b"# Small, brown"))
    saved_once.reopen()
    assert not saved_once.session._persistence.store.file.document.contents.layout
    saved_once.do("set Łucja place=ford")
    saved_once.close()
    assert "shoes = 38  # Small, brown" in path.read_text("utf-8")


@pytest.mark.parametrize("damage", ["a bit", "cut short", "stale"])
def test_a_bad_cache_costs_no_comment_and_no_record(saved_once, damage):
    cache = saved_once.history / "cache" / "campaign"
    stale = cache.read_bytes()
    saved_once.reopen()
    saved_once.do("set Guy place=the-long-bridge")
    saved_once.close()
    sound = cache.read_bytes()
    flipped = sound[:-9] + bytes([sound[-9] ^ 1]) + sound[-8:]
    cache.write_bytes({"a bit": flipped, "cut short": sound[:-40], "stale": stale}[damage])
    saved_once.reopen()
    saved_once.do("set Łucja place=ford")
    saved_once.close()
    data = saved_once.path.read_bytes()
    assert Document("zenda.toml", data, saved_once.clock.wall()).contents.campaign == saved_once.session.campaign
    assert all(line.partition("# ")[2] in data.decode() for line in BY_HAND.splitlines())
