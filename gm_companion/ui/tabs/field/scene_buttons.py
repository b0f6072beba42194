"""Under a list that is too long to show every heading: a button to halt or resume each scene."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.ui.tabs.field.scene_menus import halt_or_go
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, compact, literal, row, set_tip, set_tone
from gm_companion.ui.widgets.popups import Menu, on_screen

MOST_BUTTONS = 5
LEAST_WIDTH = 90


class _SceneButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        compact(self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has turned Halt into Go, which the second mustn't press."""


class SceneButtons(QWidget):
    """Scenes that there is no room for are in a menu at the end."""

    def __init__(self, sender: Sender) -> None:
        super().__init__()
        self._sender = sender
        self._scenes: list[Scene] = []
        self.buttons = [_SceneButton() for _ in range(MOST_BUTTONS)]
        for place, each in enumerate(self.buttons):
            each.clicked.connect(partial(self._press, place))
        self.more = compact(button("⋯", self._open_menu, tip="Halt or resume any scene"))
        self.more.setAccessibleName("Other scenes")
        self.more.setFixedWidth(px(28))
        self.setLayout(row(*self.buttons, self.more, spacing=4))

    def refresh(self) -> None:
        self._scenes = open_scenes(self._sender.present)
        count = max(1, min(len(self._scenes), MOST_BUTTONS, self.width() // px(LEAST_WIDTH)))
        room = self.width()
        if len(self._scenes) > count:
            room -= self.more.width()
        self.more.setVisible(len(self._scenes) > count)
        for place, each in enumerate(self.buttons):
            each.setVisible(place < count)
        for each, scene in zip(self.buttons[:count], self._scenes, strict=False):
            words = self._words(scene)
            each.setText(literal(each.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room // count - 16)))
            set_tip(each, words)
            set_tone(each, "primary" if self._sender.present.halt_of(scene.id) else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _words(self, scene: Scene) -> str:
        present = self._sender.present
        verb = "Go" if present.halt_of(scene.id) else "Halt"
        return f"{verb} {scene_title(present, scene.id)}"

    def _press(self, place: int) -> None:
        halt_or_go(self._sender.beside(on_screen(self.buttons[place])), self._scenes[place])

    def _open_menu(self) -> None:
        sender = self._sender.beside(on_screen(self.more))
        menu = Menu(sender.page)
        for scene in self._scenes:
            menu.add(self._words(scene), partial(halt_or_go, sender, scene))
        menu.open_under(sender.place)
