"""Long work as a generator, which pauses now and then to say how far it has got.

A script runs it straight through. The window lets keys, alarms and other calls in at each pause, so whatever is
changeable may have changed after a `yield`. Work with little to do never pauses.
"""

from collections.abc import Callable, Collection, Generator
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

STRIDE = 100  # Items between pauses.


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


def for_each(items: Collection[Item], do: Callable[[Item], Result], doing: str) -> Work[list[Result]]:
    results = []
    for done, item in enumerate(items, 1):
        results.append(do(item))
        if done % STRIDE == 0:
            yield Progress(doing, done, len(items))
    return results
