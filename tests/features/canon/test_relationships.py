"""Links in the GM's own words, who is tied to whom, and people who are given sheets."""

import pytest

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon import commands
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.keys import EntryChanges
from gm_companion.features.canon.values import LinkChange


@pytest.fixture(autouse=True)
def people(play):
    play.do("world add person Mirela", "world add person Havel")


def links(play, name):
    return play.show(f"entry {name}")["links"]


def drawn(play):
    return [(each["from"], each["type"], each["to"]) for each in play.show("relationships")["relationships"]]


def test_how_each_reads_from_the_other_end(play):
    play.do("world link Mirela lover Havel", 'world link Mirela "owes money to" Havel back="is owed by"')
    play.reopen()
    assert links(play, "Mirela") == {"Lover": ["Havel"], "Owes money to": ["Havel"]}
    assert links(play, "Havel") == {"Is owed by": ["Mirela"], "Linked from": ["Mirela"]}
    assert "Linked from: Mirela (Lover)" in play.do("show entry Havel")
    play.do("world unlink Mirela LOVER Havel", "world rename Havel Pavel")
    assert drawn(play) == [("Mirela", "Owes money to", "Pavel")]


def test_a_mutual_link_is_one_link_from_either_end(play):
    play.do("world link Mirela rival Havel back=rival", "world link Havel rival Mirela back=rival secret")
    assert [each["secret"] for each in play.show("relationships")["relationships"]] == [True]
    play.do("world unlink Mirela rival Havel")
    assert drawn(play) == []


@pytest.mark.parametrize(("slip", "meant"), [("enemey", "enemy"), ("member", "member-of"), ("allies", "ally")])
def test_a_likely_slip_is_pointed_out(play, slip, meant):
    assert f"Did you mean {meant}," in play.do(f"world link Mirela {slip} Havel")


@pytest.mark.parametrize("word", ["lover", "rival", "mother", "owes", "friend", "part of", "Member_Of"])
def test_other_words_are_not(play, word):
    assert "Did you mean" not in play.do(f"world link Mirela {word} Havel")


def test_where_the_type_ends_is_never_guessed(play):
    assert play.offers("world link Mirela sworn enemy Havel") == [
        'world link Mirela "sworn enemy" Havel',
        'world link Mirela sworn "enemy Havel"',
    ]
    assert "built in" in play.refused("world link Mirela kin Havel back=aunt").message
    assert "at most 40" in play.refused(f"world link Mirela {'x' * 41} Havel").message


def test_the_line_in_the_chronicle_makes_the_same_link(play):
    mirela = gazetteer_of(play.session.campaign).named("Mirela")
    change = LinkChange("secret", "owes 5% (a_b/c)", "Havel", 'is "owed"')
    play.session.submit(commands.set_keys.request(mirela, EntryChanges({}, (change,))))
    made = play.session.campaign.tables["world"]["mirela"]
    line = play.session.history.entry(play.session.history.last_entry).words
    play.do("undo", line)
    assert play.session.campaign.tables["world"]["mirela"] == made
    assert (made.links[0].type, made.links[0].back) == (change.type, change.back)


def test_ties_are_drawn_but_not_for_the_players(play):
    play.do("add Odile", "tie Odile Mirela 3", "antipathy Odile Rats 1", "world link Mirela lover Havel")
    play.do("world link Havel spy Odile secret", 'world link Havel "secret admirer" Mirela')
    assert {("Odile", "Tie 3", "Mirela"), ("Odile", "Antipathy 1", "Rats"), ("Havel", "Spy", "Odile")} < {*drawn(play)}
    play.session.secrets_hidden = True
    assert drawn(play) == [("Mirela", "Lover", "Havel")]


@pytest.mark.parametrize("game", ["lace", "blades", "stunts"])
def test_a_person_and_their_sheet_lead_to_each_other_through_renames(play, game):
    play.do(f"world sheet Mirela {game}", "set Mirela name=Countess", "world rename Mirela Mira")
    play.reopen()
    reader = Reader(play.session.campaign)
    [who] = reader.campaign.everyone
    assert (links(play, "Mira")["In the cast"], reader.entry_for(who).name) == (["Countess"], "Mira")
    assert play.cast("game") == [game]
    assert "has a sheet already" in play.refused(f"world sheet Mira {game}").message


def test_a_secret_person_gets_a_hidden_sheet_in_the_game_that_is_played(play):
    assert len(play.offers("world sheet Havel")) == 3
    play.do("games blades", "world hide Havel", "world sheet Havel")
    assert [who.hidden for who in play.session.campaign.everyone] == [True]
    assert "only a person" in play.refused("world sheet Zenda").message


def test_a_character_with_no_entry_is_offered_one(play):
    play.do("add Odile hidden=yes")
    assert play.offers("world link Odile lover Havel") == ["world add person Odile secret=yes"]
