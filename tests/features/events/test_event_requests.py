"""Events, asked for with values."""

import pytest

from gm_companion.campaign.queries.event_end import XpChange
from gm_companion.features.events.arguments import Exceptions
from gm_companion.features.events.commands import end, recover, start, work
from gm_companion.rules.refusal import Refusal
from tests.play import Having


@pytest.fixture
def cast(play):
    play.do("add Odile", "add Guy hp=5 player=Kit", "add Porthos blades", 'tie Odile "Love: a=b" 2')
    return play.session.campaign.everyone


def test_an_ending_s_exceptions_are_spelled_so_that_they_read_back(play, cast):
    play.session.submit(start.request("with", cast))
    play.do("burn Odile Love", "Guy 1la")
    exceptions = Exceptions({"odile": XpChange(-1, relative=True), "guy": XpChange(7)}, {("odile", "Love: a=b"): 4})
    by_values = play.session.preview(end.request(xp=3, exceptions=exceptions, unhealed=[cast[1]]))
    assert by_values.words == 'event end xp=3 1=-1 2=7 1:"Love: a=b"=4 unhealed 2'
    assert play.session.run(by_values.words).changes == by_values.changes
    assert play.show("Odile") == Having(xp=6)
    assert play.show("Guy") == Having(xp=7, hp=4)


@pytest.mark.parametrize(
    ("exceptions", "reason"),
    [
        (Exceptions(xp={"porthos": XpChange(1)}), "no Lace & Steel character"),
        (Exceptions(xp={"guy": XpChange(-1)}), "from 0 to 9999"),
        (Exceptions(ties={("odile", "Love: a=b"): "perhaps"}), "not “perhaps”"),
        (Exceptions(ties={("odile", "Zenda"): 2}), "no levels of Zenda"),
    ],
)
def test_an_ending_s_exceptions_are_checked(play, cast, exceptions, reason):
    play.do("event start")
    with pytest.raises(Refusal, match=reason):
        play.session.submit(end.request(exceptions=exceptions))


def test_a_whole_large_cast_is_one_word_in_the_chronicle(play):
    play.do("add Ruffian x21")
    assert play.session.submit(start.request(guests=play.session.campaign.everyone)).words == "event start with *"


def test_a_recovery_that_waited_doesn_t_heal_a_later_wound(play, cast):
    play.do("Guy 1la", "wait 1m")
    made = play.session.present().moment.at
    play.do("wait 1m", "Guy 1ra")
    play.session.submit(recover.request([cast[1]])._replace(made=made))
    assert play.show("Guy") == Having(hp=4)


def test_work_that_waited_began_when_it_was_asked_for(play, cast):
    made = play.session.present().moment.at
    play.do("wait 4m")
    play.session.submit(work.request([cast[0]], "Ride", 600)._replace(made=made))
    assert play.do("show downtime").startswith("In 6 minutes")
