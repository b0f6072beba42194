"""Seeded play on two laptops, however it is carried between them."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.rules.refusal import Refusal
from gm_companion.storage.file.document import Document
from tests.storage.copies.laptops import carry, sync
from tests.storage.test_machine import CAST, any_line

SEEDS = range(25)


def catch_up(laptop):
    laptop.sit()
    while laptop.session.may_catch_up:
        laptop.sit("catch up")


@pytest.mark.parametrize("seed", SEEDS)
def test_each_payment_counts_once_through_hand_edits_crashes_and_syncing(a, b, seed):
    dice = Random(seed)
    a.sit("add Guy")
    carry(a, b)
    paid = []
    for farthings in range(1, 14):
        one, other = dice.sample([a, b], 2)
        deed = dice.choice(["pay", "pay", "pay and crash", "pay by hand", "carry", "carry and wait", "sync"])
        if deed.startswith("pay"):
            paid.append(farthings)
        if deed == "pay":
            one.sit(f"give Guy {farthings} farthings")
        elif deed == "pay and crash":
            one.sit()
            one.do(f"give Guy {farthings} farthings")
            one.crash()
        elif deed == "pay by hand":
            one.sit()
            one.append(f'\n[[payments]]\nat = 2027-05-01 09:00:00\nfarthings = {farthings}\npayee = "Guy"\n')
            one.sit()
        elif deed == "sync":
            catch_up(one)
            sync(one, other)
            catch_up(other)
        else:
            one.sit()
            carry(one, other)
            other.sit()
            if deed == "carry":
                catch_up(other)
    catch_up(a)
    catch_up(b)
    carry(b, a)
    catch_up(a)
    assert sorted(each.farthings for each in a.session.campaign.tables["payments"].values()) == paid
    assert a.clashes == []


@pytest.mark.parametrize("seed", SEEDS)
def test_any_play_on_both_merges_into_a_sound_campaign_whatever_is_chosen(a, b, seed):
    dice = Random(seed)
    a.sit(CAST, "event start with 1,2")
    carry(a, b)
    for laptop in (a, b):
        laptop.sit()
        laptop.session.dice = Random(seed)
        for _ in range(25):
            with suppress(Refusal):
                laptop.do(any_line(dice, laptop))
        laptop.do("note Done")
    carry(b, a)
    a.sit()
    before = a.session.campaign
    a.do("catch up")
    merged = a.session.campaign
    a.do("undo")
    assert a.session.campaign.people == before.people
    a.do("redo")
    assert a.session.campaign.people == merged.people
    while clashes := a.clashes:
        a.do(f"keep {dice.choice(clashes[0]['choices'])} 1")
    for query in ("cast", "urgent", "events", "purses", "initiative", "history 99"):
        a.show(query)
    a.reopen()
    alone = Document("zenda.toml", a.path.read_bytes(), a.clock.wall()).contents
    assert (alone.campaign.tables, alone.edit) == (a.session.campaign.tables, None)
    assert not [hint for hint in alone.hints if "initiative" not in hint]
