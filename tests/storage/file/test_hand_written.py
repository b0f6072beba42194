import tomllib

import pytest

from gm_companion.storage.disk import Unreadable
from tests.play import Having, Play

SMALLEST = """format = 2
name = "Midwinter at Zenda"

[[characters]]
name = "Odile"
race = "satyr"
technique = 5
"""
PAYMENT = """
[[payments]]
at = 2027-01-01 20:00:00
farthings = 16000
payee = "Odile"
"""
COMMENTED = """# Book the barn by March.
format = 2
name = "Midwinter at Zenda"
venue = "The old barn"

# Odile secretly works for the Hanse.
[[characters]]
Name = "Odile"
Race = "SATYR"
technique = "5"   # ask about the duel
favourite_colour = "green"

[[characters.abilities]]
name = "Dodge"
seconds = 600
reaction = true
taught_by = "Sapt"

[[characters]]
name = 'Grum'
race = "troll"
strength = 8
endurance = 7

[catering]
pies = 40  # half of them vegetarian
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "zenda.toml"


def opened(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return Play(path.parent)


def test_the_smallest_campaign_opens_and_can_be_played(path):
    with opened(path, SMALLEST) as play:
        assert play.show("Odile") == Having(number=1, race="satyr", max_hp=5, technique=5)
        play.do("hit Odile 2la")
        play.reopen()
        assert play.show("Odile") == Having(hp=3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_whatever_notepad_saves_is_read_and_keeps_its_line_ends(path, encoding):
    text = 'format = 2\r\nname = "Fête"\r\n\r\n[[characters]]\r\nname = "Éloïse"\r\nrace = "Half Horse"'
    with opened(path, text, encoding) as play:
        play.do("hit eloise 1b")
        play.reopen()
        assert play.show("eloise") == Having(name="Éloïse", hp=5, max_hp=6)
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")


def test_capitals_and_quoted_numbers_are_understood(path):
    with opened(path, COMMENTED) as play:
        assert play.show("cast")["characters"] == [
            Having(name="Odile", race="satyr", technique=5, abilities={"Dodge": 600}),
            Having(name="Grum", max_hp=8),
        ]


def test_comments_and_unknown_keys_survive_a_change_to_their_record(path):
    with opened(path, COMMENTED) as play:
        play.do("set Odile technique=6", "learn Odile Sew 3m", "hit Grum 3b", "title Midsummer")
    text = path.read_text("utf-8")
    for comment in ("# Book the barn", "Hanse.\n[[characters]]", "6  # ask about the duel", "# half of them"):
        assert comment in text
    saved = tomllib.loads(text)
    assert saved == Having(name="Midsummer", venue="The old barn", catering={"pies": 40})
    assert saved["characters"][0] == Having(
        favourite_colour="green", abilities=[Having(taught_by="Sapt"), Having(name="Sew")]
    )


def test_a_removed_characters_comments_and_unknown_keys_stay_as_comments(path):
    with opened(path, COMMENTED) as play:
        play.do("remove Odile")
        play.reopen()
        assert play.cast("name") == ["Grum"]
    text = path.read_text("utf-8")
    for comment in ("# Odile secretly works", "# ask about the duel", '# favourite_colour = "green"'):
        assert comment in text


def test_a_key_that_is_nearly_ours_is_pointed_out(path):
    with opened(path, SMALLEST + "strenght = 8\n") as play:
        assert play.session.notices() == ["zenda.toml, line 8: “strenght” is ignored. Did you mean strength?"]


def test_characters_given_inline_can_be_added_to(path):
    with opened(path, 'format = 2\ncharacters = [{ name = "Odile" }]\n') as play:
        play.do("add Grum")
        play.reopen()
        assert play.cast("name") == ["Odile", "Grum"]


@pytest.mark.parametrize(("line", "order"), [("note Nothing", ["Odile"]), ("join Grum 9", ["Grum", "Odile"])])
def test_seats_with_no_initiative_header_read_back(path, line, order):
    with opened(path, SMALLEST + '\n[[initiative.seats]]\nwho = "odile"\nscore = 3\n') as play:
        play.do("add Grum", line)
        play.reopen()
        assert play.show("initiative") == Having(order=order)


def test_a_fact_with_no_id_counts_once_and_is_given_one(path):
    fact = '\n[[facts]]\nkind = "hit"\nwho = "odile"\ngrade = 2\nat = 2027-05-01 13:56:00\n'
    with opened(path, SMALLEST + fact) as play:
        play.do("hit Odile 1b")
        play.reopen()
        assert play.show("Odile")["wounds"] == [Having(entry="e1", window=360), Having(entry="e2", window=600)]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "zenda.toml", "is empty"),
        ('name = "Zenda"\n', "zenda.toml", "format = 2"),
        ("format = 3\n", "line 1", "newer"),
        (SMALLEST + "oops\n", "line 8", "oops"),
        (SMALLEST + "player = “Sam”\n", "line 8", "straight quotes"),
        (SMALLEST + "strength =\xa08\n", "line 8", "no-break space"),
        (SMALLEST + "strength = 11\n", "line 8 (Odile, strength)", "at most 10"),
        (SMALLEST + 'strength = "mighty"\n', "line 8 (Odile, strength)", "whole number"),
        (SMALLEST + 'Race = "troll"\n', "(Odile, race)", "twice"),
        (SMALLEST.replace("satyr", "elf"), "line 6 (Odile, race)", "“elf”"),
        (SMALLEST.replace("[[characters]]", "[characters]"), "line 4", "[[characters]]"),
        (SMALLEST + '[[characters]]\nname = "odile"\n', "line 9", "has that name too"),
        (SMALLEST + '[[characters]]\nrace = "troll"\n', "line 8", "name"),
        (SMALLEST + '[[rules]]\nname = "window"\nvalue = "soon"\n', "line 10", "not a duration"),
        (SMALLEST + '[[timers]]\nname = "Fuse"\nseconds = 9\nat = 2028-01-01 00:00:00\n', "line 11", "still to come"),
        (SMALLEST + PAYMENT.replace("16000", '"lots"'), "line 11 (payments, farthings)", "whole number"),
        (SMALLEST + PAYMENT.replace("[[payments]]", "[payments]"), "line 9", "[[payments]]"),
        (SMALLEST + "notes = 5\n", "line 8 (Odile, notes)", "text"),
    ],
    ids=lambda value: value[-20:].strip(),
)
def test_a_file_that_cannot_be_read_is_named_with_its_line_and_left_alone(path, text, place, cause):
    path.write_bytes(text.encode())
    with pytest.raises(Unreadable) as caught:
        Play(path.parent, live=True)
    assert place in caught.value.message
    assert cause in caught.value.message
    assert path.read_bytes() == text.encode()
    assert list(path.parent.iterdir()) == [path]


def test_queries_and_refusals_write_nothing(path):
    with opened(path, SMALLEST) as play:
        play.do("show cast", "show urgent", "show history", "coins 1 mark", "help", "go", "ack")
        play.refused("hit Nobody 1b")
    assert path.read_bytes() == SMALLEST.encode()
    assert list(path.parent.iterdir()) == [path]


def test_a_value_put_back_to_its_default_is_saved(path):
    with opened(path, SMALLEST) as play:
        play.do("set Odile race=human technique=0")
        play.reopen()
        assert play.show("Odile") == Having(race="human", technique=0)


@pytest.mark.parametrize("given", ['"Odile"', '"ODILE"', '"odile"', "1", '"1"'])
def test_a_name_or_a_number_does_for_an_id_and_outlasts_a_renaming(path, given):
    others = f"""
[[events]]
name = "The Ford"
at = 2027-05-01 13:00:00

[[attendance]]
at = 2027-05-01 13:00:00
event = "the ford"
who = [{given}]

[[xp]]
at = 2027-05-01 13:00:00
who = {given}
points = 5

[[facts]]
kind = "hit"
at = 2027-05-01 13:58:00
who = {given}
grade = 1

[initiative]
seats = [{{ who = {given}, score = 3 }}]
"""
    with opened(path, SMALLEST + PAYMENT.replace('"Odile"', given) + others) as play:
        assert play.session.notices() == []
        play.do("set Odile name=Flavia number=9")
        play.reopen()
        assert play.show("Flavia") == Having(purse=16000, xp=5, hp=4)
        assert play.show("event")["present"] == [Having(name="Flavia")]
        assert play.show("initiative") == Having(order=["Flavia"])


def test_a_name_that_is_nobodys_is_pointed_out_and_its_record_kept(path):
    with opened(path, SMALLEST + PAYMENT.replace("Odile", "Odlie")) as play:
        assert play.session.notices() == [
            "zenda.toml, line 12: there is no character “Odlie”, so this counts for nobody. Did you mean Odile?"
        ]
        play.do("add Guy")
    assert 'payee = "Odlie"' in path.read_text("utf-8")


def test_a_namesake_inherits_nothing_from_someone_deleted_by_hand(play):
    play.do("add Guy", "give Guy 1 mark")
    play.close()
    text = play.path.read_text("utf-8")
    play.path.write_text(text.replace('[[characters]]\nid = "guy"\nname = "Guy"\nnumber = 1\n', ""), "utf-8")
    play.reopen()
    play.do("add Guy")
    play.reopen()
    assert play.show("Guy") == Having(purse=0)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("top", "end"),
    [('"" = "blank"\n', ""), ('"".a = 1\n', ""), ("", '"" = 1\n'), ("", '[""]\na = 1\n'), ("", '[[""]]\n"" = 1\n')],
)
def test_an_empty_key_is_the_gms_own_like_any_other(path, version, top, end):
    text = SMALLEST.replace("format = 2\n", f"format = {version}\n{top}") + end
    with opened(path, text) as play:
        play.do("set Odile technique=6", "add Guy", "title Another")
        play.reopen()
        assert play.cast("technique") == [6, 0]
    before, after = tomllib.loads(text), tomllib.loads(path.read_text("utf-8"))
    assert (after.get(""), after["characters"][0].get("")) == (before.get(""), before["characters"][0].get(""))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    "slip", ["hiden = true", 'Hiddn = "yes"', "secret = true", "hide = 1", '"GM only" = true', 'hidden = "ture"']
)
def test_a_misspelt_secret_stays_secret_until_it_is_revealed(path, version, slip):
    lore = f'\n[[world]]\nname = "Plot"\nkind = "faction"\n{slip}\n'
    timer = f'\n[[timers]]\nname = "Fuse"\nseconds = 600\nat = 2027-05-01 13:58:00\n{slip}\n'
    others = (lore if "ture" not in slip else lore.replace("hidden", "secret")) + timer
    with opened(path, SMALLEST.replace("= 2", f"= {version}") + f"{slip}\n" + others) as play:
        for _ in range(2):
            assert (play.show("Odile")["hidden"], play.show("entry Plot")["secret"]) == (True, True)
            assert "Fuse" not in str(play.show("public"))
            play.do("place Odile the barn")
            play.reopen()
        play.do("reveal Odile")
        play.reopen()
        assert play.show("Odile") == Having(hidden=False)


@pytest.mark.parametrize("own", ['secret = "owes the Duke"', "hidden_agenda = true", "hiden = false"])
def test_a_key_that_only_looks_like_a_secret_hides_nobody(path, own):
    with opened(path, SMALLEST + own) as play:
        play.do("place Odile the barn")
        assert play.show("Odile") == Having(hidden=False)
    assert own in path.read_text("utf-8")


def test_their_keys_inside_any_list_outlast_its_rewriting(path):
    skills = 'skills = [{ name = "Knives", level = 1, from = "Sapt" }]\n'
    rick = '\n[[characters]]\nname = "Rick"\ngame = "stunts"\ntraits = [{ name = "Strong", level = 4, why = "oars" }]\n'
    board = '\n[initiative]\nseats = [{ who = "odile", score = 3, conditions = [{ name = "Dazed", by = "a pan" }] }]\n'
    with opened(path, SMALLEST + skills + rick + board) as play:
        play.do("skill Odile Knives 3", "trait Rick Quick 2", "join Rick 9")
    after = tomllib.loads(path.read_text("utf-8"))
    assert after["characters"][0]["skills"] == [Having(level=3, **{"from": "Sapt"})]
    assert after["characters"][1]["traits"][0] == Having(why="oars")
    assert after["initiative"]["seats"][1]["conditions"] == [Having(by="a pan")]


def test_a_file_that_is_not_unicode_says_how_it_was_read(path):
    with opened(path, SMALLEST.replace("Odile", "Éloïse"), "cp1252") as play:
        assert "isn't Unicode, and was read as" in play.session.notices()[0]
