"""Finding every way in which a line fits `resources/english/grammar.txt`, which explains its own notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gm_companion.resources import resource_path
from gm_companion.rules.refusal import Refusal

MOST_STEPS = 40_000  # Over ten times what a line of three calls takes.

Slot = tuple[str, Any]  # A name from the grammar, and the value that was kept under it.
Slots = tuple[Slot, ...]
Match = tuple[int, Slots]  # Where it ends, and what it has kept.
Phrases = dict[str, list[tuple[int, Any]]]  # Those that start at one word, by kind: where each ends, and its value.


@dataclass
class Node:
    """A piece of a rule. Its `form` is the notation's mark for it, or `phrase` or `sequence`."""

    form: str
    name: str = ""
    parts: tuple["Node", ...] = ()

    @cached_property
    def may_be_empty(self) -> bool:
        if self.form == "<":
            return rules()[self.name].may_be_empty
        if self.form in ("sequence", ":"):
            return all(part.may_be_empty for part in self.parts)
        if self.form == "|":
            return any(part.may_be_empty for part in self.parts)
        return self.form != "phrase"

    @cached_property
    def needs(self) -> frozenset[str]:
        """The kinds of phrase that it can't match without."""
        if self.form == "phrase":
            return frozenset([self.name])
        if self.form == "<":
            return rules()[self.name].needs
        if self.form in ("sequence", ":"):
            return frozenset().union(*(part.needs for part in self.parts))
        if self.form == "|":
            return frozenset.intersection(*(part.needs for part in self.parts))
        return frozenset()

    @cached_property
    def starts(self) -> frozenset[str]:
        """The kinds of phrase that it can start with. A node that can't fit is never tried."""
        if self.form == "phrase":
            return frozenset([self.name])
        if self.form == "<":
            return rules()[self.name].starts
        kinds: set[str] = set()
        for part in self.parts:
            kinds |= part.starts
            if self.form == "sequence" and not part.may_be_empty:
                break
        return frozenset(kinds)


@cache
def rules() -> dict[str, Node]:
    text = re.sub(r"(?m)^#.*", "", resource_path("english", "grammar.txt").read_text("utf-8"))
    _, *pieces = re.split(r"(?m)^(\w+) = ", text)
    bodies = [re.findall(r"[][(){}|&!]|\w+:|[^][(){}|\s]+", body) for body in pieces[1::2]]
    return {name: _choice(body[::-1]) for name, body in zip(pieces[::2], bodies, strict=True)}


def _phrases_in(node: Node) -> Iterator[str]:
    if node.form == "phrase":
        yield node.name
    for part in node.parts:
        yield from _phrases_in(part)


def grammar_words() -> set[str]:
    """Those that the grammar spells out."""
    return {name for rule in rules().values() for name in _phrases_in(rule) if name.islower()}


def _choice(marks: list[str]) -> Node:
    """`marks` is the rest of a rule, last first. This takes them up to a closing bracket."""
    options: list[list[Node]] = [[]]
    while marks and (mark := marks.pop()) not in ("]", ")", "}"):
        if mark == "|":
            options.append([])
        else:
            options[-1].append(_node(mark, marks))
    return _of_several("|", [_of_several("sequence", option) for option in options])


def _of_several(form: str, parts: list[Node]) -> Node:
    if len(parts) == 1:
        return parts[0]
    return Node(form, parts=tuple(parts))


def _node(mark: str, marks: list[str]) -> Node:
    if mark == "(":
        return _choice(marks)
    if mark in ("[", "{"):
        return Node(mark, parts=(_choice(marks),))
    if mark[-1] in ":&!":
        return Node(mark[-1], mark[:-1], (_node(marks.pop(), marks),))
    if mark[0] in "<@":
        return Node(mark[0], mark[1:].removesuffix(">"))
    return Node("phrase", mark)


class TooTangled(Refusal):
    def __init__(self) -> None:
        super().__init__("That line can be read in too many ways. Give each call a line of its own.")


class Parser:
    """One line's parse. `phrases` has those that start at each word, and none for the end of the line."""

    def __init__(self, phrases: Sequence[Phrases]) -> None:
        self._phrases = phrases
        self._rules = rules()
        self._known: dict[tuple[str, int], list[Match]] = {}
        self._kinds = {kind for found in phrases for kind in found}
        self._steps = 0
        self.furthest = 0  # The first word that no rule got past.

    def parses(self, rule: str) -> list[Slots]:
        """The ways in which the whole line fits this rule."""
        end = len(self._phrases) - 1
        return [slots for at, slots in self._rule(rule, 0) if at == end]

    def _rule(self, name: str, at: int) -> list[Match]:
        if (name, at) not in self._known:
            self._known[name, at] = list(dict.fromkeys(self._matches(self._rules[name], at)))
        return self._known[name, at]

    def _matches(self, node: Node, at: int) -> list[Match]:
        if not node.may_be_empty and node.starts.isdisjoint(self._phrases[at]):
            return []
        form = node.form
        name = node.name
        parts = node.parts
        if form == "phrase":
            return [(end, ()) for end, _ in self._phrases_of(name, at)]
        if form == "<":
            return self._rule(name, at)
        if form == "sequence":
            return self._sequence(parts, at)
        if form == "|":
            return [match for part in parts if part.needs <= self._kinds for match in self._matches(part, at)]
        if form == "[":
            return [(at, ()), *self._matches(parts[0], at)]
        if form == "{":
            return self._repeated(parts[0], at)
        if form == ":":
            return self._kept(name, parts[0], at)
        if form == "@":
            slot, _, value = name.partition("=")
            return [(at, ((slot, value),))]
        comes_next = parts[0].name in self._phrases[at]
        if comes_next == (form == "&"):
            return [(at, ())]
        return []

    def _phrases_of(self, kind: str, at: int) -> Sequence[tuple[int, Any]]:
        found = self._phrases[at].get(kind, ())
        for end, _ in found:
            self.furthest = max(self.furthest, end)
        return found

    def _sequence(self, parts: tuple[Node, ...], at: int) -> list[Match]:
        matches = self._matches(parts[0], at)
        for part in parts[1:]:
            if not matches:
                return []
            if part.form == "[" and not part.parts[0].needs <= self._kinds:
                continue
            matches = self._followed_by(matches, part)
        return matches

    def _followed_by(self, matches: list[Match], node: Node) -> list[Match]:
        longer: dict[Match, None] = {}
        starting_at: dict[int, list[Match]] = {}
        for middle, slots in matches:
            if middle not in starting_at:
                starting_at[middle] = self._matches(node, middle)
            following = starting_at[middle]
            self._steps += 1 + len(following)
            if self._steps > MOST_STEPS:
                raise TooTangled
            for end, more in following:
                longer[end, slots + more] = None
        return list(longer)

    def _repeated(self, node: Node, at: int) -> list[Match]:
        matches: list[Match] = []
        latest: list[Match] = [(at, ())]
        while latest:
            matches += latest
            latest = self._followed_by(latest, node)
        return matches

    def _kept(self, slot: str, node: Node, at: int) -> list[Match]:
        """Before a rule, it renames all that the rule keeps."""
        if node.form == "phrase":
            return [(end, ((slot, value),)) for end, value in self._phrases_of(node.name, at)]
        return [(end, tuple((slot, value) for _, value in slots)) for end, slots in self._matches(node, at)]
