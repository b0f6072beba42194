"""What can be done about the selected entry, and what would come of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.groundwork import Lengthy
from gm_companion.campaign.history import ENTRY_KINDS, Line
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.records import Character, Halt
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.features.chronicle.commands import reassign, retime, void
from gm_companion.features.chronicle.rows import part_words
from gm_companion.features.clock.scenes.corrections import is_a_move
from gm_companion.features.field.wound_commands import amend
from gm_companion.language.kinds.entries import Dated, correctable, part_id
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.lace.facts import Afflict, Hit
from gm_companion.rules.lace.wounds import LOCATIONS, Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, minutes_ago, typed_time
from gm_companion.ui.dialogs.scenes import ask_to_amend_halt, ask_to_amend_move
from gm_companion.ui.widgets.basics import button, column, keep_its_room
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.popups import Menu

HINT = "Select a line to read it in full, strike it out, re-time it, move its hit or fill in its details."
MINUTE = 60_000
_SHIFTS = (-1, -2, -3, -5, 1, 2, 3, 5)  # Minutes.
_BLOWS = [Blow(grade, location) for grade in range(1, 6) for location in LOCATIONS[:5]]


def _choice(blow: Blow) -> tuple[str, str]:
    """With what could be typed for it. A bare grade would leave the wound where it was."""
    words = f"{blow.grade} unknown" if blow.location == "unknown" else blow.code
    return str(blow), words


def _shifted(moment: Moment, was: int, minutes: int) -> tuple[str, int]:
    at = was + MINUTE * minutes
    way = "earlier" if minutes < 0 else "later"
    return f"{moment.watch(at)} ({abs(minutes)} min {way})", at


class Mending(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._line: Line | None = None
        self._records: list[Dated] = []
        self._obstacle = ""
        self.detail = Excerpt(2)
        self.outcome = Excerpt(2)
        self.part = Pick("Which part of the entry", width=26)
        self.part.activated.connect(self._show_choices)
        tip = "Strike this out, and keep what followed"
        self.void = button("Strike out", lambda: controller.submit(void.request(self._target)), tip=tip)
        self.retime = button("Re-time…", self._retime, tip="Move this to when it really happened")
        self.reassign = button("Move to…", self._reassign, tip="The hit was on someone else")
        tip = "Correct the hit, the halt or the scene, or say what a bare “down” was"
        self.amend = button("Details…", self._amend, tip=tip)
        for each in (self.void, self.retime, self.reassign, self.amend):
            keep_its_room(each)
        tools = flow(self.void, self.retime, self.reassign, self.amend, self.part)
        self.setLayout(column(self.detail, tools, self.outcome, spacing=2))

    def open_menu(self, place: QRect) -> None:
        menu = Menu(self.parentWidget() or self)
        menu.add("Read it in full", self.detail.open_whole)
        for each in (self.void, self.retime, self.reassign, self.amend):
            if each.isVisible():
                menu.add(each.text(), each.click)
        menu.open_under(place)

    def show_line(self, line: Line | None) -> None:
        present = self._controller.present
        is_another = line != self._line
        self._line = line
        self._records = []
        self._obstacle = ""
        if line and line.kind in ENTRY_KINDS:
            try:
                self._records = correctable(present, self._controller.session.history, line.entry)
            except Refusal as refusal:
                self._obstacle = refusal.message
        if line:
            asker = f"Command from {line.author}" if line.author else "Command"
            self.detail.say(f"{line.message}\n{asker}: {line.words}", "")
        else:
            self.detail.say(HINT, "muted")
        several = self._records if len(self._records) > 1 else []
        parts = [(part_words(present.campaign, record), part_id(record)) for record in several]
        self.part.offer([("The whole entry", ""), *parts])
        if is_another:
            self.part.choose("")
        self.part.setVisible(bool(several))
        self._show_choices()

    @property
    def _chosen(self) -> list[Dated]:
        return [record for record in self._records if self.part.value in ("", part_id(record))]

    @property
    def _target(self) -> str:
        """The id of the chosen part, or of the whole entry."""
        number = self._line.entry if self._line else 0
        return self.part.value or f"e{number}"

    @property
    def _hits(self) -> list[Hit]:
        return [record for record in self._chosen if isinstance(record, Hit)]

    @property
    def _halts(self) -> list[Halt]:
        return [record for record in self._chosen if isinstance(record, Halt)]

    @property
    def _is_a_move(self) -> bool:
        return bool(self._controller.present.campaign.scenes) and any(map(is_a_move, self._chosen))

    @property
    def _victims(self) -> set[str]:
        return {record.who for record in self._chosen if isinstance(record, Hit | Afflict)}

    def _show_choices(self) -> None:
        for each in (self.void, self.retime):
            each.setVisible(bool(self._chosen))
        self.reassign.setVisible(len(self._victims) == 1)
        self.amend.setVisible(len(self._hits) == 1 or bool(self._halts) or self._is_a_move)
        self.outcome.say(*self._if_struck_out())

    def _if_struck_out(self) -> tuple[str, str]:
        if not self._chosen:
            return self._obstacle, "muted"
        try:
            outcome = self._controller.session.preview(void.request(self._target))
        except Lengthy:
            return "Correcting this plays much of the record through again, and then says what changed.", "muted"
        except Sealed:
            return "This is in sealed history. Correcting it reopens that, and then says what changed.", "muted"
        except Refusal as refusal:
            return f"If struck out: {refusal.message}", "warning"
        consequences = " ".join(outcome.consequences) or "nothing else changes."
        return f"If struck out: {consequences}", ""

    def _retime(self) -> None:
        target = self._target
        moment = self._controller.present.moment
        was = min(record.at for record in self._chosen)
        near = [_shifted(moment, was, minutes) for minutes in _SHIFTS if was + MINUTE * minutes <= moment.at]

        def request(when: int | str) -> Request:
            at = typed_time(when) if isinstance(when, str) else when
            return retime.request(target, at)

        self._ask(f"Re-time {target}", {"It happened": [*near, *minutes_ago(1, 2, 3, 4, 5, 10)]}, request)

    def _reassign(self) -> None:
        target = self._target
        others = [each for each in self._controller.present.campaign.cast if each.id not in self._victims]
        fields: dict[str, Sequence[tuple[str, Any]]] = {
            "It was really": [(f"{each.number} {each.name}", each) for each in others],
            "Aid given for it": [("stays, with no effect", False), ("goes too", True)],
        }

        def request(who: Character | str, with_aid: bool | str) -> Request:
            return reassign.request(target, _or_typed(who), _or_typed(with_aid))

        what = "hit" if self._hits else "affliction"
        self._ask(f"Move the {what} of {target}", fields, request)

    def _amend(self) -> None:
        if len(self._hits) == 1:
            self._amend_hit(self._hits[0])
        elif self._halts:
            ask_to_amend_halt(self, self._controller, self._target, self._halts[0])
        else:
            ask_to_amend_move(self, self._controller, self._target)

    def _amend_hit(self, hit: Hit) -> None:
        blows = [_choice(blow) for blow in _BLOWS]
        as_it_is = [_choice(Blow(hit.grade, hit.location))] if hit.grade else []
        more = [("nothing more", ""), *blows]
        fields = {"The wound was": list(dict.fromkeys([*as_it_is, *blows])), "And": more, "And also": more}

        def request(*wounds: str) -> Request:
            return amend.request(part_id(hit), None, as_typed(" ".join(wounds)))

        Prompt(self, self._controller, f"Details of {hit.id}", fields, request)

    def _ask(
        self, title: str, fields: Mapping[str, Sequence[tuple[str, Any]]], request: Callable[..., Request]
    ) -> None:
        """Wide, since what a correction would change can take some telling."""
        prompt = Prompt(self, self._controller, title, fields, request)
        prompt.resize(max(prompt.width(), self.width() - 130), prompt.height())


def _or_typed(value: object) -> Any:
    """A field gives the value of one of its choices, or else the text that was typed."""
    return as_typed(value) if isinstance(value, str) else value
