"""The form that folds an unknown casualty into the person they turn out to be."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Character
from gm_companion.features.cast.merging import merge
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt


def open_merge(controller: Controller, stranger: Character, parent: QWidget) -> Prompt:
    """Nobody is chosen at first, so that a hasty Enter merges nobody."""
    others = [who for who in controller.present.campaign.cast if who.id != stranger.id]
    choices = [("", ""), *((f"{who.number} {who.name}", who) for who in others)]
    title = f"Who is {stranger.name}?"
    form = Prompt(parent, controller, title, {"They are really": choices}, partial(_request, stranger))
    form.confirm.setText("Merge")
    return form


def _request(stranger: Character, who: Character | str) -> Request:
    if isinstance(who, str):
        return merge.request(stranger, as_typed(who))
    return merge.request(stranger, who)
