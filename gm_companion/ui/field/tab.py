"""The Field tab: everyone, worst first, beside the selected character and over the timers."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.ui.desk import Desk
from gm_companion.ui.field.casualties import Casualties
from gm_companion.ui.field.patient import PatientPanel
from gm_companion.ui.field.timers import TimersPanel
from gm_companion.ui.inputs import Spin, text_box
from gm_companion.ui.page import Page
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import button, column, label, row, scrolling
from gm_companion.views.field import ByUrgency, filtered

if TYPE_CHECKING:
    from gm_companion.ui.field.plan.panel import PlanPanel

PANEL_WIDTH, STEPS_WIDTH = 488, 528
NOBODY = (
    "Nobody is here yet.\nAdd characters on the Cast tab, or just type a call such as 17 3b:\n"
    "an unknown number can be added on the spot."
)


class FieldTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._plan: PlanPanel | None = None
        self.search = text_box("Find by name, number or place", self._select_first)
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self.refresh(True))
        self.number = Spin("An unknown number", 0, HIGHEST_NUMBER, 1)
        tip = "Add a provisional stock Human with this number, to complete later"
        self.stock = button("Add no." if px(100) > 100 else "Add unknown no.", self._add_stock, tip=tip)
        self.table = Casualties(desk, NOBODY)
        self.table.hold_for_pointer(lambda: desk.present.moment.at)
        self.table.picked.connect(lambda: desk.select(self.table.key))
        self.patient, self.timers = PatientPanel(desk), TimersPanel(desk)
        self._panel = scrolling(self.patient)
        self._nobody = label("Select someone: their hits, first aid,\nAbilities and Ties go here.", tone="muted")
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._casualties, self._side = QWidget(), QWidget()
        self._casualties.setLayout(column(row(self.search, self.stock, self.number), self.table, spacing=4))
        self._side.setLayout(column(self._panel, self._nobody))
        self._fit_side()
        # The next step comes and goes at the foot of the list, where that moves nothing that is about to be clicked.
        self._left = column(self._casualties, spacing=4)
        self._left.setStretch(0, 1)
        upper = row(self._left, self._side, spacing=8)
        upper.setStretch(0, 1)
        upper.setStretch(1, 100)  # It takes all that it is allowed.
        layout = column(upper, self.timers, margin=5, spacing=5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._highest, self._urgency = 0, ByUrgency()
        desk.selected.connect(self._selected)

    def refresh(self, changed: bool) -> None:
        present = self.desk.present
        if changed:
            cast = present.campaign.cast
            self.table.empty = "Nobody matches." if cast else NOBODY
            order = self._urgency.ordered(present, cast)
            if (found := filtered(cast, self.search.text())) is not cast:
                order = list(filter({character.id for character in found}.__contains__, order))
            self.table.show_rows(order)
            self.desk.select_at_first(order)
            if (everyone := present.campaign.everyone) and everyone[-1].number != self._highest:
                self._highest = everyone[-1].number
                self.number.show_number(self._highest + 1)
            self._show_selection()
        else:
            self.table.repaint_changes()
        self.patient.refresh(changed)
        self.timers.refresh(changed)
        if self._plan or (changed and self._urgency.anyone_dying):
            self.plan.refresh(changed, self._urgency.anyone_dying)

    @property
    def plan(self) -> "PlanPanel":
        """Built when somebody is first dying, or the plan is asked for."""
        if not self._plan:
            from gm_companion.ui.field.plan.panel import PlanPanel

            self._plan = PlanPanel(self, self._left, self._side)
            self._plan.turned.connect(self._turned)
            self.rebuilt.emit()
        return self._plan

    def _turned(self) -> None:
        self._casualties.setVisible(not self.plan.open)
        self._fit_side()
        self.refresh(True)

    def _fit_side(self) -> None:
        """The patient's panel needs its width, but a chart can give way to large text in the steps."""
        if self._plan and self._plan.open:
            least, most = PANEL_WIDTH * 3 // 4, px(PANEL_WIDTH * 2)
        else:
            least, most = PANEL_WIDTH, px(PANEL_WIDTH)
        # A minimum this wide would keep the page from ever shrinking again.
        self._side.setMinimumWidth(least)
        self._side.setMaximumWidth(max(least, min(most, self.width() - px(STEPS_WIDTH))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_side()

    def answer(self, query: str) -> None:
        if query == "next step":
            self.plan.next_step.start_next()
        elif query == "plan or casualties":
            self.plan.show_whole(not self.plan.open)
        elif query == "plan" or self._plan:
            self.plan.show_whole(query == "plan")

    def find_text(self) -> None:
        self.answer("")
        self.search.setFocus()
        self.search.selectAll()

    def _show_selection(self) -> None:
        character = self.desk.character
        if self.table.key != (key := character.id if character else None):
            self.table.pick(key)
        planning = bool(self._plan and self._plan.open)
        self._panel.setVisible(character is not None and not planning)
        self._nobody.setVisible(character is None and not planning)

    def _selected(self) -> None:
        if self.isVisible():
            self._show_selection()
            self.patient.refresh(False)

    def _select_first(self) -> None:
        if self.table.rows.keys:
            self.desk.select(self.table.rows.keys[0])

    def _add_stock(self) -> None:
        number = self.number.number
        self.desk.run(f'add "No. {number}" number={number} provisional=yes')
