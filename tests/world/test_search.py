import time

import pytest

from gm_companion.world.entry import Entry
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer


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


def test_a_keystroke_takes_less_than_a_frame():
    names("warm up the indx")
    typed = [phrase[:end] for phrase in ("constantinopel", "the war in the germanic") for end in range(1, len(phrase))]
    start = time.process_time()
    assert all(names(text) for text in typed)
    assert (time.process_time() - start) / len(typed) < 0.016
