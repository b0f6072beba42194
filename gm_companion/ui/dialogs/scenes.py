"""Menus and small forms for scenes and halts. With no scene, a halt is the whole game's."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.scenes import all_scenes, open_scenes, scene_name, scene_named
from gm_companion.campaign.records import Character, Halt
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.commands import go, halt
from gm_companion.features.clock.scenes import commands
from gm_companion.features.clock.scenes.arguments import NO_SCENE
from gm_companion.features.clock.scenes.corrections import amend_halt, amend_scene
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.field.casualties import places_in_use
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, as_when, minutes_ago, typed_time
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.popups import Menu

Choices = list[tuple[str, Any]]

_REASONS = [("none given", ""), *as_is(["a real injury", "a passer-by", "a rules query", "broken kit"])]
_STARTS = minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)
_ENDS = [("just now", "now"), *minutes_ago(1, 2, 3, 4, 5, 10)]


def fill_scenes_menu(menu: Menu, parent: QWidget, controller: Controller) -> None:
    present = controller.present
    for scene in open_scenes(present):
        title = scene_title(present, scene.id)
        if present.halt_of(scene.id):
            title += " (halted)"
        add_scene_actions(menu.branch(title), parent, controller, scene)
    menu.addSeparator()
    menu.add("A new scene…", partial(ask_new_scene, parent, controller))


def add_scene_actions(menu: Menu, parent: QWidget, controller: Controller, scene: Scene) -> None:
    title = scene_title(controller.present, scene.id)
    if controller.present.halt_of(scene.id):
        menu.add(f"Resume {title}", partial(controller.submit, go.request(scene)))
        menu.add("Give the reason…", partial(ask_reason, parent, controller, scene))
        menu.add("It resumed earlier…", partial(ask_go, parent, controller, scene))
    else:
        menu.add(f"Halt {title}", partial(controller.submit, halt.request(scene)))
    menu.add("A halt reported late…", partial(ask_halt, parent, controller, scene))
    menu.addSeparator()
    menu.add("Bring people in…", partial(_ask_whom, parent, controller, scene))
    menu.add("Rename…", partial(ask_scene_name, parent, controller, scene))
    menu.add("Close the scene", partial(controller.submit, commands.close_scene.request(scene)))


def _name(controller: Controller, scene: Scene | None) -> str:
    return scene_title(controller.present, scene.id) if scene else "the game"


def _first(choices: Choices, value: Any) -> Choices:
    """With the one that has this value at the top, where a form opens."""
    return sorted(choices, key=lambda choice: choice[1] != value)


def ask_new_scene(parent: QWidget, controller: Controller, people: Sequence[Character] = ()) -> None:
    """It can be named by mouse alone: by its number, or for a place where someone lies."""
    campaign = controller.present.campaign
    numbered = (f"Scene {number}" for number in range(1, len(campaign.scenes) + 2))
    free = next(name for name in numbered if not scene_named(campaign, name))
    fields = {"Name": as_is([free, *places_in_use(controller.present)])}
    Prompt(parent, controller, "A new scene", fields, lambda name: commands.scene.request(name, list(people) or None))


def ask_scene_name(parent: QWidget, controller: Controller, scene: Scene) -> None:
    fields = {"Name": as_is([scene.name, *places_in_use(controller.present)])}
    Prompt(parent, controller, "Rename the scene", fields, partial(commands.rename_scene.request, scene))


def _ask_whom(parent: QWidget, controller: Controller, scene: Scene) -> None:
    def request(who: Any, when: str) -> Request:
        people = as_typed(who) if isinstance(who, str) else [who]
        return commands.scene.request(scene.name, people, typed_time(when))

    cast: Choices = [(f"{who.number} {who.name}", who) for who in controller.present.campaign.cast]
    fields = {"Who, or numbers as 3,7": cast, "Since": [("now", ""), *_STARTS]}
    Prompt(parent, controller, f"Bring people into {_name(controller, scene)}", fields, request)


def ask_reason(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    """Of the halt in force. If there is none, it is a halt that begins now."""
    in_force = controller.present.halt_of(scene.id if scene else None)
    given = in_force.halts[-1].reason if in_force and not controller.present.secrets_hidden else ""

    def request(reason: str) -> Request:
        return halt.request(scene, reason=reason or None)

    title = f"Why is {_name(controller, scene)} halted?"
    Prompt(parent, controller, title, {"Halted for": _reasons(given)}, request)


def _reasons(given: str) -> Choices:
    return list(dict.fromkeys([*as_is(filter(None, [given])), *_REASONS]))


def _span(start: str, end: str) -> Any:
    times = [as_when(time).replace(" ", "") for time in (start, end)]
    return as_typed("..".join(times) if end else times[0])


def ask_halt(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    def request(start: str, end: str, reason: str) -> Request:
        return halt.request(scene, _span(start, end), reason or None)

    fields = {"Halted from": [("now", "now"), *_STARTS], "Until": [("it is still halted", ""), *_ENDS], "For": _REASONS}
    Prompt(parent, controller, f"Halt {_name(controller, scene)}", fields, request)


def ask_go(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    fields = {"Play resumed": minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15)}
    title = f"Resume {_name(controller, scene)}, reported late"
    Prompt(parent, controller, title, fields, lambda when: go.request(scene, typed_time(when)))


def ask_to_amend_halt(parent: QWidget, controller: Controller, entry: str, wrong: Halt) -> None:
    present = controller.present
    scenes = [("The whole game", NO_SCENE), *as_is(scene.name for scene in all_scenes(present.campaign))]
    unchanged = "as it is"

    def request(scene: str, start: Any, end: str, reason: str) -> Request:
        span: Any = None
        if start or end:
            span = _span(start or present.moment.watch(wrong.at, seconds=True), end)
        return amend_halt.request(entry, scene, span, None if reason == unchanged else reason)

    fields = {
        "Where": _first(scenes, scene_name(present.campaign, wrong.scene) or NO_SCENE),
        "Halted from": [(f"{unchanged} ({present.moment.watch(wrong.at)})", ""), *_STARTS],
        "Until": [(unchanged, ""), *_ENDS],
        "For": _reasons(unchanged if present.secrets_hidden else wrong.reason),
    }
    Prompt(parent, controller, f"Correct the halt of {entry}", fields, request)


def ask_to_amend_move(parent: QWidget, controller: Controller, entry: str) -> None:
    names = as_is(scene.name for scene in open_scenes(controller.present))
    fields = {"The scene was": [*names, ("No scene", NO_SCENE)]}
    Prompt(parent, controller, f"Correct the scene of {entry}", fields, partial(amend_scene.request, entry))
