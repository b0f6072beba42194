import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_companion.rules.money import (
    COIN_WORDS,
    COINS,
    DEFAULT_GOLD_RATE,
    MOST_GOLD_RATE,
    coin_count,
    coin_named,
    fewest_coins,
    gold_change,
    in_silver,
    in_words,
    silver_change,
)
from gm_companion.rules.refusal import Refusal

seeded = settings(derandomize=True, deadline=None, max_examples=60)
rates = st.integers(1, 5000) | st.integers(1, MOST_GOLD_RATE)


def worth(change, rate):
    return sum(coin.worth(rate) * count for coin, count in change)


def fewest_by_table(values, most):
    table = [0]
    for amount in range(1, most + 1):
        table.append(1 + min(table[amount - value] for value in values if value <= amount))
    return table


def greedy_count(amount, values):
    total = 0
    for value in values:
        count, amount = divmod(amount, value)
        total += count
    return total


def fewest_by_every_split(amount, rate):
    return min(
        greedy_count(pieces, (400, 8, 2, 1)) + greedy_count(amount - pieces * rate, (320_000, 3200, 800, 200, 8, 4, 1))
        for pieces in range(amount // rate + 1)
    )


def test_the_eleven_coins_run_from_smallest_to_largest():
    assert [coin.farthings for coin in COINS] == [1, 4, 8, 200, 800, 3200, 3200, 6400, 25_600, 320_000, 1_280_000]


def test_only_gold_follows_the_rate():
    assert [coin.worth(4000) for coin in COINS if coin.is_gold] == [4000, 8000, 32_000, 1_600_000]
    assert all(coin.worth(4000) == coin.farthings for coin in COINS if not coin.is_gold)


def test_every_completion_word_names_its_coin():
    assert tuple(map(coin_named, COIN_WORDS)) == COINS


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("DOUBLOONS", "Dubloon"),
        ("pence", "Penny"),
        ("half-penny", "Ha'penny"),
        ("ha’pence", "Ha'penny"),
        ("Silver Bit", "Bit"),
        ("pieces-of-8", "Piece of Eight"),
        ("bars", "Gold Bar"),
    ],
)
def test_usual_spellings(words, name):
    assert coin_named(words).name == name


@pytest.mark.parametrize(
    ("words", "hint"),
    [("mraks", "Marks"), ("shil", "Shillings"), ("pieces", "Eight or Pieces of Four"), ("silver", "Which silver")],
)
def test_a_wrong_name_gets_the_nearest(words, hint):
    with pytest.raises(Refusal, match=hint):
        coin_named(words)


def test_the_largest_coin_first_is_not_always_fewest():
    assert in_words(gold_change(6400, 4000)) == "1 Piece of Eight 3 Marks"
    assert in_words(fewest_coins(6400, 4000)) == "2 Shillings"


def test_a_tie_goes_to_the_metal_asked_for():
    assert in_words(fewest_coins(3200, DEFAULT_GOLD_RATE)) == "1 Shilling"
    assert in_words(fewest_coins(3200, DEFAULT_GOLD_RATE, prefer_gold=True)) == "1 Piece of Eight"


@pytest.mark.parametrize("rate", [1, 3, 7, 150, 801, 2999, 3200, 4000])
def test_change_matches_a_table_of_every_combination(rate):
    table = fewest_by_table([coin.worth(rate) for coin in COINS], 12_000)
    for amount in range(0, 12_000, 131):
        assert coin_count(fewest_coins(amount, rate)) == table[amount], amount


def test_silver_change_matches_a_table_of_every_combination():
    table = fewest_by_table([coin.farthings for coin in COINS if not coin.is_gold], 7000)
    assert [coin_count(silver_change(amount)) for amount in range(7001)] == table


@seeded
@given(st.sampled_from([400, 640, 799, 800, 801, 1000, 3200, 3201]) | st.integers(300, 9000), st.integers(0, 4_000_000))
def test_change_with_bars_and_ingots_matches_every_split_of_the_metals(rate, amount):
    fewest = fewest_by_every_split(amount, rate)
    assert coin_count(fewest_coins(amount, rate)) == fewest
    assert coin_count(fewest_coins(amount, rate, prefer_gold=True)) == fewest


@seeded
@given(rates, st.integers(-(10**29), 10**29))
def test_change_conserves_money(rate, amount):
    fewest, silver, gold = fewest_coins(amount, rate), silver_change(amount), gold_change(amount, rate)
    assert worth(fewest, rate) == worth(silver, rate) == worth(gold, rate) == amount
    assert coin_count(fewest) <= min(coin_count(silver), coin_count(gold))
    assert all(count * amount > 0 for _, count in fewest)


def test_words_for_nothing_and_for_a_debt():
    assert in_silver(0) == "0 Farthings"
    assert in_silver(-1000) == "-1 Mark 1 Bit"
