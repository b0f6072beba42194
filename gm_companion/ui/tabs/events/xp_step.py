"""Awarding XP, as an event ends."""

from functools import partial

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.event_end import (
    XpChange,
    is_crew,
    survivors,
    xp_awards,
)
from gm_companion.campaign.queries.experience import xp_of
from gm_companion.campaign.queries.schedule import current_event
from gm_companion.features.events.arguments import MOST_EVENT_XP
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.events.attendance import attendance_cell
from gm_companion.ui.tabs.events.step import Choices, Step
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way, keep_rows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin
from gm_companion.ui.widgets.menu_rows import MenuRows


class XpStep(Step):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._changes: dict[str, int] = {}  # To what everyone gets.
        self._none: set[str] = set()  # Those who get nothing, whatever everyone gets.
        self._crew: set[str] = set()  # They start with none.
        self.each = Spin("XP for everyone", 0, MOST_EVENT_XP, 0)
        self.each.setKeyboardTracking(True)
        empty = "No living Lace & Steel character is checked in. Keep playing goes back to the register."
        columns = {"#": 52, "Name": 0, "Attendance": 0, "Has": 64, "Gets": 130}
        self.table = MenuRows("XP awards", columns, self._cells, empty)
        keep_rows(self.table)
        give_way(self.table, "Attendance")
        self.more = button("1 more", partial(self._change, 1))
        self.less = button("1 less", partial(self._change, -1))
        self.none = button("None", partial(self._set_apart, True))
        self.as_everyone = button("As everyone", partial(self._set_apart, False))
        buttons = (self.more, self.less, self.none, self.as_everyone)
        about = "All who came get this, even late or briefly, but NPCs get none. Choose anyone who is to differ."
        controls = flow(label("XP for everyone"), self.each, *buttons)
        self.setLayout(column(label(about, tone="muted", wrap=True), controls, self.table))
        self.table.allow_several()
        self.table.acted_on_by(self, *buttons)
        self.table.choice_changed.connect(self._show_awards)
        self.each.valueChanged.connect(self._show_awards)

    def refresh(self, changed: bool) -> None:
        event = current_event(self.controller.present.campaign)
        if not changed or not event:
            return
        came = survivors(self.controller.present, event)
        crew = {who.id for who in came if is_crew(self.controller.present.campaign, who)}
        self._none -= self._crew - crew  # They have been given a player since.
        self._none |= crew - self._crew
        self._crew = crew
        ids = [who.id for who in came]
        self.table.show_rows(ids)
        self._show_awards()

    def _show_awards(self) -> None:
        chosen = self.table.chosen
        self.more.setVisible(bool(chosen))
        for each in (self.less, self.none):
            each.setVisible(any(map(self._gets, chosen)))
        self.as_everyone.setVisible(any(who in self._none or self._changes.get(who) for who in chosen))
        self.table.repaint_changes()

    def exceptions(self) -> dict[str, XpChange]:
        """Those who are not to get what the rules would give them."""
        event = current_event(self.controller.present.campaign)
        if not event:
            return {}
        usual = xp_awards(self.controller.present, event, self.each.number or 0, {})
        chosen = {who: self._gets(who) for who in self.table.rows.keys}
        return {who: XpChange(points) for who, points in chosen.items() if points != usual.get(who, 0)}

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
        if who in self._none:
            return 0
        points = self.each.value() + self._changes.get(who, 0)
        return max(0, min(MOST_EVENT_XP, points))

    def _change(self, by: int) -> None:
        for who in self.table.chosen:
            self._changes[who] = max(0, self._gets(who) + by) - self.each.value()
            self._none.discard(who)
        self._show_awards()

    def _set_apart(self, with_none: bool) -> None:
        for who in self.table.chosen:
            self._changes.pop(who, None)
            if with_none:
                self._none.add(who)
            else:
                self._none.discard(who)
        self._show_awards()

    def _cells(self, key: str) -> list[Cell]:
        present = self.controller.present
        who = present.campaign.characters[key]
        return [
            Cell(str(who.number), "muted", digits=True),
            Cell(who.name, name=True),
            attendance_cell(present, current_event(present.campaign), key),
            Cell(f"{xp_of(present.campaign, who)} XP", "muted"),
            self._award_cell(key),
        ]

    def _award_cell(self, who: str) -> Cell:
        gets = self._gets(who)
        more = gets - self.each.value()
        tone = "warning" if more else ""
        return Cell(self._award_words(who, gets, more), tone, bold=True)

    def _award_words(self, who: str, gets: int, more: int) -> str:
        if not gets and who in self._crew:
            return "none (NPC)"
        if not gets:
            return "none"
        if more > 0:
            return f"{gets} XP ({more} more)"
        if more < 0:
            return f"{gets} XP ({-more} less)"
        return f"{gets} XP"
