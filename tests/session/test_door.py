"""Requests: with values, an author, their own instant and a key."""

import pytest

from gm_companion.features.field.wound_commands import down, heal, place
from gm_companion.features.money.commands import give
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.refusal import Refusal
from tests.play import Having, Play
from tests.storage.copies.laptops import Laptop, carry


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
    assert "Choose someone first" in refusal_of(play, heal.request([], 1))
    assert "still to come" in refusal_of(play, down.request([guy], at=now(play) + 600_000))
    assert "not text" in refusal_of(play, place.request([guy], "a\0b"))
    assert "no “colour”" in refusal_of(play, Request(command="halt", values={"colour": "red"}))
    assert "no command “frob”" in refusal_of(play, Request(command="frob"))


def test_a_box_s_text_is_read_by_its_own_argument_alone(play, guy):
    play.do("Guy 3la")
    assert "doesn't belong" in refusal_of(play, heal.request([guy], as_typed("1 wound=1")))
    play.session.submit(heal.request([guy], as_typed(" 2 "), at=as_typed("")))
    assert play.show("Guy")["hp"] == 4


def test_a_doubt_about_a_box_s_text_is_offered_as_the_whole_command(play, guy):
    with pytest.raises(Refusal) as caught:
        play.session.submit(give.request([guy], as_typed("1.500 marks"), "ale"))
    offers = caught.value.offers
    assert [offer.label for offer in offers] == ["1500", "1.5"]
    assert [offer.line for offer in offers] == [
        'give 1 3 Ingots 75 Shillings for "ale"',
        'give 1 1 Mark 2 Bits for "ale"',
    ]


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
    request = Request("Guy 2la", phone="Kit", key="k1")
    first = play.session.submit(request)
    play.do("wait 1m")
    play.crash()
    play.reopen()
    again = play.session.submit(request)
    assert (again.reply, again.entry, again.data, again.offers) == (
        first.reply,
        first.entry,
        first.data,
        first.offers,
    )
    assert again.repeated
    assert play.show("Guy")["hp"] == 3


def test_keys_are_each_phone_s_own(play, guy):
    for phone in ("Kit", "Mo"):
        play.session.submit(Request("Guy 1la", phone=phone, key="1"))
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


def after_waiting(play, line, *meanwhile):
    made = now(play)
    play.do("wait 1m", *meanwhile)
    return Request(line, made=made)


def test_a_timer_to_a_time_that_passed_while_it_waited_is_not_for_tomorrow(play):
    play.session.submit(after_waiting(play, "timer Fuse at 14:03", "wait 4m"))
    assert "ran out 2 minutes ago" in play.do("show timer Fuse")


@pytest.mark.parametrize("line", ["event end", "checkin Guy", "checkout Guy", "absent Guy"])
def test_what_was_meant_for_one_event_is_not_done_to_the_next(play, guy, line):
    play.do("event start One")
    request = after_waiting(play, line, "event end", "event start Two with Guy")
    assert refusal_of(play, request) == "One has ended since that was asked for at 14:00."


def test_an_undo_that_waited_takes_back_nothing_that_came_after_it(play, guy):
    play.do("Guy 1la")
    assert "More has been done" in refusal_of(play, after_waiting(play, "undo", "Guy 1ra"))
    play.session.submit(after_waiting(play, "undo", "halt"))
    assert play.show("Guy")["hp"] == 4


def test_spending_from_before_a_recovery_says_what_was_spent(play, guy):
    play.do("event start with Guy", "Guy 1la")
    request = after_waiting(play, "spend Guy drive 2", "event end")
    assert play.session.submit(request).message == "1 Guy spends 2 Drive, and has 5."


def test_first_aid_can_be_reported_after_the_patient_has_recovered(play, guy):
    play.do("event start with Guy", "Guy 2la", "wait 5m", "event end")
    assert play.do("bind Guy -2") == "1 Guy: Double left arm treated at 14:03, and healed since → 5 HP."


def test_a_request_that_changed_nothing_changes_nothing_when_it_comes_again(play):
    request = Request("go", key="k")
    first = play.session.submit(request)
    play.do("halt")
    again = play.session.submit(request)
    assert (again.message, again.kind, again.repeated) == (first.message, None, True)
    assert play.show("clock")["halted"]


def test_a_repeated_reply_says_so_for_as_long_as_the_call_is_not_saved(tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    request = Request("add Guy", key="k")
    with Play(stick, live=True) as play:
        away = stick.rename(tmp_path / "away")
        assert play.session.submit(request).message == play.session.submit(request).message
        away.rename(stick)
        assert "NOT SAVED" not in play.session.submit(request).message
        assert play.cast("name") == ["Guy"]


@pytest.mark.parametrize("then", ["show cast", "catch up"])
def test_keys_are_known_when_another_copy_has_taken_the_file_s_place(tmp_path, then):
    requests = [Request(line, key=line) for line in ("Guy 1la", "Guy 2ra", "undo")]
    with Laptop(tmp_path / "a") as home, Laptop(tmp_path / "b", home.clock) as away:
        home.sit("add Guy hp=9")
        carry(home, away)
        home.reopen()
        first = [home.session.submit(request).message for request in requests]
        away.sit("add Odile")
        carry(away, home)
        home.sit(then)
        before = home.session.campaign
        assert [home.session.submit(request).message for request in requests] == first
        assert home.session.campaign is before
