"""Forms for a shot and for an ambush, which may come in a duel or out of one."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Fighter
from gm_companion.features.duels.tactics_commands import ambush, shoot
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.blades.missiles import RANGES
from gm_companion.rules.blades.sheet import LEVELS, Sheet
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.widgets.inputs import as_is

Choices = list[tuple[str, str]]  # Each label, with what could have been typed in its place.
DICE = [("app rolls", ""), *as_is(f"{total:+}" for total in range(4, -5, -1))]


def fighter_choices(fighters: Iterable[Fighter]) -> Choices:
    return [(f"{fighter.number} {fighter.name}", str(fighter.number)) for fighter in fighters]


def _everyone(controller: Controller, first: Sequence[str]) -> Choices:
    fighters = controller.present.campaign.playing(Sheet)
    return fighter_choices(sorted(fighters, key=lambda fighter: fighter.id not in first))


def _targets(controller: Controller, likely: Sequence[str]) -> Choices:
    """With none likely they are listed backwards, so that the form doesn't open on someone attacking themselves."""
    choices = _everyone(controller, likely)
    if likely:
        return choices
    return choices[::-1]


def _starting_with(usual: str, words: Iterable[str]) -> Choices:
    return as_is(sorted(words, key=lambda word: word != usual))


def ask_shot(
    parent: QWidget, controller: Controller, shooter: Sequence[str] = (), targets: Sequence[str] = ()
) -> Prompt:
    fields = {
        "Shooter": _everyone(controller, shooter),
        "Target": _targets(controller, targets),
        "Range": _starting_with("medium", RANGES),
        "The shot": [("plain", ""), ("aimed at one part", "aimed")],
        "The target is": [("still", ""), ("moving", "moving")],
        "Extra damage": [("none", ""), *as_is("1234")],
        "Shooter's dice": DICE,
        "Moving target's dice": DICE,
    }
    return Prompt(parent, controller, "A shot", fields, _shot)


def _shot(who: str, target: str, distance: str, aimed: str, moving: str, extra: str, own: str, theirs: str) -> Request:
    dice = [as_typed(own)]
    if theirs:
        dice.append(as_typed(theirs))
    return shoot.request(
        as_typed(who),
        as_typed(target),
        as_typed(distance),
        aimed=_flag("aimed", aimed),
        moving=_flag("moving", moving),
        extra=as_typed(extra),
        dice=dice,
    )


def _flag(word: str, text: str) -> int:
    """Any other text is left for the command to refuse."""
    flag: int = 1 if text == word else as_typed(text)
    return flag


def ask_ambush(
    parent: QWidget, controller: Controller, attacker: Sequence[str] = (), targets: Sequence[str] = ()
) -> Prompt:
    fields = {
        "Attacker": _everyone(controller, attacker),
        "Target": _targets(controller, targets),
        "Difficulty": _starting_with("fair", LEVELS),
        "Dice": DICE,
    }
    return Prompt(parent, controller, "An ambush", fields, _ambush)


def _ambush(who: str, target: str, difficulty: str, dice: str) -> Request:
    return ambush.request(as_typed(who), as_typed(target), as_typed(difficulty), as_typed(dice))
