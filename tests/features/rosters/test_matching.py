"""Whom a row is about."""

import pytest

from tests.features.rosters.files import csv_file, imported, person
from tests.play import Having


def numbered(play):
    return list(zip(play.cast("number"), play.cast("name"), strict=True))


@pytest.mark.parametrize("heading", ["ID", "#", "No.", "Number", "Character number"])
def test_a_count_of_rows_renames_nobody_however_often_the_file_grows(play, heading):
    play.do("add Rupert", "xp Rupert 7", "give Rupert 1 mark")
    assert "numbers aren't this campaign's" in imported(play, f"{heading},Name\n1,Flavia\n2,Sapt")
    imported(play, f"{heading},Name\n1,Flavia\n2,Sapt\n3,Fritz")
    assert numbered(play) == [(1, "Rupert"), (2, "Flavia"), (3, "Sapt"), (4, "Fritz")]
    assert (play.cast("xp"), play.cast("purse")) == ([7, 0, 0, 0], [800, 0, 0, 0])


def test_numbers_that_are_no_count_of_rows_are_kept_where_they_are_free(play):
    play.do("add Guy number=7")
    assert "no. 7 is Guy's" in imported(play, "No.,Char\n7,Flavia\n60,Héloïse")
    assert numbered(play) == [(7, "Guy"), (60, "Héloïse"), (61, "Flavia")]


def test_a_count_of_rows_is_still_one_when_sorted_and_with_some_deleted(play):
    play.do("add Guy")
    assert "numbers aren't this campaign's" in imported(play, "ID,Name\n5,Flavia\n1,Sapt\n8,Fritz")
    assert play.cast("number") == [1, 2, 3, 4]


def test_a_count_of_rows_renumbers_nobody(play):
    play.do("add Ash number=17", "add Elm number=18")
    imported(play, "No,Name,Race\n1,Elm,Troll\n2,Ash,Pixie")
    assert numbered(play) == [(17, "Ash"), (18, "Elm")] and play.cast("race") == ["pixie", "troll"]


def test_a_newcomer_whose_number_is_taken_gets_another_unless_renames_is_said(play):
    play.do("add Ash", "add Elm", "add Oak")
    assert "no. 2 is Elm's" in imported(play, "no,name\n1,Ash\n2,Fir\n3,Yew")
    assert play.cast("name") == ["Ash", "Elm", "Oak", "Fir", "Yew"]
    play.do("undo", "import cast.csv renames=3")
    assert play.cast("name") == ["Ash", "Fir", "Oak", "Yew"]
    play.do("undo")
    assert play.ask("import cast.csv renames")["rows"][2] == Having(who="3 Yew", renames="Oak")
    assert play.cast("name") == ["Ash", "Fir", "Yew"]


@pytest.mark.parametrize(
    "before",
    [
        ["add Ash", "export roster cast.csv"],
        ["add Ash xp=7"],
        ["add Ash player=Sam"],
        ["provisional 1 1b"],
    ],
)
def test_what_looks_like_a_new_name_is_asked_about(play, before):
    play.do(*before)
    line = "import " + csv_file("no,name,player,xp\n1,Rowan,Sam,7")
    assert play.offers(line) == [f"{line} new=2", f"{line} renames"]
    play.do(f"{line} new=2")
    assert numbered(play)[1:] == [(2, "Rowan")]
    assert "no changes" in play.do(line)
    play.do("undo", f"{line} renames")
    assert numbered(play) == [(1, "Rowan")] and not person(play, "Rowan").provisional


def test_another_spelling_is_a_new_name_too(play):
    play.do("add Éloïse")
    imported(play, "name,race\nELOISE,Troll")
    assert play.show("cast")["characters"] == [Having(name="Éloïse", race="troll")]
    play.do("import cast.csv renames")
    assert play.cast("name") == ["ELOISE"]


def test_names_sorted_apart_from_their_rows_give_nobody_anothers_xp(play):
    play.do("add Elm xp=5", "add Ash xp=9", "export roster cast.csv")
    assert "1 is Elm's, but Ash is no. 2" in play.refused("import " + csv_file("no,name,xp\n1,Ash,5\n2,Elm,9")).message


def test_a_name_takes_a_free_number(play):
    play.do("add Ash", "add Elm")
    imported(play, "no,name\n8,Elm")
    assert numbered(play) == [(1, "Ash"), (8, "Elm")]


def test_a_number_alone_must_be_beyond_doubt(play):
    play.do("add Ash player=Sam", "add Elm")
    assert "No column is headed" in play.refused("import " + csv_file("ID,XP\n1,5")).message
    assert "whom Sam plays" in play.refused("import " + csv_file("No,Player,XP\n1,Jo,5")).message
    imported(play, "No,XP\n1,5")
    play.do("set Ash number=9", "set Elm number=1")
    assert "is Elm now" in play.refused("import cast.csv").message
    assert play.cast("xp") == [0, 5]


def test_another_players_namesake_is_asked_about(play):
    imported(play, "name,player\nGuy,Alice")
    play.do("xp Guy 7")
    assert "Alice in the app, Bob in" in play.refused("import " + csv_file("name,player\nGuy,Bob", "new.csv")).message


@pytest.mark.parametrize("file", ["cast.csv", "copy.csv"])
def test_an_old_roster_neither_twins_the_renamed_nor_brings_back_the_removed(play, file):
    imported(play, "name,xp\nGuy,10\nElm,3")
    play.do("set Guy name=Guido", "remove Elm")
    line = "import " + csv_file("name,xp\nGuy,12\nElm,3", file)
    assert "Elm has been removed" in play.do(line)
    assert (play.cast("name"), play.cast("xp")) == (["Guido"], [12])
    play.do(f"{line} new=3")
    assert (play.cast("name"), play.cast("xp")) == (["Guido", "Elm"], [12, 3])
    assert "no changes" in play.do(line)


def test_a_namesake_added_since_inherits_no_memory(play):
    imported(play, "name,race\nGuy,Troll")
    play.do("remove Guy", "add Guy", "import cast.csv")
    assert play.cast("race") == ["troll"]
