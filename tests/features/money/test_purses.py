import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_companion.features.money.arguments import Amount
from gm_companion.features.money.commands import give, pay
from gm_companion.features.money.ledger import briefly
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.shares import divided
from tests.play import Having


@pytest.fixture
def inn(play):
    play.do("add Guy", "add Innkeeper", "add Porthos blades", "add Rick stunts", "give Guy 1 dubloon")
    return play


def purses(play):
    return {each["name"]: each["purse"] for each in play.show("purses")["purses"]}


def test_a_payment_is_in_both_ledgers_with_its_reason(inn):
    inn.do("pay Guy 3 marks 4 pennies to Innkeeper for a night's lodging")
    assert purses(inn) == {"Guy": 23168, "Innkeeper": 2432}
    assert inn.show("purse Guy")["ledger"] == [
        Having(farthings=25600, balance=25600, other=None),
        Having(farthings=-2432, balance=23168, other="Innkeeper", reason="a night's lodging"),
    ]
    assert inn.show("purse Inn")["ledger"] == [Having(farthings=2432, other="Guy", reason="a night's lodging")]


def test_every_game_has_purses_and_they_outlast_a_restart_and_undo(inn):
    inn.do("give Porthos,Rick 2 marks", "pay Porthos,Rick 1 bit to Guy")
    inn.reopen()
    assert purses(inn) == {"Guy": 26000, "Porthos": 1400, "Rick": 1400}
    inn.do("undo")
    assert purses(inn) == {"Guy": 25600, "Porthos": 1600, "Rick": 1600}


def test_a_short_purse_is_refused_whole_and_overruling_leaves_a_debt(inn):
    assert "Innkeeper has an empty purse, which is 1 Mark short" in inn.refused("pay Guy,Innkeeper 1 mark").message
    assert "owes 1 Mark" in inn.do("overrule pay Innkeeper 1 mark")
    assert purses(inn)["Innkeeper"] == -800


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("give Guy 3", "Name the coin"),
        ("give Guy 3 ducats", "no coin called"),
        ("give Guy -3 marks", "more than nothing"),
        ("give Guy 0 marks", "more than nothing"),
        ("give Guy 1 shilling / 3", "whole number of farthings"),
        ("give Guy 9999999999999 gold bars", "at most"),
        ("pay Guy 1 mark to Guy", "both"),
        ("pay Guy 1 mark to Nobody", "Nobody is called"),
        ("share 1 mark", "among WHO is missing"),
        ("share 1 mark among present", "Nobody is checked in"),
        ("share 9 shillings among Rick,Porthos from Guy", "1 Shilling short"),
    ],
)
def test_a_bad_payment_says_why(inn, line, cause):
    assert cause in inn.refused(line).message


def test_a_payee_after_the_reason_is_not_swallowed_by_it(inn):
    meant, as_reason = inn.offers("pay Guy 1 mark for ale to Innkeeper")
    assert (meant, as_reason) == ("pay Guy 1 mark to Innkeeper for ale", 'pay Guy 1 mark for "ale to Innkeeper"')
    inn.do("pay Guy 1 mark for passage to Zenda")
    assert inn.show("purse Guy")["ledger"][-1] == Having(reason="passage to Zenda", other=None)


def test_a_new_gold_rate_changes_no_purse(inn):
    inn.do("rule gold-rate 5 marks")
    assert "1 Shilling 1 Mark to the Piece of Eight" in inn.do("give Rick 1 dubloon")
    assert purses(inn) == {"Guy": 25600, "Rick": 32000}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", {"Guy": 25600, "Innkeeper": 1067, "Porthos": 1067, "Rick": 1066}),
        ("odd Guy", {"Guy": 25602, "Innkeeper": 1066, "Porthos": 1066, "Rick": 1066}),
        ("double Rick", {"Guy": 25600, "Innkeeper": 800, "Porthos": 800, "Rick": 1600}),
        ("from Guy", {"Guy": 22400, "Innkeeper": 1067, "Porthos": 1067, "Rick": 1066}),
        ("odd Guy from Guy for the galleon", {"Guy": 22402, "Innkeeper": 1066, "Porthos": 1066, "Rick": 1066}),
    ],
)
def test_loot_is_shared_to_the_last_farthing(inn, more, expected):
    inn.do(f"share 1 shilling among Innkeeper,Porthos,Rick {more}")
    assert purses(inn) == expected


def test_the_odd_farthings_are_named_and_less_than_one_each_is_still_shared(inn):
    assert "2 odd farthings to Innkeeper and Porthos" in inn.do("share 2 farthings among 2,3,4")
    inn.reopen()
    assert purses(inn) == {"Guy": 25600, "Innkeeper": 1, "Porthos": 1}


def test_present_means_the_living_who_are_still_there(inn):
    inn.do("event start with *", "checkout Rick", "dead Innkeeper", "share 1 mark among present")
    assert purses(inn) == {"Guy": 26000, "Porthos": 400}


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 10**15), st.lists(st.integers(1, 2), min_size=1, max_size=12))
def test_cuts_add_up_and_equal_shares_differ_by_a_farthing_at_most(farthings, shares):
    cuts = divided(farthings, dict(zip("abcdefghijkl", shares, strict=False))).cuts.values()
    assert sum(cuts) == farthings
    for held in set(shares):
        alike = [cut for cut, each in zip(cuts, shares, strict=True) if each == held]
        assert max(alike) - min(alike) <= 1


def test_a_sum_in_brief():
    assert briefly(320_000 + 800 + 200 + 8 + 7) == "100 sh 1 mk 1 bit 1 p 7 f"


def test_a_sum_is_spelled_in_the_metal_that_it_was_given_in(inn):
    guy, innkeeper, *_ = inn.session.campaign.everyone
    inn.do("rule gold-rate 5 marks")
    paid = inn.session.submit(give.request([guy], as_typed("1 piece of four + 1 bit"), "a # room"))
    assert paid.words == 'give 1 1 Piece of Four 1 Bit for "a # room"'
    assert "Gold is counted at 1 Shilling 1 Mark" in paid.message
    paid = inn.session.submit(pay.request([guy], Amount(8200), innkeeper))
    assert paid.words == "pay 1 2 Shillings 2 Marks 1 Bit to 2"
    assert purses(inn) == {"Guy": 25600, "Innkeeper": 8200}


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        (Amount(0), "more than nothing"),
        (Amount(-8), "more than nothing"),
        (Amount(10**15 + 1), "at most"),
        (as_typed("1 mark to Innkeeper"), "no coin called"),
        (as_typed("1 mark / 3"), "whole number"),
    ],
)
def test_a_sum_in_a_request_is_checked_as_a_typed_one_is(inn, amount, cause):
    with pytest.raises(Refusal, match=cause):
        inn.session.submit(pay.request(inn.session.campaign.everyone[:1], amount))


def test_a_payment_that_waited_is_dated_when_it_was_made(inn):
    made = inn.session.present().moment.at
    inn.do("wait 5m")
    inn.session.submit(Request("give Rick 1 mark", made=made))
    assert inn.show("purse Rick")["ledger"][0]["at"].startswith("2027-05-01T14:00:00")
