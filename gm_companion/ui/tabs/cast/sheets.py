"""Whoever is selected: their sheet, a page at a time."""

from functools import cached_property
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.outlook import for_good
from gm_companion.games.registry import LACE, game_of
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.safety import has_a_note, safety_button
from gm_companion.ui.pictures.portraits import PortraitButton
from gm_companion.ui.tabs.cast.experience import ExperiencePage
from gm_companion.ui.tabs.cast.lace import LaceSheet
from gm_companion.ui.tabs.cast.notes import NotesPage
from gm_companion.ui.tabs.cast.pages import Pages
from gm_companion.ui.tabs.cast.skills import SkillsPage
from gm_companion.ui.tabs.cast.tabletop import BladesSheet, StuntsSheet
from gm_companion.ui.tabs.world.belonging import WorldLinks
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import Elided, column, label, row, scrolling
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs

_PAGES = (
    ("Sheet", "sheet", "Stats, damage calls and Ties"),
    ("Skills & Abilities", "skills", "Entered at no cost in XP"),
    ("XP", "experience", "The ledger, awards, and what XP can buy"),
    ("Notes & purse", "notes", "Homeland, faction, your own notes, and their money"),
)


class Sheets(QWidget):
    sent_to = Signal(str, str)
    rebuilt = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.title = Elided(role="title")
        self.page = SubTabs(_PAGES)
        self._pages = Pages(self.rebuilt.emit)
        self.page.changed.connect(self.refresh)
        self._nobody = label("Select someone, and their sheet goes here.", tone="muted", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.lasting = label(role="heading", tone="danger", wrap=True)
        self.safety = safety_button(self, controller, lambda: [controller.person] if controller.person else [])
        self.portrait = PortraitButton(self, controller)
        self.world = WorldLinks(controller)
        self.world.sent_to.connect(self.sent_to)
        if cramped():  # The heading scrolls too, or it would leave the sheet a mere slit.
            parts = column(
                row(self.portrait, self.title, self.safety),
                flow(self.page),
                self.lasting,
                self.world,
                self._pages,
                spacing=4,
            )
            parts.setStretch(4, 1)
            whole = QWidget()
            whole.setLayout(parts)
            self.setLayout(column(scrolling(whole)))
        else:
            heading = row(self.portrait, self.title, self.safety, self.page)
            self.setLayout(column(heading, self.lasting, self.world, scrolling(self._pages), spacing=4))

    @cached_property
    def lace(self) -> LaceSheet:
        return LaceSheet(self._controller)

    @cached_property
    def blades(self) -> BladesSheet:
        return BladesSheet(self._controller)

    @cached_property
    def stunts(self) -> StuntsSheet:
        return StuntsSheet(self._controller)

    @cached_property
    def skills(self) -> SkillsPage:
        return SkillsPage(self._controller)

    @cached_property
    def experience(self) -> ExperiencePage:
        return ExperiencePage(self._controller)

    @cached_property
    def notes(self) -> NotesPage:
        page = NotesPage(self._controller)
        page.purse.ledger_wanted.connect(lambda: self.sent_to.emit("Money", "purses"))
        return page

    def turn_to(self, page: str) -> None:
        self.page.choose(page)
        self.refresh()

    def _show_heading(self) -> None:
        title = ""
        if person := self._controller.person:
            title = f"{person.number}  {person.name}"
            if person.hidden:
                title += "  (hidden)"
        self.title.say(title)
        lasting = ""
        if character := self._controller.character:
            lasting = ", ".join(for_good(self._controller.present.condition(character.id)))
        self.lasting.setText(f"✖ {lasting.capitalize()}")
        self.lasting.setVisible(bool(lasting))

    def refresh(self) -> None:
        person = self._controller.person
        self.page.setVisible(person is not None)
        self.safety.setVisible(person is not None and has_a_note(self._controller.present, person))
        self.world.show_person(person)
        self.portrait.show_person(person)
        self._show_heading()
        if not person:
            self._pages.turn_to(self._nobody)
            return
        game = game_of(person)
        for each in self.page.buttons[1:3]:
            each.setVisible(game is LACE)
        if game is not LACE and self.page.value != "notes":
            self.page.reset()
        name = self.page.value
        if name == "sheet":  # Each game's form is the property that has its word for a name.
            name = game.word
        page: Any = getattr(self, name)
        self._pages.turn_to(page)
        page.show_person(person)
