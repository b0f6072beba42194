from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_companion.features.money.counting import handful, with_coins, with_sign
from gm_companion.features.money.reckoning import reckon
from gm_companion.rules.money import COINS, DEFAULT_GOLD_RATE, MOST_GOLD_RATE, coin_named, in_silver, in_words
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import add_up, parse_gold_rate

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def usual(text):
    return reckon(text, DEFAULT_GOLD_RATE)


@pytest.mark.parametrize(
    ("text", "farthings"),
    [
        ("1 farthing", 1),
        ("1 ha'penny", 4),
        ("1 penny", 8),
        ("1 bit", 200),
        ("1 mark", 800),
        ("1 shilling", 3200),
        ("1 ingot", 320_000),
        ("1 piece of eight", 3200),
        ("1 piece of four", 6400),
        ("1 dubloon", 25_600),
        ("1 gold bar", 1_280_000),
        ("1.5 shillings - 3 bits", 4200),
        ("0.1 marks + 0.2 marks", 240),
        ("(2 marks + 1 penny) * 3", 4824),
        ("1,000 marks", 800_000),
        ("123456789012345678 gold bars + 1 farthing", 158024689935802467840001),
        ("1 shilling - 1 mark 2 bits", 2000),
        ("-1 mark 2 bits", -1200),
        ("1 mark + 2 bits * 3", 2000),
        ("3 × 2marks", 4800),
        ("2 pieces of 8 x 3", 19_200),
        ("3 marks, 2 bits and 1 ha’penny", 2804),
        ('2 "pieces of four"', 12_800),
        ("1½ marks", 1200),
        ("1/2 mark", 400),
        ("1 mark / 2.5", 320),
        ("1 shilling / 3 * 3", 3200),
        ("1 shilling/3 + 1 shilling/3 + 1 shilling/3", 3200),
    ],
)
def test_sums(text, farthings):
    assert usual(text).data["farthings"] == farthings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 gold bar in dubloons", {"count": 50, "rest": 0}),
        ("1 ingot in shillings", {"count": 100}),
        ("1 ingot in marks", {"count": 400}),
        ("1 doubloon in pieces of eight", {"count": 8}),
        ("1 mark in pennies", {"count": 100}),
        ("1 Silver Bit IN pence", {"count": 25}),
        ("3 dubloons 2 marks in shillings", {"farthings": 78_400, "count": 24, "rest": 1600}),
        ("1 bit - 1 shilling in marks", {"farthings": -3000, "count": -3, "rest": -600}),
        ("1 shilling / 3", {"farthings": 1066, "rest": 2}),
        ("1 shilling / 3 + 1 mark", {"farthings": 1866, "rest": 2}),
        ("1 shilling / 3 / 4", {"farthings": 266, "rest": 8, "shares": 12}),
        ("10 farthings / 4", {"farthings": 2, "rest": 2}),
        ("-1 shilling / 3", {"farthings": -1066, "rest": -2}),
        ("1 shilling / 3 in marks", {"farthings": 1066, "count": 1, "rest": 266, "left_over": 2}),
    ],
)
def test_conversions_and_shares(text, expected):
    data = usual(text).data
    assert {key: data[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 ducats", "ducats"),
        ("0.3 pennies", "2 and 3 farthings"),
        ("1 penny * 0.3", "farthing"),
        ("1 mark / 0", "zero"),
        ("1 mark / (2 - 3)", "zero"),
        ("1/0 marks", "1/0"),
        ("1 mark * 1 mark", "plain number"),
        ("1 shilling / 1 mark", "in marks"),
        ("12", "12 marks"),
        ("1 mark 2", "Name its coin"),
        ("a mark", "1 mark"),
        ("1,5 marks", "1.5"),
        ("10² marks", "²"),
        ("(1 mark", "left open"),
        ("1 mark)", "out of place"),
        ("1 mark +", "stops at"),
        ("1 mark (2 bits)", "missing"),
        ("£5", "£"),
        ("1 mark in", "which coin"),
        ("1 mark in ducats", "ducats"),
        ("", "Give a sum"),
        pytest.param("(" * 400 + "1 mark" + ")" * 400, "brackets", id="deep"),
        pytest.param("-" * 900 + "1 mark", "signs", id="signs"),
        pytest.param("9" * 900 + " marks", "too large", id="huge"),
        pytest.param("1 mark" + " / 99999" * 100, "too large", id="tiny"),
        pytest.param("9" * 9000 + " marks", "too long", id="long"),
    ],
)
def test_nonsense_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        usual(text)
    assert cause in refused.value.message


def test_the_message_says_each_only_when_the_division_comes_last():
    assert usual("1 bit / 3").message.endswith("(66 farthings) each. Dividing by 3 leaves 2 Farthings over.")
    assert usual("1 bit / 3 * 3").message == "1 Bit (200 farthings). Dividing by 3 leaves nothing over."


@pytest.mark.parametrize(
    ("text", "crosses"),
    [
        ("1 dubloon + 1 mark", True),
        ("1 dubloon in marks", True),
        ("1 ingot in dubloons", True),
        ("1 dubloon / 3", True),
        ("8 shillings", True),  # Its fewest coins are one Dubloon.
        ("1 gold bar in dubloons", False),
        ("1 piece of eight", False),
        ("1 ingot in pence", False),
    ],
)
def test_crossing_metals_is_said(text, crosses):
    assert ("Gold meets silver" in usual(text).message) == crosses


def test_the_gold_rate_is_used_and_named():
    reckoning = reckon("1 dubloon in shillings", parse_gold_rate("5 marks"))
    assert reckoning.data["count"] == 10
    assert "1 Shilling 1 Mark to the Piece of Eight" in reckoning.message


@pytest.mark.parametrize("text", ["0", "-5", "1,000,001", "4 ingots", "1 dubloon", "1.5", "1 mark / 3", "lots", ""])
def test_bad_gold_rates(text):
    with pytest.raises(Refusal):
        parse_gold_rate(text)


@seeded
@given(st.integers(1, MOST_GOLD_RATE))
def test_a_gold_rate_reads_back(rate):
    assert parse_gold_rate(in_silver(rate)) == parse_gold_rate(str(rate)) == parse_gold_rate(f"{rate:,}") == rate


def _larger(sums):
    numbers = st.integers(1, 12)
    return st.one_of(
        st.builds(lambda a, b: (f"({a[0]}) + ({b[0]})", a[1] + b[1]), sums, sums),
        st.builds(lambda a, b: (f"({a[0]}) - ({b[0]})", a[1] - b[1]), sums, sums),
        st.builds(lambda a, n: (f"({a[0]}) * {n}", a[1] * n), sums, numbers),
        st.builds(lambda a, n: (f"({a[0]}) / {n}", a[1] / n), sums, numbers),
    )


amounts = st.builds(
    lambda c, n: (c.counted(n), Fraction(c.farthings * n)), st.sampled_from(COINS), st.integers(0, 5000)
)


@seeded
@given(st.recursive(amounts, _larger, max_leaves=6))
def test_money_is_conserved(case):
    text, exact = case
    reckoning = usual(text)
    total = reckoning.total
    assert total.farthings * total.shares + total.left_over == exact * total.shares
    assert abs(total.left_over) < total.shares
    for each in reckoning.equivalents:
        assert each.coins * each.coin.farthings + each.rest == total.farthings
    for words in (reckoning.in_words, in_words(reckoning.change), in_words(reckoning.silver_change)):
        assert add_up(words, DEFAULT_GOLD_RATE).farthings == total.farthings


scraps = st.sampled_from([*"()+-*/,. 019½x'", " in ", " and ", " marks ", " pieces of ", " 3 bits ", "1,000", "\n"])


@seeded
@given(st.lists(scraps | st.characters(), max_size=12).map("".join))
def test_any_text_is_answered_or_refused(text):
    try:
        answer = usual(text).message
    except Refusal as refusal:
        answer = refusal.message
    assert answer
    assert "mark" in with_coins(text, coin_named("mark"), 1)


@pytest.mark.parametrize(
    ("text", "more", "edited"),
    [
        ("", 1, "1 mark"),
        ("2 bits and 1 shilling", 10, "1 shilling 10 marks 2 bits"),
        ("1,000 marks in bits", 1, "1,001 marks in bits"),
        ("3 marks", -10, ""),
        ('2marks & 1 "piece of 8"', 1, "1 piece of eight 3 marks"),
        ("1 shilling -", 1, "1 shilling - 1 mark"),
        ("1 shilling - 1 mark", -1, "1 shilling"),
        ("1.5 marks", 1, "1.5 marks + 1 mark"),
        ("1 shilling / 3", 1, "1 shilling / 3 + 1 mark"),
        ("(1 bit + 1 mark)", 1, "(1 bit + 1 mark) + 1 mark"),
        ("2 half-pennies", 1, "2 half-pennies + 1 mark"),
        ("3 ducats", -1, "3 ducats"),
    ],
)
def test_counting_a_coin_edits_the_end_of_the_sum(text, more, edited):
    assert with_coins(text, coin_named("mark"), more) == edited


def test_a_sign_begins_a_new_handful():
    assert with_sign("2 marks + in bits", "-") == "2 marks - in bits"
    assert handful("2 marks - 3 bits") == {coin_named("bit"): 3}
