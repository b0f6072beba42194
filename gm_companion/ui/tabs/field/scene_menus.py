"""What can be done with a scene, and moving people and timers between scenes."""

from functools import partial

from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.records import Character, Timer
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.commands import go, halt
from gm_companion.features.clock.scenes import commands
from gm_companion.features.clock.scenes.arguments import NO_SCENE
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.pictures.map_commands import show_site_map
from gm_companion.ui.dialogs.scenes import ask_go, ask_halt, ask_new_scene, ask_scene_name
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.widgets.popups import Menu


def halt_or_go(sender: Sender, scene: Scene) -> None:
    """At once, whatever the When box says: that is for whoever is chosen."""
    if sender.present.halt_of(scene.id):
        sender.send(go.request(scene))
    else:
        sender.send(halt.request(scene))


def open_scene_menu(sender: Sender, scene: Scene | None, chosen: list[Character]) -> None:
    """With no scene, it is for the heading over those who are in none."""
    page = sender.page
    controller = sender.controller
    menu = Menu(page)
    if scene and sender.present.halt_of(scene.id):
        sender.offer(menu, "Go", go.request(scene))
        menu.add("It went on a while ago…", partial(ask_go, page, controller, scene))
        menu.add("Give a reason, or an earlier start…", partial(ask_halt, page, controller, scene))
    elif scene:
        sender.offer(menu, "Halt", halt.request(scene))
        menu.add("Halt with a reason, or a while ago…", partial(ask_halt, page, controller, scene))
    menu.addSeparator()
    if outsiders := _not_in(sender, scene, chosen):
        whom = outsiders[0].name if len(outsiders) == 1 else f"the {len(outsiders)} chosen"
        sender.offer(menu, f"Move {whom} here", commands.scene.request(scene.name if scene else NO_SCENE, outsiders))
    if scene:
        menu.add("Rename…", partial(ask_scene_name, page, controller, scene))
        sender.offer(menu, "Close: the scene is over", commands.close_scene.request(scene))
    menu.add("New scene…", partial(ask_new_scene, page, controller))
    menu.add("Site map…", partial(controller.submit, show_site_map.request()))
    menu.open_under(sender.place)


def _not_in(sender: Sender, scene: Scene | None, people: list[Character]) -> list[Character]:
    where = scene.id if scene else None
    return [who for who in people if sender.present.condition(who.id).scene != where]


def add_moves(sender: Sender, menu: Menu, people: list[Character]) -> None:
    moves = menu.branch("Move to a scene")
    for scene in open_scenes(sender.present):
        if _not_in(sender, scene, people):
            title = scene_title(sender.present, scene.id)
            sender.offer_dated(moves, title, partial(commands.scene.request, scene.name, people))
    if _not_in(sender, None, people):
        sender.offer_dated(moves, "No scene", partial(commands.scene.request, NO_SCENE, people))
    moves.add("New scene…", partial(ask_new_scene, sender.page, sender.controller, people))


def add_timer_moves(sender: Sender, menu: Menu, timer: Timer) -> None:
    scenes = open_scenes(sender.present)
    if timer.real or not scenes:
        return
    where = sender.present.timer_clock(timer).scene
    moves = menu.branch("Stops with")
    for scene in scenes:
        if scene.id != where:
            sender.offer(moves, scene_title(sender.present, scene.id), commands.move_timer.request(timer, scene.name))
    if where:
        sender.offer(moves, "Only the whole game", commands.move_timer.request(timer, NO_SCENE))
