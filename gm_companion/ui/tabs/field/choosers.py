"""Choosing a blow's grade, and when something happened."""

from PySide6.QtWidgets import QWidget

from gm_companion.rules.lace.wounds import GRADE_NAMES
from gm_companion.ui.dialogs.prompt import typed_time
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import set_tip
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Segments, as_is

EARLIER = ("-6", "-7", "-8", "-9", "-10", "-12", "-15", "-20", "-30")


class GradeChooser(Segments):
    def __init__(self) -> None:
        super().__init__([(str(grade), grade, name) for grade, name in enumerate(GRADE_NAMES, 1)])


class WhenChooser(QWidget):
    """How long ago. It holds for one action and then goes back to now, so that nothing is back-dated by accident."""

    def __init__(self) -> None:
        super().__init__()
        minutes_ago = [(f"−{minutes}", minutes, f"{minutes} minutes ago") for minutes in range(1, 6)]
        self.quick = Segments([("now", 0, ""), *minutes_ago])
        self.other = Pick("earlier", as_is(EARLIER), typed=True, width=4)
        self.other.setFixedWidth(px(80))
        set_tip(self.other, "Minutes ago, or the time on a watch: 14:03")
        self.quick.changed.connect(self.other.clearEditText)
        self.setLayout(flow(self.quick, self.other, fill=True, spacing=2))
        self.reset()

    def reset(self) -> None:
        self.quick.reset()
        self.other.setCurrentIndex(-1)
        self.other.clearEditText()

    def instant(self, now: int) -> int | None:
        """For a request's WHEN. None if it is now."""
        at: int | None = None
        if self.other.value:
            at = typed_time(self.other.value)
        elif self.quick.value:
            at = now - self.quick.value * 60_000
        return at
