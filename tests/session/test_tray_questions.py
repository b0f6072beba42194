"""The tray's questions are remembered from tick to tick, and must always read as if they weren't."""

from contextlib import suppress
from random import Random
from unittest import mock

import pytest

from gm_companion.features.field.doubts.views import doubt_views
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.tray import questions
from gm_companion.session.tray.questions import Questions
from tests.features.field.doubts.test_any_calls import any_line

WAITING = (
    "Odile 1b 2",
    "Odile 3b 3la 2",
    "Odlie 3b 3la -9",
    "Guy 3la -9",
    "bind Odile by Anna",
    "dead Guy",
    "timer 40s",
    "nte",
)


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Odile", "add Guy", "add Anna", 'learn Anna "Bind Wounds" 30s')


def keep(session, text):
    return session.tray.keep(Request(text, author="Kit"), "It was refused.", session.timeline.now().at)


@pytest.mark.parametrize("seed", range(6))
def test_through_any_play_they_are_what_working_them_out_afresh_gives(play, seed):
    chance = Random(seed)
    session = play.session
    remembered = Questions(session)
    for _ in range(8):
        keep(session, chance.choice(WAITING))
        for _ in range(chance.randint(0, 3)):
            with suppress(Refusal):
                play.do(any_line(chance, session.history.last_entry))
        items = [*session.tray.waiting[-2:], *doubt_views(session.present())[-1:]]
        for _ in range(10):
            for item in items:
                assert remembered.about(item) == Questions(session).about(item)
            play.clock.wait(chance.choice([0.3, 1, 1, 7, 14, 29]))
            remembered.tick()


@pytest.mark.parametrize("text", ["Odile 1b 2", "Odile 3b 3la 2"])
def test_a_line_is_not_read_again_at_each_tick_even_if_its_results_count_down(play, text):
    line = keep(play.session, text)
    remembered = Questions(play.session)
    results = set()
    with mock.patch.object(questions, "about_a_line", wraps=questions.about_a_line) as reading:
        for _ in range(20):
            results.add(remembered.about(line).choices[0].result)
            play.clock.wait(1)
            remembered.tick()
    assert reading.call_count == 2
    assert len(results) == (20 if "3b" in text else 1)
