"""A merge neither loses sealed history nor regrades what is settled."""

import pytest

from tests.play import Having
from tests.storage.copies.laptops import carry, part, sync

SURVIVED = "event start One with *\nGuy 4b\nwait 20m\nevent end\nwait 30d"
MAIMED = "event start One with *\nGuy 5la\nwait 1m\nspare Guy\nOdile 5b\ndead Odile\nevent end xp=3\nwait 4h"


def has_the_event(laptop):
    return laptop.show("Guy") == Having(lost_limbs=["left-arm"], hp=5) and laptop.cast("status")[1] == "dead"


@pytest.mark.usefixtures("eager_sealing")
class TestASealedEvent:
    @pytest.fixture(autouse=True)
    def shared(self, a, b):
        a.sit("add Guy", "add Odile")
        sync(a, b)

    def test_outlasts_a_second_homecoming(self, a, b):
        a.sit("give Guy 1 mark")
        b.sit("xp Guy 1")
        carry(b, a)
        a.sit("catch up", MAIMED)
        assert a.session.campaign.seal
        b.sit("xp Guy 1")
        carry(b, a)
        a.sit("catch up")
        assert has_the_event(a)
        assert (a.show("Guy"), a.clashes) == (Having(xp=5, purse=800), [])

    def test_outlasts_a_syncing_folder(self, a, b):
        a.sit(MAIMED)
        b.sit("xp Guy 1")
        sync(b, a)
        a.sit("catch up")
        assert has_the_event(a)

    def test_that_came_from_the_other_laptop_comes_back_to_an_older_copy(self, a, b):
        older = a.text
        b.sit(MAIMED)
        carry(b, a)
        a.sit("give Guy 1 mark")
        a.put_back(older)
        a.sit("catch up")
        assert has_the_event(a)
        a.sit("undo")
        assert a.show("Guy") == Having(lost_limbs=[], purse=0)

    def test_that_came_from_the_other_laptop_buries_no_call_unsaid(self, a, b, tmp_path):
        a.sit(f'copy "{tmp_path / "third.toml"}"')
        third = type(a)(tmp_path / "c", a.clock)
        third.put_back((tmp_path / "third.toml").read_text("utf-8"))
        third.sit("Guy 1rl")
        b.sit(MAIMED)
        carry(b, a)
        a.sit()
        carry(third, a)
        a.reopen()
        assert "sealed on another laptop, past 1 call" in a.refused("catch up").message
        assert "1 call from before what was sealed had to be left out" in a.sit("overrule catch up")
        assert has_the_event(a)


@pytest.mark.parametrize("event_at_home", [True, False])
def test_a_trade_on_one_laptop_does_not_kill_a_survivor_of_the_other(a, b, event_at_home):
    trade = "trade Guy reason endurance 2"
    if event_at_home:
        part(a, b, "add Guy", SURVIVED, trade)
    else:
        part(a, b, "add Guy", trade, SURVIVED)
    assert a.show("Guy") == Having(status="standing", hp=4, max_hp=4)


def test_a_correction_on_one_laptop_regrows_no_arm(a, b):
    part(a, b, "add Guy\nadd Odile", MAIMED, "set Guy endurance=8")
    assert a.show("Guy") == Having(lost_limbs=["left-arm"], hp=7)


def test_each_laptops_event_stands_by_the_sheet_that_it_was_played_with(a, b):
    stronger = "set Guy endurance=8\nevent start Two with Guy\nGuy 5ra\nwait 20m\nevent end"
    part(a, b, "add Guy\nadd Odile\nGuy 1b\nheal Guy 1\nwait 2d", MAIMED, stronger)
    assert a.show("Guy") == Having(lost_limbs=["left-arm"], status="standing", hp=7)


def test_a_correction_still_regrades_the_event_that_is_under_way(a, b):
    part(a, b, "add Guy\nevent start One with *", "Guy 4b", "set Guy endurance=8")
    assert a.show("Guy") == Having(hp=3)


def test_an_editors_buffer_from_before_the_event_regrades_nothing(a):
    a.sit("add Guy")
    stale = a.text
    a.sit(SURVIVED)
    a.live = True
    a.reopen()
    a.path.write_text(stale.replace('name = "Guy"', 'name = "Guy"\nrace = "harpy"'), "utf-8")
    a.session.tend()
    a.crash()
    a.reopen()
    assert a.show("Guy") == Having(race="harpy", status="standing", hp=4)


def test_someone_hurt_on_one_laptop_recovers_at_the_end_on_the_other(a, b):
    part(a, b, "add Guy\nadd Odile\nevent start One with Guy", "checkin Odile\nOdile 3b", "event end xp=2")
    a.sit("event start Two with *")
    assert a.cast("hp") == [5, 5]


def test_a_hit_from_after_the_end_on_the_other_laptop_is_kept_and_named(a, b):
    reply = part(a, b, "add Guy\nevent start One with *", "event end", "Guy 1b")
    assert "after One had ended on the other: Guy." in reply
    assert a.cast("hp") == [4]


def test_someone_spared_on_one_laptop_after_the_end_on_the_other_recovers(a, b):
    part(a, b, "add Guy\nevent start One with *\nGuy 3b 2la", "overrule event end", "spare Guy")
    assert a.show("Guy") == Having(status="standing", hp=5)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_full_recovery_settles_that_characters_past(a, by_hand):
    a.sit("add Guy", "add Rex", "Guy,Rex 4b", "wait 20m", "recover Guy", "halt", "wait 30d")
    if by_hand:
        for name in ("Guy", "Rex"):
            a.edit(f'name = "{name}"', f'name = "{name}"\nrace = "harpy"')
        a.sit()
    else:
        a.sit("trade Guy reason endurance 2", "trade Rex reason endurance 2")
    assert a.cast("status") == ["standing", "death-due"]
