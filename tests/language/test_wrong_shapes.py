"""A request whose value is a tuple of the wrong shape is refused, like any other bad input."""

import pytest

from gm_companion.features.cast.building_arguments import Choices
from gm_companion.features.cast.building_commands import build
from gm_companion.features.cast.commands import add
from gm_companion.features.events.commands import end
from gm_companion.features.rosters.commands import import_roster
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal

WRONG = [("a",), (1, 2), (("a", "b", "c"),), ((1, 2),), (None,)]
WRONG_CHOICES = [
    Choices(trades=(("strength", "reason"),)),
    Choices(skills=("Sword",)),
    Choices(skills=((1, 2),)),
    Choices(purchases=(("skill",),)),
    Choices(ties=(("Home", 3),)),
]


def refuses(play, command, values):
    before = play.session.campaign
    with pytest.raises(Refusal):
        play.session.submit(Request(command=command.name, values=values))
    assert play.session.campaign is before


@pytest.mark.parametrize("value", [*WRONG, *WRONG_CHOICES])
def test_build(play, value):
    (place,) = [place for place, argument in enumerate(build.arguments) if argument.name == "CHOICE..."]
    refuses(play, build, {build.parameters[0]: "Flavia", build.parameters[place]: value})


@pytest.mark.parametrize("value", WRONG[1:])
def test_import(play, value):
    for parameter in (*import_roster.parameters[3:7], import_roster.parameters[-1]):
        refuses(play, import_roster, {import_roster.parameters[0]: "cast.csv", parameter: value})


@pytest.mark.parametrize("value", WRONG)
def test_add_and_the_end_of_an_event(play, value):
    play.do("event start")
    refuses(play, add, {"new": value})
    refuses(play, end, {"exceptions": value})
