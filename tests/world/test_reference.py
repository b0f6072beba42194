"""The rules reference, against figures from the games' own tables and examples."""

import pytest

from gm_companion.rules.lace.weapons import SKILL_LEVELS, WEAPONS
from gm_companion.world.entry import unlinked
from gm_companion.world.gazetteer import load_gazetteer
from gm_companion.world.house import TABLE_NAMES


def rows(id_):
    return [tuple(map(unlinked, row)) for table in load_gazetteer().entries[id_].tables for row in table.rows]


@pytest.mark.parametrize(
    ("id_", "row"),
    [
        ("time-grades", ("3 minutes", "3m", "1 minute")),
        ("coins", ("Penny", "Copper", "2 Ha'pennies", "8")),
        ("coins", ("Ingot", "Silver", "100 Shillings", "320,000")),
        ("coins", ("Piece of Eight", "Gold", "About 1 Shilling", "3,200")),
        ("coins", ("Gold Bar", "Gold", "50 Dubloons", "1,280,000")),
        ("wounds", ("Human", "Light", "Serious", "Serious", "Grave", "Critical", "Critical")),
        ("pools", ("Half-Horse", "6", "6", "5", "2")),
        ("making-a-character", ("Strength", "5", "3", "4", "7", "2", "6")),
        ("weapon-grades", ("0", "Single", "Single", "–", "Single", "–", "Single")),
        ("weapon-grades", ("7", "Quad", "Quad", "Sept", "Triple", "Triple", "Quad")),
        ("weapon-grades", ("1 Fatigue or 1 Drive", "1 Fatigue", "No damage", "1 Drive", "No damage", "1 Fatigue")),
        ("fudging-blades", ("+2", "–", "–")),
        ("fudging-blades", ("+6", "4", "Hurt")),
        ("fudging-blades", ("+9", "7", "Incapacitated")),
        ("blades-gear", ("Cuirass", "4", "-2")),
        ("blades-missiles", ("Extreme", "-2")),
        ("stunting", ("Very Good", "5 (stunt +2)", "16 (stunt +6)")),
    ],
)
def test_row(id_, row):
    assert row in rows(id_)


def test_the_ladders_are_whole():
    assert (len(rows("time-grades")), len(rows("coins"))) == (24, 11)
    for weapon in WEAPONS:
        assert len(weapon.grades) == len(SKILL_LEVELS)
        assert list(weapon.grades) == sorted(weapon.grades)


def test_every_table_is_used_and_rectangular():
    shown = [table for entry in load_gazetteer().entries.values() for table in entry.tables]
    assert {table.name for table in shown} >= set(TABLE_NAMES)
    assert all(len(row) == len(table.columns) for table in shown for row in table.rows)


def test_what_the_game_omits_is_labelled_as_ours(as_text):
    text = as_text("stunting")
    assert "Margins (ours, not the game's own)" in text
    assert "Our ruling, not the game's own" in text
    assert "Tarafore" in text.splitlines()[-1]
