"""The form for a night."""

from PySide6.QtWidgets import QWidget

from gm_companion.features.events.loose_ends import ailing
from gm_companion.features.events.night import ALL, night
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt

_GAINS = [("none", "0"), ("1", "1"), ("2", "2"), ("3", "3"), ("all", ALL)]


def ask_night(parent: QWidget, controller: Controller) -> Prompt:
    """Its preview names whoever is dying or in doubt, before anything is done."""
    hurt = [(f"{who.name} ({who.number})", str(who.number)) for who in ailing(controller.present)]
    fields = {"HP back": _GAINS, "Fatigue back": _GAINS, "Drive back": _GAINS, "Leave out": [("nobody", ""), *hurt]}
    return Prompt(parent, controller, "Stop for the night", fields, _request, lines=7)


def _request(hp: str, fatigue: str, drive: str, unhealed: str) -> Request:
    return night.request(as_typed(hp), as_typed(fatigue), as_typed(drive), as_typed(unhealed))
