"""The catalogue, its file, and NPC templates."""

import pytest

from gm_companion.campaign.queries.catalogue import catalogue_of, shipped
from gm_companion.features.cast.catalogue_commands import entry_request
from tests.play import Having, Play

OWN = """
catalogue skill Équitation dexterity=6 reason=3 description="Staying ""on"" a horse"
ability Mount 10s Équitation=0
ability "Ride Down" 3m reaction Équitation=3 Polearms=1 after=Mount,Dodge lasts=30s description="Hooves; <b>first</b>"
add Guard hp=3 wound-level=1 weapon=pike notes=Bribable hidden=yes
learn Guard Dodge 10m reaction
skill Guard Polearms 2
template Guard "Town Guard"
"""


def importing(play, tmp_path, text, encoding="utf-8"):
    (tmp_path / "in.toml").write_bytes(text.encode(encoding))
    return f'import catalogue "{tmp_path / "in.toml"}"'


def test_what_ships_hangs_together_and_reads_back_from_its_own_commands(play):
    for entry in shipped().abilities:
        assert all(shipped().skill(need.name) for need in entry.skills) and all(map(shipped().ability, entry.after))
    for entry in (*shipped().skills, *shipped().abilities):
        outcome = play.session.submit(entry_request(entry))
        assert outcome.message.endswith("It is unchanged.")
        assert play.do(outcome.words) == outcome.message
    assert [entry.name for entry in shipped().abilities if not entry.ours] == ["Tailor Fashionable Dress"]


def test_an_export_imports_equal_and_a_second_import_changes_nothing(play, tmp_path):
    play.do(OWN, f'export catalogue "{tmp_path / "ours.toml"}"')
    play.reopen()
    (tmp_path / "other").mkdir()
    with Play(tmp_path / "other") as other:
        other.do(f'import catalogue "{tmp_path / "ours.toml"}"')
        assert other.show("catalogue") == play.show("catalogue")
        assert "4 the same already" in other.do(f'import catalogue "{play.path}"')
        other.do('add Watchman x2 template="Town Guard" hp=4')
        assert other.show("Watchman 2") == Having(
            max_hp=4, wound_level=1, notes="Bribable", hidden=True, npc=True, abilities={"Dodge": 600}
        )
        other.do("undo", "undo")
        assert other.show("templates") == Having(templates=[])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        '[[spells]]\r\nName = " Fée Light "\r\n"Time Grade" = "3 minutes"\r\nskills = "Sorcery 2, Alchemy=1"\r\n',
        '[abilities."Fée Light"]\nseconds = 180\nspell = "Yes"\nlasts = ""\nskills = ["Sorcery @ 2", "Alchemy 1"]',
        '[Ability]\nname = "Fée Light"\ntime = "3m"\nspell = true\n[Ability.skills]\nSorcery = "2"\nAlchemy = 1.0',
    ],
)
def test_a_file_is_read_as_people_write_it(play, tmp_path, text, encoding):
    play.do(importing(play, tmp_path, text, encoding))
    assert play.show("catalogue fee light") == Having(
        name="Fée Light", seconds=180, spell=True, skills={"Sorcery": 2, "Alchemy": 1}, primary="Sorcery"
    )


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('time = "2m"', "line 6 (Bad), time: 2 minutes is not a Time Grade"),
        ("time = 3", "line 6 (Bad), time: 3 needs a unit"),
        ("reaction = true", "line 4 (Bad): Missing the key `time`"),
        ('time = "1m"\nskills = "Riding"', "line 7 (Bad), skills: “Riding” needs a name and a level"),
        ('time = "1m"\nskills = { Riding = 11 }', "line 7 (Bad), skills"),
        ('time = "1m"\nafter = "Dodeg"', "line 4 (Bad): Bad comes after “Dodeg”"),
        ('time = "1m"\nafter = "Bad"', "Bad needs Bad"),
        ('time = "1m"\n[[skills]]\nname = "GOOD"', "line 8 (GOOD), name: It is listed already, at line 1"),
        ("time = “1m”", "line 6"),
    ],
)
def test_a_bad_entry_is_named_and_nothing_is_imported(play, tmp_path, bad, cause):
    text = f'[[skills]]\nname = "Good"\n\n[[abilities]]\nname = "Bad"\n{bad}\n'
    assert cause in play.refused(importing(play, tmp_path, text)).message


def test_an_unknown_key_is_named_as_ignored(play, tmp_path):
    message = play.do(importing(play, tmp_path, '[[abilities]]\nname = "Trip"\ntime = "1m"\nreacton = true'))
    assert "“reacton” at line 1 (Trip). Did you mean reaction?" in message


def test_a_changed_entry_reaches_those_who_bought_it_but_not_a_grade_entered_by_hand(play):
    play.do("add Anna", "add Guy", "skill Anna First Aid 2", "buy Anna Bind", "buy Anna Bind")
    play.do("learn Guy Bind Wounds 30s")
    assert "up to date: Anna." in play.do('ability Bind Wounds 10m "First Aid"=1')
    assert play.cast("abilities") == [{"Bind Wounds": 180}, {"Bind Wounds": 30}]
    play.do("catalogue restore Bind")
    assert play.cast("abilities") == [{"Bind Wounds": 60}, {"Bind Wounds": 30}]


def test_a_new_name_is_carried_to_sheets_prerequisites_and_refunds(play):
    play.do("add Anna", "skill Anna First Aid 1", "buy Anna Bind", 'catalogue skill Leechcraft was="First Aid"')
    assert play.show("catalogue Cauterise")["skills"] == {"Leechcraft": 2}
    play.do("skill Anna Leechcraft 2")
    assert play.show("Anna") == Having(skills={"Leechcraft": 2}, abilities={"Bind Wounds": 60})
    play.do("refund Anna")
    assert play.show("Anna")["ability_points"] == {"Leechcraft": 2}
    assert not catalogue_of(play.session.campaign).skill("First Aid")


def test_a_shipped_entry_is_removed_and_restored(play):
    assert "prerequisite of Ignition" in play.refused("catalogue remove Cantrip").message
    play.do("catalogue remove ability Ignition")
    play.reopen()
    assert "has no" in play.refused("show catalogue Ignition").message
    play.do("catalogue restore Ignition")
    assert play.show("catalogue Ignition")["shipped"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ability Trip 2m", "not a Time Grade"),
        ("ability Trip 1m last=10m", "Did you mean lasts?"),
        ("ability Trip 1m Knives=1 knives=2", "twice"),
        ("ability Trip 1m strength=6", "means the stat"),
        ("ability Ignite Cantrip 1s after=Ignition", "Nobody could ever buy"),
        ("catalogue skill Riding agility=5", "not a stat"),
        ("catalogue skill Knives was=Axes", "has Knives already"),
        ("add Guard template=Nobody", "no template"),
    ],
)
def test_a_bad_definition_says_why(play, line, cause):
    assert cause in play.refused(line).message
