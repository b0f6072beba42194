"""Doubts when two laptops are merged."""

import pytest

from tests.storage.copies.laptops import part


def doubts(laptop):
    return [(doubt["who"], doubt["kind"]) for doubt in laptop.show("doubts")["doubts"]]


def test_each_side_s_doubts_come_through_and_can_be_answered(a, b):
    part(a, b, "add Guy\nadd Odile", "Guy 2b via Kit\nGuy 2b via Sam", "Odile 1b\nOdile 1b")
    assert (a.cast("hp"), doubts(a)) == ([3, 3], [("Guy", "wound"), ("Odile", "wound")])
    a.sit("doubt 1 separate", "doubt 1 same")
    assert (a.cast("hp"), doubts(a)) == ([1, 4], [])


def test_one_blow_entered_on_both_counts_once_whoever_reported_it(a, b):
    part(a, b, "add Guy", "Guy 2b via Kit\nGuy 2b via Mo", "Guy 2b via Sam")
    assert (a.cast("hp"), len(a.clashes), doubts(a)) == ([3], 1, [("Guy", "wound")])
    a.sit("doubt 1 separate")
    assert a.cast("hp") == [1]


@pytest.mark.parametrize(("via", "hp"), [("via Sam", 3), ("", 1)])
def test_a_vaguer_report_on_the_other_raises_a_doubt(a, b, via, hp):
    assert "Doubt 1" in part(a, b, "add Guy", "Guy 2la via Kit", f"Guy 2a {via}")
    assert (a.cast("hp"), doubts(a)) == ([hp], [("Guy", "wound")])


@pytest.mark.parametrize("sides", [("Guy 2b -1 via Sam", "void e2"), ("void e2", "Guy 2b -2 via Sam")])
def test_a_repeat_counts_if_the_other_side_struck_out_what_it_repeated(a, b, sides):
    part(a, b, "add Guy\nGuy 2b via Kit", *sides)
    assert (a.cast("hp"), doubts(a)) == ([3], [])


@pytest.mark.parametrize("sides", [("dead Guy", "cauterise Guy -4"), ("cauterise Guy -4", "dead Guy")])
def test_first_aid_on_one_undermines_a_ruling_on_the_other(a, b, sides):
    part(a, b, "add Guy\nGuy 5la\nwait 3m", *sides)
    assert (a.cast("status"), doubts(a)) == (["dead"], [("Guy", "death")])
