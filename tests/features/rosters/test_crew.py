"""Files that list real people: the crew, or only the players' safety. And extras, in a roster."""

import pytest

from tests.features.rosters.files import csv_file
from tests.play import Play

CREW = "Name,Role,Allergies,Emergency contact\nKit,crew,Wasps,Dad 0123\nSam,crew,none,\n"


def crew(play):
    return [each["name"] for each in play.show("crew")["crew"]]


def notes(play):
    return {note["player"]: note["note"] for note in play.show("safety")["notes"]}


def test_a_list_of_the_crew_adds_no_character_and_keeps_their_notes(play):
    file = csv_file(CREW)
    assert "New to the crew: Kit and Sam." in play.do(f'import "{file}" Name=crew')
    play.reopen()
    assert (crew(play), play.show("cast")["characters"]) == (["Kit", "Sam"], [])
    assert notes(play) == {"Kit": "Allergies: Wasps\nEmergency contact: Dad 0123"}
    assert "no changes; 2 unchanged" in play.do(f'import "{file}" Name=crew')
    play.do("undo")
    assert crew(play) == []


@pytest.mark.parametrize(
    ("text", "told"),
    [("Crew member,Allergies\nKit Lee,Wasps", ""), ("First name,Surname,Allergies\nKit,Lee,Wasps", "A=crew")],
)
def test_the_crews_names_are_read_whole(play, text, told):
    play.do(f'import "{csv_file(text)}" {told}')
    assert (crew(play), list(notes(play))) == (["Kit Lee"], ["Kit Lee"])


def test_two_of_one_name_stop_it_all(play):
    file = csv_file(CREW + "kit,crew,Nuts,\n")
    assert "Row 2 has this name too" in play.refused(f'import "{file}" Name=crew').message
    assert (crew(play), notes(play)) == ([], {})


def test_beside_characters_crew_and_extra_are_no_headings_of_ours(play):
    file = csv_file("Character,Crew,Extra\nOdile,The Black Swan,A tent please")
    assert "Ignored columns: Crew and Extra" in play.do(f'import "{file}"')
    assert crew(play) == []


def test_a_file_of_only_the_players_and_their_safety_is_read(play):
    play.do('add Odile player="Priya Shah"')
    file = csv_file("Player,Allergies\nPriya Shah,Nuts")
    play.do(f'import "{file}"')
    assert play.show("safety Odile")["notes"][0]["note"] == "Allergies: Nuts"
    assert crew(play) == []


def test_extras_are_still_extras_after_an_export_and_an_import(play, tmp_path):
    file = tmp_path / "cast.csv"
    play.do("add Thug x2 hp=2", 'set "Thug 2" extra=no', f'export roster "{file}"')
    (tmp_path / "other").mkdir()
    with Play(tmp_path / "other") as other:
        other.do(f'import "{file}"')
        assert other.cast("extra") == [True, False]
