from unittest.mock import patch

import pytest

from gm_companion.features.rosters import plan
from gm_companion.language.request import Request
from gm_companion.rules.lace.sheet import Ability, Skill, Tie
from tests.features.rosters.files import csv_file, imported, person
from tests.play import Having


def test_a_second_import_updates_and_neither_duplicates_nor_heals(play):
    imported(play, "no,name,race,hp,drive\n4,Bors,Troll,8,5")
    play.do("hit Bors 2b", "spend Bors drive 2")
    entries = play.session.history.last_entry
    assert "no changes" in play.do("import cast.csv")
    assert play.session.history.last_entry == entries
    assert "4 Bors: Technique 0 → 3." in imported(play, "name,hp,drive,technique\nBors,8,5,3")
    assert play.show("cast")["characters"] == [Having(hp=6, max_hp=8, drive=3, technique=3)]


def test_a_tabletop_fighter_stays_wounded_and_disarmed(play):
    imported(play, "name,weapon skill,weapon\nAthos,Great,sabre\nJussac,Poor,rapier")
    play.do("duel Athos vs Jussac", "roll 2 0", "strike", "roll 4 -4", "escape Jussac weapon")
    before = person(play, "Jussac").sheet
    assert before.wounds and not before.armed
    play.do("export roster out.csv")
    assert "no changes" in play.do("import out.csv")
    imported(play, "name,luck\nJussac,+1")
    assert (person(play, "Jussac").sheet.wounds, person(play, "Jussac").sheet.luck) == (before.wounds, "good")


def test_newcomers_without_a_number_follow_all_who_have_one(play):
    play.do("add Ash number=3")
    imported(play, "no,name\n,Elm\n4,Oak")
    assert list(zip(play.cast("number"), play.cast("name"), strict=True)) == [(3, "Ash"), (4, "Oak"), (5, "Elm")]


def test_what_the_file_leaves_out_is_kept_and_said_unless_cleared(play):
    play.do("add Ash player=Sam notes=Spy faction=Red", "skill Ash Medicine 2", "skill Ash Axes 1", "give Ash 1 mark")
    said = imported(play, "name,player,notes,skills,purse\nAsh,,-,Medicine 3,", "take=D")
    assert "Kept for 1 character, though the file leaves it out: Player, Notes, Skills and Purse." in said
    assert person(play, "Ash").sheet.skills == (Skill("Medicine", 3, free=2), Skill("Axes", 1, free=1))
    assert "loses Axes 1" in play.do("import cast.csv clear")
    ash = person(play, "Ash")
    assert (ash.player, ash.notes, ash.faction, len(ash.sheet.skills), play.show("Ash")["purse"]) == (
        "",
        "",
        "Red",
        1,
        0,
    )


def test_it_is_one_undo_step_with_xp_and_purses_in_their_ledgers(play):
    play.do("add Ash", "xp Ash 10", "give Ash 1 shilling")
    before = play.session.campaign
    imported(play, 'name,xp,Purse (shillings)\nAsh,4,"2,5"\nElm,7,owes 2 marks', "take=clashes")
    assert (play.cast("xp"), play.cast("purse")) == ([4, 7], [8000, -1600])
    assert "Imported from cast.csv" in play.do("show purse Ash")
    play.reopen()
    assert play.cast("xp") == [4, 7]
    play.do("undo")
    assert all(play.session.campaign.tables[name] == before.tables[name] for name in ("characters", "xp", "payments"))


def test_lists_read_as_people_write_them(play):
    imported(
        play,
        "name|skills|abilities|ties|antipathies\n"
        "Ash|Axes: 2, Lore (Arcane) 1, Riding (3)|Dodge; Juggle 3 minutes; Duck (1m, rxn)|The Queen 3|Rats 1",
    )
    sheet = person(play, "Ash").sheet
    assert sheet.skills == (Skill("Axes", 2), Skill("Lore (Arcane)", 1), Skill("Riding", 3))
    assert sheet.abilities == (Ability("Dodge", 600, True), Ability("Juggle", 180), Ability("Duck", 60, True))
    assert sheet.ties == (Tie("The Queen", 3), Tie("Rats", 1, antipathy=True))


def test_a_players_spelled_out_numbers_go_on_following_the_stats(play):
    imported(play, "name,player,strength,hp,wound level\nAsh,Sam,7,6,2\nGuard,,,5,2\nElm,Jo,5,9,")
    assert [who.sheet.is_npc for who in play.session.campaign.everyone] == [False, True, False]
    assert "no changes" in play.do("import cast.csv")
    play.do("set Ash strength=9")
    assert play.cast("max_hp") == [7, 5, 9]


def test_a_preview_shows_columns_and_rows_and_changes_nothing(play):
    found = play.ask("import " + csv_file("Char,Kin,Race\nAsh,x,Pixie\nElm,y,Ent") + " preview")
    assert [column["field"] for column in found["columns"]] == ["name", "ignore", "race"]
    assert found == Having(new=1, bad=1, ignored=["Kin"]) and play.cast("name") == []


def test_the_file_is_read_once_until_it_changes_and_never_by_a_keystroke(play):
    csv_file("name\nAsh")
    with patch.object(plan, "read_book", wraps=plan.read_book) as read:
        assert play.session.preview(Request("import cast.csv")).message == "Reading cast.csv…"
        assert read.call_count == 0
        play.do("import cast.csv preview", "import cast.csv")
        assert read.call_count == 1
        imported(play, "name\nRowan")
    assert play.cast("name") == ["Ash", "Rowan"]


@pytest.mark.parametrize(("cell", "seconds"), [("", 30), ("Bind Wounds", 30), ("Bind Wounds (10m)", 600)])
def test_a_raised_skill_quickens_its_abilities_once(play, tmp_path, cell, seconds):
    play.do("add Anna", 'skill Anna "First Aid" 1', "buy Anna Bind")
    (file := tmp_path / "raised.csv").write_text(f"Name,Abilities,Skills\nAnna,{cell},First Aid 3\n")
    play.do(f'import "{file}" take=clashes')
    assert play.show("Anna")["abilities"] == {"Bind Wounds": seconds}
    assert "no changes" in play.do(f'import "{file}"')


def test_a_raised_stat_regrows_no_limb_and_saves_nobody(play, tmp_path):
    play.do("add Tansy race=pixie", "hit Tansy 4la", "cauterise Tansy", "recover Tansy", "add Guy", "hit Guy 3b 2b")
    (file := tmp_path / "stronger.csv").write_text("Name,Strength\nTansy,5\nGuy,7\n")
    play.do(f'import "{file}"', "wait 1h", "dawn")
    assert play.show("Tansy") == Having(hp=5, max_hp=5, disabled=["left-arm"])
    assert play.show("Guy") == Having(hp=0, max_hp=6, status="death-due")


@pytest.mark.parametrize("line", ['import "{}" take=clashes', "set Guy strength=5"])
def test_putting_a_bought_stat_back_kills_nobody(play, tmp_path, line):
    play.do("add Guy xp=20", "hit Guy 4b", "recover Guy", "buy Guy strength", "buy Guy strength")
    (file := tmp_path / "stale.csv").write_text("Name,Strength\nGuy,5\n")
    play.do(line.format(file))
    assert play.show("Guy") == Having(hp=5, max_hp=5, status="standing")
