"""The form for a poison, curse or spell."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Character
from gm_companion.features.field.affliction_commands import afflict
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.lace.facts import Afflict
from gm_companion.rules.text import listed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, minutes_ago, typed_time
from gm_companion.ui.widgets.inputs import as_is

_USUAL_NAMES = ("Poison", "Venom", "Curse", "Fever")
_LENGTHS = as_is(("30s", "1m", "2m", "3m", "5m", "10m", "30m", "1h"))


def open_afflict_form(controller: Controller, victims: list[Character], parent: QWidget) -> Prompt:
    """Each box offers the usual answers, and takes any other."""
    fields = {
        "Name": as_is(_names(controller.present)),
        "Takes hold after": [("At once", ""), *_LENGTHS],
        "HP of harm": [*as_is("12345"), ("None", "0")],
        "Again every": [("Only once", ""), *_LENGTHS],
        "Lasts": [("Until dispelled", ""), *_LENGTHS],
        "Given": [("Now", ""), *minutes_ago(1, 2, 3, 5, 10)],
    }

    def request(name: str, after: str, harm: str, every: str, lasts: str, when: str) -> Request:
        return afflict.request(
            victims, name, as_typed(after), as_typed(every), as_typed(harm), as_typed(lasts), typed_time(when)
        )

    names = listed([who.name for who in victims], most=3)
    form = Prompt(parent, controller, f"Afflict {names}", fields, request)
    form.confirm.setText("Afflict")
    return form


def _names(present: Present) -> list[str]:
    """The usual ones; and those used before, unless the players can see the window."""
    if present.secrets_hidden:
        return list(_USUAL_NAMES)
    used = [fact.name for fact in present.campaign.facts.values() if isinstance(fact, Afflict)]
    return list(dict.fromkeys([*_USUAL_NAMES, *reversed(used)]))
