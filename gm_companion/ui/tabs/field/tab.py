"""The Field tab: everyone, worst first, beside the selected character and over the timers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.features.cast.arguments import Newcomer
from gm_companion.features.cast.commands import add
from gm_companion.features.field.casualties import ByUrgency, casualty_cells, filtered
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.patient import PatientPanel
from gm_companion.ui.tabs.field.plan.panel import PlanPanel
from gm_companion.ui.tabs.field.timers import TimersPanel
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column, label, row, scrolling
from gm_companion.ui.widgets.columns import give_way
from gm_companion.ui.widgets.inputs import Spin, text_box
from gm_companion.ui.widgets.table import Rows

PANEL_WIDTH = 488
PANEL_GROWS = 300  # Only so much of its width grows with the text.
LARGE_PANEL_WIDTH = 460
LARGE_PANEL_GROWS = 120
LARGE_CHART_WIDTH = 380
NOBODY = (
    "Nobody is here yet.\nAdd characters on the Cast tab, or just type a call such as 17 3b:\n"
    "an unknown number can be added on the spot."
)


def in_brief(cells: list[Cell]) -> list[Cell]:
    """A casualty's number, name, HP and state as one cell of two lines, and then their wounds."""
    number, name, hp, state, wounds = cells
    tone = state.tone if state.tone != "muted" else name.tone
    return [name._replace(text=f"{number.text} {name.text}", tone=tone, below=f"{hp.text}  {state.text}"), wounds]


class FieldTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.search = text_box("Find by name, number or place", self._select_first)
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.number = Spin("An unknown number", 0, HIGHEST_NUMBER, 1)
        tip = "Add a provisional stock Human with this number, to complete later"
        self.stock = button("Add unknown no.", self._add_stock, tip=tip)
        self.table = self._casualty_table()
        self.table.hold_for_pointer(lambda: controller.present.moment.at)
        self.table.picked.connect(lambda: controller.select(self.table.key))
        self.patient = PatientPanel(controller)
        self.timers = TimersPanel(controller)
        self._nobody = label(
            "Select someone: their hits, first aid,\nAbilities and Ties go here.", tone="muted", wrap=True
        )
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._casualties = QWidget()
        self._side = QWidget()
        # The next step comes and goes at the foot of the list, where that moves nothing that is about to be clicked.
        self._left = column(self._casualties, spacing=4)
        self._left.setStretch(0, 1)
        self._plan: PlanPanel | None = None
        self.timing: QPushButton | None = None  # It shows the timers, where they have no place of their own.
        # Each part of the side is shown for "someone", for "nobody" or for the "timers".
        self._shown_for: dict[QWidget, tuple[str, ...]] = {self._nobody: ("nobody",)}
        if cramped():
            self.setLayout(self._for_large_text())
        else:
            self.setLayout(self._all_at_once())
        self._fit_side()
        self._highest_number = 0
        self._urgency = ByUrgency()
        controller.selected.connect(self._selected)

    def _casualty_table(self) -> Rows:
        wounds = "Wounds and windows" if px(100) == 100 else "Wounds"
        if cramped():
            table = Rows("Casualties", {"Who": 150, wounds: 0}, self._cells, NOBODY, height=35)
            give_way(table, wounds, share=120)
        else:
            columns = {"#": 44, "Name": 112, "HP": 52, "State": 116, wounds: 0}
            table = Rows("Casualties", columns, self._cells, NOBODY, height=26)
            give_way(table, wounds, share=70)
        return table

    def _all_at_once(self) -> QLayout:
        panel = scrolling(self.patient)
        self._shown_for[panel] = ("someone",)
        self._casualties.setLayout(column(row(self.search, self.stock, self.number), self.table, spacing=4))
        self._side.setLayout(column(panel, self._nobody))
        layout = column(row(self._left, self._side, spacing=8), self.timers, margin=MARGIN, spacing=5)
        layout.setStretch(0, 1)
        return layout

    def _for_large_text(self) -> QLayout:
        """The list stays in sight, beside either the selected character or the timers."""
        self.timing = button("Timers", self._show_selection, tip="Show the timers, or the selected character again")
        self.timing.setCheckable(True)
        self.search.setPlaceholderText("Find")
        self.table.horizontalHeader().hide()
        self._casualties.setLayout(column(row(self.search, self.timing), self.table, spacing=4))
        person = QWidget()
        person.setLayout(column(self.patient, self._nobody, row(self.stock, self.number)))
        panel = scrolling(person)
        timers = scrolling(self.timers)
        self._shown_for |= {self.patient: ("someone",), panel: ("someone", "nobody"), timers: ("timers",)}
        self._side.setLayout(column(panel, timers))
        return row(self._left, self._side, margin=MARGIN, spacing=8)

    def _cells(self, key: str) -> list[Cell]:
        cells = casualty_cells(self.controller.present, key)
        if self.timing:
            return in_brief(cells)
        return cells

    def refresh(self, changed: bool) -> None:
        if changed:
            self._show_casualties()
            self._suggest_a_number()
            self._show_selection()
        else:
            self.table.repaint_changes()
        self.patient.refresh(changed)
        self.timers.refresh(changed)
        if self._plan or (changed and self._urgency.anyone_dying):
            self.plan.refresh(changed, self._urgency.anyone_dying)

    def _show_casualties(self) -> None:
        present = self.controller.present
        cast = present.campaign.cast
        self.table.empty = "Nobody matches. Clear the search to see everyone." if cast else NOBODY
        order = self._urgency.ordered(present, cast)
        if self.search.text():
            found = {character.id for character in filtered(cast, self.search.text())}
            order = [who for who in order if who in found]
        self.table.show_rows(order)
        self.controller.select_at_first(order)

    def _suggest_a_number(self) -> None:
        """For the next unknown casualty: one more than anyone has."""
        everyone = self.controller.present.campaign.everyone
        if everyone and everyone[-1].number != self._highest_number:
            self._highest_number = everyone[-1].number
            self.number.show_number(self._highest_number + 1)

    @property
    def _plan_is_open(self) -> bool:
        return self._plan is not None and self._plan.open

    @property
    def plan(self) -> PlanPanel:
        """Built when somebody is first dying, or the plan is asked for."""
        if not self._plan:
            self._plan = PlanPanel(self, self._left, self._side)
            self._plan.turned.connect(self._turned)
            self.rebuilt.emit()
        return self._plan

    def _turned(self) -> None:
        self._casualties.setVisible(not self.plan.open)
        self._fit_side()
        self.refresh(True)

    def _fit_side(self) -> None:
        """The patient's panel needs its width, but the plan's chart gives way to large text in the steps."""
        if not self.timing:
            self._side.setFixedWidth(PANEL_WIDTH + px(PANEL_GROWS) - PANEL_GROWS)
        elif self._plan_is_open:
            self._side.setFixedWidth(LARGE_CHART_WIDTH)
        else:
            self._side.setFixedWidth(LARGE_PANEL_WIDTH + px(LARGE_PANEL_GROWS) - LARGE_PANEL_GROWS)

    def answer(self, query: str) -> None:
        if self.timing:
            self.timing.setChecked(query == "timers")
        if query == "next step":
            self.plan.next_step.start_next()
        elif query == "plan or casualties":
            self.plan.show_whole(not self.plan.open)
        elif query == "plan" or self._plan:
            self.plan.show_whole(query == "plan")
        self._show_selection()

    def find_text(self) -> None:
        self.answer("")
        self.search.setFocus()
        self.search.selectAll()

    def _show_selection(self) -> None:
        character = self.controller.character
        key = character.id if character else None
        if self.table.key != key:
            self.table.pick(key)
        if self.timing and self.timing.isChecked():
            showing = "timers"
        elif character:
            showing = "someone"
        else:
            showing = "nobody"
        for part, occasions in self._shown_for.items():
            part.setVisible(showing in occasions and not self._plan_is_open)

    def _selected(self) -> None:
        if self.timing:
            self.timing.setChecked(False)
        if self.isVisible():
            self._show_selection()
            self.patient.refresh(False)

    def _select_first(self) -> None:
        if self.table.rows.keys:
            self.controller.select(self.table.rows.keys[0])

    def _add_stock(self) -> None:
        number = self.number.number
        self.controller.submit(add.request(Newcomer(f"No. {number}"), values={"number": number, "provisional": True}))
