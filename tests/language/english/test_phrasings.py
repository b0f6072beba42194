"""Calls as people say them."""

from pathlib import Path

import pytest

from gm_companion.language.request import Request
from gm_companion.rules.refusal import Illegal, Refusal
from tests.play import Having


def rows(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


UNDERSTOOD = dict(row.split(" => ") for row in rows("understood.txt"))


def preview(play, line):
    return play.session.preview(Request(line))


def reading(play, line):
    try:
        return preview(play, line).shorthand
    except Refusal as refusal:
        return f"refused: {refusal.message}"


def test_each_is_read_as_its_shorthand_which_does_the_same(field):
    assert {line: read for line, meant in UNDERSTOOD.items() if (read := reading(field, line)) != meant} == {}
    for line, shorthand in UNDERSTOOD.items():
        said = preview(field, line)
        exact = preview(field, shorthand)
        assert (exact.changes, exact.author, exact.in_english) == (said.changes, said.author, False), line


def test_no_doubtful_line_is_accepted(field):
    readings = {line: reading(field, line) for line in rows("refused.txt")}
    assert {line: read for line, read in readings.items() if not read.startswith("refused")} == {}


@pytest.mark.parametrize(
    ("line", "reason", "offers"),
    [
        ("Rose took a double", "could mean", ["23 double", "24 double"]),
        ("17 double or triple body", "“or”", ["17 2b", "17 3b"]),
        ("I think 17 is down", "“I think”", ["17 down"]),
        ("17 didn't take the triple", "“didn't”", []),
        ("17 took a double zinger to the arm", "“zinger”", ["17 2a"]),
        ("17 is down in the scree", "“scree”", ['17 down; place 17 "in the scree"']),
        ("17 double near the gizzard", "where they were hit", ['17 double; place 17 "near the gizzard"']),
        ("Duke Michael is down", "Nobody is called “Duke Michael”", ['provisional "Duke Michael" down']),
        ("57 is down, 17 took a double", "57", ["provisional 57 is down, 17 took a double"]),
        ("someone in red is down", "who it is", ['provisional "Someone in red" down']),
        ("somebody took a triple", "who it is", ['provisional "Stranger 1" triple']),
        ("someone says 17 is down", "“someone says”", ["17 down"]),
        ("17 left arm", "The grade is missing before “left arm”", []),
        ("17 2b, leg", "The grade is missing before “leg”", []),
        ("hit 17 la", "The grade is missing before “la”", []),
        ("17 2xx", "“2xx” is not a wound", []),
        ("17, er, 18 double body", "take back", ["18 2b", "17,18 2b"]),
        ("Guy took a double, 2 damage", "said in two ways", ["7 double", "7 double double"]),
        ("17 and 18 double both legs", "left and right", ["17,18 2ll 2rl", "17,18 2l"]),
        ("Anna bound 23 via Kit", "could mean", ["bind 23 via Kit", "bind 23 by 1 via Kit"]),
    ],
)
def test_a_refusal_names_its_cause_and_offers_the_readings(field, line, reason, offers):
    assert reason in field.refused(line).message
    assert field.offers(line) == offers


def test_a_line_is_one_entry_and_one_undo_and_the_chronicle_keeps_its_words(field):
    before = field.show("cast")
    line = "17 took a double to the arm by the mill; Anna is binding 23; 18 is resting"
    outcome = field.session.run(line)
    assert outcome.commands == ("hit", "bind", "rest", "place")
    assert field.show("17") == Having(place="by the mill")
    assert field.session.history.undoable[-1].words == line
    field.do("undo")
    assert field.show("cast") == before


def test_a_halt_beside_a_hit_is_undone_with_it(field):
    field.do("time freeze, 17 is down")
    assert field.show("clock") == Having(halted=True)
    field.do("undo")
    assert (field.show("clock"), field.show("17")) == (Having(halted=False), Having(status="standing"))


def test_if_the_rules_refuse_one_call_none_is_recorded_and_an_offer_keeps_them_all(field):
    refusal = field.refused("17 took a double, and Anna is binding Lothar")
    assert isinstance(refusal, Illegal)
    assert "17 double; cauterise 14 by 1" in [offer.line for offer in refusal.offers]


def test_only_radio_calls_share_a_line(field):
    field.refused("17 3b; undo")
    field.refused("17 3b via Kit; bind 23 via Sam")


@pytest.mark.parametrize("line", ["Odile triple chest two minutes ago by the mill", '17 3b -2 place="by the mill"'])
def test_the_reading_is_given_in_either_language(field, line):
    assert list(map(str, preview(field, line).understood)) == ["17 Odile de Mauban · Triple body · 14:18 · by the mill"]


@pytest.mark.parametrize("line", ["17", "Odile", "#17", "Priya", "seventeen"])
def test_a_bare_name_or_number_selects(field, line):
    outcome = field.session.run(line)
    assert (outcome.selects, outcome.kind, outcome.data["number"]) == ("odile-de-mauban", None, 17)


def test_and_joins_two_people_in_any_command(field):
    field.do("xp Guy and Rose Thorn 3", "give 17, 18 and Will 2 marks", "place Guy and Odile the mill")
    assert [field.show(who)["xp"] for who in ("7", "23")] == [3, 3]
    assert "2 Marks" in field.do("show purse 22")
    assert [field.show(who)["place"] for who in ("7", "17")] == ["the mill", "the mill"]


@pytest.mark.parametrize("line", ["Guy is down, Roger", "Lucky Guy is down", "mark Guy down", "Guy, miss, double body"])
def test_a_word_that_is_also_a_name_is_never_passed_over_or_taken_for_granted(field, line):
    field.do("add Roger", "add Lucky", "add Mark", 'add "Miss Flint"')
    field.refused(line)
    assert reading(field, "Roger took a lucky double to the arm") == f"{field.show('Roger')['number']} 2a"


def test_from_names_a_referee_only_if_they_are_known(field):
    assert preview(field, "17 took a double from Kit").author == ""
    field.do("18 1a via Kit")
    assert preview(field, "17 took a double from kit").author == "Kit"


def test_a_line_that_has_waited_counts_from_when_it_was_typed(field):
    typed = field.session.present().moment.at
    field.do("wait 3m", "21 1a")
    field.session.submit(Request("17 took a double two minutes ago", made=typed))
    assert field.wounds("17", "window") == [300]
    with pytest.raises(Refusal, match="More has been entered since"):
        field.session.submit(Request("make that a triple", made=typed))


def test_that_is_the_same_hit_through_a_run_of_corrections(field):
    field.do("17 3b", "make that a double", "that was 18 not 17", "that was two minutes ago", "make that left arm")
    assert field.wounds("17", "grade") == []
    assert field.show("18")["wounds"] == [Having(grade=2, location="left-arm", window=480)]


def test_that_is_not_the_other_report_which_counts_once_a_hit_is_moved(field):
    field.do("17 2a via Kit", "17 2la via Sam")
    first = field.wounds("17", "entry")[0]
    field.do(f"reassign {first} 18", "make that a single")
    assert (field.wounds("17", "grade"), field.wounds("18", "grade")) == ([2], [1])


def test_a_halt_whose_reason_names_a_scene_asks_which_is_meant(field):
    assert field.offers("halt for a fall at the ford") == [
        'halt Ford for "a fall at the ford"',
        'halt for "a fall at the ford"',
    ]


def test_a_place_is_known_once_someone_lies_there(field):
    field.refused("18 is down in the scree")
    field.do('place 17 "up on the scree"', "18 is down in the scree")
    assert field.show("18") == Having(place="in the scree")


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("rose took a triple by the mill", ["23 Rose Thorn", "24 Rose Ashby"]),
        ("21 single to the hip", ["Single body", "Single leg"]),
        ("29 double or triple arm", ["Double arm", "Triple arm"]),
    ],
)
def test_readings_are_labelled_in_words_by_what_tells_them_apart(field, line, labels):
    assert [offer.label for offer in field.refused(line).offers] == labels


@pytest.mark.parametrize("call", ["guard is down", "guard 3b"])
def test_every_namesake_is_offered_or_else_none_is(field, call):
    field.do("add Guard x6")
    assert len(field.offers(call)) == 6
    field.do("add Guard x1", "17 took a double from a guard", "Guard hit 18 for a single")
    assert "Give the number" in field.refused(call).message
    assert field.offers(call) == []


@pytest.mark.parametrize("line", ["Kit says 14", "sorry, 18", "17 over"])
def test_half_a_call_is_refused_so_that_it_waits_and_selects_nobody(field, line):
    field.refused(line)


def test_each_word_of_a_call_can_be_previewed_as_it_is_typed(field):
    for line in ["Kit says 14 is down by the gibbet, over", "ok this is Sam, rose dbl l arm via Sam"]:
        for end in range(1, len(line)):
            assert reading(field, line[:end]) is not None
