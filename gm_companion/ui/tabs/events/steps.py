"""Burned Ties, XP and recovery: choices that are only noted, until the last step makes a command of them."""

from functools import partial

import msgspec

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.events import visit_words
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.schedule import current_event, visits
from gm_companion.campaign.records import Anyone
from gm_companion.features.events.loose_ends import (
    BurnedTie,
    ailing,
    ailments,
    burned_ties,
    earners,
    is_crew,
    lost_limbs,
)
from gm_companion.features.events.settlements import BURNED, MOST_XP, RESTORE, TieRuling
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.tick_list import TickList, who_words
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin
from gm_companion.ui.widgets.table import Rows


class Choices(msgspec.Struct):
    """All that has been chosen for one event's end."""

    event: str
    cancel_timers: bool = False
    keep_duels: bool = False
    ties: list[tuple[str, str, TieRuling]] = []  # Who, which Tie, and the ruling.
    xp: int = 0
    xp_changes: dict[str, int] = {}
    no_xp: set[str] = set()
    crew: set[str] = set()
    unhealed: set[str] = set()


class Step(Page):
    def words(self) -> list[str]:
        """Its part of `event end`."""
        raise NotImplementedError

    def note_in(self, choices: Choices) -> None:
        raise NotImplementedError

    def take_up(self, choices: Choices) -> None:
        raise NotImplementedError


class TiesStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._rulings: dict[tuple[str, str], TieRuling] = {}
        columns = {"Character": 0, "Tie or Antipathy": 0, "Burned": 64, "Ruling": 0}
        self.table = Rows("Burned Ties", columns, self._cells, "Nobody alive has burned a Tie. Go on to XP.")
        give_way(self.table)
        keep_rows(self.table, 3)
        self.bonus = Spin("XP in place of the Tie", 1, MOST_XP, 2)
        self._buttons = (
            button("Restore", partial(self._rule, RESTORE), tip="It was burned for the cause"),
            button("Leave burned", partial(self._rule, BURNED), tip="It was not"),
            button(
                "Pay XP instead:", lambda: self._rule(self.bonus.number or 1), tip="It is fulfilled or laid to rest"
            ),
        )
        about = (
            "Levels that were burned for the cause are restored. A Tie that is fulfilled, or an Antipathy laid to "
            "rest, stays as it is and earns XP instead."
        )
        self.setLayout(column(label(about, tone="muted", wrap=True), flow(*self._buttons, self.bonus), self.table))
        self.bonus.valueChanged.connect(self._reprice)

    def refresh(self, changed: bool) -> None:
        if changed and (event := current_event(self.controller.present.campaign)):
            self.table.show_rows(ties := burned_ties(self.controller.present, event))
            if ties and self.table.key is None:
                self.table.pick(ties[0])
            for each in (*self._buttons, self.bonus):
                each.setEnabled(bool(ties))

    def words(self) -> list[str]:
        people, ties = self.controller.present.campaign.people, self.table.rows.keys
        ruled = ((tie, ruling) for tie in ties if (ruling := self._ruling(tie)) != RESTORE)
        return [f"{people[tie.who].number}:{quote(tie.name)}={ruling}" for tie, ruling in ruled]

    def note_in(self, choices: Choices) -> None:
        choices.ties = [(who, tie, ruling) for (who, tie), ruling in self._rulings.items()]

    def take_up(self, choices: Choices) -> None:
        self._rulings = {(who, tie): ruling for who, tie, ruling in choices.ties}

    def _ruling(self, tie: BurnedTie) -> TieRuling:
        return self._rulings.get((tie.who, tie.name), RESTORE)

    def _rule(self, ruling: TieRuling) -> None:
        if tie := self.table.key:
            self._rulings[tie.who, tie.name] = ruling
            self.table.repaint_changes()

    def _reprice(self, points: int) -> None:
        if self.table.key and isinstance(self._ruling(self.table.key), int):
            self._rule(points)

    def _cells(self, tie: BurnedTie) -> list[Cell]:
        ruling = self._ruling(tie)
        verdict = Cell(f"✔ restored to {tie.was}", "good")
        if ruling != RESTORE:
            verdict = Cell(f"stays at {tie.level}" + f", and {ruling} XP" * (ruling != BURNED), "warning")
        name = Cell(tie.name + " (Antipathy)" * tie.antipathy)
        return [
            Cell(self.controller.present.campaign.name_of(tie.who), name=True),
            name,
            Cell(f"{tie.was} → {tie.level}"),
            verdict,
        ]


class XpStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._changes: dict[str, int] = {}  # To what everyone gets.
        self._none: set[str] = set()
        self._crew: set[str] = set()  # They start with none.
        self.each = Spin("XP for everyone", 0, MOST_XP, 0)
        self.each.setKeyboardTracking(True)
        empty = "No living Lace & Steel character is checked in. Keep playing goes back to the register."
        columns = {"#": 52, "Name": 0, "Attendance": 0, "Has": 64, "Gets": 130}
        self.table = Rows("XP awards", columns, self._cells, empty)
        keep_rows(self.table)
        give_way(self.table, "Attendance")
        self._buttons = (
            button("1 more", partial(self._change, 1)),
            button("1 less", partial(self._change, -1)),
            button("None", partial(self._set_apart, True)),
            button("As everyone", partial(self._set_apart, False)),
        )
        about = label(
            "All who came get this, even late or briefly. NPCs get none unless you say.", tone="muted", wrap=True
        )
        controls = flow(label("XP for everyone"), self.each, label("and for the selected character"), *self._buttons)
        self.setLayout(column(about, controls, self.table))
        self.each.valueChanged.connect(lambda: self.table.repaint_changes())

    def refresh(self, changed: bool) -> None:
        if changed and (event := current_event(self.controller.present.campaign)):
            came = earners(self.controller.present, event)
            crew = {who.id for who in came if is_crew(who)}
            self._none, self._crew = (self._none - (self._crew - crew)) | (crew - self._crew), crew
            self.table.show_rows(ids := [who.id for who in came])
            if ids and self.table.key is None:
                self.table.pick(ids[0])
            for each in self._buttons:
                each.setEnabled(bool(ids))

    def words(self) -> list[str]:
        usual = self.each.number or 0
        groups: dict[int, list[str]] = {}
        for who in self.table.rows.keys:
            if (points := self._gets(who)) != (0 if who in self._crew else usual):
                groups.setdefault(points, []).append(str(self.controller.present.campaign.people[who].number))
        return [f"xp={usual}", *(f"{','.join(who)}={points}" for points, who in groups.items())]

    def note_in(self, choices: Choices) -> None:
        choices.xp = self.each.value()
        choices.xp_changes = dict(self._changes)
        choices.no_xp = set(self._none)
        choices.crew = set(self._crew)

    def take_up(self, choices: Choices) -> None:
        self.each.setValue(choices.xp)
        self._changes = dict(choices.xp_changes)
        self._none = set(choices.no_xp)
        self._crew = set(choices.crew)

    def _gets(self, who: str) -> int:
        return 0 if who in self._none else max(0, min(MOST_XP, self.each.value() + self._changes.get(who, 0)))

    def _change(self, by: int) -> None:
        if who := self.table.key:
            self._changes[who] = max(0, self._gets(who) + by) - self.each.value()
            self._none.discard(who)
            self.table.repaint_changes()

    def _set_apart(self, with_none: bool) -> None:
        if who := self.table.key:
            self._changes.pop(who, None)
            (self._none.add if with_none else self._none.discard)(who)
            self.table.repaint_changes()

    def _cells(self, key: str) -> list[Cell]:
        present, campaign = self.controller.present, self.controller.present.campaign
        who, event, gets = campaign.characters[key], current_event(campaign), self._gets(key)
        visit = visits(campaign, event).get(key) if event else None
        more = gets - self.each.value()
        note = f" ({abs(more)} {'more' if more > 0 else 'less'})" if more and gets else ""
        return [
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, name=True),
            Cell(visit_words(present, event, visit) or "throughout" if event and visit else "", "muted"),
            Cell(f"{xp_of(campaign, who)} XP", "muted"),
            Cell(
                f"{gets} XP{note}" if gets else "none" + " (NPC)" * (key in self._crew),
                "warning" if more else "",
                bold=True,
            ),
        ]


class RecoveryStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._unhealed: set[str] = set()
        empty = "Nobody has anything to recover from."
        self.table = TickList(controller, "Who recovers", {"Recovers from": 0, "Stays": 110}, self._cells, empty)
        keep_rows(self.table)
        give_way(self.table, "#")
        about = (
            "Those who are ticked get back all their HP, Fatigue and Drive. Lost limbs and deaths stay. "
            "Untick anyone who should begin the next event as they are."
        )
        choices = flow(button("All", self.table.tick_shown), button("None", lambda: self.table.tick(())))
        self.setLayout(column(label(about, tone="muted", wrap=True), choices, self.table))
        self.table.changed.connect(self._note)

    def refresh(self, changed: bool) -> None:
        if changed:
            hurt = [who.id for who in ailing(self.controller.present)]
            self.table.ticked = set(hurt) - self._unhealed
            self.table.show_rows(hurt)

    def words(self) -> list[str]:
        unhealed = who_words(self.controller, self._unhealed.intersection(self.table.rows.keys))
        return [f"unhealed {unhealed}"] if unhealed else []

    def note_in(self, choices: Choices) -> None:
        choices.unhealed = set(self._unhealed)

    def take_up(self, choices: Choices) -> None:
        self._unhealed = set(choices.unhealed)

    def _note(self) -> None:
        self._unhealed = set(self.table.rows.keys) - self.table.ticked

    def _cells(self, who: Anyone) -> list[Cell]:
        present = self.controller.present
        stays = ", ".join(f"{limb} lost" for limb in lost_limbs(present, who))
        return [Cell(", ".join(ailments(present, who)), struck=who.id not in self.table.ticked), Cell(stays, "danger")]
