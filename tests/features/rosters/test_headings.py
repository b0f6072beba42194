"""Headings as forms, ticket shops and people write them."""

import pytest

from gm_companion.features.rosters.questions import field_meant
from tests.features.rosters.files import csv_file, person

READ = {
    "google": (
        "Timestamp,Email Address,Your name,What is your character's name?,What race is your character?,Allergies",
        "2027/05/01 10:03,a@example.org,Alice Smith,Odile,Satyr,Nuts",
    ),
    "microsoft": (
        "ID,Start time,Completion time,Email,Name,Character name,Race,Notes",
        "7,5/1/27 10:03,5/1/27 10:05,a@example.org,Alice Smith,Odile,Satyr,Nuts",
    ),
    "microsoft, anonymous": (
        "Id,Start time,Email,Name,Name2,Who are you playing?,Your race",
        "7,5/1/27 10:03,anonymous,,Alice Smith,Odile,Satyr",
    ),
    "eventbrite": (
        "Order #,Buyer First Name,First Name,Last Name,Email,Attendee #,Character Name (badge),Race,Nationality",
        "99120031,Pat,Alice,Smith,a@example.org,7,Odile,Satyr,Nuts",
    ),
    "both in two parts": (
        "Character first name,Character surname,Player forename,Player surname,Race",
        "Odile,,Alice,Smith,Satyr",
    ),
    "name and surname": ("Name,Surname,Character,Race", "Alice,Smith,Odile,Satyr"),
    "in and out of character": ("Name (out of character),Name (in character),Race", "Alice Smith,Odile,Satyr"),
    "a sheet of one's own": ("Name,Played by,Race,Email", "Odile,Alice Smith,Satyr,a@example.org"),
    "french": ("Horodateur,Nom,Prénom,Nom du personnage,Race", "01/05/2027,Smith,Alice,Odile,Satyr"),
    "numbered questions": (
        "1. What's your full name?,2. What is your character called? Keep it short.,3. Character race *",
        "Alice Smith,Odile,Satyr",
    ),
}


@pytest.mark.parametrize("form", READ)
def test_the_character_and_the_player_are_told_apart_and_nothing_personal_is_kept(play, form):
    play.do("import " + csv_file("\n".join(READ[form])))
    odile = person(play, "Odile")
    assert (odile.number, odile.player, odile.sheet.race) == (1, "Alice Smith", "satyr")
    play.close()
    saved = play.path.read_text("utf-8") + play.journal.read_text("utf-8")
    assert "example.org" not in saved and "Nuts" not in saved


@pytest.mark.parametrize(
    ("headings", "answers"),
    [
        ("Timestamp,Name,Race", ["B"]),
        ("Email,Name,Race", ["B"]),
        ("Alias,Name,Race", ["A", "B"]),
        ("First name,Last name,Race", ["A"]),
        ("Name,Name of the character that you'd most enjoy,Race", ["A", "B"]),
        ("Name,Toon,Race", ["B", "A"]),
        ("Name,Figur,Race", ["B", "A"]),
        ("Tent,Your name,Race", []),
    ],
)
def test_a_name_that_may_be_the_players_is_asked_about(play, headings, answers):
    line = "import " + csv_file(f"{headings}\nAlice,Smith,Satyr")
    assert play.offers(line) == [f"{line} {letter}=name" for letter in answers]


def test_the_answer_brings_the_surname_with_it_and_leaves_the_other_name_to_the_player(play):
    play.do("import " + csv_file("First name,Last name\nRudolf,Rassendyll") + " A=name")
    play.do("import " + csv_file("Name,Alias\nAlice Smith,Odile", "other.csv") + " B=name")
    assert (play.cast("name"), play.cast("player")) == (["Rudolf Rassendyll", "Odile"], ["", "Alice Smith"])


@pytest.mark.parametrize("rows", ["Tom,Flavia", "tom,flavia\nann,sapt\njo,TBC", "Tom,北山\nAnn,"])
def test_a_column_of_names_is_noticed_whatever_it_is_headed(play, rows):
    line = "import " + csv_file(f"Name,Toon\n{rows}")
    assert play.offers(f"{line} preview") == [f"{line} preview B=name", f"{line} preview A=name"]


def test_a_toon_that_is_said_to_be_the_character_leaves_name_to_the_player(play):
    play.do("import " + csv_file("Name,Toon\nTom,Flavia") + " B=name")
    assert (play.cast("name"), play.cast("player")) == (["Flavia"], ["Tom"])


@pytest.mark.parametrize(
    "roster",
    [
        "Name,Tent\nAsh,12\nElm,B4",
        "Name,Costume\nAsh,yes\nElm,no",
        "Name,Side\nAsh,Red\nElm,Red",
        "Name,Player,Tent\nAsh,Sam,Red\nElm,Jo,Blue",
        "Name,Tent\nAsh,Red\nOak,Blue",
    ],
)
def test_name_is_not_asked_about_if_no_other_column_could_be_it_or_it_names_the_cast(play, roster):
    play.do("add Oak", "import " + csv_file(roster))
    assert "Ash" in play.cast("name")


def test_a_booking_with_no_character_is_skipped_and_named(play):
    said = play.do("import " + csv_file("Timestamp,Your name,Character\n1,Alice,Odile\n2,Bob,"))
    assert "Skipped row 3 (Bob has no character)" in said and play.cast("name") == ["Odile"]


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Which faction does your character belong to?", "faction"),
        ("How much XP do you have?", "xp"),
        ("What is your character's Strength? (1-10)", "strength"),
        ("Your character's stats [Endurance]", "endurance"),
        ("List your character's skills", "skills"),
        ("Which character are you playing?", "name"),
        ("Are you playing a character?", None),
        ("Does your character have a secret?", None),
        ("Tell us about your character", None),
        ("Previous character name", None),
        ("Emergency contact name", None),
        ("Player / character name", None),
        ("What is your experience?", None),
        ("What is your nationality?", None),
        ("Your number", None),
        ("Do you drive?", None),
        ("Your notes", None),
        ("Medical notes", None),
        ("Character HP (current)", None),
    ],
)
def test_a_question_is_read_only_if_it_plainly_asks_for_a_field(heading, field):
    assert field_meant(heading) == field
