"""The short cuts that keep an import quick."""

import subprocess
import sys
from random import Random

import pytest

from gm_companion.features.rosters.cells import read_purse
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.sums import add_up


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("storage.spreadsheets.workbooks", "numpy"),
        ("ui.system.worker", "multiprocessing"),
    ],
)
def test_what_is_not_needed_is_not_loaded_and_still_can_be(module, unwanted):
    script = f"import sys, gm_companion.{module}; assert {unwanted!r} not in sys.modules; import {unwanted}"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


def test_a_plain_purse_comes_to_what_the_calculator_makes_it():
    dice, words = Random(4), ["dubloons", "marks", "shilling", "pennies", "bits", "farthings", "x", "and", "silver"]
    for _ in range(300):
        text = " ".join(f"{dice.randrange(40)} {dice.choice(words)}" for _ in range(dice.randint(1, 3)))
        rate = dice.randint(1, 500)
        try:
            wanted = add_up(text, rate).farthings
        except Refusal:
            with pytest.raises(Refusal):
                read_purse(text, "", rate)
        else:
            assert (read_purse(text, "", rate), read_purse(f"owes {text}", "", rate)) == (wanted, -wanted)
