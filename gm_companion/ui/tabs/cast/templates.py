"""NPC templates, and making more NPCs from them."""

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.catalogue import template_words, templates_of
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.features.cast.commands import LARGEST_BATCH
from gm_companion.language.words import quote
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.basics import button, column, label
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Spin, text_box
from gm_companion.ui.widgets.table import Rows

_EMPTY = "No templates yet.\nUnder Sheets, add an NPC, fill in their sheet, and press To template."
_HOW = "To change a template, add one NPC of the same name from it, change their sheet, and keep them as a template."


class TemplatesPage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._templates = controller, dict[str, Template]()
        self.table = Rows("Templates", {"Template": 200, "Sheet": 0}, self._cells, _EMPTY, height=38)
        self.table.picked.connect(self._enable)
        self.name, self.count = text_box("Their name", self._add), Spin("How many", 1, LARGEST_BATCH, 1)
        self.add = button("Add to the cast", self._add, tone="primary")
        self.remove = button("Remove template", self._remove, tip="Those who were made from it stay")
        give_way(self.table)
        buttons = flow(self.name, label("×", tone="muted"), self.count, self.add, self.remove)
        self.setLayout(column(self.table, buttons, label(_HOW, tone="muted", wrap=True)))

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
        self.name.setPlaceholderText(template.name if template else "Their name")
        for each in (self.add, self.remove):
            each.setEnabled(template is not None)

    def _add(self) -> None:
        if template := self._templates.get(self.table.key):
            name, count = self.name.text().strip() or template.name, self.count.number
            taken = any(person.name == name for person in self._controller.present.campaign.everyone)
            batch = f" x{count}" if count != 1 or (taken and not self.name.text().strip()) else ""
            if self._controller.run(f"add {quote(name)}{batch} template={quote(template.name)}").outcome:
                self.name.clear()

    def _remove(self) -> None:
        if template := self._templates.get(self.table.key):
            self._controller.run(f"untemplate {quote(template.name)}")
