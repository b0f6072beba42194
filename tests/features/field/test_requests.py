"""The field's commands, asked with values."""

import pytest

from gm_companion.features.field.ability_commands import use
from gm_companion.features.field.first_aid_commands import bind
from gm_companion.language.request import Request
from gm_companion.rules.lace.sheet import Ability
from gm_companion.rules.refusal import Refusal


@pytest.fixture
def cast(play):
    play.do("add Guy", "add Anna", "learn Anna Cauterise 30s", 'learn Anna "Lay on Hands" 1m')
    return play.session.campaign.cast


def test_an_ability_with_on_in_its_name_and_its_targets_are_spelled_apart(play, cast):
    guy, anna = cast
    outcome = play.session.preview(use.request(anna, anna.sheet.ability("Lay on Hands"), [guy, anna], pushes=1))
    assert outcome.words == 'use 2 "Lay on Hands" on 1,2 push'
    assert play.session.preview(Request(outcome.words)).changes == outcome.changes


def test_an_ability_has_to_be_theirs(play, cast):
    with pytest.raises(Refusal, match="Guy has no Ability “Flight”"):
        play.session.submit(use.request(cast[0], Ability("Flight", 10)))


def test_binding_a_stump_offers_to_cauterise_it_at_the_same_time(play, cast):
    play.do("Guy 5la -2")
    at = play.session.present().moment.at - 60_000
    request = bind.request(cast[:1], medic=cast[1], takes=30, at=at)
    with pytest.raises(Refusal) as caught:
        play.session.submit(request)
    assert caught.value.offers[0].line == "cauterise 1 by 2 takes 30s @13:59"
