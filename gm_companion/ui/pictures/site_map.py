"""The event's site map, in a window beside the Field tab: each scene, how many are dying there, and its halt."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from gm_companion.campaign.queries.pictures import site_map_of
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.commands import show_entry
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.pictures.commands import add_picture
from gm_companion.features.pictures.map_commands import choose_site_map
from gm_companion.features.pictures.views import scene_states
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.scenes import ask_new_scene
from gm_companion.ui.pictures.adding import FileDrops, ask_picture, offer_pictures
from gm_companion.ui.pictures.pin_board import PinBoard
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import MARGIN, Elided, button, column, row, set_tone, show_beside
from gm_companion.ui.widgets.popups import Menu, on_screen

_EMPTY = "There is no site map yet.\nDrop a picture of the site here, or click Choose the map."


def open_site_map(parent: QWidget, controller: Controller) -> None:
    shown = [each for each in parent.findChildren(SiteMapWindow) if each.isVisible()]
    if shown:
        shown[0].raise_()
    else:
        show_beside(SiteMapWindow(parent, controller))


class SiteMapWindow(QDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self.setWindowTitle("Site map")
        self._controller = controller
        self.board = PinBoard(controller, _EMPTY)
        self.board.opened.connect(self._open)
        self.elsewhere = Elided()
        self.place = button("Place a scene", self._offer_scenes, tone="primary")
        self.choose = button("Choose the map", self._offer_maps)
        top = row(self.place, self.elsewhere, self.choose, button("Close", self.close))
        layout = column(top, self.board, margin=MARGIN)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(px(860), px(600))
        FileDrops(self, self._add)
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.board.show_picture(site_map_of(self._controller.present.campaign))
        self.place.setVisible(self.board.picture is not None)
        self._show_elsewhere()

    def _show_elsewhere(self) -> None:
        """Nobody who is dying may go uncounted for want of a pin."""
        pinned = {pin.scene for pin in self.board.canvas.pins}
        states = scene_states(self._controller.present)
        unpinned = [pin for scene, pin in states.items() if scene not in pinned and (scene or pin.at_stake)]
        unpinned.sort(key=lambda pin: -pin.at_stake)
        parts = [f"{pin.label} ({pin.state})" if pin.state else pin.label for pin in unpinned]
        self.elsewhere.say(f"Not on the map: {', '.join(parts)}" if parts else "")
        set_tone(self.elsewhere, "danger" if any(pin.at_stake for pin in unpinned) else "muted")

    def _offer_scenes(self) -> None:
        present = self._controller.present
        menu = Menu(self)
        for scene in open_scenes(present):
            menu.add(scene_title(present, scene.id), partial(self.board.start_placing, scene))
        menu.addSeparator()
        menu.add("A new scene…", partial(ask_new_scene, self, self._controller))
        menu.open_under(on_screen(self.place))

    def _offer_maps(self) -> None:
        menu = Menu(self)
        menu.add("From a file…", partial(ask_picture, self, self._controller, self._add))
        menu.addSeparator()
        offer_pictures(menu, self._controller, self._use)
        menu.open_under(on_screen(self.choose))

    def _add(self, file: Path) -> None:
        self._controller.submit(add_picture.request(str(file), is_site_map=True), select=False)

    def _use(self, picture: Picture) -> None:
        self._controller.submit(choose_site_map.request(picture), select=False)

    def _open(self, target: str) -> None:
        """In the main window, behind this one."""
        reader = Reader(self._controller.present.campaign)
        if who := reader.character(target):
            self._controller.select(who.id)
        elif entry := reader.world.entries.get(target):
            self._controller.submit(show_entry.request(entry))
