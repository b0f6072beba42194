"""Where the selected character lies."""

from PySide6.QtWidgets import QLineEdit

from gm_companion.campaign.records import Character
from gm_companion.features.field.casualties import places_in_use
from gm_companion.features.field.wound_commands import place
from gm_companion.language.request import Request
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.popups import on_screen

USUAL_PLACES = ("in camp", "in the woods", "on the road")


class PlaceBox(Pick):
    """What is typed is saved when the keyboard leaves, or someone else is shown."""

    def __init__(self, sender: Sender) -> None:
        super().__init__("Where they lie", typed=True)
        self._sender = sender
        self._shown = ""
        self.edit = self.lineEdit() or QLineEdit()
        self.edit.editingFinished.connect(self._save)
        self.edit.returnPressed.connect(lambda: to_the_bar(self))
        self.activated.connect(lambda: self._save(chosen=True))

    def show_place(self, character: Character) -> None:
        if character.id != self._shown:
            self._save()
            self._shown = character.id
        if self.edit.isModified():
            return
        places = ["", *places_in_use(self._sender.present), *USUAL_PLACES]
        self.offer(as_is(dict.fromkeys(places)))
        if self.edit.text() != character.place:
            self.edit.setText(character.place)
            self.edit.setCursorPosition(0)

    def _save(self, chosen: bool = False) -> None:
        """`chosen`: from the list, rather than typed."""
        controller = self._sender.controller
        character = controller.present.campaign.characters.get(self._shown)
        text = self.edit.text()
        is_edited = chosen or self.edit.isModified()
        self.edit.setModified(False)
        if not is_edited or not character or text == character.place:
            return
        if self._is_a_call(text):
            self.edit.setText(character.place)
            controller.strayed.emit(text, self.accessibleName())
        else:
            self._sender.beside(on_screen(self)).send(place.request([character], text), select=False)

    def _is_a_call(self, text: str) -> bool:
        """One that was typed in the wrong box."""
        return any(map(str.isdigit, text)) and self._sender.controller.preview(Request(text)).state == "preview"
