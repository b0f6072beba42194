from datetime import date
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.features.rosters.files import csv_file, person, rewritten, workbook

CLEAN = 'number,name,race,strength\n4,Zoé,Harpy,\n15,"Bors, the Bold",Troll,9\n'
HEAD, ZOE, BORS = ["Number", "Name", "Race", "Strength"], [4, "Zoé", "Harpy"], [15, "Bors, the Bold", "Troll", 9]


def cast(play):
    return [(who.number, who.name, who.sheet.race, who.sheet.strength) for who in play.session.campaign.everyone]


def is_as_clean(play):
    return cast(play) == [(4, "Zoé", "harpy", None), (15, "Bors, the Bold", "troll", 9)]


SAVED = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "semicolons and a decimal comma": "number;name;race;strength\n4;Zoé;Harpy;\n15;Bors, the Bold;Troll;9,0\n;;;\n",
    "tabs": "number\tname\trace\tstrength\n4\tZoé\tHarpy\t\n15\tBors, the Bold\tTroll\t9",
    "sep=": "sep=~\nnumber~name~race~strength\n4~Zoé~Harpy\n15~Bors, the Bold~Troll~9",
    "a title that is a heading too": f"Character\n\nSpring, 2027\n{CLEAN}",
    "other headings": '#, Character ,SPECIES,Str (1-10)\n004, Zoé ,harpies,–\n="015", "Bors, the Bold" ,TROLL,9.00',
    "two rows of headings": 'No.,Name,Build,\n,,Race,Str\n4,Zoé,Harpy,n/a\n15,"Bors, the Bold",Troll,9',
    "headings again, a remark and a total": f"{CLEAN}number,name,race,strength\nLate bookings\n16\n,Total,,9\n",
    "scientific format": 'number,name,race,strength\n4E+00,Zoé,Harpy\n1.50E+01,"Bors, the Bold",Troll,9e0',
    "a row twice": f"{CLEAN}4,Zoé,Harpy,\n",
}


@pytest.mark.parametrize("how", SAVED)
def test_text_files_as_they_are_saved_read_like_a_clean_one(play, how):
    play.do(f"import {csv_file(SAVED[how])}")
    assert is_as_clean(play)


def test_columns_that_are_not_read_are_named(play):
    said = play.do("import " + csv_file("Name,Character,HP (current),Tent,Race,Race\nSam,Zoé,1,Blue,Harpy,Troll"))
    assert "Ignored columns: HP (current), Tent and Race." in said
    assert (play.cast("name"), play.cast("max_hp"), person(play, "Zoé").player) == (["Zoé"], [4], "Sam")


def test_the_gm_may_say_what_columns_hold(play):
    csv_file("Alias,Kin,Number\nZoé,Harpy,07700 900123")
    assert "A=name" in play.refused("import " + csv_file("Alias,Kin\nZoé,Harpy", "other.csv")).message
    assert "no column “Clan”" in play.refused("import cast.csv Clan=race").message
    assert "Did you mean race?" in play.refused("import cast.csv Kin=rase").message
    play.do('import cast.csv "Alias"=name B=race number=ignore')
    assert cast(play) == [(1, "Zoé", "harpy", None)]


def test_a_file_with_no_headings_loses_nobody(play):
    play.do("import " + csv_file(CLEAN.partition("\n")[2]) + " A=number B=name C=race D=strength")
    assert is_as_clean(play)


def test_the_sheet_with_the_roster_is_found_and_the_others_are_named(play):
    workbook(["Budget"], ["Ale", 12], Players=[["Spring"], [], HEAD, ZOE, [], BORS], Crew=[["Name"], ["Guard"]])
    assert "Sheets not read: Sheet and Crew." in play.do("import cast.xlsx")
    assert is_as_clean(play)
    play.do("import cast.xlsx sheet=crew")
    assert play.cast("name")[-1] == "Guard"
    assert "only “Sheet”, “Players” and “Crew”" in play.refused("import cast.xlsx sheet=Cooks").message


def test_a_cell_merged_down_is_meant_for_each_row(play):
    workbook(
        ["Bookings"], ["Name", "Race", "Hidden"], ["Ash", "Pixie", True], ["Elm"], ["Oak"], merged=["A1:C1", "B3:B4"]
    )
    play.do("import cast.xlsx")
    assert [race for _, _, race, _ in cast(play)] == ["pixie", "pixie", "human"]
    assert person(play, "Ash").hidden


def test_merged_cells_are_those_of_the_sheet_that_is_read(play):
    workbook(["Ale", "12"], ["Ash", 1], ["Elm"], merged=["B2:B3"], Cast=[["Name", "Race"], ["Ash", "Pixie"], ["Elm"]])
    play.do("import cast.xlsx")
    assert play.cast("race") == ["pixie", "human"]


def test_a_formula_whose_result_is_empty_text_is_an_empty_cell(play):
    workbook(HEAD, [*ZOE, '=""'], BORS)
    play.do("import " + rewritten("cast.xlsx", lambda xml: xml.replace(b'<c r="D2"', b'<c r="D2" t="str"')))
    assert is_as_clean(play)


def test_a_formula_gives_its_saved_result_and_is_refused_without_one(play):
    workbook(HEAD, ZOE, [*BORS[:3], "=4+5"])
    assert "Row 3 (15 Bors, the Bold): Strength: The formula =4+5 was saved" in play.refused("import cast.xlsx").message
    rewritten(
        "cast.xlsx",
        lambda xml: (
            xml.replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>").replace(b"<v/>", b"<v>8.9999999999999996</v>")
        ),
    )
    play.do("import cast.xlsx")
    assert is_as_clean(play)


@pytest.mark.parametrize("cell", ["1500", "1 500", "1\u202f500,00", "1.500,00", "1,500.00", "1.50E+03"])
def test_a_purse_may_be_formatted_in_any_way_that_has_one_meaning(play, cell):
    play.do("import " + csv_file(f"Name;Purse（marks）\nAsh;{cell}"))
    assert play.cast("purse") == [1500 * 800]


def test_a_workbooks_number_has_one_meaning_and_its_text_may_not(play):
    play.do("import " + workbook(["Name", "Purse (marks)", "XP"], ["Ash", 1.125, 1000], ["Elm", -2.5, 2.0]))
    assert (play.cast("purse"), play.cast("xp")) == ([900, -2000], [1000, 2])
    assert "could be" in play.refused("import " + workbook(["Name", "Purse (marks)"], ["Oak", "1.125"])).message
    assert "whole number" in play.refused("import " + workbook(["Name", "XP"], ["Oak", 1.125])).message


def test_a_sheet_that_claims_to_be_smaller_than_it_is_loses_nobody(play):
    play.do("import " + rewritten(workbook(HEAD, ZOE, BORS), lambda xml: xml.replace(b"A1:D3", b"A1:A1")))
    assert is_as_clean(play)


def test_a_workbook_is_known_by_its_content_and_not_by_the_size_that_it_claims(play):
    workbook(HEAD, ZOE, BORS, name="cast.csv")
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    rewritten("cast.csv", lambda xml: xml.replace(b"A1:D3", b"A1:XFD1048576").replace(b"</sheetData>", far))
    play.do("import cast.csv")
    assert is_as_clean(play)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([5, date(2027, 5, 1)], "Name: The cell holds a date"),
        ([5, True], "Name: The cell holds the logical value TRUE"),
        ([5, "Ash", "#N/A"], "Race: The cell holds the error #N/A"),
        ([5, "Ash", "Human", 5.5], "not “5.5”"),
        ([5, "Ash", "Human", 11], "from 1 to 10"),
        ([5, 1234], "only digits"),
        ([5, None, "Troll"], "no name, and nobody is no. 5"),
        ([4, "Ash"], "Row 2 has the number 4 too"),
        ([5, "ZOE"], "Row 2 has the name ZOE too"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(play, row, cause):
    message = play.refused("import " + workbook(HEAD, ZOE, [], row)).message
    assert "Row 4" in message and cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("name,race\n", "nobody under them"),
        ('name,race\n"Ash,Pixie\nElm,Pixie\n"Oak",Troll', "Row 2: a quote is opened"),
        ("name,player\nBors, the Bold,Sam", "past the last heading"),
        ('name,xp\nAsh,"1,000"', "could be 1 or 1000"),
        ("name,xp\nAsh,2.500", "could be 2.5 or 2500"),
        ("name;purse (marks)\nAsh;1.000", "could be 1 or 1000"),
        ("name;purse (marks)\nAsh;1,500", "could be 1.5 or 1500"),
        ("name,purse\nAsh,1.000 marks", "1.000"),
        ("name,purse\nAsh,12", "12 of what?"),
        ("name,skills\nAsh,Medicine", "needs a level"),
        ("name,abilities\nAsh,Dodje", "Did you mean Dodge?"),
        ("name,game,race\nAsh,blades,Troll", "Fudging Blades sheet has no Race"),
        (b"name\nZo\x81", "can't be read"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "(.xls)"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor"),
    ],
)
def test_what_cannot_be_read_says_why(play, content, cause):
    assert cause in play.refused("import " + csv_file(content)).message


def test_other_things_than_rosters_are_refused_with_advice(play):
    with ZipFile("cast.ods", "w") as package:
        package.writestr("content.xml", "<office/>")
    Path("folder").mkdir()
    assert "Save As and choose .xlsx" in play.refused("import cast.ods").message
    assert "is not a file" in play.refused("import folder").message
    assert "There is no file" in play.refused("import missing.csv").message


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("cp1252", "Éloïse d’Éon"),
        ("cp1252", "‘Søren’ Žižka – £5 • Þórður Größe"),
        ("cp1252", "ÉLOÏSE “la Créée” ¿qué?"),
    ],
)
def test_a_plain_csv_is_read_as_windows_1252(play, tmp_path, page, name):
    (file := tmp_path / "plain.csv").write_text(f"Name;Race\n{name};Troll\n", page)
    play.do(f'import "{file}"')
    assert play.cast("name") == [name]


@pytest.mark.parametrize("others", [(), ("add Athos blades",)])
@pytest.mark.parametrize("heading", ["Gifts", "Faults", "Brawling"])
def test_a_column_that_only_fudging_blades_reads_does_not_stop_another_games_roster(play, heading, others):
    play.do(*others, "import " + csv_file(f"name,race,{heading}\nAsh,Troll,A ring"))
    assert play.show("Ash")["race"] == "troll"


@pytest.mark.parametrize(
    ("content", "game"),
    [
        ("name,gifts,faults\nAsh,A ring,Vain", "lace"),
        ("name,traits\nAsh,Fighter 4", "stunts"),
        ("name,traits,gifts\nAsh,Great Axe 4,A ring", "stunts"),
        ("name,traits,gifts\nAsh,Climbing Great,Lucky", "blades"),
    ],
)
def test_the_game_is_told_by_the_columns_that_only_it_could_have(play, content, game):
    play.do("import " + csv_file(content))
    assert play.show("Ash")["game"] == game
