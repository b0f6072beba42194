"""The views that phones are sent. The session's thread builds each once for them all, and never alters it."""

import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.records import Character
from gm_companion.features.public.screen import public
from gm_companion.phones.calls import own_calls
from gm_companion.phones.field import Countdown, Pace, character_row, clock_setting, scene_rows
from gm_companion.phones.next_step import NextStep
from gm_companion.phones.veil import shown
from gm_companion.rules.clock import GAME, Clock
from gm_companion.rules.lace.condition import Condition
from gm_companion.session.session import Session


class Row(NamedTuple):
    """One character's."""

    since: int  # The number of the view in which it last changed.
    sources: tuple[object, ...]
    data: dict[str, Any]


class FieldView(NamedTuple):
    series: str  # A new one starts whenever somebody leaves the cast, since a list of changes can't say that.
    number: int
    rows: dict[str, Row]
    shared: dict[str, Any]
    plan: dict[str, Any] | None
    own: dict[str, dict[str, Any]]  # By referee.

    @property
    def version(self) -> str:
        return f"{self.series}.{self.number}"

    def number_of(self, version: str) -> int:
        """0 for one that is not an earlier view of this series."""
        series, _, number = version.partition(".")
        if series != self.series or not number.isdecimal() or len(number) > 12 or int(number) > self.number:
            return 0
        return int(number)

    def characters_since(self, number: int, real: int) -> msgspec.Raw:
        return msgspec.Raw(encoded([row.data for row in self.rows.values() if row.since > number], real))


class PublicView(NamedTuple):
    version: str  # It changes only when the body does, or it would show that something hidden is going on.
    body: bytes


def encoded(data: object, real: int) -> bytes:
    """As JSON, with each countdown as its seconds from that moment."""

    def seconds(countdown: Countdown) -> float:
        return countdown.seconds_at(real)

    return msgspec.json.encode(data, enc_hook=seconds)


def _new_name() -> str:
    return secrets.token_hex(6)


def _condition(present: Present, character: Character, who: Condition) -> Condition:
    return who


class Views:
    """The latest of each, which any thread may read."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._conditions = Remembered(_condition)
        self._plan_is_new = False
        self._game_setting: tuple[int, int] | None = None
        self.field = FieldView(_new_name(), 0, {}, {}, None, {})
        self.public = PublicView("", b"")

    @property
    def anyone_in_danger(self) -> bool:
        return any(row.data["death_in"] and not row.data["fallen"] for row in self.field.rows.values())

    def note_a_new_plan(self) -> None:
        self._plan_is_new = True

    def refresh(self, referees: Iterable[str], next_step: NextStep) -> bool:
        """Says whether either has changed."""
        before = (self.field.version, self.public.version)
        present = self._session.present()
        self._refresh_field(present, referees, next_step)
        body = msgspec.json.encode(public(present, self._session.history))
        if body != self.public.body:
            self.public = PublicView(_new_name(), body)
        return before != (self.field.version, self.public.version)

    def _refresh_field(self, present: Present, referees: Iterable[str], next_step: NextStep) -> None:
        session = self._session
        old = self.field
        pace = Pace(session.timeline.real(), session.timeline.speed)
        rows = self._rows(present, pace)
        series = old.series if old.rows.keys() <= rows.keys() else _new_name()
        shared = {
            "campaign": shown(present.campaign.title.name),
            "halted": present.halted,
            "speed": pace.speed,
            "scenes": scene_rows(present, session.history),
        }
        own = {name: own_calls(session, name) for name in referees}
        game_setting = clock_setting(present, pace, GAME)
        has_moved = any(row.since > old.number for row in rows.values())
        if has_moved or series != old.series or game_setting != self._game_setting:
            next_step.outdate()
        elif (shared, own) == (old.shared, old.own) and not self._plan_is_new:
            return
        self._game_setting = game_setting
        self._plan_is_new = False
        self.field = FieldView(series, old.number + 1, rows, shared, next_step.row(present, pace), own)

    def _rows(self, present: Present, pace: Pace) -> dict[str, Row]:
        """Only those that have changed are built again."""
        campaign = present.campaign
        doubted = in_doubt(campaign)
        common = (catalogue_of(campaign), campaign.tables["rules"])
        settings: dict[Clock, tuple[int, int]] = {}
        rows = {}
        for character, who in zip(campaign.cast, self._conditions.each(present, campaign.cast), strict=True):
            if who.clock not in settings:
                settings[who.clock] = clock_setting(present, pace, who.clock)
            sources = (character, who, settings[who.clock], character.id in doubted, common)
            rows[character.id] = self._row(present, pace, character, sources, character.id in doubted)
        return rows

    def _row(self, present: Present, pace: Pace, who: Character, sources: tuple[object, ...], doubted: bool) -> Row:
        known = self.field.rows.get(who.id)
        if known and known.sources == sources:
            return known
        return Row(self.field.number + 1, sources, character_row(present, pace, who, doubted))
