"""Requests: with values, an author, their own instant and a key."""

import pytest

from gm_companion.features.field.wound_commands import down, heal, place
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.refusal import Refusal
from tests.play import Having


@pytest.fixture
def guy(play):
    play.do("add Guy hp=5")
    return play.session.campaign.cast[0]


def now(play):
    return play.session.present().moment.at


def refusal_of(play, request):
    before = play.session.campaign
    with pytest.raises(Refusal) as caught:
        play.session.submit(request)
    assert play.session.campaign is before
    return caught.value.message


def test_a_value_is_never_read_as_words(play, guy):
    play.session.submit(place.request([guy], 'by "the" ford -4 # hidden=yes'))
    assert play.show("Guy") == Having(place='by "the" ford -4 # hidden=yes', hidden=False)


def test_the_chronicle_has_the_line_that_would_have_been_typed(play, guy):
    play.session.submit(down.request([guy], at=now(play) - 240_000, where="ford"))
    assert play.session.history.shown[-1].words == 'down 1 @13:56 place="ford"'


def test_a_request_acts_on_the_character_as_they_are_now(play, guy):
    play.do("set Guy name=Gaston")
    play.session.submit(place.request([guy], "ford"))
    assert play.show("1") == Having(name="Gaston", place="ford")
    play.do("remove 1")
    assert refusal_of(play, place.request([guy], "mill")) == "Guy is no longer in the cast."


def test_values_are_checked_as_words_are(play, guy):
    assert "from 1 to 999" in refusal_of(play, heal.request([guy], 0))
    assert "WHO is missing" in refusal_of(play, heal.request([], 1))
    assert "still to come" in refusal_of(play, down.request([guy], at=now(play) + 600_000))
    assert "not text" in refusal_of(play, place.request([guy], "a\0b"))
    assert "no “colour”" in refusal_of(play, Request(command="halt", values={"colour": "red"}))
    assert "no command “frob”" in refusal_of(play, Request(command="frob"))


def test_a_box_s_text_is_read_by_its_own_argument_alone(play, guy):
    play.do("Guy 3la")
    assert "doesn't belong" in refusal_of(play, heal.request([guy], as_typed("1 wound=1")))
    play.session.submit(heal.request([guy], as_typed(" 2 "), at=as_typed("")))
    assert play.show("Guy")["hp"] == 4


@pytest.mark.parametrize(
    ("line", "left"), [("Guy 2la", 300), ("Guy 2la -2", 180), ("down Guy", 300), ("Guy 2la now", 300)]
)
def test_a_request_counts_from_when_it_was_made(play, guy, line, left):
    made = now(play)
    play.do("wait 5m")
    play.session.submit(Request(line, made=made))
    assert play.wounds("Guy", "window") == [left]
    assert play.session.history.shown[-1].happened == now(play) - (600 - left) * 1000


def test_a_late_request_can_still_be_the_details_of_a_down(play, guy):
    play.do("down Guy", "wait 1m")
    made = now(play)
    play.do("wait 1m")
    play.session.submit(Request("Guy 3b 2la", made=made))
    assert play.show("Guy") == Having(hp=0, death_in=480)


def test_a_halt_that_waited_stops_the_clocks_from_then(play, guy):
    play.do("down Guy")
    made = now(play)
    play.do("wait 3m")
    play.session.submit(Request("halt", made=made))
    assert play.show("Guy")["death_in"] == 600


def test_one_key_is_one_entry_and_one_reply_even_after_a_crash(play, guy):
    request = Request("Guy 2la", author="Kit", key="k1")
    first = play.session.submit(request)
    play.do("wait 1m")
    play.crash()
    play.reopen()
    again = play.session.submit(request)
    assert (again.message, again.entry, again.data, again.offers) == (
        first.message,
        first.entry,
        first.data,
        first.offers,
    )
    assert again.repeated
    assert play.show("Guy")["hp"] == 3


def test_keys_are_each_author_s_own(play, guy):
    for author in ("Kit", "Mo"):
        play.session.submit(Request("Guy 1la", author=author, key="1"))
    assert [line.author for line in play.session.history.shown[-2:]] == ["Kit", "Mo"]


def test_a_repeated_undo_takes_back_one_entry(play, guy):
    play.do("Guy 1la", "Guy 1ra")
    for _ in range(2):
        play.session.submit(Request("undo", key="u"))
    assert play.show("Guy")["hp"] == 4


def test_the_journal_has_the_command_and_what_was_overruled(play, guy):
    play.do("overrule Guy 11la")
    line = play.session.history.shown[-1]
    assert line.command == "hit"
    assert line.overruled == ("“11la” is grade 11, and grades run from 1 to 10.",)
