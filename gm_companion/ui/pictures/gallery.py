"""The campaign's pictures and maps, one at a time, for the World tab."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.pictures import is_public, site_map_of
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.pictures import commands
from gm_companion.features.pictures.arguments import NO_PICTURE, visible_pictures
from gm_companion.features.pictures.map_commands import choose_site_map
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.file_chooser import ask_open
from gm_companion.ui.dialogs.player.exhibits import ScreenSwitch
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.pictures.adding import Arrival, FileDrops, ask_picture
from gm_companion.ui.pictures.pin_board import PinBoard
from gm_companion.ui.pictures.portraits import add_secrecy
from gm_companion.ui.widgets.basics import STRETCH, button, column, row
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.popups import Menu, on_screen

_EMPTY = "No pictures yet.\nDrop a map, a portrait or any picture here, or click Add a picture."


class Gallery(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.choice = Pick("Which picture", width=12)
        self.choice.activated.connect(self.refresh)
        self.add = button("Add a picture…", lambda: ask_picture(self, controller, self._add))
        self.more = button("More", self._open_menu, tip="Rename, hide or remove this picture")
        self.board = PinBoard(controller, _EMPTY)
        self.showing = ScreenSwitch(controller, lambda: self.board.picture)
        top = row(self.choice, self.more, self.showing.button, STRETCH, self.add)
        top.setStretch(0, 3)
        layout = column(top, self.board, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        FileDrops(self, self._add, several=True)
        controller.changed.connect(self._follow)

    def open(self, picture_id: str) -> None:
        self._list()
        self.choice.choose(picture_id)
        self.refresh()

    def refresh(self) -> None:
        self._list()
        picture = self._controller.present.campaign.tables["pictures"].get(self.choice.value)
        self.board.show_picture(picture)
        self.choice.setVisible(picture is not None)
        self.more.setVisible(picture is not None)
        self.showing.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self, subjects: frozenset[Subject]) -> None:
        """Time alone can change a scene's pin."""
        if self.isVisible() and (subjects or any(pin.scene for pin in self.board.canvas.pins)):
            self.refresh()

    def _list(self) -> None:
        self.choice.offer((self._title(each), each.id) for each in visible_pictures(self._controller.present))

    def _title(self, picture: Picture) -> str:
        title = picture.name
        if picture == site_map_of(self._controller.present.campaign):
            title += " · site map"
        if not is_public(picture):
            title += " · GM only"
        return title

    def _add(self, file: Path) -> None:
        Arrival(self, self._controller, commands.add_picture.request(str(file)), lambda picture: self.open(picture.id))

    def _open_menu(self) -> None:
        picture = self.board.picture
        if not picture:
            return
        submit = self._controller.submit
        menu = Menu(self)
        menu.add("Rename…", partial(self._ask_name, picture))
        add_secrecy(menu, self._controller, picture)
        if picture == site_map_of(self._controller.present.campaign):
            menu.add("Stop using it as the site map", partial(submit, choose_site_map.request(NO_PICTURE)))
        else:
            menu.add("Use it as the site map", partial(submit, choose_site_map.request(picture)))
        menu.add("Remove the picture", partial(submit, commands.remove_picture.request(picture)))
        menu.addSeparator()
        menu.add("Find missing pictures in an archive…", self._ask_archive)
        menu.open_under(on_screen(self.more))

    def _ask_name(self, picture: Picture) -> None:
        fields = {"Name": [(picture.name, picture.name)]}
        Prompt(self, self._controller, "Rename the picture", fields, partial(commands.rename_picture.request, picture))

    def _ask_archive(self) -> None:
        def find(archive: Path) -> None:
            self._controller.submit(commands.find_pictures.request(str(archive)))

        ask_open(self, self._controller, "An archive that has the pictures", "Archives (*.zip)", find)
