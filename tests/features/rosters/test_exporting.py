import csv
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from gm_companion.features.rosters.cells import LISTS, attribute
from gm_companion.features.rosters.columns import fields_of
from gm_companion.features.rosters.fetching import members
from gm_companion.games.registry import GAMES
from gm_companion.language.words import quote
from tests.play import Play

CAST = """
add Odile number=7 race=half-horse class=Gentle player=Sam technique=4 weapon=rapier homeland=Zenda faction=Red xp=30
set Odile place=Ford hidden=yes charisma=9 notes="Owes the Duke"
trade Odile dexterity reason 2
skill Odile Tailoring 5
ability "Court Gown" 1mo Tailoring=3
buy Odile "Court Gown"
learn Odile Dodge 3m
learn Odile Stitch 1m reaction heals=2
antipathy Odile Rats 1
tie Odile "The Queen" 3
overrule trade Odile dexterity magic 2
xp Odile 5
give Odile 1234 shillings 3 farthings
add Guard hp=5 wound-level=2 fatigue=1 drive=0 player=Crew
overrule pay Guard 2 marks
provisional 23 1b
add Porthos blades skill=superb armour=plate weapon=oar length=long improvised=yes offhand=cloak offhand-skill=good
set Porthos missile=poor helmet=yes trained=yes fudge-points=2
add Rick stunts gear=-1 mooks=4
trait Rick Whip 5 item
trait Rick Snakes -2
"""
AWKWARD = [
    "=1+1",
    "+A1",
    "-",
    "--x",
    "@SUM(A1)",
    "'=x",
    "'-",
    "#N/A",
    'a"b',
    "a;b",
    "a,b",
    "(a)",
    "x (3)",
    "Wave 2",
    "n/a",
]
AWKWARD += ["TRUE", "_x000D_", "é李", "Total", "none", "<b>", "a:", "1e3", "sep=;", '="x"', "'", "Name", "—", "3m"]


def roster(play):
    """XP is compared as its total, since a ledger stays with its campaign."""
    campaign = play.session.campaign
    found = []
    for person, xp, purse in members(campaign, campaign.everyone):
        sheet = replace(person.sheet, xp=0) if hasattr(person.sheet, "xp") else person.sheet
        found.append((replace(person, id="", sheet=sheet), xp, purse))
    return found


def comes_back_equal(play, folder, file):
    play.do(f"export roster {file}")
    assert "no changes" in (said := play.do(f"import {file} clear")), said
    assert "Ignored" not in said and "Skipped" not in said, said
    (folder / "other").mkdir()
    with Play(folder / "other") as other:
        other.do(f"import {file}")
        other.reopen()
        assert roster(other) == roster(play)


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx", "out.tsv"])
def test_an_export_imports_back_equal(play, tmp_path, file):
    play.do(CAST)
    comes_back_equal(play, tmp_path, file)


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_awkward_text_comes_back_as_it_was(play, tmp_path, file):
    dice = Random(4)
    for number, name in enumerate(AWKWARD, 1):
        player, tie, ability, note = (quote(text) for text in dice.sample(AWKWARD, 4))
        notes = quote(f"{name}\n\x0c {name}")
        play.do(f"add {quote(name)} player={player} faction={note}", f"tie {number} {tie} 2")
        play.do(f"learn {number} {ability} 3m", f"tie {number} {quote(name)} 1")
        play.session.run(f"set {number} notes={notes}")
    comes_back_equal(play, tmp_path, file)


def test_every_field_of_every_sheet_has_a_column():
    in_play = {"wounds", "exhaustion", "dropped", "dropped_offhand", "usual_weapon"}
    for game in GAMES:
        assert set(game.sheet.__struct_fields__) - in_play <= set(map(attribute, fields_of(game)))


def test_every_column_is_of_a_key_or_of_a_list_that_can_be_read():
    for game in GAMES:
        assert {field.key for field in game.roster_fields} <= {*game.keys, *LISTS}


def test_text_that_begins_like_a_formula_stays_text(play):
    play.do('add "=1+1" player="@home" notes="-2+3" faction="+x"', "export roster out.csv", "export roster out")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert [row[key] for key in ("Name", "Player", "Notes", "Faction")] == ["'=1+1", "'@home", "'-2+3", "'+x"]
    cells = load_workbook("out.xlsx").active[2]
    assert (cells[1].value, cells[1].quotePrefix) == ("=1+1", True)
    assert {cell.data_type for cell in cells} == {"n", "s"}


def test_an_export_names_its_kind_and_puts_by_what_it_replaces(play):
    assert play.offers("export roster out.xls") == ['export roster "out.xlsx"', 'export roster "out.csv"']
    assert "an empty roster" in play.do("export roster out.csv")
    play.do("add Ash", "add Guard hp=2")
    assert "Wrote 1 character to out.csv. The file that was there is kept" in play.do("export roster out.csv for npcs")
    assert "can't be written" in play.refused("export roster missing/out.csv").message
