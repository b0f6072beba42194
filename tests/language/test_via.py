"""`via REFEREE`, and the author of a request."""

import pytest

from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from tests.play import Having


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Guy", "add Anna", "wait 10m", "Anna 1la", "wait 2m")


def latest(play):
    return play.show("history 1")["entries"][0]


@pytest.mark.parametrize("line", ["Guy 3b -2 via Kit", "Guy 3b via Kit -2", "hit 1 3b 2 min ago VIA Kit"])
def test_it_goes_before_or_after_the_time(play, line):
    play.do(line)
    assert play.wounds("Guy", "window") == [480]
    assert latest(play) == Having(author="Kit", words=line)
    assert "From Kit." in play.do("why Guy")


@pytest.mark.parametrize(
    "line",
    [
        "bind Anna via Kit",
        "bind Anna by Guy takes 1m via Kit",
        "down Guy place=ford via Kit",
        'place Guy "by the ford" via Kit',
        "timer gate 5m via Kit",
        "halt via Kit",
        "halt via Kit -1",
        "provisional down Rupert via Kit",
    ],
)
def test_any_call_may_have_one(play, line):
    assert "Kit" not in play.do(line)
    assert latest(play)["author"] == "Kit"


@pytest.mark.parametrize(
    "line",
    [
        "note they left via Zenda",
        "place Guy on the road via Zenda",
        "halt for a cart via Zenda",
        "event start Road via Zenda",
        "timer cart via Zenda 5m",
    ],
)
def test_it_is_never_taken_out_of_free_text(play, line):
    assert "via Zenda" in play.do(line) + latest(play)["words"]
    assert "author" not in latest(play)


def test_nor_out_of_someone_s_name(play):
    play.do('add "Lucia Via Roma"', "Lucia Via Roma 1b via Kit")
    assert play.show("Lucia")["hp"] == 4
    assert latest(play)["author"] == "Kit"


@pytest.mark.parametrize(
    "line",
    ["Guy 3b via", "Guy 3b via -2", "Guy 3b via 2la", "Guy 3b via Kit via Sam", "Guy 3b via Kit; Anna 1b", "via Kit"],
)
def test_it_needs_one_name(play, line):
    play.refused(line)


def test_referees_are_remembered_as_first_spelt(play):
    play.do("Guy 1b via Kit", 'Guy 1la via "Sam Vane"', "Guy 1ra via kit")
    assert latest(play)["author"] == "Kit"
    play.reopen()
    assert play.session.history.referees() == ["Kit", "Sam Vane"]


def test_a_typed_referee_wins_over_the_chosen_one(play):
    assert play.session.submit(Request("Guy 1b via Sam", author="Kit")).author == "Sam"


def test_a_phone_cannot_pass_for_another_referee(play):
    assert play.session.submit(Request("Guy 1b via kit", phone="Kit")).author == "Kit"
    for request in (Request("Guy 1la via Sam", phone="Kit"), Request("Guy 1la", author="Sam", phone="Kit")):
        with pytest.raises(Refusal, match="Kit's phone"):
            play.session.submit(request)


def test_the_author_has_no_keys_of_their_own(play):
    play.session.submit(Request("Guy 1b", author="Kit", key="1"))
    assert play.session.submit(Request("Guy 1b", author="Sam", key="1")).repeated


def test_nor_a_current_duel_of_their_own(play):
    play.do("add A blades", "add B blades", "add C blades", "add D blades", "duel A vs B")
    play.session.submit(Request("duel C vs D", author="Kit"))
    assert play.show("duel")["sides"] == [["C"], ["D"]]


@pytest.mark.parametrize("line", ["Guy 1b", "use Guy Dodge", "rest Guy", "spend Guy drive", "place Guy ford"])
def test_a_call_is_read_back_with_number_name_and_entry(play, line):
    play.do("learn Guy Dodge 10m reaction")
    reply = play.session.run(line).reply
    assert reply.startswith("1 Guy")
    assert reply.endswith("Entry e5.")
    assert latest(play)["message"].startswith("1 Guy")


def test_an_offer_says_what_it_would_do_from_the_chosen_referee(play):
    play.do("add Gustav", "Guy 2b via Sam")
    with pytest.raises(Refusal) as refused:
        play.session.submit(Request("hit Gu 2b", author="Kit"))
    assert "Counted once" in refused.value.offers[0].result
