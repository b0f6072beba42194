"""From format 1. `lived-in.toml`, its journal and its answers are just as release 0.1.0 gave them."""

import json
import re
import shutil
import tomllib
from unittest import mock

import pytest

from gm_companion.campaign import sealing
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.document import Document
from gm_companion.storage.migrations import format_1_keys
from gm_companion.storage.migrations.key_spans import key_spans
from gm_companion.storage.rescue import recover_from_backup
from tests.play import Having, Play
from tests.storage.migrations.every_kind import SCRIPT
from tests.storage.released import KEPT, kept

THEN = "2027-05-01T14:00:00"
ANSWERS = json.loads((KEPT / "lived-in.answers.json").read_text("utf-8"))
ORIGINAL = (KEPT / "lived-in.toml").read_bytes()


@pytest.fixture
def old(tmp_path):
    with kept("lived-in", tmp_path, THEN) as play:
        yield play


def upgrade(play):
    """As the window does, just by opening it."""
    play.live = True
    play.reopen()
    play.live = False
    play.reopen()


def at_least(answer):
    """Later releases may add fields."""
    if isinstance(answer, dict):
        return Having(**{key: at_least(value) for key, value in answer.items()})
    return [at_least(item) for item in answer] if isinstance(answer, list) else answer


def in_file(play):
    return tomllib.loads(play.path.read_text("utf-8"))


def notes(play):
    return [note.text for note in play.session.campaign.tables["notes"].values()]


def test_every_answer_is_the_same_before_and_after_the_file_is_rewritten(old):
    for _ in range(2):
        for query, answer in ANSWERS.items():
            assert json.loads(json.dumps(old.ask(query))) == at_least(answer), query
        upgrade(old)
        assert in_file(old)["format"] == 2


def test_only_reading_it_changes_nothing(old):
    old.do("show cast")
    old.close()
    assert old.path.read_bytes() == ORIGINAL
    assert [path.name for path in old.history.iterdir()] == ["journal.log"]


def test_the_old_file_is_backed_up_first_and_the_journal_only_grows(old):
    journal = old.journal.read_bytes()
    old.do("hit Guy 1b")
    old.reopen()
    (backup,) = [each for each in old.session.backups() if each.reason == "before a new format"]
    assert backup.path.read_bytes() == ORIGINAL
    assert old.journal.read_bytes().startswith(journal)


def test_with_no_room_for_the_backup_the_old_file_stays(old):
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=100_000)):
        assert "nearly full" in old.refused("hit Guy 1b").message
        old.close()
    assert old.path.read_bytes() == ORIGINAL


def test_the_gms_own_keys_are_renamed_and_reported_and_every_comment_stays(old):
    told = old.session.notices()
    assert [each.split(": ")[0] for each in told] == [f"zenda.toml, line {n}" for n in (5, 6, 12, 19, 20, 28)]
    assert "the app uses the name “notes”, so yours is now my_notes" in told[0]
    upgrade(old)
    saved = in_file(old)
    assert saved == Having(my_notes="see the red book", my_written_by="the committee", my_xp={"per_event": 3})
    assert saved["xp"] == [Having(who="guy", points=5)]
    assert saved["characters"][0] == Having(my_notes=5, notes="A spy", abilities=[Having(my_level="master")])
    assert saved["characters"][1] == Having(my_brawling="never")
    text = old.path.read_text("utf-8")
    assert "app_" not in text
    comments = [line[line.index("#") :] for line in ORIGINAL.decode().splitlines() if "#" in line]
    assert [line[line.index("#") :] for line in text.splitlines() if "#" in line] == comments
    assert old.session.notices() == []


def test_notes_move_into_the_file_and_can_still_be_undone(old):
    upgrade(old)
    assert [note["text"] for note in in_file(old)["notes"]] == ["The ford is held", "The Duke has fled"]
    old.do("redo")
    assert notes(old)[-1] == "Perhaps not"
    old.do("undo", "undo", "undo")
    old.crash()
    old.reopen()
    assert notes(old) == ["The ford is held"]


def test_a_fighter_whose_weapon_broke_is_disarmed_and_one_who_never_had_any_is_not(tmp_path):
    with kept("broken-blade", tmp_path, THEN) as play:
        upgrade(play)
        assert play.show("duel") == Having(modifiers=[2, -2])
        play.do("undo")
        assert play.show("Jussac") == Having(weapon="rapier")


def test_undo_goes_back_to_the_beginning(old):
    upgrade(old)
    while old.session.history.undoable:
        old.do("undo")
    old.reopen()
    assert (old.cast("name"), notes(old), old.session.notices()) == (["Odile", "Athos"], [], [])
    assert old.show("Odile") == Having(hp=5, notes="", lost_limbs=[])


def test_a_wound_keeps_the_number_that_it_was_sealed_with(old, monkeypatch):
    assert old.wounds("Guy", "location") == ["right-leg"]
    old.do("amend Guy wound=1 3rl")
    assert old.wounds("Guy", "grade") == [3]
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
    old.reopen()
    assert old.wounds("Guy", "grade") == [3]


def test_the_backup_from_before_can_be_restored_and_recovered_from(old):
    old.do("hit Guy 1b", "note Since")
    old.reopen()
    number = next(each.number for each in old.session.backups() if each.reason == "before a new format")
    old.do(f"backup restore {number}")
    assert (old.show("Guy"), len(notes(old))) == (Having(hp=3), 3)
    old.close()
    for backup in old.session.backups():
        if backup.number != number:
            backup.path.unlink()
    campaign = old.session.campaign
    old.path = recover_from_backup(old.path, old.clock.wall())[0]
    old.reopen()
    assert old.session.campaign == campaign


def test_a_copy_that_left_before_the_upgrade_comes_home(old, tmp_path):
    (away := tmp_path / "away").mkdir()
    shutil.copy(old.path, away)
    with Play(away, THEN) as other:
        other.do("xp Guy 1")
    old.do("give Guy 1 mark")
    old.close()
    shutil.copy(other.path, old.path)
    old.reopen()
    old.do("catch up")
    assert old.show("Guy") == Having(xp=6, purse=2400)
    assert notes(old) == ["The ford is held", "The Duke has fled"]


TOP = 'format = 1\nname = "Zenda"\npractice = true\n'
ODILE = '\n[[characters]]\nname = "Odile"\nrace = "satyr"\n'
NAMES = sorted({*format_1_keys.TABLES_IF_THEY_READ, "notes"})
THEIR_TABLES = {
    "a value": lambda name: (f'{name} = "see the red book"  # mine\n', ""),
    "a quoted key": lambda name: (f'"{name}" = """\n{name} = 1\n"""\n', ""),
    "an empty list": lambda name: (f"{name} = []\n", ""),
    "a list on one line": lambda name: (f'{name} = [{{ what = "Ball" }}, {{ what = "Hunt" }}]\n', ""),
    "dotted keys": lambda name: (f"{name}.north = 1\n{name} . south = 2.5\n", ""),
    "a table": lambda name: ("", f'\n[{name}]\nmood = "grim"  # mine\n'),
    "only an inner table": lambda name: ("", f"\n[{name}.north]\nsnow = true\n"),
    "blocks": lambda name: ("", f'\n[[{name}]]\nwhat = "Ball"\n\n[[{name}]]\nid = 7\n[{name}.cost]\npies = 4\n'),
}


def opened(folder, text):
    (folder / "zenda.toml").write_text(text, "utf-8")
    return Play(folder)


def saved(play):
    campaign = play.session.campaign
    play.reopen()
    assert play.session.campaign.tables == campaign.tables
    return in_file(play)


@pytest.mark.parametrize("shape", THEIR_TABLES)
def test_their_own_table_of_any_shape_moves_aside_whole(tmp_path, shape):
    parts = [THEIR_TABLES[shape](name) for name in NAMES]
    text = TOP + "".join(top for top, _ in parts) + ODILE + "".join(end for _, end in parts)
    with opened(tmp_path, text) as play:
        assert not any(play.session.campaign.tables[name] for name in NAMES)
        play.do(SCRIPT)
        after = saved(play)
    assert after == Having(**{f"my_{name}": tomllib.loads(text)[name] for name in NAMES})
    assert play.path.read_text("utf-8").count("# mine") == text.count("# mine")


@pytest.mark.parametrize("value", ["5.5", '["Riding", 3]', "{ level = 2 }", "[{ what = 1 }]", "2027-05-01"])
def test_any_key_that_was_ours_only_if_it_read_may_be_theirs(value):
    keys = {key for keys in format_1_keys.KEYS_IF_THEY_READ.values() for key in keys.split()}
    own = "".join(f"{key} = {value}\n" for key in sorted(keys - {"overruled", "skill", "level"}))
    clean = (KEPT / "format-1.toml").read_text("utf-8")
    text = clean.replace("]]\n", f"]]\n{own}").replace('"Cauterise",', f'"Cauterise", skill = {value},')
    theirs, plain = (Document("zenda.toml", each.encode(), 2 * 10**12) for each in (text, clean))
    assert theirs.contents.campaign == plain.contents.campaign
    written = theirs.render(theirs.contents.campaign, theirs.contents.stamp).decode()
    assert re.sub("my_|played_as = .*\n", "", written) == text


def test_a_key_spelled_two_ways_was_theirs(tmp_path):
    with opened(tmp_path, TOP + ODILE + 'notes = "one"\nNotes = "two"\nmy_notes = "three"\n') as play:
        play.do("set Odile notes=four")
        assert saved(play)["characters"][0] == Having(my_notes_2="one", my_Notes="two", my_notes="three", notes="four")


def test_their_event_that_is_only_like_ours_does_not_start_one(tmp_path):
    with opened(tmp_path, TOP + '[[events]]\nname = "Ball"\nat = 2027-01-01 20:00:00\nvenue = "barn"\n') as play:
        assert not play.session.campaign.tables["events"]
        assert "venue" in play.session.notices()[0]


def test_a_block_of_ours_with_a_slip_is_named_at_every_opening_until_it_is_mended(tmp_path):
    payment = '\n[[payments]]\nat = 2027-01-01 20:00:00\npayee = "odile"\nfarthings = {}\n'
    with opened(tmp_path, TOP + ODILE + payment.format(8) + payment.format('"lots"')) as play:
        assert "line 17" in (first := play.session.notices()[0])
        assert "farthings: Expected a whole number" in first
        play.do("give Odile 1 farthing")
        play.reopen()
        assert "“unread_payments” doesn't count" in play.session.notices()[0]
    mended = play.path.read_text("utf-8").replace("unread_", "")
    with pytest.raises(Unreadable, match="farthings"):
        opened(tmp_path, mended)
    with opened(tmp_path, mended.replace('"lots"', "100")) as play:
        assert play.show("Odile") == Having(purse=109)


@pytest.mark.parametrize("file", sorted(path.name for path in KEPT.glob("*.toml")))
def test_every_key_is_found_where_the_parser_finds_it(file):
    def paths(value, path=()):
        items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        for key, item in items:
            yield (*path, key)
            yield from paths(item, (*path, key))

    def ending_in_a_key(path):
        return path[:-1] if isinstance(path[-1], int) else path

    text = (KEPT / file).read_text("utf-8")
    spans = list(key_spans(text))
    assert {ending_in_a_key(span.path) for span in spans} == {
        p for p in paths(tomllib.loads(text)) if type(p[-1]) is str
    }
    assert all(text[span.start : span.end].strip('"') == ending_in_a_key(span.path)[-1] for span in spans)
