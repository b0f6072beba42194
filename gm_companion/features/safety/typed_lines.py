"""A line that was refused may hold a safety note, so it is kept out of every file as the note would have been."""

import re

from gm_companion.language.english.slips import one_slip_from

_SAFETY_AND_MORE = re.compile(r"\bsafety\W+\w", re.IGNORECASE)  # As in `17 3b; safety 17 Asthma`, or `safety=Asthma`.


def may_hold_a_note(line: str) -> bool:
    if _SAFETY_AND_MORE.search(line):
        return True
    return any(word == "safety" or one_slip_from(word, ["safety"]) for word in line.casefold().split()[:2])


def for_the_log(line: str) -> str:
    if may_hold_a_note(line):
        return "safety"
    return line[:200]
