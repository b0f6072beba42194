"""A roster that is out of date takes nothing back, and an edit on both sides is for the GM to settle."""

import csv
from pathlib import Path

import pytest

from tests.features.rosters.files import csv_file, imported, person
from tests.play import Having, Play


def edit(file, **cells):
    """The first character's."""
    with Path(file).open(encoding="utf-8-sig", newline="") as old:
        rows = list(csv.DictReader(old))
    rows[0] |= cells
    with Path(file).open("w", encoding="utf-8", newline="") as new:
        writer = csv.DictWriter(new, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_a_cell_that_says_what_it_said_changes_nothing_however_it_is_formatted(play):
    imported(play, "Name,Strength,XP,Race\nGuy,5,10,Human")
    play.do("buy Guy strength", "set Guy race=satyr")
    play.reopen()
    said = imported(play, "Character;Race;XP;Str\nGuy;humans;10,0;05")
    assert "no changes" in said and "Left as the app has it: Race for 1 Guy (B2)" in said
    assert play.show("Guy") == Having(xp=0, race="satyr", stats=Having(strength=6))
    play.do("import cast.csv take=B2")
    assert play.show("Guy") == Having(xp=0, race="human")


def test_export_play_edit_one_cell_and_import(play):
    play.do("add Guy xp=30", "skill Guy Medicine 1", "give Guy 2 marks", "export roster cast.csv")
    play.do("buy Guy strength", "buy Guy Medicine", "pay Guy 1 mark", "set Guy hidden=yes number=9 notes=Spy")
    before = play.show("Guy")
    edit("cast.csv", Faction="Red")
    assert "9 Guy: Faction Red." in play.do("import cast.csv clear")
    assert play.show("Guy") == before | {"faction": "Red"}


def test_a_cell_changed_on_both_sides_waits_for_the_gm(play):
    play.do("add Guy xp=10", "export roster cast.csv", "xp Guy 5", "set Guy player=Sam")
    edit("cast.csv", XP="12", Player="Jo", Faction="Red")
    refusal = play.refused("import cast.csv")
    assert "XP is 15 in the app, 12 in the file" in refusal.message and "Player is Sam in the app" in refusal.message
    assert [offer.line for offer in refusal.offers] == ["import cast.csv keep=clashes", "import cast.csv take=clashes"]
    assert "1 cell" in play.refused("import cast.csv take=C2").message
    play.do("import cast.csv take=c2 keep=clashes")
    assert play.show("Guy") == Having(xp=15, player="Jo", faction="Red")
    assert "no changes" in play.do("import cast.csv")
    edit("cast.csv", XP="13")
    assert "15 in the app, 13 in the file" in play.refused("import cast.csv").message


def test_settling_a_clash_can_be_undone_even_if_nothing_changed(play):
    imported(play, "name,xp\nGuy,10")
    play.do("xp Guy 5")
    imported(play, "name,xp\nGuy,12", "keep=B")
    play.do("undo")
    assert "clashes" in play.refused("import cast.csv").message and play.cast("xp") == [15]


@pytest.mark.parametrize("words", ["keep=Z9", "take=7", "keep=B2 take=B2", "new=B", "take=everything"])
def test_a_slip_is_no_answer(play, words):
    file = csv_file("name,xp\nGuy,10")
    assert words.rpartition("=")[2].lower() in play.refused(f"import {file} {words}").message.lower()


def test_two_files_each_have_their_say_once(play):
    first, second = csv_file("name,xp\nGuy,10", "a.csv"), csv_file("name,xp\nGuy,20", "b.csv")
    play.do(f"import {first}", f"import {second}", f"import {first}")
    assert play.cast("xp") == [20]
    play.do(f"import {first} take=all")
    assert play.cast("xp") == [10]


def test_an_edit_can_be_taken_back_in_the_file(play):
    for strength in (5, 6, 5):
        imported(play, f"name,strength\nGuy,{strength}")
        assert play.show("Guy")["stats"]["strength"] == strength


@pytest.mark.parametrize("later", [["cast.csv"], ["a.csv"], ["a.csv", "b.csv", "c.csv", "d.csv"]])
def test_an_old_copy_of_an_export_is_never_taken_for_an_edit(play, later):
    play.do("add Guy", "export roster cast.csv")
    copy = Path("cast.csv").read_bytes()
    for file in later:
        play.do("xp Guy 5", f"export roster {file}")
    file = csv_file(copy, "cast.csv" if later != ["a.csv"] else "returned.csv")
    assert "may be out of date" in play.refused(f"import {file}").message


def test_with_nothing_remembered_what_play_has_done_is_asked_about_and_the_rest_is_taken(play):
    play.do("add Guy xp=10 faction=Blue", "buy Guy strength", "add Elm strength=6 xp=1", "add Spy hidden=yes")
    rows = "name,strength,xp,faction,race,hidden\nGuy,5,10,Red,Satyr\nElm,5,10\nSpy,,,,,no"
    found = play.ask(f"import {csv_file(rows)} preview")["rows"]
    assert [[each["cell"] for each in row["differences"]] for row in found] == [["B2", "C2", "D2"], [], ["F4"]]


def test_an_import_that_changes_nothing_is_remembered_and_is_no_undo_step(play):
    play.do("add Guy xp=10")
    assert "no changes" in imported(play, "name,xp\nGuy,10")
    assert len(play.session.history.undoable) == 1
    play.do("buy Guy strength", "import cast.csv")
    assert play.cast("xp") == [0]


def test_undo_forgets_an_import_and_passes_over_an_export(play):
    play.do("add Guy")
    imported(play, "name,xp\nGuy,10\nElm,1")
    play.do("export roster cast.csv", "export roster other.csv", "undo", "redo", "undo")
    assert play.cast("xp") == [0]
    imported(play, "name,xp\nGuy,10\nElm,1")
    assert play.cast("xp") == [10, 1]


def test_an_export_that_fails_is_not_remembered(play):
    play.do("add Guy")
    play.refused("export roster missing/out.csv")
    assert not play.session.campaign.tables["roster_memory"]


@pytest.mark.parametrize("live", [True, False])
def test_a_campaign_that_is_open_elsewhere_can_still_be_exported(play, tmp_path, live):
    play.do("add Guy", "export roster first.csv")
    with Play(tmp_path, live=live) as reader:
        if live:  # The window's worker writes the file, and this is all that it asks of the session.
            job = reader.session.run("export roster out.csv").effect
            reader.session.remember(job.work(*job.arguments).remember)
        else:
            assert "Wrote 1 character" in reader.do("export roster out.csv")
        assert reader.session.read_only and reader.session.campaign.tables == play.session.campaign.tables


def test_a_raised_skill_in_an_export_quickens_its_abilities(play):
    play.do("add Anna", 'skill Anna "First Aid" 1', "buy Anna Bind", "export roster cast.csv")
    edit("cast.csv", Skills="First Aid 3")
    play.do("import cast.csv")
    assert play.show("Anna")["abilities"] == {"Bind Wounds": 30}


def test_lists_that_the_app_has_more_of_can_be_edited_again_and_again(play):
    play.do("add Ash", "skill Ash Axes 1")
    for medicine, rats, queen in ((1, 1, 1), (2, 2, 1), (2, 2, 3)):
        imported(play, f"name,skills,antipathies,ties\nAsh,Medicine {medicine},Rats {rats},Queen {queen}")
    sheet = person(play, "Ash").sheet
    assert [each.level for each in (*sheet.skills, *sheet.ties)] == [1, 2, 2, 3]


def test_the_preview_says_what_would_become_of_hp_and_status(play):
    play.do("add Guy", "hit Guy 5la", "give Guy 1 mark")
    found = play.ask("import " + csv_file("name,race,purse\nGuy,Troll,2 marks") + " preview take=all")
    assert found["rows"][0]["detail"] == "Race Human → Troll, Purse 1 Mark → 2 Marks"
    was, now = found["rows"][0]["consequence"].split(" → ")
    assert was.startswith("0 of 5 HP, dying") and now == "1 of 6 HP, left arm disabled"
    assert play.show("Guy") == Having(race="human", status="dying")


def test_a_year_of_exports_adds_under_a_kilobyte_a_character(play):
    play.do("add Guy player=Sam notes=Spy", "skill Guy Medicine 1")
    for week in range(52):
        play.do("xp Guy 1", "give Guy 1 mark", f"export roster week-{week}.csv")
    assert len(repr(play.session.campaign.tables["roster_memory"])) < 1000
