"""One picture as a map: its canvas, and the requests that place, move and remove its pins."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.queries.pictures import is_public
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.tables.pictures import MapPin, Picture
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.features.canon.secrecy import in_sight
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.pictures import map_commands
from gm_companion.features.pictures.arguments import Spot
from gm_companion.features.pictures.views import PinView, picture_view
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.dialogs.scenes import add_scene_actions
from gm_companion.ui.pictures.map_canvas import ZOOM_STEP, MapCanvas
from gm_companion.ui.widgets.basics import Elided, button, column, compact, row
from gm_companion.ui.widgets.popups import Menu
from gm_companion.world.article import Reference
from gm_companion.world.gazetteer import by_name
from gm_companion.world.names import cast_id

_HINT = "Drag a pin to move it. Right-click for more."
_SECRET = "The picture is GM only, and secrets are hidden."


class PinBoard(QWidget):
    opened = Signal(str)  # The id of the entry or the character that a pin leads to.

    def __init__(self, controller: Controller, empty: str) -> None:
        """`empty` is what it says when it has no picture."""
        super().__init__()
        self._controller = controller
        self._empty = empty
        self._scene_to_place: Scene | None = None
        self.picture: Picture | None = None
        self.suggested = ""  # The id of the entry that a new pin is likeliest to be for.
        self.canvas = MapCanvas()
        self.canvas.pin_opened.connect(self._open)
        self.canvas.pin_moved.connect(self._move)
        self.canvas.pin_removed.connect(self._remove)
        self.canvas.spot_chosen.connect(self._place)
        self.canvas.menu_wanted.connect(self._open_menu)
        self.canvas.placing_changed.connect(self._show_hint)
        controller.replied.connect(self.canvas.look_for_file)
        self.hint = Elided()
        self.pin = button("Add a pin", self._toggle_placing, tip="Then click its place on the picture")
        self._tools = QWidget()
        self._tools.setLayout(row(self.pin, self.hint, *self._zoom_buttons(), spacing=4))
        layout = column(self.canvas, self._tools, spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._show_hint()

    def _zoom_buttons(self) -> list[QPushButton]:
        closer = button("+", partial(self.canvas.zoom_by, ZOOM_STEP), tip="Zoom in. The wheel zooms too.")
        closer.setAccessibleName("Zoom in")
        further = button("−", partial(self.canvas.zoom_by, 1 / ZOOM_STEP), tip="Zoom out")
        further.setAccessibleName("Zoom out")
        return [compact(each) for each in (closer, further, button("Fit", self.canvas.fit, tip="Show all of it"))]

    def show_picture(self, picture: Picture | None) -> None:
        present = self._controller.present
        self.canvas.empty = self._empty
        if picture and present.secrets_hidden and not is_public(picture):
            self.canvas.empty = _SECRET
            picture = None
        if not (picture and self.picture and picture.id == self.picture.id):
            self.canvas.fit()
            self.canvas.set_placing(False)
        self.picture = picture
        self.canvas.show_view(present.picture_folder, picture_view(present, picture) if picture else None)
        self._tools.setVisible(picture is not None)

    def start_placing(self, scene: Scene | None = None) -> None:
        """The next click on the picture is for this scene, or for a new pin."""
        by_keys = isinstance(self.window().focusWidget(), QPushButton)
        self.canvas.set_placing(True)
        self._scene_to_place = scene
        self._show_hint()
        if by_keys:
            self.canvas.setFocus()

    def _toggle_placing(self) -> None:
        if self.canvas.placing:
            self.canvas.set_placing(False)
        else:
            self.start_placing()

    def _show_hint(self) -> None:
        self.pin.setText("Cancel" if self.canvas.placing else "Add a pin")
        if not self.canvas.placing:
            self._scene_to_place = None
            self.hint.say(_HINT)
        elif self._scene_to_place:
            self.hint.say(f"Click where {scene_title(self._controller.present, self._scene_to_place.id)} is.")
        else:
            self.hint.say("Click the pin's place.")

    def _submit(self, request: Request) -> None:
        self._controller.submit(request, select=False)

    def _record(self, pin: PinView) -> MapPin | None:
        found: MapPin | None = self._controller.present.campaign.tables["pins"].get(pin.id)
        return found

    def _open(self, pin: PinView) -> None:
        if pin.target:
            self.opened.emit(pin.target)
        else:
            self._open_menu(pin, None, self.canvas.mapToGlobal(self.canvas.point_of(pin.x, pin.y).toPoint()))

    def _move(self, pin: PinView, spot: Spot) -> None:
        if self.picture and (record := self._record(pin)):
            self._submit(map_commands.move_pin.request(self.picture, record, spot))

    def _remove(self, pin: PinView) -> None:
        if self.picture and (record := self._record(pin)):
            self._submit(map_commands.remove_pin.request(self.picture, record))

    def _place(self, spot: Spot) -> None:
        if self.picture and self._scene_to_place:
            self._submit(map_commands.pin_scene.request(self.picture, spot, self._scene_to_place))
        elif self.picture:
            self._ask_what(self.picture, spot)

    def _open_menu(self, pin: PinView | None, spot: Spot | None, place: QPoint) -> None:
        record = self._record(pin) if pin else None
        menu = Menu(self)
        if self.picture and pin and record:
            self._offer_for_pin(menu, self.picture, record, pin)
        elif self.picture and spot:
            self._offer_for_spot(menu, self.picture, spot)
        if not menu.isEmpty():
            menu.open_under(QRect(place, QSize(1, 1)))

    def _offer_for_pin(self, menu: Menu, picture: Picture, record: MapPin, pin: PinView) -> None:
        if scene := self._controller.present.campaign.scenes.get(pin.scene):
            add_scene_actions(menu, self, self._controller, scene)
        else:
            if pin.target:
                menu.add("Open", partial(self.opened.emit, pin.target))
            menu.add("Change its label…", partial(self._ask_label, picture, record, pin.label))
            if pin.secret:
                menu.add("Make the pin public", partial(self._submit, map_commands.reveal_pin.request(picture, record)))
            else:
                menu.add("Make the pin GM only", partial(self._submit, map_commands.hide_pin.request(picture, record)))
        menu.addSeparator()
        menu.add("Remove the pin", partial(self._remove, pin))

    def _offer_for_spot(self, menu: Menu, picture: Picture, spot: Spot) -> None:
        present = self._controller.present
        menu.add("Add a pin here…", partial(self._ask_what, picture, spot))
        for scene in open_scenes(present):
            request = map_commands.pin_scene.request(picture, spot, scene)
            menu.add(f"Put the scene {scene_title(present, scene.id)} here", partial(self._submit, request))

    def _ask_label(self, picture: Picture, record: MapPin, now: str) -> None:
        labels = [(now, now)]
        if record.to:
            labels.append(("its own name", ""))
        request = partial(map_commands.label_pin.request, picture, record)
        Prompt(self, self._controller, "The pin's label", {"Label": labels}, request)

    def _ask_what(self, picture: Picture, spot: Spot) -> None:
        """A name that nothing has is just a label."""
        targets = self._targets()

        def request(target: Any, label: str, secret: object) -> Request:
            pin = partial(map_commands.add_pin.request, picture, spot)
            is_secret = secret != "public"
            if not isinstance(target, str):
                return pin(target, label or None, is_secret)
            named = pin(as_typed(target), label or None, is_secret)
            is_listed = any(plain(target) in plain(name) for name, value in targets if value)
            if label or is_listed or self._controller.preview(named).state == "preview":
                return named
            return pin(None, target, is_secret)

        fields = {
            "What is here": targets,
            "Label": [("its own name", "")],
            "Seen by": [("players too", "public"), ("the GM only", "secret")],
        }
        Prompt(self, self._controller, "A new pin", fields, request)

    def _targets(self) -> list[tuple[str, Any]]:
        """The suggested one, and then the GM's own entries, the cast, and the book's entries."""
        present = self._controller.present
        entries = sorted(visible_gazetteer(present).entries.values(), key=by_name)
        cast = list(present.campaign.everyone)
        if present.secrets_hidden:
            cast = [who for who in cast if in_sight(present.campaign, who.id)]
        found = [Reference(entry.id, entry.name) for entry in entries if entry.own]
        found += [Reference(cast_id(who.id), f"{who.number} {who.name}") for who in cast]
        found += [Reference(entry.id, entry.name) for entry in entries if not entry.own and entry.kind != "rule"]
        first = [(each.name, each) for each in found if each.id == self.suggested]
        rest = [(each.name, each) for each in found if each.id != self.suggested]
        return [*first, ("nothing: it is just a label", ""), *rest]
