"""Hits and falls, as lines of the exact language."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, cast

from gm_companion.language.english.clauses import Clause, Senseless
from gm_companion.rules.lace.wounds import GRADE_NAMES, Blow, Location

MOST_REPEATS = 10
MOST_WITHOUT_A_PLURAL = 3  # `2 single body` may be a count, but `7 single body` is a person.


class Harm(NamedTuple):
    """A wound, or `down` or `dying`, with its WHEN. That is None until a time has been found for it."""

    what: Blow | str
    when: str | None = None


def locations_in(clause: Clause) -> list[Location]:
    """A side goes with the part after it, or else with the one before."""
    found: list[str] = []
    side = ""
    for name, value in clause.slots:
        if name == "side":
            side = value
        elif name == "part":
            found.append(_sided(side, value))
            side = ""
        elif name == "pair":
            part = found.pop()
            if part not in ("arm", "leg"):
                raise Senseless
            found += [f"left-{part}", f"right-{part}"]
    if side and found:
        found[-1] = _sided(side, found[-1])
    return cast(list[Location], found)


def _sided(side: str, part: str) -> str:
    if side and part in ("arm", "leg"):
        return f"{side}-{part}"
    return part


def _wounds_of(clause: Clause) -> tuple[Clause, list[Clause]]:
    """What comes before the wounds, and each of them. They must agree with any `hit twice` or `two down`."""
    lead, *wounds = clause.split("wound")
    if lead.has("tally") and lead.get("tally") != (str(len(clause.who)),):
        raise Senseless
    if clause.has("has") and any(isinstance(grade, int) for grade in clause.all("grade")):
        raise Senseless  # `17 has 1 arm`.
    if not clause.has("expected"):
        return lead, wounds
    expected = int(clause.get("expected"))
    if len(wounds) == 1 and not wounds[0].has("count"):
        wounds = [wounds[0].adding(("count", expected))]
    if sum(len(_blows(wound)) for wound in wounds if not wound.has("state")) != expected:
        raise Senseless
    return lead, wounds


def blows_in(clause: Clause) -> list[Blow]:
    return [blow for wound in _wounds_of(clause)[1] for blow in _blows(wound) if isinstance(blow, Blow)]


def hit_lines(clause: Clause) -> Iterator[list[str]]:
    """Each thing that the call could mean."""
    lead, wounds = _wounds_of(clause)
    for located in _with_locations(wounds):
        for harms in _with_times(lead, wounds, located):
            yield _lines(clause.whom, harms)


def doubt_about_hit(clause: Clause) -> str:
    """Why the call is only offered, if it is."""
    lead, wounds = _wounds_of(clause)
    if clause.has("already") and not clause.has("state"):
        return "Is that a new hit, or one that is on record already?"
    if clause.has("new_place") and any(wound.has("grade") and not wound.has("part") for wound in wounds):
        return f"Is “{clause.get('where')}” where they are, or where they were hit?"
    if clause.has("had") and clause.has("where") and not clause.has("part", "code"):
        return "Is that a wound, or a drink?"
    if clause.has("unplaced"):
        return "Is that one wound, or all that they have lost?"
    if clause.has("past") and not any(clause.all("when")):
        return "That says how they were, and not when."
    if clause.has("again") and clause.has("other"):
        return "It isn't clear who the second part is about."
    if len(clause.who) > 1 and not clause.has("each") and len(blows_in(clause)) > 1:
        return "Is that for each of them, or between them?"
    if wounds[0].has("figure") and not wounds[0].has("plural") and not lead.has("verb", "dealt"):
        return f"Is “{wounds[0].get('count')}” another casualty, or how many wounds?"
    for wound in wounds:
        if len(locations_in(wound)) > 1 and not wound.has("plural", "count", "pair", "another"):
            return "Is that one wound, or one in each place?"
        if wound.has("plural") and len(_blows(wound)) == 1 and len(clause.who) == 1:
            raise Senseless
    return ""


def _blows(wound: Clause) -> list[Blow | str]:
    if wound.has("state"):
        return [wound.get("state")]
    count = int(wound.get("count") or 1)
    if wound.get("count") == 0 or count > MOST_REPEATS:
        raise Senseless
    if wound.has("figure") and count > MOST_WITHOUT_A_PLURAL and not wound.has("plural"):
        raise Senseless
    if wound.has("code"):
        return [wound.get("code")] * count
    grade = int(wound.get("grade"))
    locations = locations_in(wound) or ["unknown"]
    if not 1 <= grade <= len(GRADE_NAMES) or (len(locations) > 1 and count not in (1, len(locations))):
        raise Senseless
    if len(locations) == 1:
        locations *= count
    return [Blow(grade, location) for location in locations]


def _with_locations(wounds: list[Clause]) -> Iterator[list[list[Blow | str]]]:
    """In `a single and a double to the body`, the single may be to the body too."""
    blows = [_blows(wound) for wound in wounds]
    *earlier, last = wounds
    locations = locations_in(last)
    unplaced = [wound for wound in earlier if wound.has("grade") and not wound.has("part")]
    if not (unplaced and last.has("all_there")):
        yield blows
    if unplaced and len(locations) == 1:
        yield [_blows(wound.adding(("part", locations[0])) if wound in unplaced else wound) for wound in wounds]


def _with_times(lead: Clause, wounds: list[Clause], blows: list[list[Blow | str]]) -> Iterator[list[Harm]]:
    """A time covers the wounds before it. Those after the last time may share it, or have happened just now."""
    harms: list[Harm] = []
    when = None
    for wound, its_blows in zip(wounds, blows, strict=True):
        harms += map(Harm, its_blows)
        if wound.has("when"):
            when = wound.when
            harms = _dated(harms, when)
    if lead.has("when"):
        if lead.when and when and len(wounds) == 1:
            raise Senseless
        yield _dated(harms, lead.when)
        return
    yield _dated(harms, "")
    if when:
        yield _dated(harms, when)


def _dated(harms: list[Harm], when: str) -> list[Harm]:
    return [harm._replace(when=when) if harm.when is None else harm for harm in harms]


def _lines(whom: str, harms: list[Harm]) -> list[str]:
    wounds = [harm for harm in harms if harm.what != "dying"]
    words = []
    for when, together in groupby(wounds, key=lambda harm: harm.when):
        words += [spelt(harm.what) for harm in together]
        words.append(when or "now")
    lines = []
    if words:
        lines.append(" ".join([whom, *words]).removesuffix(" now"))
    return lines + [f"dying {whom} {harm.when}".strip() for harm in harms if harm.what == "dying"]


def spelt(what: Blow | str) -> str:
    """A grade with no place is a word, since a bare number could be taken for a person."""
    if isinstance(what, str):
        return what
    if what.location == "unknown":
        return str(what).lower()
    return what.code
