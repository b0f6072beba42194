"""How a radio call was understood, for the preview to show: who, what, when and where."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from gm_companion.campaign.records import Anyone, Person
from gm_companion.language.call import Call
from gm_companion.language.command import Command
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.blows import Blows, MoreCalls, RadioCall
from gm_companion.language.kinds.when import When
from gm_companion.language.words import Words
from gm_companion.rules.text import listed

RADIO_CALLS = frozenset(
    (
        *("hit", "down", "dying", "dead", "spare", "heal", "resist", "place", "bind", "cauterise"),
        *("use", "rest", "stop", "spend", "restore", "burn", "amend", "void", "retime", "reassign"),
        *("halt", "go", "scene", "timer", "extend", "cancel"),
    )
)
MOST_NAMED = 4


class Understood(NamedTuple):
    """One part of a call, in words. Each is empty where there is nothing to say."""

    who: str
    what: str
    when: str = ""  # Empty for now.
    where: str = ""
    people: tuple[str, ...] = ()  # The ids of `who`.

    @property
    def texts(self) -> list[str]:
        return list(filter(None, (self.who, self.what, self.when, self.where)))

    def __str__(self) -> str:
        return " · ".join(self.texts)


def shorthand_of(call: Call, command: Command[...], values: Sequence[Any]) -> str:
    """The shortest line for a radio call, and nothing for any other command."""
    if command.name not in RADIO_CALLS:
        return ""
    return command.spell(Reading(call, Words("", [])), values).removeprefix("hit ").replace(" ; ", "; ")


def understand(call: Call, command: Command[...], values: Sequence[Any]) -> list[Understood]:
    """The parts of a radio call, and none for any other command."""
    if command.name not in RADIO_CALLS:
        return []
    where = dict(zip(command.parameters, values, strict=True)).get("where") or ""
    people: list[Anyone] = []
    radio_calls: list[RadioCall] = []
    what = [command.name.capitalize()]
    when = ""
    for parameter, argument, value in zip(command.parameters, command.arguments, values, strict=True):
        if not value or parameter == "where":
            continue
        if isinstance(argument, Blows):
            radio_calls.append((people, value))  # type: ignore[arg-type]
        elif isinstance(argument, MoreCalls):
            radio_calls += value
        elif isinstance(argument, When):
            when = _when(call, value)
        elif _people_in(value) and not people:
            people = _people_in(value)
        else:
            what.append(_in_words(call, argument, value))
    if radio_calls:
        return list(_wounds(call, radio_calls, where))
    return [_about(people, " ".join(what), when, where)]


def with_places_joined(parts: Sequence[Understood]) -> tuple[Understood, ...]:
    """A `place` for the people of an earlier part is where that part happened."""
    joined: list[Understood] = []
    for part in parts:
        theirs = [index for index, each in enumerate(joined) if each.people == part.people and not each.where]
        if part.what == "Place" and part.where and theirs:
            joined[theirs[-1]] = joined[theirs[-1]]._replace(where=part.where)
        else:
            joined.append(part)
    return tuple(joined)


def told_apart(readings: Sequence[Sequence[Understood]]) -> list[str]:
    """Each reading of a line in words, less what they all say: `23 Rose Thorn` and `24 Rose Ashby`."""
    said = [[text for part in with_places_joined(parts) for text in part.texts] for parts in readings]
    brief = [[text for text in texts if not all(text in other for other in said)] for texts in said]
    if not all(brief):
        brief = said
    return [" · ".join(texts) for texts in brief]


def _wounds(call: Call, radio_calls: list[RadioCall], where: str) -> Iterator[Understood]:
    for people, reports in radio_calls:
        for at, together in groupby(reports, key=lambda report: report.at):
            yield _about(people, ", ".join(str(report.blow) for report in together), _when(call, at), where)


def _about(people: Sequence[Anyone], what: str, when: str, where: str) -> Understood:
    return Understood(_named(people), what, when, where, tuple(person.id for person in people))


def _named(people: Sequence[Anyone]) -> str:
    return listed([f"{person.number} {person.name}" for person in people], most=MOST_NAMED)


def _people_in(value: Any) -> list[Anyone]:
    several = value if isinstance(value, list) else [value]
    return [each for each in several if isinstance(each, Person)]


def _when(call: Call, value: int | tuple[int, int | None] | None) -> str:
    instants = value if isinstance(value, tuple) else (value,)
    return " to ".join(call.present.moment.watch(at) for at in instants if at is not None and at < call.now)


def _in_words(call: Call, argument: Argument, value: Any) -> str:
    """As it is typed, but with people named and no quotes."""
    spelt = argument.spell(Reading(call, Words("", [])), value)
    if people := _people_in(value):
        keyword, _, _ = spelt.rpartition(" ")
        return f"{keyword} {_named(people)}".strip()
    return spelt.replace('"', "")
