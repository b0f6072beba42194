"""`merge`: an unknown casualty turns out to be someone in the cast."""

import json

import msgspec
import pytest

from gm_companion.campaign.sealing import sealing
from gm_companion.campaign.work import completed
from tests.play import Having


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Odile number=17", "add Bors race=troll", "add Anna", "wait 10m")


def doubts(play):
    return [(doubt["who"], doubt["kind"], doubt["counted"]) for doubt in play.show("doubts")["doubts"]]


def test_wounds_are_graded_by_the_real_sheet_and_one_undo_parts_them(play):
    play.do("provisional 90 5la -1 place=ford")
    before = play.session.campaign
    assert "18 Bors: No. 90 merged in → 1 HP" in play.do("merge 90 into Bors")
    assert play.show("Bors") == Having(hp=1, place="ford", wounds=[Having(window=540)])
    play.refused("show 90")
    play.do("undo")
    assert play.session.campaign == before


def test_nothing_names_the_stranger_afterwards(play):
    play.do("event start Ford", "add Stranger", "checkin Stranger", "give Stranger 3 marks", "give Odile 1 mark")
    play.do("xp Stranger 4", "Anna 2la", "bind Anna by Stranger takes 1m", "scene Mill Stranger", "join Stranger 3")
    play.do(
        "next", "wait 1m", "duel Stranger vs Bors", "afflict Stranger Hemlock every 1m harm=1", "plan first Stranger"
    )
    play.do("merge Stranger into Odile")
    assert '"stranger"' not in json.dumps(msgspec.to_builtins(dict(play.session.campaign.tables)))
    assert play.show("Odile") == Having(purse=3200, xp=4, hp=4, scene="Mill")
    assert play.show("Anna")["hp"] == 4
    assert play.show("initiative")["turn"] == "Odile"
    assert "Odile" in play.do("show duel")
    assert "Odile" in play.do("show event")


@pytest.mark.parametrize(("via", "hp", "counted"), [("via Sam", 2, "same"), ("", -1, "separate")])
def test_wounds_that_now_look_repeated_raise_a_doubt(play, via, hp, counted):
    play.do("Odile 3b via Kit", f"provisional 90 3b -30s {via}", "merge 90 into 17")
    assert (play.show("Odile")["hp"], doubts(play)) == (hp, [("Odile", "wound", counted)])


def test_doubts_go_along_and_settled_ones_are_not_asked_again(play):
    play.do("provisional 90 1b via Kit", "90 1b via Sam", "doubt 1 separate", "90 1la via Kit", "90 1la via Sam")
    play.do("merge 90 into 17")
    assert (play.show("Odile")["hp"], doubts(play)) == (2, [("Odile", "wound", "same")])


def test_a_fall_under_one_name_may_have_its_details_under_the_other(play):
    play.do("provisional down 90", "wait 2m", "Odile 3b 2la", "merge 90 into 17")
    assert doubts(play) == [("Odile", "details", "separate")]
    play.do("doubt 1 same")
    assert play.show("Odile") == Having(hp=0, death_in=480)


def test_a_death_that_the_real_sheet_would_have_survived_is_in_doubt(play):
    play.do("provisional 90 5b", "dead 90", "merge 90 into Bors")
    assert (play.show("Bors")["status"], doubts(play)) == ("dead", [("Bors", "death", "stands")])


def test_it_reaches_into_sealed_history(play):
    play.do("provisional 90 2la", "Odile 1b", "wait 2d")
    play.session.remember(completed(sealing(play.session.present(), play.session.history.serial + 1, least=1)))
    assert "no-90" in play.session.campaign.baselines
    play.do("merge 90 into 17")
    assert play.show("Odile")["hp"] == 2


def test_some_cannot_be_one(play):
    play.do("duel Odile vs Anna", "add Hero blades")
    assert "Both of those" in play.refused("merge Odile into 17").message
    assert "duelled each other" in play.refused("merge Anna into Odile").message
    assert "Fudging Blades" in play.refused("merge Hero into Odile").message
    assert "into WHO is missing" in play.refused("merge Anna").message
