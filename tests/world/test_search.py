import pytest

from gm_companion.rules.text import split_words, unmarked
from gm_companion.world.entry import Entry
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer
from gm_companion.world.search import Index, Wording, search, words_of


def names(text, limit=20):
    return [entry.name for entry in load_gazetteer().search(text, limit)]


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("strelsau", "Strelsau"),
        ("zen", "Zenda"),
        ("  RURITANIA ", "Ruritania"),
        ("Maramureș", "Maramures"),
        ("cherry blossom", "The Cherry Blossom"),
        ("georgian", "Georgian Mountains"),
        ("butchers", "Butcher's Mithraism"),
        ("butcher’s mith", "Butcher's Mithraism"),
        ("Hapsburg", "The Habsburgs"),
        ("Habsburg", "The Habsburgs"),
        ("Castile", "Castille"),
        ("Wittenberg", "Wittenburg"),
        ("Wallacia", "Wallachia"),
        ("Genghis", "Ghengis Khan"),
        ("half horse", "Half-Horses"),
        ("Dubloon", "Coins"),
        ("doubloon", "Coins"),
        ("mermaid", "Mermaids"),
        ("1597", "The raid on Seville"),
        ("Ruritainia", "Ruritania"),
        ("transilvania", "Transylvania"),
        ("constantinopel", "Constantinople"),
        ("transilv", "Transylvania"),
        ("zneda", "Zenda"),
        ("flavai queen", "Queen Flavia"),
    ],
)
def test_best_hit(typed, best):
    assert names(typed)[0] == best


@pytest.mark.parametrize("typed", ["London", "England", "Wales", "Prague", "xqzzyk", "", "  ", "?!", "(.*", "z" * 9999])
def test_nothing_is_invented(typed):
    assert names(typed) == []


def test_every_name_and_alias_finds_its_entry_first():
    world = load_gazetteer()
    for entry in world.entries.values():
        for name in (entry.name, *entry.aliases):
            assert world.search(name)[0].id == entry.id, name


def test_a_name_then_an_alias_then_a_mention():
    world = Gazetteer(
        [
            Entry("mention", "site", "A", "Near the ford."),
            Entry("alias", "site", "B", "Wet.", aliases=("Ford",)),
            Entry("name", "site", "The Ford", "Shallow."),
        ]
    )
    for typed in ("ford", "for"):
        assert [entry.id for entry in world.search(typed)] == ["name", "alias", "mention"]


def test_namesakes_are_both_found():
    assert set(names("flavia")[:2]) == {"Queen Flavia", "Captain Flavia"}
    assert set(names("rudolph")[:2]) == {"Rudolph the Red", "Rudolph the Great"}


def test_mentions_are_found():
    assert set(names("spork")) == {"Pixies", "Venice"}
    assert "Alchemy" in names("gunpowdr")


def test_a_right_spelling_is_not_taken_for_a_slip():
    assert "Russia" not in names("Prussia")


def test_limit():
    assert [len(names("a", limit)) for limit in (0, 3, 20)] == [0, 3, 20]


def test_an_edit_reads_only_the_entry_that_changed():
    read = []
    index = Index(lambda text: read.append(text) or Wording(text))
    things = {str(n): f"Inn {n}" for n in range(50)}
    index.follow(things).read()
    read.clear()
    index.follow({key: text for key, text in things.items() if key != "8"} | {"7": "Mill"}).read()
    assert read == ["Mill"]
    assert [[found.key for found in search([index], text, 9)] for text in ("mill", "inn 7", "inn 8")] == [["7"], [], []]


@pytest.mark.parametrize(
    "text", ["D’Artagnan’s café—ØRSTED, Łódź_x", "cafe\u0301 STRASSE Straße", "a\u00a0b “c” 東京 ﬁn"]
)
def test_the_quick_way_to_words_agrees_with_the_slow(text):
    assert words_of(text) == split_words(unmarked(text).replace("'", ""))
