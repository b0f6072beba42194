"""One state of a campaign. It never changes: applying changes gives another, which shares all that it can."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

from gm_companion.campaign.conditions import Conditions
from gm_companion.campaign.fold import BEGINNING, END, REPLAYING, Calendar
from gm_companion.campaign.play_clock import Clocks
from gm_companion.campaign.records import (
    TABLES,
    Alarms,
    Anchor,
    Anyone,
    Change,
    Character,
    Focus,
    Order,
    Person,
    Record,
    Rule,
    Sheet_co,
    Timer,
    Title,
    address,
    entered,
    order,
    plays,
)
from gm_companion.campaign.tables.baselines import Baseline, Seal, TimerStart
from gm_companion.campaign.tables.cues import Firing
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.campaign.work import Work, completed, for_each
from gm_companion.rules.clock import GAME, WATCH, Clock
from gm_companion.rules.house import HouseRules, house_rule
from gm_companion.rules.initiative import Board
from gm_companion.rules.lace import sheet as lace
from gm_companion.rules.lace.afflictions import affliction_id
from gm_companion.rules.lace.facts import AnyFact

# Values worked out from some tables, which outlive a change to any other.
_WORKED_OUT_FROM = {
    "clocks": {"clock", "scenes", "seal"},
    "calendar": {"clock", "scenes", "rules", "seal"},
    "sealed_starts": {"seal"},
    "rules": {"rules"},
    "rule_changes": {"rules"},
    "everyone": {"characters"},
    "cast": {"characters"},
    "characters": {"characters"},
}
_WORTH_FOLLOWING = 5000  # Changes. For more, folding afresh is quicker.
_NUMBER = attrgetter("number")


class Campaign:
    def __init__(self, tables: Mapping[str, Mapping[str, Any]]) -> None:
        self.tables = tables
        self.people: Mapping[str, Anyone] = tables["characters"]
        self.facts: Mapping[str, AnyFact] = tables["facts"]
        self.timers: Mapping[str, Timer] = tables["timers"]
        self.scenes: Mapping[str, Scene] = tables["scenes"]
        self.title: Title = tables["campaign"]["campaign"]
        self.board: Board = tables["initiative"].get("initiative", Board())
        self.focus: Focus = tables["duel"].get("duel", Focus())
        self.alarms: Alarms = tables["alarms"].get("alarms", Alarms())
        self.baselines: Mapping[str, Baseline] = tables["baselines"]
        self.seal: Seal | None = tables["seal"].get("seal")
        self.horizon: Order = BEGINNING  # Facts up to here are sealed.
        if self.seal:
            self.horizon = (self.seal.at, *entered(self.seal.last))

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Campaign":
        tables: dict[str, dict[str, Record]] = {name: {} for name in TABLES}
        for record in records:
            table, record_id = address(record)
            tables[table][record_id] = record
        return cls(tables)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and self.tables == other.tables

    def applied(self, changes: Sequence[Change]) -> "Campaign":
        touched = {name: dict(self.tables[name]) for name in {change.table for change in changes}}
        actual = []
        for change in changes:
            table = touched[change.table]
            before = table.get(change.id)
            actual.append(change if change.before is before else change._replace(before=before))
            if change.after is None:
                table.pop(change.id, None)
            else:
                table[change.id] = change.after
        new = Campaign({**self.tables, **touched})
        new._inherit(self, actual, set(touched))
        return new

    def _inherit(self, before: "Campaign", changes: Sequence[Change], touched: set[str]) -> None:
        """Take over whatever the state before had worked out, as far as these changes leave it true."""
        known = vars(before)
        for name, sources in _WORKED_OUT_FROM.items():
            if name in known and sources.isdisjoint(touched):
                setattr(self, name, known[name])
        if "everyone" in known and "characters" in touched:
            self._carry_lists(before, [change for change in changes if change.table == "characters"])
        if len(changes) > _WORTH_FOLLOWING or not touched.isdisjoint(("seal", "baselines")):
            return
        if "conditions" in known and not self._strays(changes):
            self.facts_of = before.facts_of
            if "facts" in touched:
                self.facts_of = _indexed(before.facts_of, changes)
            self.conditions = before.conditions.after(changes, self)

    def _strays(self, changes: Sequence[Change]) -> bool:
        """A scene has come or gone, and records that these changes leave alone refer to it."""
        scenes = {each.id for each in changes if each.table == "scenes" and not (each.before and each.after)}
        if not scenes:
            return False
        changed = {each.id for each in changes}
        records = (record for name in ("facts", "clock", "baselines") for record in self.tables[name].values())
        return any(getattr(record, "scene", None) in scenes and record.id not in changed for record in records)

    def _carry_lists(self, before: "Campaign", changes: Sequence[Change]) -> None:
        """A change to one sheet leaves everyone in their places, so there is no need to sort them all again."""
        old = changes[0].before
        new = changes[0].after
        if len(changes) > 1 or not (isinstance(old, Person) and isinstance(new, Person)) or old.removed or new.removed:
            return
        if old.number == new.number and plays(old, lace.Sheet) and plays(new, lace.Sheet):
            self.everyone = list(before.everyone)
            self.cast = list(before.cast)
            self.everyone[bisect_left(self.everyone, new.number, key=_NUMBER)] = new
            self.cast[bisect_left(self.cast, new.number, key=_NUMBER)] = new
            self.characters = {**before.characters, new.id: new}

    @cached_property
    def everyone(self) -> list[Anyone]:
        """Of every game, in order of number."""
        return sorted((person for person in self.people.values() if not person.removed), key=_NUMBER)

    def playing(self, game: type[Sheet_co]) -> list[Person[Sheet_co]]:
        return [person for person in self.everyone if plays(person, game)]

    @cached_property
    def cast(self) -> list[Character]:
        """Those who play Lace & Steel, whose wounds run against the clock."""
        return self.playing(lace.Sheet)

    @cached_property
    def characters(self) -> Mapping[str, Character]:
        """The same by id, with any who were removed."""
        return {key: person for key, person in self.people.items() if plays(person, lace.Sheet)}

    @cached_property
    def clocks(self) -> Clocks:
        return Clocks(self.tables["clock"].values(), self.scenes, self.seal.shift if self.seal else 0)

    @cached_property
    def rule_changes(self) -> list[Rule]:
        return sorted(self.tables["rules"].values(), key=order)

    @cached_property
    def rules(self) -> HouseRules:
        """Those in force now."""
        rules = HouseRules()
        for change in self.rule_changes:
            rules = house_rule(change.name).changed(rules, change.value)
        return rules

    @cached_property
    def facts_of(self) -> Mapping[str, tuple[AnyFact, ...]]:
        """By character: their own facts, and those that name them as medic or foe."""
        return completed(self._indexing_facts())

    def _indexing_facts(self) -> Work[Mapping[str, tuple[AnyFact, ...]]]:
        index: dict[str, list[AnyFact]] = {}

        def add(fact: AnyFact) -> None:
            for party in set(fact.parties):
                index.setdefault(party, []).append(fact)

        yield from for_each(self.facts.values(), add, REPLAYING)
        return {party: tuple(facts) for party, facts in index.items()}

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.clocks, self.rule_changes, self.horizon)

    @cached_property
    def conditions(self) -> Conditions:
        return completed(Conditions.of(self))

    def folding(self) -> Work[None]:
        """Work out `conditions` beforehand, a little at a time."""
        if "facts_of" not in vars(self):
            self.facts_of = yield from self._indexing_facts()
        if "conditions" not in vars(self):
            self.conditions = yield from Conditions.of(self)

    def anchor_on(self, laptop: str) -> Anchor | None:
        """The one in force there."""
        anchors = [anchor for anchor in self.tables["anchors"].values() if anchor.only_on in ("", laptop)]
        return max(anchors, key=lambda anchor: (anchor.at, len(anchor.id), anchor.id), default=None)

    @cached_property
    def sealed_starts(self) -> Mapping[tuple[str, int], TimerStart]:
        if not self.seal:
            return {}
        return {(start.id, start.when): start for start in self.seal.timers}

    def timer_start(self, timer: Timer | Firing) -> int:
        """On its own clock, which showed the game's time then."""
        sealed = self.sealed_starts.get((timer.id, timer.at))
        return sealed.play if sealed else self.clocks.play(GAME, order(timer))

    def timer_clock(self, timer: Timer, until: Order = END) -> Clock:
        """The one that it is on, after all its moves, or those up to some point."""
        if timer.real:
            return WATCH
        clocks = self.clocks
        if sealed := self.sealed_starts.get((timer.id, timer.at)):
            begins = self.horizon
            clock = clocks.set_to(clocks.play(GAME, begins) - sealed.behind, sealed.scene, begins)
        else:
            begins = order(timer)
            clock = clocks.set_to(clocks.play(GAME, begins), timer.scene, begins)
        for move in clocks.timer_moves:
            if move.timer == timer.id and order(move) <= until:
                position = max(begins, order(move))
                clock = clocks.set_to(clocks.play(clock, position), move.scene, position)
        return clock

    def struck_at(self, character_id: str, wound_id: str) -> int:
        """On the timeline, whether or not the hit has been sealed. For harm, it is when the affliction was given."""
        cause = affliction_id(wound_id)
        if fact := self.facts.get(cause):
            return fact.at
        old = self.baselines[character_id]
        afflictions = (affliction.when for affliction in old.afflictions if affliction.id == cause)
        wounds = (wound.when for wound in reversed(old.wounds) if affliction_id(wound.id) == cause)
        return next(chain(afflictions, wounds))

    def name_of(self, character_id: str | None) -> str:
        character = self.people.get(character_id or "")
        return character.name if character else "someone"


def _indexed(index: Mapping[str, tuple[AnyFact, ...]], changes: Sequence[Change]) -> dict[str, tuple[AnyFact, ...]]:
    new = dict(index)
    for change in changes:
        if isinstance(change.before, AnyFact):
            for party in set(change.before.parties):
                new[party] = tuple(fact for fact in new[party] if fact.id != change.id)
        if isinstance(change.after, AnyFact):
            for party in set(change.after.parties):
                new[party] = (*new.get(party, ()), change.after)
    return new
