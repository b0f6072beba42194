"""The first release kept any key or table that it didn't know, so a GM may have one of a name that is ours now."""

import tomllib
from pathlib import Path
from typing import get_args

import pytest

from gm_companion.campaign.records import TABLES, AnySheet, Title
from gm_companion.storage.codec import _structs, _types, known_keys
from gm_companion.storage.contents import Stamp
from gm_companion.storage.document import Document
from gm_companion.storage.released import FIRST_KEYS, FIRST_TABLES, first_keys
from tests.play import Having, Play
from tests.storage.every_kind import SCRIPT

LATER_TABLES = sorted(TABLES.keys() - FIRST_TABLES)
TOP = 'format = 1\nname = "Zenda"\npractice = true\n'
ODILE = '\n[[characters]]\nname = "Odile"\nrace = "satyr"\n'
THEIR_TABLES = {
    "a value": lambda name: (f'{name} = "see the red book"  # mine\n', ""),
    "an empty list": lambda name: (f"{name} = []\n", ""),
    "a list on one line": lambda name: (f'{name} = [{{ what = "Ball" }}, {{ name = "Hunt" }}]\n', ""),
    "dotted keys": lambda name: (f"{name}.north = 1\n", ""),
    "a table": lambda name: ("", f'\n[{name}]\nmood = "grim"  # mine\n'),
    "only an inner table": lambda name: ("", f"\n[{name}.north]\nsnow = true\n"),
    "blocks": lambda name: (
        "",
        f'\n[[{name}]]\nwhat = "Ball"\nat = "the barn"\n\n[[{name}]]\nid = 7\n[{name}.cost]\npies = 4\n',
    ),
}


def their_file(shape):
    parts = [THEIR_TABLES[shape](name) for name in LATER_TABLES]
    return TOP + "".join(top for top, _ in parts) + ODILE + "".join(end for _, end in parts)


def opened(folder, text):
    (folder / "zenda.toml").write_text(text, "utf-8")
    return Play(folder)


def saved(play):
    campaign = play.session.campaign
    play.reopen()
    assert play.session.campaign.tables == campaign.tables
    return tomllib.loads(play.path.read_text("utf-8"))


def every_struct():
    found, waiting = set(), [Title, Stamp, *get_args(AnySheet)]
    waiting += [kind for table in TABLES.values() if table.name != "characters" for kind in table.kinds]
    while waiting:
        if (kind := waiting.pop()) not in found:
            found.add(kind)
            waiting += [inner for each in _types(kind).values() for inner in _structs(each)]
    return found


def test_every_released_kind_of_record_is_still_known_by_its_name_and_has_its_keys():
    released = [kind for kind in every_struct() if first_keys(kind) is not None]
    assert len(released) == len(FIRST_KEYS)
    assert [kind for kind in released if not known_keys(kind) >= set(first_keys(kind))] == []


@pytest.mark.parametrize("shape", THEIR_TABLES)
def test_their_own_table_is_ignored_and_stays_as_it_is_beside_ours(tmp_path, shape):
    text = their_file(shape)
    with opened(tmp_path, text) as play:
        assert play.cast("name") == ["Odile"]
        assert not any(play.session.campaign.tables[name] for name in LATER_TABLES)
        if shape != "an empty list":
            assert f"“{LATER_TABLES[0]}” is kept as your own and ignored" in " ".join(play.session.notices())
        play.do(SCRIPT)
        after = saved(play)
    assert after == Having(**{name: tomllib.loads(text)[name] for name in LATER_TABLES})
    assert play.path.read_text("utf-8").count("# mine") == text.count("# mine")


@pytest.mark.parametrize("value", ["5.5", '"Riding"', '["Riding", 3]', "{ level = 2 }", "[{ what = 1 }]", "2027-05-01"])
def test_any_later_key_of_any_released_record_may_be_their_own(value):
    """Their file is the kept one of format 1, with every later key added to every block and to one Ability."""
    keys = sorted(
        {key for kind in every_struct() if first_keys(kind) for key in known_keys(kind) - set(first_keys(kind))}
    )
    clean = (Path(__file__).parent / "format-1.toml").read_text("utf-8")
    released = {key for keys in FIRST_KEYS.values() for key in keys.split()}
    own = "".join(f"{key} = {value}\n" for key in keys if key not in released)
    text = clean.replace("]]\n", f"]]\n{own}").replace(
        '"Cauterise",', f'"Cauterise", skill = {value}, level = {value},'
    )
    theirs, plain = (Document("zenda.toml", each.encode(), 2 * 10**12) for each in (text, clean))
    assert {name: len(table) for name, table in theirs.contents.campaign.tables.items()} == {
        name: len(table) for name, table in plain.contents.campaign.tables.items()
    }
    if value != '"Riding"':  # Which is a sound value for notes, and reads as ours.
        assert theirs.contents.campaign == plain.contents.campaign
    assert "is kept as your own and ignored" in theirs.contents.hints[0]
    assert theirs.render(theirs.contents.campaign, theirs.contents.stamp).decode() == text


def test_ours_goes_beside_their_key_and_can_be_cleared_again(tmp_path):
    abilities = 'abilities = [{ name = "Sew", seconds = 180, level = "master", taught_by = "Sapt" }]\n'
    with opened(tmp_path, TOP + ODILE + 'notes = 5\nSkills = "Riding"\n' + abilities) as play:
        assert play.session.notices()[0].startswith("zenda.toml, line 8: “notes” is kept as your own and ignored")
        play.do('set Odile notes="A spy"', "skill Odile Knives 2", "learn Odile Cook 1m")
        odile = saved(play)["characters"][0]
        assert odile == Having(notes=5, Skills="Riding", app_notes="A spy")
        assert odile["abilities"][0] == Having(level="master", taught_by="Sapt")
        assert play.show("Odile") == Having(skills={"Knives": 2})
        play.do('set Odile notes=""', "forget Odile Cook")
        assert "app_notes" not in saved(play)["characters"][0]
        play.do("remove Odile")
    assert '# notes = 5\n# Skills = "Riding"' in play.path.read_text("utf-8")


def test_a_later_key_spelled_two_ways_is_theirs(tmp_path):
    with opened(tmp_path, TOP + ODILE + 'notes = "one"\nNotes = "two"\n') as play:
        play.do("set Odile notes=three")
        assert saved(play)["characters"][0] == Having(notes="one", Notes="two", app_notes="three")


def test_their_keys_inside_any_list_outlast_its_rewriting(tmp_path):
    skills = 'skills = [{ name = "Knives", level = 1, from = "Sapt" }]\n'
    rick = '\n[[characters]]\nname = "Rick"\ngame = "stunts"\ntraits = [{ name = "Strong", level = 4, why = "oars" }]\n'
    board = '\n[initiative]\nseats = [{ who = "odile", score = 3, conditions = [{ name = "Dazed", by = "a pan" }] }]\n'
    with opened(tmp_path, TOP + ODILE + skills + rick + board) as play:
        play.do("skill Odile Knives 3", "trait Rick Quick 2", "join Rick 9")
        after = saved(play)
    assert after["characters"][0]["skills"] == [Having(level=3, **{"from": "Sapt"})]
    assert after["characters"][1]["traits"][0] == Having(why="oars")
    assert after["initiative"]["seats"][1]["conditions"] == [Having(by="a pan")]


def test_their_event_that_is_only_like_ours_does_not_start_one(tmp_path):
    with opened(tmp_path, TOP + '[[events]]\nname = "Ball"\nat = 2027-01-01 20:00:00\nvenue = "barn"\n') as play:
        assert not play.session.campaign.tables["events"]
        assert "venue" in play.session.notices()[0]


def test_a_slip_in_one_of_our_later_blocks_is_named_and_costs_only_that_block(play):
    play.do("add Guy", "xp Guy 3", "xp Guy 2")
    play.close()
    play.path.write_text(play.path.read_text("utf-8").replace("points = 2", 'points = "two"'), "utf-8")
    play.reopen()
    assert "points: Expected a whole number" in play.session.notices()[0]
    play.do("xp Guy 1")
    assert [each["points"] for each in saved(play)["xp"]] == [3, 1, "two"]
