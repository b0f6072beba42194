"""NPC templates, and making more NPCs from them."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import templates_of
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.features.cast.arguments import LARGEST_BATCH, Newcomer
from gm_companion.features.cast.catalogue_commands import untemplate
from gm_companion.features.cast.commands import add
from gm_companion.features.cast.templates import template_words
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, column, keep_its_room, label
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin, text_box
from gm_companion.ui.widgets.menu_rows import MenuRows

_EMPTY = (
    "No templates yet.\nUnder Sheets, add an NPC, fill in their sheet, right-click them, and choose Keep as a template."
)
_HOW = "To change a template, add one NPC of the same name from it, change their sheet, and keep them as a template."


class TemplatesPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._templates: dict[str, Template] = {}
        self.table = MenuRows("Templates", {"Template": 200, "Sheet": 0}, self._cells, _EMPTY, height=38)
        self.table.choice_changed.connect(self._enable)
        self.table.doubleClicked.connect(self._add)
        self.name = text_box("Their name", self._add)
        self.count = Spin("How many", 1, LARGEST_BATCH, 1)
        self.add = button("Add to the cast", self._add, tone="primary")
        self.remove = button("Remove template", self._remove, tip="Those who were made from it stay")
        give_way(self.table)
        self.table.acted_on_by(self, self.add, self.remove)
        self._controls = QWidget()
        self._controls.setLayout(flow(self.name, label("×", tone="muted"), self.count, self.add, self.remove))
        keep_its_room(self._controls)
        self.setLayout(column(self.table, self._controls, label(_HOW, tone="muted", wrap=True)))

    def refresh(self) -> None:
        first = not self._templates
        self._templates = {each.id: each for each in templates_of(self._controller.present.campaign)}
        self.table.show_rows(list(self._templates))
        if first and self._templates:
            self.table.pick(next(iter(self._templates)))
        self._enable()

    def _cells(self, key: str) -> list[Cell]:
        template = self._templates[key]
        notes = " ".join(template.notes[:300].split())
        return [Cell(template.name, bold=True), Cell(template_words(template), below=notes)]

    def _enable(self) -> None:
        template = self._templates.get(self.table.key)
        if template:
            self.name.setPlaceholderText(template.name)
        self._controls.setVisible(template is not None)

    def _add(self) -> None:
        template = self._templates.get(self.table.key)
        if not template:
            return
        name = self.name.text().strip()
        numbered = self.count.number != 1
        if not name:
            name = template.name
            numbered = numbered or any(person.name == name for person in self._controller.present.campaign.everyone)
        batch = self.count.number if numbered else None
        if self._controller.submit(add.request(Newcomer(name, type(template.npc)), batch, template)).outcome:
            self.name.clear()

    def _remove(self) -> None:
        if template := self._templates.get(self.table.key):
            self._controller.submit(untemplate.request(template))
