"""Every word of a line is used as it was meant, or the line is refused."""

import pytest

from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from tests.play import Having

CAST = """
add Odile number=17
add Guy number=7
add Nikolai number=18
add Planchet
add "Persistence of the Gate"
add Allan
add Andre
add Rose
add "Rose Thorn"
add Ruffian x2
add Rick stunts
add Elf stunts
learn Guy Dodge 10m reaction
learn Guy "Mighty Push" 3m
give Guy 20 marks
xp Guy 40
join Guy,Odile 3
timer "Alliance meets" 1h
wait 20m
hit Nikolai 2b
"""


@pytest.fixture(autouse=True)
def cast(play):
    play.do(CAST)


# Each line, and all that is offered in its place.
REFUSED = {
    "17 18 2b": ["17,18 2b"],
    "17 7 2b": ["17,7 2b", "17 sept 2b"],
    "17 18 down": ["17,18 down"],
    "17 3b 4": ["17 3b -4m", "17 3b quad"],
    "17 3b -14:16": ["17 3b @14:16", "17 3b -14m16s"],
    "17 3b in 4 minutes": [],
    "17 18": [],
    "17 7": ["17 sept", "17,7 down"],
    "17 7 -2": ["17 sept -2", "17,7 down -2"],
    "17 double body, 7 left arm": ["17 2b 7la"],
    "17, 7": ["17,7 down", "17 sept"],
    "17, 3": ["17 triple"],
    "18 1la; Odile 7": ["18 1la; Odile sept", "18 1la; Odile,7 down"],
    "Duke Michael down -4": ['provisional "Duke Michael" down -4'],
    "57 dying": ["provisional 57 dying"],
    "57 dead": [],
    "hlep down": ["help down"],
    "zenda": ["find zenda"],
    "qwerty": [],
    "timer ambush 1430": ["timer ambush at 1430", "timer ambush 1430m", "timer ambush 1430s"],
    "17 12b": ["overrule 17 12b"],
    "17 dodge": [],
    "17 not hit": [],
    "57 took 2b": ["provisional 57 took 2b"],
    "17 3b; 18 1la place=ford": [],
    "17 3b place=ford place=gate": [],
    "plan 17": [],
    "plan 3b": ["19 3b"],
    "keep 1": [],
    "and 2la": [],
    "dead all": [],
    "cancel all": [],
    "down 17 18": ["down 17,18", "down 17 -18m"],
    "bind 18 14:10": [],
    "amend 18 26": [],
    "amend 18 1 3b": ["amend 18 wound=1 3b", "amend 18 single 3b"],
    "# 17 3b": [],
    "add Spy #2 hidden=yes": ['add "Spy #2" hidden=yes'],
    "add Bob,Jim": [],
    "place 17 18 by the ford": ["place 17,18 by the ford", 'place 17 "18 by the ford"'],
    "place 17 by the ford -4": ['place 17 "by the ford"'],
    "place 17 by the ford 4 min ago": ['place 17 "by the ford"'],
    "place 17 by the ford 3b": [],
    "timer ambush 14:30": ["timer ambush at 14:30", "timer ambush 14m30s"],
    "timer ambush at 2:30": ["timer ambush at 14:30", "timer ambush at 02:30"],
    "timer ambush at 2:10": ["timer ambush at 02:10", "timer ambush at 14:10"],
    "timer ambush at sun 9:00": ["timer ambush at sun 09:00", "timer ambush at sun 21:00"],
    "timer ambush sun at 14:30": ["timer ambush at sun 14:30", 'timer "ambush sun" at 14:30'],
    "timer ambush at 14:30 push": [],
    "timer ambush at 2027-04-30 09:00": [],
    "timer ambush at day 2 09:00": [],
    "timer ambush 10m at 14:30": [],
    "timer tea 5m 10m": [],
    "timer tea a few minutes": [],
    "timer tea 1 1/2 hour": [],
    "timer happy hour": ["timer happy 1 hour"],
    "timer big push 5m": ["timer big 5m push", 'timer "big push" 5m'],
    "timer plot hidden 5m": ["timer plot hidden=yes 5m", 'timer "plot hidden" 5m'],
    "timer plot hiden=yes 5m": [],
    "timer tea 5m real real": [],
    "advance days": [],
    "halt @2:10": ["halt @14:10", "halt -12h10m"],
    "halt @14:30": [],
    "halt @2:30": ["halt -11h50m"],
    "xp 17 18 3": ["xp 17,18 3"],
    "xp Guy 3 Odile 2": [],
    "give Guy 1.000 marks": ["give Guy 1000 marks", "give Guy 1 marks"],
    "pay Guy 2.500 marks": ["pay Guy 2.5 marks"],
    "share 1.000 marks among 7,17": ["share 1000 marks among 7,17", "share 1 marks among 7,17"],
    "coins 1.000 marks": [],
    "give Guy 10 marks -4m": [],
    "give Guy 3 marks for ale -4": [],
    "condition Guy Stunned 2 rounds": ["condition Guy Stunned 2"],
    "tie Guy Odile 2 3": [],
    "trait Rick Strong 4 5": [],
    "use Guy Mighty Push": ['use Guy "Mighty Push"'],
    "use Guy Dodge push push": [],
    "buy Guy skill Riding 2": [],
    "build Flavia satyr": ["build Flavia race=satyr", 'build "Flavia satyr"'],
    "build Flavia player=Alice Smith": [],
    "clone Guy Guard hidden=yes": [],
    "clone Guy x3 x4": [],
    "world add place Old Mill text=by night": [],
    "world add place Mill secret": ["world add place Mill secret=yes", 'world add place "Mill secret"'],
    "set Guy xp=+2": [],
    "event start Zenda with 7 17": ["event start Zenda with 7,17"],
    "event start with Guy Odile": ["event start with Guy,Odile"],
    "event start Zenda at 14:00": [],
}


def test_a_line_with_a_doubtful_word_is_refused_with_only_likely_readings(play):
    assert {line: play.offers(line) for line in REFUSED} == REFUSED


def test_every_offer_is_accepted_and_does_what_it_said(play):
    for line in REFUSED:
        for offer in play.refused(line).offers:
            assert play.session.preview(Request(offer.line)).message == offer.result


def test_no_beginning_of_those_lines_is_a_fault(play):
    unexpected = []
    for begun in {line[:length] for line in REFUSED for length in range(1, len(line))}:
        try:
            play.session.preview(Request(begun))
        except Refusal:
            continue
        except Exception as error:
            unexpected.append((begun, error))
    assert unexpected == []


@pytest.mark.parametrize(
    ("line", "grades"),
    [("17 3", [3]), ("17 3 -4", [3]), ("17 3 body 1la", [3, 1]), ("17 single 2b", [1, 2]), ("#17 3b", [3])],
)
def test_a_grade_stands_alone_with_a_place_or_in_words(play, line, grades):
    play.do(line)
    assert play.wounds("17", "grade") == grades


def test_a_bare_critical_stands_if_nobody_has_that_number(play):
    play.do("17 6")
    assert play.wounds("17", "grade") == [6]


def test_a_doubtful_word_that_is_the_whole_text_is_not_said_to_belong_in_itself(play):
    assert play.refused("xp 17 18 3").message == "Is “3” a second number? If it is meant as text, put it in quotes."


def test_a_grade_over_ten_can_be_overruled(play):
    play.do("overrule 17 12la")
    assert play.wounds("17", "grade") == [12]


def test_a_semicolon_starts_another_call_with_its_own_time(play):
    play.do("17 3; 7 2la -2")
    assert (play.wounds("17", "window"), play.wounds("7", "window")) == ([600], [480])


def test_a_name_that_starts_like_a_command_follows_hit(play):
    play.do("hit plan 1la", "Planchet 1la")
    assert play.show("Planchet") == Having(hp=3)


def test_the_longer_of_two_names_loses_no_word_to_a_place(play):
    play.do("place Rose Thorn the ford")
    assert (play.show("Rose")["place"], play.show("Rose Thorn")["place"]) == ("", "the ford")


def test_a_number_sign_starts_a_comment_only_when_it_stands_alone(play):
    play.do("17 3b 2la place=#3 -4 # hidden=yes", "place 7 tent #4 # by the ford")
    assert play.show("17") == Having(place="#3", death_in=360)
    assert play.show("7") == Having(place="tent #4")


def test_quotes_get_any_text_through(play):
    play.do('place 17 "18 paces -4"', 'timer "big push at" 5m')
    assert play.show("17") == Having(place="18 paces -4")
    assert play.show("timer big") == Having(name="big push at", left=300)


@pytest.mark.parametrize(
    ("words", "grade", "location"),
    [
        ("triple", 3, "body"),
        ("3", 3, "body"),
        ("la", 2, "left-arm"),
        ("left leg", 2, "left-leg"),
        ("1 limb", 1, "unknown"),
    ],
)
def test_amend_changes_only_what_is_given(play, words, grade, location):
    play.do(f"amend 18 {words}")
    assert play.show("18")["wounds"] == [Having(grade=grade, location=location)]


def test_a_bare_down_has_no_grade_for_amend_to_keep(play):
    play.do("down 17")
    assert "no grade" in play.refused("amend 17 la").message


@pytest.mark.parametrize(
    ("words", "minutes", "real"),
    [
        ("at 14:30", 10, True),
        ("@14:30", 10, True),
        ("at 3 pm", 40, True),
        ("at 14:00", 23 * 60 + 40, True),
        ("at 02:20", 12 * 60, True),
        ("at sun 10:20", 20 * 60, True),
        ("at sat 14:00", 7 * 24 * 60 - 20, True),
        ("at 2 May 14:20", 24 * 60, True),
        ("at 2027-05-03 14:20", 48 * 60, True),
        ("at day 2 09:20", 19 * 60, True),
        ("10m @14:15", 5, False),
        ("3:00", 3, False),
        ("half an hour", 30, False),
        ("in twenty five minutes", 25, False),
        ("an hour and a half", 90, False),
        ("three quarters of an hour", 45, False),
    ],
)
def test_a_timer_runs_for_a_duration_or_to_a_time(play, words, minutes, real):
    play.do("event start", f"timer ambush {words}")
    assert play.show("timer ambush") == Having(name="ambush", left=minutes * 60, real=real)


def test_an_hour_that_comes_next_on_any_watch_needs_no_am(play):
    play.reopen("2027-05-02T09:00:00")
    play.do("timer muster at 9:30")
    assert play.show("timer muster") == Having(left=1800)
