from datetime import UTC, datetime

import pytest

from gm_companion.campaign.moment import to_milliseconds
from gm_companion.campaign.records import Anchor
from gm_companion.session.computer import checklist
from gm_companion.session.computer.checklist import MEGABYTE, Kept, Serving, State, Step
from gm_companion.session.computer.power import Battery

NOW = to_milliseconds(datetime(2027, 5, 1, 13, 0, tzinfo=UTC))
HOUR = 3_600_000


def clock(now=NOW, anchors=(), speed=1, gained=0, compared=False):
    return checklist.clock(now, anchors, speed=speed, gained=gained, compared=compared)


@pytest.mark.parametrize(
    ("test", "muted", "failure", "state"),
    [
        ("untried", False, None, State.TO_DO),
        ("played", False, None, State.TO_DO),
        ("heard", False, None, State.READY),
        ("not heard", False, None, State.FAILED),
        ("heard", True, None, State.FAILED),
        ("heard", False, "No speakers.", State.FAILED),
    ],
)
def test_sound_is_ready_only_once_heard_and_while_it_still_could_be(test, muted, failure, state):
    assert checklist.sound(test, muted=muted, failure=failure).state is state


@pytest.mark.parametrize(
    ("charge", "state", "found"),
    [
        (None, State.SKIPPED, "None was found"),
        (Battery(80, False, 15_000), State.READY, "80%, about 4 h 10 min"),
        (Battery(79, False), State.CAREFUL, "79%"),
        (Battery(20, False, 1500), State.FAILED, "20%, about 25 min"),
        (Battery(5, True), State.CAREFUL, "5%, plugged in"),
    ],
)
def test_the_battery(charge, state, found):
    assert checklist.battery(charge, has_looked=True)[:2] == (state, found)


def test_nothing_is_said_of_power_before_the_system_has_answered():
    assert checklist.battery(None, has_looked=False).state is State.TO_DO
    assert checklist.staying_awake(None, sleep_is_off=True).state is State.TO_DO


def test_a_refusal_to_stay_awake_stands_until_the_referee_has_turned_sleep_off():
    assert checklist.staying_awake(False, sleep_is_off=False).state is State.FAILED
    assert checklist.staying_awake(False, sleep_is_off=True)[:2] == (State.READY, "You turned sleep off")


@pytest.mark.parametrize(
    ("free", "size", "is_saving", "state"),
    [
        (300 * MEGABYTE, MEGABYTE, True, State.READY),
        (300 * MEGABYTE, 5 * MEGABYTE, True, State.CAREFUL),
        (10 * MEGABYTE, MEGABYTE, True, State.FAILED),
        (10**12, MEGABYTE, False, State.FAILED),
        (None, 0, True, State.FAILED),
    ],
)
def test_a_larger_campaign_needs_more_disk(free, size, is_saving, state):
    assert checklist.disk(free, size, is_saving=is_saving).state is state


def test_the_clock_is_ready_only_once_compared_and_never_in_practice():
    assert clock()[:2] == (State.TO_DO, "14:00:00, Sat 1 May 2027")
    assert "(UTC+01:00)" in clock().advice
    assert clock(compared=True).state is State.READY
    assert clock(speed=3, compared=True).steps == (Step.TRUE_SPEED,)
    assert clock(gained=90_000, compared=True).state is State.FAILED


@pytest.mark.parametrize(
    ("friday", "said"),
    [(datetime(2027, 3, 26, 18, 7), "forward on Sunday at 01:00"), (datetime(2027, 10, 29), "back on Sunday at 02:00")],
)
def test_a_change_of_the_clocks_in_the_weekend_is_told(clocks_change, friday, said):
    now = to_milliseconds(friday)
    assert said in clock(now).advice
    assert clock(now, compared=True).state is State.CAREFUL
    assert clock(now - 7 * 24 * HOUR, compared=True).state is State.READY


def test_a_clock_that_went_back_is_behind_until_it_has_passed_the_last_entry():
    went_back = [Anchor("a1", NOW, NOW - 2 * HOUR)]
    assert "2 hours before" in clock(NOW - 2 * HOUR, went_back).advice
    assert clock(NOW + HOUR, went_back).state is State.TO_DO
    went_forward = [Anchor("a1", NOW - 2 * HOUR, NOW)]
    assert clock(NOW, went_forward).state is State.TO_DO


def test_a_copy_counts_only_on_another_drive_and_with_everything_in_it():
    copies = [None, Kept("14:00", False), Kept("14:00", True, True), Kept("14:00", False, True)]
    states = [checklist.copy_on_a_stick(each, is_being_written=False).state for each in copies]
    assert states == [State.TO_DO, State.CAREFUL, State.CAREFUL, State.READY]


@pytest.mark.parametrize(
    ("serving", "in_trouble", "state"),
    [
        (None, False, State.SKIPPED),
        (None, True, State.FAILED),
        (Serving(True, ["Kit"], []), False, State.FAILED),
        (Serving(False, [], []), False, State.TO_DO),
        (Serving(False, ["Kit"], ["Sam"]), False, State.CAREFUL),
        (Serving(False, ["Kit", "Sam"], []), False, State.READY),
    ],
)
def test_phones_are_ready_when_every_referee_is_connected(serving, in_trouble, state):
    assert checklist.phones(serving, in_trouble=in_trouble).state is state


def test_what_was_skipped_is_not_summed_up_as_all_ready():
    ready = clock(compared=True)
    skipped = checklist.phones(None, in_trouble=False)
    assert checklist.summary([ready]) == "All ready"
    assert checklist.summary([ready, skipped]) == "Ready, with 1 skipped"
    assert checklist.summary([clock(), skipped]) == "1 thing to see to"
