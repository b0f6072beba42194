"""Choosing a portrait, and the button that shows a character's."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.queries.pictures import is_public, portrait_of
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.pictures import Picture
from gm_companion.features.pictures import commands
from gm_companion.features.pictures.arguments import NO_PICTURE
from gm_companion.features.pictures.views import bare_view, public_portrait
from gm_companion.ui.controller import Controller
from gm_companion.ui.pictures.adding import FileDrops, ask_picture, offer_pictures
from gm_companion.ui.pictures.canvas import PictureCanvas
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import column, set_tip
from gm_companion.ui.widgets.popups import Menu, on_screen
from gm_companion.world.article import Reference
from gm_companion.world.names import cast_id


def add_portrait(controller: Controller, of: Reference, file: Path) -> None:
    controller.submit(commands.add_picture.request(str(file), of=of), select=False)


def open_portrait_menu(page: QWidget, under: QWidget, controller: Controller, of: Reference) -> None:
    def choose(picture: Picture | str) -> None:
        controller.submit(commands.portrait.request(of, picture), select=False)

    menu = Menu(page)
    menu.add("From a file…", partial(ask_picture, page, controller, partial(add_portrait, controller, of)))
    picture = portrait_of(controller.present.campaign, of.id)
    if picture and not controller.present.secrets_hidden:
        menu.add("Show it large", partial(controller.submit, commands.show_picture.request(picture)))
        add_secrecy(menu, controller, picture)
        menu.add("No portrait", partial(choose, NO_PICTURE))
    menu.addSeparator()
    offer_pictures(menu, controller, choose)
    menu.open_under(on_screen(under))


def add_secrecy(menu: Menu, controller: Controller, picture: Picture) -> None:
    if is_public(picture):
        menu.add("Make the picture GM only", partial(controller.submit, commands.hide_picture.request(picture)))
    else:
        menu.add("Make the picture public", partial(controller.submit, commands.reveal_picture.request(picture)))


class PortraitButton(QPushButton):
    """Call `show_person` as their sheet is refreshed."""

    def __init__(self, page: QWidget, controller: Controller) -> None:
        super().__init__()
        self._page = page
        self._controller = controller
        self._of: Reference | None = None
        self.canvas = PictureCanvas(most_pixels=256)
        self.canvas.missing = "?"
        self.canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.canvas, margin=2))
        self.setAccessibleName("Portrait")
        self.setProperty("role", "compact")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        set_tip(self, "Choose a portrait, or drop a picture here")
        self.clicked.connect(self._open_menu)
        FileDrops(self, self._dropped)

    def sizeHint(self) -> QSize:
        if self.canvas.view:
            return QSize(px(64), px(64))
        return super().sizeHint() + QSize(px(10), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_person(self, who: Anyone | None) -> None:
        self.setVisible(who is not None)
        if not who:
            return
        present = self._controller.present
        self._of = Reference(cast_id(who.id), who.name)
        picture = portrait_of(present.campaign, self._of.id)
        view = bare_view(picture) if picture else None
        if view and present.secrets_hidden:
            view = public_portrait(present.campaign, self._of.id)
        self.canvas.show_view(present.picture_folder, view)
        self.setText("" if view else "Portrait")
        self.setFixedSize(self.sizeHint())

    def _open_menu(self) -> None:
        if self._of:
            open_portrait_menu(self._page, self, self._controller, self._of)

    def _dropped(self, file: Path) -> None:
        if self._of:
            add_portrait(self._controller, self._of, file)
