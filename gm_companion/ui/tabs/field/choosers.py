"""Choosing a blow's grade, and when something happened."""

from gm_companion.rules.lace.wounds import GRADE_NAMES
from gm_companion.rules.text import counted
from gm_companion.ui.dialogs.prompt import typed_time
from gm_companion.ui.widgets.basics import set_tip
from gm_companion.ui.widgets.inputs import Pick, Segments

MINUTES_AGO = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30)


def ago_words(minutes: int) -> str:
    if not minutes:
        return "now"
    return f"{counted(minutes, 'minute')} ago"


def minutes_before(now: int, minutes: int) -> int | None:
    """For a request's WHEN. None if it is now."""
    if not minutes:
        return None
    return now - minutes * 60_000


class GradeChooser(Segments):
    def __init__(self) -> None:
        super().__init__([(str(grade), grade, name) for grade, name in enumerate(GRADE_NAMES, 1)])


class WhenChooser(Pick):
    """How long ago. It holds for one action and then goes back to now, so that nothing is back-dated by accident."""

    def __init__(self) -> None:
        super().__init__("When", [(ago_words(minutes), minutes) for minutes in MINUTES_AGO], typed=True)
        set_tip(self, "For the next thing that you record: minutes ago, or the time on a watch, such as 14:03")
        self.reset()

    def reset(self) -> None:
        self.setCurrentIndex(-1)
        self.clearEditText()
        if edit := self.lineEdit():
            edit.setPlaceholderText("When: now")

    @property
    def words(self) -> str:
        """Empty if it is now."""
        if not self.value:
            return ""
        return self.currentText().strip()

    def instant(self, now: int) -> int | None:
        """For a request's WHEN. None if it is now."""
        value = self.value or 0
        if isinstance(value, int):
            return minutes_before(now, value)
        at: int = typed_time(value)
        return at
