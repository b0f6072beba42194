"""The menus and small forms for scenes and halts, which the menu bar, the header and the tabs share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.queries.scenes import all_scenes, open_scenes, scene_name
from gm_companion.campaign.records import Character, Halt, Timer
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.commands import go, halt
from gm_companion.features.clock.scenes import commands
from gm_companion.features.clock.scenes.arguments import NO_SCENE
from gm_companion.features.clock.scenes.corrections import amend_halt, amend_scene
from gm_companion.features.clock.timers import timers_in_order
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, as_when, minutes_ago, typed_time
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.popups import Menu

Choices = list[tuple[str, Any]]

WHOLE_GAME = "The whole game"
_REASONS = [("none given", ""), *as_is(["a real injury", "the public passing", "a rules question", "a break"])]
_STARTS = minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)
_ENDS = [("just now", "now"), *minutes_ago(1, 2, 3, 4, 5, 10)]


def fill_scenes_menu(menu: Menu, parent: QWidget, controller: Controller) -> None:
    """Everything that can be done with scenes."""
    present = controller.present
    scenes = open_scenes(present)
    for scene in scenes:
        title = f"{scene.name} (halted)" if present.halt_of(scene.id) else scene.name
        add_scene_actions(menu.branch(title), parent, controller, scene)
    menu.addSeparator()
    menu.add("A new scene…", partial(ask_move, parent, controller))
    if not scenes:
        return
    if who := controller.character:
        add_moves(menu.branch(f"Move {who.name} to"), parent, controller, [who])
    timers = [timer for timer in timers_in_order(present) if not timer.real and present.timer_left(timer)]
    if timers:
        moving = menu.branch("Move a timer")
        for timer in timers:
            add_timer_moves(moving.branch(timer.name), controller, timer)


def add_scene_actions(menu: Menu, parent: QWidget, controller: Controller, scene: Scene) -> None:
    if controller.present.halt_of(scene.id):
        menu.add(f"Resume {scene.name}", partial(controller.submit, go.request(scene)))
        menu.add("Give the reason…", partial(ask_reason, parent, controller, scene))
        menu.add("It resumed earlier…", partial(ask_late_go, parent, controller, scene))
    else:
        menu.add(f"Halt {scene.name}", partial(controller.submit, halt.request(scene)))
    menu.add("A halt reported late…", partial(ask_late_halt, parent, controller, scene))
    menu.addSeparator()
    menu.add("Bring people in…", partial(ask_move, parent, controller, scene=scene))
    menu.add("Rename…", partial(_ask_name, parent, controller, scene))
    menu.add("Close the scene", partial(controller.submit, commands.close_scene.request(scene)))


def add_moves(menu: Menu, parent: QWidget, controller: Controller, people: Sequence[Character]) -> None:
    for words, name in _destinations(controller):
        menu.add(words, partial(controller.submit, commands.scene.request(name, list(people))))
    menu.addSeparator()
    menu.add("A new scene, or moved earlier…", partial(ask_move, parent, controller, people))


def add_timer_moves(menu: Menu, controller: Controller, timer: Timer) -> None:
    for words, name in _destinations(controller):
        menu.add(words, partial(controller.submit, commands.move_timer.request(timer, name)))


def _destinations(controller: Controller) -> Choices:
    return [*as_is(scene.name for scene in open_scenes(controller.present)), ("No scene", NO_SCENE)]


def _first(choices: Choices, value: Any) -> Choices:
    """With the one that has this value at the top, where a form opens."""
    return sorted(choices, key=lambda choice: choice[1] != value)


def ask_move(
    parent: QWidget, controller: Controller, people: Sequence[Character] = (), scene: Scene | None = None
) -> None:
    """With no scene given, it opens on a name for a new one."""
    campaign = controller.present.campaign
    new_name = f"Scene {len(campaign.scenes) + 1}"
    scenes = [(new_name, new_name), *_destinations(controller)]
    whom: Choices = [(f"{who.number} {who.name}", [who]) for who in campaign.cast]
    if people:
        whom.insert(0, (", ".join(who.name for who in people), list(people)))
    else:
        whom.insert(0, ("nobody yet", ""))

    def request(name: str, who: Any, when: str) -> Request:
        return commands.scene.request(name, as_typed(who) if isinstance(who, str) else who, typed_time(when))

    fields = {
        "Scene": _first(scenes, scene.name if scene else new_name),
        "Who (or 3,7,12)": whom,
        "Since": [("now", ""), *_STARTS],
    }
    Prompt(parent, controller, "Put people in a scene", fields, request)


def _ask_name(parent: QWidget, controller: Controller, scene: Scene) -> None:
    request = partial(commands.rename_scene.request, scene)
    Prompt(parent, controller, f"Rename {scene.name}", {"Name": as_is([scene.name])}, request)


def ask_reason(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    """Of the halt in force. If there is none, it is a halt that begins now."""
    in_force: Stoppage | None = controller.present.halt_of(scene.id if scene else None)
    given = in_force.halts[-1].reason if in_force and not controller.present.secrets_hidden else ""

    def request(reason: str) -> Request:
        return halt.request(scene, reason=reason or None)

    title = f"Why is {scene.name if scene else 'play'} halted?"
    Prompt(parent, controller, title, {"Halted for": _reasons(given)}, request)


def _reasons(given: str) -> Choices:
    return list(dict.fromkeys([*as_is(filter(None, [given])), *_REASONS]))


def _scope_field(controller: Controller, scene: Scene | None) -> dict[str, Choices]:
    """Nothing to ask, in a campaign with no scenes."""
    scenes: Choices = [(each.name, each) for each in open_scenes(controller.present)]
    if not scenes:
        return {}
    return {"Where": _first([(WHOLE_GAME, None), *scenes], scene)}


def _span(start: str, end: str) -> Any:
    times = [as_when(time).replace(" ", "") for time in (start, end)]
    return as_typed("..".join(times) if end else times[0])


def ask_late_halt(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    def request(start: str, end: str, reason: str, where: Any = None) -> Request:
        return halt.request(where, _span(start, end), reason or None)

    fields = {"Halted from": _STARTS, "Until": [("it is still halted", ""), *_ENDS], "For": _REASONS}
    Prompt(parent, controller, "A halt reported late", fields | _scope_field(controller, scene), request)


def ask_late_go(parent: QWidget, controller: Controller, scene: Scene | None = None) -> None:
    def request(when: str, where: Any = None) -> Request:
        return go.request(where, typed_time(when))

    fields = {"Play resumed": minutes_ago(1, 2, 3, 4, 5, 6, 8, 10, 15)} | _scope_field(controller, scene)
    Prompt(parent, controller, "A resume reported late", fields, request)


def ask_to_amend_halt(parent: QWidget, controller: Controller, entry: str, wrong: Halt) -> None:
    present = controller.present
    scenes = [(WHOLE_GAME, NO_SCENE), *as_is(scene.name for scene in all_scenes(present.campaign))]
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
    fields = {"The scene was": _destinations(controller)}
    Prompt(parent, controller, f"Correct the scene of {entry}", fields, partial(amend_scene.request, entry))
