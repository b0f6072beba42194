"""A referee takes back their own last call, and nobody else's."""

import pytest

from tests.play import Having


def wounds(laptop, who=17):
    return [(wound["grade"], wound["location"]) for wound in laptop.data(f"show {who}")["wounds"]]


def back(key):
    return {"command": "take-back", "key": key}


@pytest.mark.parametrize("what", ["undo", "undo e7", "scratch that", back("a")])
def test_it_is_their_own_even_when_others_have_called_since(laptop, what):
    laptop.kit.call("17 1la place=ford", key="a")
    laptop.sam.call("17 2rl")
    laptop.do("18 1b")
    laptop.wait(20)
    laptop.restart()
    laptop.kit.call(what, ago=10)
    assert wounds(laptop) == [(2, "right-leg")]
    assert wounds(laptop, 18) == [(1, "body")]
    laptop.do("undo")
    assert len(wounds(laptop)) == 2


def test_it_goes_no_further_back(laptop):
    laptop.sam.call("18 1b")
    assert not laptop.kit.send("undo").body["ok"]
    laptop.kit.call("17 1la")
    laptop.kit.call("17 2rl")
    assert laptop.kit.field()["last"] == Having(entry="e9", can_take_back=True)
    laptop.kit.call("undo")
    assert laptop.kit.field()["last"] == Having(can_take_back=False)
    assert not laptop.kit.send("undo").body["ok"]
    assert not laptop.kit.send("undo e7").body["ok"]
    assert (wounds(laptop), wounds(laptop, 18)) == ([(1, "left-arm")], [(1, "body")])


@pytest.mark.parametrize("last", [("go Ford", 0), ("58 1b", 60)])
def test_a_last_call_that_recorded_nothing_does_not_expose_the_one_before(laptop, last):
    laptop.kit.call("17 1la", ago=100)
    laptop.kit.send(*last)
    assert not laptop.kit.send("undo").body["ok"]
    assert len(wounds(laptop)) == 1


def test_another_s_key_takes_back_nothing(laptop):
    laptop.sam.call("17 1la", key="a")
    laptop.kit.send(back("a"))
    assert len(wounds(laptop)) == 1


def test_a_call_taken_back_before_it_arrives_never_counts(laptop):
    laptop.kit.call(back("a"))
    laptop.restart()
    assert laptop.kit.send("17 3b", ago=60, key="a").body == Having(ok=False, tray=False)
    assert not wounds(laptop)


def test_one_in_the_tray_is_thrown_out(laptop):
    laptop.kit.send("58 3b", ago=60, key="a")
    laptop.kit.call(back("a"))
    assert not laptop.session.tray.waiting


@pytest.mark.parametrize("first", [True, False])
def test_the_other_report_of_one_blow_still_counts(laptop, first):
    laptop.kit.call("17 2la")
    laptop.sam.call("17 2a")
    taker = laptop.kit if first else laptop.sam
    taker.call("undo")
    assert [grade for grade, _ in wounds(laptop)] == [2]
    assert not laptop.data("show doubts")["doubts"]


def test_details_taken_back_leave_another_s_down_standing(laptop):
    laptop.sam.call("down 17")
    before = laptop.data("show 17")
    laptop.kit.call("17 3b 2la")
    assert wounds(laptop) == [(3, "body"), (2, "left-arm")]
    laptop.sam.call("18 1b")
    laptop.kit.call("undo")
    assert laptop.data("show 17") == before


def test_a_down_that_another_has_given_details_of_is_no_longer_theirs(laptop):
    laptop.kit.call("down 17")
    laptop.sam.call("17 3b 2la")
    for line in ("undo", "void e7", "amend 17 1b"):
        assert not laptop.kit.send(line).body["ok"], line
    assert wounds(laptop) == [(3, "body"), (2, "left-arm")]


def test_a_place_that_someone_has_changed_since_is_left_but_the_hit_goes(laptop):
    laptop.kit.call("17 1la place=ford")
    laptop.sam.call("place 17 the mill")
    laptop.kit.call("undo")
    assert laptop.data("show 17") == Having(place="the mill", wounds=[])


def test_a_halt_is_taken_back_but_not_once_the_gm_has_given_it_a_reason(laptop):
    laptop.kit.call("halt Ford")
    assert "Ford is running now" in laptop.kit.call("undo")["message"]
    laptop.kit.call("halt Ford")
    laptop.do("halt Ford for a broken ankle")
    for line in ("undo", "go Ford", "void e9", "retime e9 -5"):
        assert not laptop.kit.send(line).body["ok"], line
    assert laptop.data("show scenes")["scenes"][0] == Having(halted=True)


def test_the_laptop_s_undo_says_whose_call_it_is(laptop):
    laptop.kit.call("17 1la")
    assert "Kit" in laptop.do("undo")
    assert "undone" in laptop.kit.send("undo").body["message"]
