"""The preview of calls in plain English, at each keystroke, with a large cast."""

import random
from collections.abc import Iterator
from functools import partial

from PySide6.QtTest import QTest

from tests.benchmarks.figure import Figure, percentile
from tests.benchmarks.load import large_event
from tests.benchmarks.stage import window_on
from tests.benchmarks.window import plain_keystrokes, until_painted

KEYSTROKE = 16
ROUNDS = 4
PHRASINGS = (
    "{0} took a triple to the chest two minutes ago",
    "ok so {0} is down by the north gate, over",
    "{0} hit {1} in the left arm for a double",
    "{0} two singles body, {1} dbl r leg 30 secs ago",
    "I think {0} took a doubel near the trebuchet",
)


def figures() -> Iterator[Figure]:
    dice = random.Random(14)
    keystrokes = []
    with window_on(large_event()) as window:
        bar = window.body.bar
        cast = window.body.controller.present.campaign.cast
        for phrasing in PHRASINGS * ROUNDS:
            first, second = dice.sample(cast, 2)
            bar.setText("")
            for letter in phrasing.format(first.name, second.number):
                keystrokes.append(until_painted(partial(QTest.keyClicks, bar, letter)))
        bar.setText("")
    plain = percentile(plain_keystrokes(), 99)
    name = "Keystroke to preview in English, p99 (baseline: a text box)"
    yield Figure(name, percentile(keystrokes, 99), "ms", KEYSTROKE, plain)
    yield Figure("  median", percentile(keystrokes, 50), "ms")
