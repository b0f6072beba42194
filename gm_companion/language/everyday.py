"""The words of ordinary speech, which must not be mistaken for names or for slips of the fingers."""

from collections.abc import Iterable

from gm_companion.rules.text import nearest, plain
from gm_companion.rules.time_grades import NUMBER_WORDS

_GRAMMAR = """a about after again ago all also am an and any anyone are as at be been both but by did do each every
everybody everyone for from get got had has have he her here him his i if in is it its just man me men my no nobody none
not now of off ok on or our out over same she so some someone that the their them then there they this to too up us was
we went were what when who with yes you your"""
_OF_PLAY = """arm back body chest clock double down duel fight game head hit left leg medic next number play player quad
ref right single time timer took triple wound"""

EVERYDAY_WORDS = frozenset([*_GRAMMAR.split(), *_OF_PLAY.split(), *NUMBER_WORDS])


def is_everyday(text: str) -> bool:
    """It is ordinary speech, so it names only what is called exactly that: `dead all` must not find Allan."""
    return plain(text) in EVERYDAY_WORDS


def one_slip_from(text: str, choices: Iterable[str]) -> str | None:
    """The choice that differs by one letter missed, added, mistyped or swapped. Figures are never a slip."""
    if len(text) < 3 or any(letter.isdecimal() for letter in text):
        return None
    one_edit = 1 - 1.01 / len(text)
    return nearest(text, choices, one_edit)
