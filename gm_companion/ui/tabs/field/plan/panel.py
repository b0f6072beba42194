"""Puts the plan's parts in their places on the Field tab."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_companion.ui.tabs.field.plan.follower import Follower
from gm_companion.ui.tabs.field.plan.next_step import NextStep
from gm_companion.ui.tabs.field.plan.whole import WholePlan
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.widgets.keyboard import to_the_bar


class PlanPanel(QObject):
    """The next step goes at the foot of `left`. The whole plan, built when first opened, takes `left` and `side`."""

    turned = Signal()  # The whole plan has been opened or closed.

    def __init__(self, page: Page, left: QBoxLayout, side: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self._left = left
        self._side = side
        self.open = False
        self.follower = Follower(page.controller, self)
        self.next_step = NextStep(self.follower, lambda: self.show_whole(not self.open))
        self.whole: WholePlan | None = None
        left.addWidget(self.next_step)
        self.next_step.hide()

    def refresh(self, changed: bool, anyone_dying: bool) -> None:
        if changed:
            self.next_step.setVisible(anyone_dying or self.open)
        self.follower.refresh(changed, anyone_dying)

    def show_whole(self, wanted: bool) -> None:
        if wanted == self.open:
            return
        if not self.whole:
            self.whole = WholePlan(self._page.controller, self.follower)
            self._left.insertWidget(0, self.whole, 1)
            if layout := self._side.layout():
                layout.addWidget(self.whole.side)
            self._page.rebuilt.emit()
        if not self.next_step.whole.hasFocus():  # Whatever else has the keyboard may be about to go.
            to_the_bar(self._page)
        self.open = wanted
        self.next_step.whole.setText("Casualties" if wanted else "Plan")
        for part in (self.whole, self.whole.side):
            part.setVisible(wanted)
        self.turned.emit()
