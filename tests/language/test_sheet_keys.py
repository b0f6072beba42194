"""A sheet's keys as the values of a request."""

import pytest

from gm_companion.features.cast.arguments import Newcomer
from gm_companion.features.cast.commands import add, set_keys
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.refusal import Refusal
from tests.play import Having


def test_a_form_s_values_are_set_and_spelled_so_that_they_read_back(play):
    play.do("add Guy player=Kit")
    values = {"race": "troll", "strength": 7, "hidden": True, "player": None, "notes": 'a "b"\n# hp=1', "xp": "12"}
    outcome = play.session.submit(set_keys.request(play.session.campaign.cast, values))
    after = play.show("Guy")
    assert after == Having(race="troll", hidden=True, player="", notes='a "b"\n# hp=1', xp=12)
    play.do("undo")
    play.session.run(outcome.words)
    assert play.show("Guy") == after


def test_a_newcomer_s_keys_are_those_of_their_game(play):
    outcome = play.session.submit(add.request(Newcomer("de Vere", blades.Sheet), 2, values={"skill": "great"}))
    assert outcome.words == 'add "de Vere" blades x2 skill=great'
    assert [who.sheet.skill for who in play.session.campaign.everyone] == ["great", "great"]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"strength": 11}, "from 1 to 10"),
        ({"race": "troll"}, "A Fudging Blades sheet has no “race”"),
        ({"name": None}, "can't be empty"),
        ({"xp": "+3"}, "would not add 3"),
        ({"hidden": "perhaps"}, "hidden can't be"),
        ({}, "Say what to set"),
    ],
)
def test_values_are_checked_for_everyone_s_sheet(play, values, reason):
    play.do("add Guy", "add Vere blades")
    with pytest.raises(Refusal, match=reason):
        play.session.submit(set_keys.request(play.session.campaign.everyone, values))
