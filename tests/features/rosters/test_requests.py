"""The dialogs give the commands values, which are checked as typed words are."""

import pytest

from gm_companion.features.rosters.commands import export_roster, import_roster
from gm_companion.printing.commands import print_cards
from gm_companion.rules.refusal import Refusal
from tests.features.rosters.files import csv_file


def test_an_import_by_values_is_spelt_as_a_line_that_does_the_same(play):
    play.do("add Ash", "add Elm", "xp Elm 5")
    file = csv_file("No,Name,XP,Game,Who pays\n1,Rowan,,Chess,Sam\n2,Elm,7,Go,Jo", "my cast.csv")
    meanings = (("Game", "ignore"), ("E", "player"))
    play.session.submit(import_roster.request(file, renames=("2",), take=("C3",), header=1, meanings=meanings))
    line = play.session.history.shown[-1].words
    by_values = play.show("cast")
    assert (play.cast("name"), play.cast("xp"), play.cast("player")) == (["Rowan", "Elm"], [0, 7], ["Sam", "Jo"])
    play.do("undo", line)
    assert play.show("cast") == by_values


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (import_roster.request("cast.csv", keep=("C4;",)), "keep= takes"),
        (import_roster.request("cast.csv", meanings=(("A", "rase"),)), "Did you mean race?"),
        (export_roster.request("cast.doc"), "should end in .xlsx"),
        (export_roster.request("folder/"), "Give the file a name"),
        (print_cards.request("cards.pdf", []), "Choose someone first"),
    ],
)
def test_a_bad_value_is_refused(play, asked, cause):
    with pytest.raises(Refusal, match=cause):
        play.session.submit(asked)


def test_a_file_with_no_ending_is_given_the_usual_one(play):
    assert play.session.submit(export_roster.request("the cast")).data["file"] == "the cast.xlsx"
