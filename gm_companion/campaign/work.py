"""Long work as a generator, which pauses now and then to say how far it has got.

A script runs it straight through. The window lets keys, alarms and other calls in at each pause, so whatever is
changeable may have changed after a `yield`. Work with little to do never pauses.
"""

from collections.abc import Callable, Collection, Generator, Sized
from itertools import compress
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

STRIDE = 50  # Items between pauses.


class Progress(NamedTuple):
    doing: str
    done: int = 0
    total: int = 0  # 0: it isn't known.
    can_stop: bool = True


Work = Generator[Progress, None, Result]


def completed(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def pause(items: Sized, doing: str) -> Work[None]:
    """Between two steps that each go through all of these, if they are many."""
    if len(items) >= STRIDE:
        yield Progress(doing)


def for_each(items: Collection[Item], do: Callable[[Item], Result], doing: str) -> Work[list[Result]]:
    results = []
    for done, item in enumerate(items, 1):
        results.append(do(item))
        if done % STRIDE == 0:
            yield Progress(doing, done, len(items))
    return results


def those(items: Collection[Item], is_wanted: Callable[[Item], bool], doing: str) -> Work[list[Item]]:
    answers = yield from for_each(items, is_wanted, doing)
    return list(compress(items, answers))
