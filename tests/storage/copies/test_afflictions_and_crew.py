"""Afflictions and crew, on two laptops."""

from tests.storage.copies.laptops import part


def test_healing_follows_its_harm_when_entries_are_renumbered(a, b):
    away = "hit Guy 1la\nafflict Guy Venom harm=2\nheal Guy 1 wound=2"
    at_home = "hit Anna 1la\nafflict Anna Bane harm=2\nheal Anna 1 wound=2"
    part(a, b, "add Guy\nadd Anna", at_home, away)
    assert a.wounds("Guy", "unhealed") == a.wounds("Anna", "unhealed") == [1, 1]


def test_one_poisoning_entered_on_both_counts_once(a, b):
    poisoning = "afflict Guy Venom harm=2"
    part(a, b, "add Guy", poisoning, poisoning)
    assert a.show("Guy")["hp"] == 3


def test_crew_added_on_both_are_one_list(a, b):
    part(a, b, "add Guy", "crew add Bob, Sue", "crew add Bob, Al")
    assert a.show("crew")["free"] == ["Al", "Bob", "Sue"]
    assert a.clashes == []
