"""What can be done about one wound."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gm_companion.campaign.records import Character
from gm_companion.features.field.first_aid_commands import bind, cauterise
from gm_companion.features.field.medics import medics_for
from gm_companion.features.field.patient_rows import treatment_name, wound_number
from gm_companion.features.field.wound_commands import amend, heal, resist
from gm_companion.language.kinds.blows import Amendment
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.lace.wounds import GRADE_NAMES, LOCATIONS, Wound
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.widgets.popups import Menu

MOST_MEDICS = 12  # In the menu. The form has everyone.
TIMES = [("their own time", None), *((grade.short, grade.seconds) for grade in TIME_GRADES[:8])]
PUSHES = [("no", 0), ("yes: 1 Drive, for one Time Grade quicker", 1)]


class WoundMenu:
    """Fills menus for one wound. Its number is looked up at the click, since a call may have changed it."""

    def __init__(self, sender: Sender, who: Character, wound: Wound) -> None:
        self._sender = sender
        self._who = who
        self._wound = wound
        self._is_critical = wound.severity == "critical"
        self._treat = cauterise if self._is_critical else bind

    def add_first_aid(self, menu: Menu) -> None:
        menu.add("Already done", partial(self._send_dated, partial(self._treatment, None)))
        menu.addSeparator()
        medics = medics_for(self._sender.present, self._who, cauterising=self._is_critical)
        for medic in [each for each in medics if each.is_trained][:MOST_MEDICS]:
            menu.add(f"By {medic.label}", partial(self._send_dated, partial(self._treatment, medic.character)))
        menu.add("Someone else, a set time or a push…", self._ask_how)

    def add_the_rest(self, menu: Menu) -> None:
        who = self._who
        wound = self._wound
        if wound.left:
            menu.add("Heal 1 HP", partial(self._send_dated, lambda number, at: heal.request([who], 1, number, at)))
        if wound.resistible:
            menu.add("Resist, for 1 Drive", partial(self._send_dated, partial(resist.request, who)))
        if not wound.blow.cause:
            self._add_corrections(menu)

    def _add_corrections(self, menu: Menu) -> None:
        grades = menu.branch("Correct the grade")
        for grade, name in enumerate(GRADE_NAMES, 1):
            grades.add(name, partial(self._amend, Amendment(grade, None)))
        if self._wound.blow.grade:
            locations = menu.branch("Correct where it landed")
            for location in LOCATIONS:
                words = location.replace("-", " ").capitalize()
                locations.add(words, partial(self._amend, Amendment(None, location)))

    def add_everything(self, menu: Menu) -> None:
        """First aid is there even once its time is past, since a late report may show that it came before."""
        wound = self._wound
        if not (wound.treated or wound.treatment or wound.blow.cause):
            self.add_first_aid(menu.branch(treatment_name(wound)))
        self.add_the_rest(menu)

    @property
    def _number(self) -> int | None:
        return wound_number(self._sender.present, self._who.id, self._wound.id)

    def _is_there(self) -> bool:
        return self._who.id in self._sender.present.campaign.characters and self._number is not None

    def _send_dated(self, request: Callable[[int | None, int | None], Request]) -> None:
        """`request` is given the wound's number, and the WHEN."""
        if self._is_there():
            self._sender.send_dated(partial(request, self._number))

    def _amend(self, change: Amendment) -> None:
        if self._is_there():
            self._sender.send(amend.request(self._who, self._number, [change]))

    def _treatment(self, medic: Character | None, number: int | None, at: int | None) -> Request:
        return self._treat.request([self._who], number, medic, at=at)

    def _ask_how(self) -> None:
        sender = self._sender
        at = sender.when.instant(sender.now)
        sender.when.reset()

        def request(medic: object, takes: object, pushes: object) -> Request:
            return self._treat.request(
                [self._who], self._number, _value(medic), takes=_value(takes), pushes=_value(pushes), at=at
            )

        medics = medics_for(sender.present, self._who, cauterising=self._is_critical)
        choices = [(each.label, each.character) for each in medics]
        fields: dict[str, Sequence[tuple[str, Any]]] = {"Medic": choices, "Takes": TIMES, "Push": PUSHES}
        title = f"{treatment_name(self._wound)} {self._who.name}'s {self._wound.blow.noun}"
        form = Prompt(sender.page, sender.controller, title, fields, request)
        form.close_unless(self._is_there)


def _value(entered: object) -> Any:
    """What was chosen in a form, or else what was typed there."""
    if isinstance(entered, str):
        return as_typed(entered)
    return entered
