"""Searching and editing a world of 5,000 entries, with a cast of 500. Times are of the processor."""

import tempfile
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from time import thread_time

from gm_companion.campaign.records import Title
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign
from gm_companion.ui.launch import collect_garbage_seldom
from tests.benchmarks.figure import Figure, percentile

ENTRIES, CAST, VOCABULARY, WORDS_AN_ENTRY = 5000, 500, 30_000, 80
_PHRASES = ("constantinopel", "the war in the germanic", "xqzzykplorb", "first aid", "a e", "zenda strelsau")


def _written(chance: Random) -> tuple[str, list[str]]:
    """Made-up words with the frequencies of real ones, some of them accented."""
    syllables = [a + b for a in ("", *"bcdfghklmnprstvz", "st", "ch") for b in (*"aeiou", "an", "er", "é")]
    words = list(
        dict.fromkeys("".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(VOCABULARY * 2))
    )
    words = words[:VOCABULARY]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    names = [f"{word.title()} {chance.choice(words).title()}" for word in chance.sample(words, ENTRIES + CAST)]
    blocks = [f'[[characters]]\nname = "{name}"\nhomeland = "{chance.choice(names)}"' for name in names[ENTRIES:]]
    for number, name in enumerate(names[:ENTRIES]):
        text = " ".join(chance.choices(words, cum_weights=weights, k=WORDS_AN_ENTRY))
        first, second, third = chance.sample(names[:ENTRIES], 3)
        blocks.append(
            f'[[world]]\nid = "n{number}"\nname = "{name}"\nkind = "{("place", "person", "faction")[number % 3]}"\n'
            f'text = "{text} [[{first}]], [[{second}]]"\nlinks = [{{ type = "see-also", to = "{third}" }}]'
        )
    slipped = [name[:2] + name[3:] for name in names[:4]]
    return "\n".join(["", *blocks, ""]), [*_PHRASES, *names[4:8], *slipped, " ".join(words[:3])]


def _ms(work: Callable[[], object]) -> float:
    start = thread_time()
    work()
    return (thread_time() - start) * 1000


def _steps(steps: Iterator[object]) -> list[float]:
    times, last = [], thread_time()
    for _ in steps:
        times.append((thread_time() - last) * 1000)
        last = thread_time()
    return times


def figures() -> Iterator[Figure]:
    from gm_companion.campaign.queries.world import overlay
    from gm_companion.features.reference.finder import Finder

    text, phrases = _written(Random(5))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.toml")
        create_campaign(path, Title("Large"))
        path.write_text(path.read_text("utf-8") + text, "utf-8")
        with Session(path, DrivenClock(1_900_000_000_000), live=True) as session:
            finder = Finder()
            collect_garbage_seldom()  # As the window does.
            overlay()  # The shipped world, which is the same whatever the campaign.

            def find(typed: str) -> None:
                for _ in finder.catching_up(session.campaign):
                    pass
                finder.find(session.campaign, typed)

            steps = _steps(finder.catching_up(session.campaign))
            yield Figure("Search, 5,000 entries: reading them all, between keys", sum(steps), "ms")
            yield Figure("Search, 5,000 entries: longest step of that", max(steps), "ms", 50)
            typed = [phrase[:end] for phrase in phrases for end in range(1, len(phrase) + 1)]
            keys = [_ms(lambda text=text: find(text)) for text in typed]
            yield Figure("Search, 5,000 entries: a keystroke, median", percentile(keys, 50), "ms", 16)
            yield Figure("Search, 5,000 entries: a keystroke, worst", max(keys), "ms", 16)
            edits, afterwards = [], []
            for number in range(9):
                edits.append(_ms(lambda number=number: session.run(f"world write own:n{number} More of [[Zenda]].")))
                afterwards.append(_ms(lambda: find("more")))
            yield Figure("World, 5,000 entries: an edit, median", percentile(edits, 50), "ms", 50)
            yield Figure(
                "Search, 5,000 entries: the first keystroke after an edit", percentile(afterwards, 50), "ms", 16
            )
